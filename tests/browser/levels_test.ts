import { coverOf } from "../../core/result/cover.ts";
import { filterResult, readResult, writeReport, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { openPage } from "../support/browser.ts";
import { inFolder, ROOT } from "../support/command.ts";
import { range } from "../support/graphs.ts";
import { levelOf, nestedGroups } from "../support/nested_groups.ts";
import { column, shapesOf, textsOf } from "./read_view.ts";

async function withReport({ result, graph }, look, options = {}) {
  await inFolder({ "report.html": await writeReport(result, graph) }, async (folder) => {
    await using page = await openPage({ offline: true, ...options });
    await page.goto(`file://${folder}/report.html`);
    await page.painted();
    await look(page);
  });
}

async function showLevel(page, level) {
  await page.getByRole("radio", { name: `Level ${level}` }).check();
  await page.painted();
}

async function findNode(page, id) {
  await page.getByRole("searchbox").fill(id);
  await page.keyboard.press("Enter");
}

const shownLevel = (page) => page.locator(".levels label:has(:checked) b").textContent();
const heading = async (page) => (await page.locator("header :is(h1, p)").allTextContents()).join(". ");
const listed = async (page) => (await column(page.panel("Communities"), 1)).map(Number);
const numbersDrawn = async (page) =>
  (await textsOf(page, "numbers")).map(Number).filter(Number.isInteger).sort((a, b) => a - b);
const slicesOf = async (page) => (await shapesOf(page)).filter(({ name, d }) => name === "path" && d.includes("A"));

/** Each edge's ends on the screen, which tell where the nodes are. */
async function edgesDrawn(page) {
  return (await shapesOf(page, "edges")).map(({ d }) => d).sort();
}

Deno.test("a report of several levels", async (t) => {
  const nested = nestedGroups(), { graph, result } = nested;
  const holding = (level, id) => result.communities.find((one) => one.level === level && one.members.includes(id)).id;

  await withReport(nested, async (page) => {
    const step = (name, work) =>
      t.step(name, async () => (await page.goto(page.url().split("#")[0]), await page.painted(), await work()));

    await step("opens on the main one, and says what each is", async () => {
      assert.deepEqual(await page.locator(".levels label").allTextContents(), [
        "Level 1 2 communities, weak",
        "Level 2 (main) 4 communities, firm",
        "Level 3 (fine) 8 communities, fairly firm",
      ]);
      assert.equal(await shownLevel(page), "Level 2 (main)");
      assert.match(await page.panel("How this was made").textContent(), /Firmness of level 2firm; 95% of the division/);
    });

    await step("lists, outlines and counts overlap within the one that is shown", async () => {
      const expected = [
        [1, range(2, 1), 0, "."],
        [2, range(4, 3), 1, ". 1 node is in more than one."],
        [3, range(8, 7), 1, ". 1 node is in more than one. 5 of the nodes are in none."],
      ];
      for (const [level, ids, pies, ending] of expected) {
        await showLevel(page, level);
        const size = `46 nodes and ${graph.counts.edges} edges`;
        assert.equal(await heading(page), `${ids.length} communities. In ${size}, at level ${level}${ending}`);
        assert.deepEqual([await listed(page), await numbersDrawn(page)], [ids, ids]);
        assert.equal((await slicesOf(page)).length, 2 * pies);
        assert.deepEqual(await column(page.panel("Overlaps"), 2), pies ? ["1 node"] : []);
      }
      const pair = await page.panel("Overlaps").locator("button.community").allTextContents();
      assert.deepEqual(pair.map(Number), [holding(3, "c0.0"), holding(3, "d0.0")]);
    });

    await step("moves no node on a switch, whatever the zoom and however the caption wraps", async () => {
      const heights = new Set();
      for (const width of [860, 960, 1060, 1160]) {
        await page.setViewportSize({ width, height: 900 });
        await showLevel(page, 1);
        await page.button("Zoom out").click();
        const before = await edgesDrawn(page),
          height = () =>
            page.locator("figcaption").evaluate((caption) => {
              const lines = new Range();
              lines.selectNodeContents(caption);
              return lines.getBoundingClientRect().height;
            });
        const first = await height();
        assert.equal(before.length, graph.counts.edges);
        await showLevel(page, 3);
        assert.deepEqual(await edgesDrawn(page), before);
        heights.add(await height() - first);
      }
      assert.ok([...heights].some((change) => change !== 0));
      await page.setViewportSize({ width: 1400, height: 900 });
    });

    await step("leads from a community to those inside it, and back to the one that it lies in", async () => {
      const group = holding(2, "d0.0"), [hinged, whole] = [holding(3, "d0.0"), holding(3, "d1.0")];
      await page.button(`Community ${group}`).click();
      const inside = page.getByRole("table", { name: "Inside it" });
      assert.deepEqual(
        [await column(inside, 1), await column(inside, 3)],
        [[`${hinged}`, `${whole}`], ["83%", "100%"]],
      );

      await inside.getByRole("button", { name: `Community ${hinged}`, exact: true }).click();
      const panel = page.panel(`Community ${hinged}`);
      assert.match(await panel.textContent(), new RegExp(`It lies in ${group} of level 2, which holds 5 of its nodes`));
      assert.deepEqual([await shownLevel(page), await inside.count()], ["Level 3 (fine)", 0]);

      for (const [id, level] of [[group, "Level 2 (main)"], [holding(1, "d0.0"), "Level 1"]]) {
        await page.locator(".inspector p button").press("Enter");
        await page.panel(`Community ${id}`).waitFor();
        assert.equal(await shownLevel(page), level);
      }
      assert.equal(await page.locator(".inspector p button").count(), 0);
    });

    await step("is switched by the arrow keys, and keeps a node picked but not a community", async () => {
      await findNode(page, "between");
      const panel = page.panel("Node between");
      assert.match(await panel.textContent(), /In 2 communities of this level.*Level 3 \(fine\): in no community/);
      await page.getByRole("radio", { checked: true }).press("ArrowRight");
      assert.match(await panel.textContent(), /In 0 communities of this level/);
      await page.keyboard.press("ArrowRight");
      assert.match(await panel.textContent(), /In 1 community of this level/);

      await page.button("Community 2").click();
      await page.panel("Community 2").waitFor();
      await showLevel(page, 2);
      assert.equal(await page.locator(".inspector").count(), 0);
    });

    await step("saves the table of all levels", async () => {
      await showLevel(page, 3);
      assert.equal(await page.exportedText("CSV"), [...writeResult(result, "csv")].join(""));
    });

    await step("fits a narrow screen", async () => {
      await page.setViewportSize({ width: 360, height: 740 });
      await showLevel(page, 3);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    });
  });
});

Deno.test("a level that was kept alone has its numbers, and no switch", async () => {
  const { graph, result } = nestedGroups();
  await withReport({ graph, result: filterResult(result, { level: 3 }) }, async (page) => {
    assert.match(await heading(page), /^8 communities\. In .*, at level 3\. /);
    assert.deepEqual([await listed(page), await page.getByRole("radio").count()], [range(8, 7), 0]);
    await page.button("Community 7").click();
    assert.doesNotMatch(await page.panel("Community 7").textContent(), /lies in|Inside/);
  });
});

Deno.test("a level that a filter has emptied can still be shown", async () => {
  const { graph, result } = nestedGroups();
  await withReport({ graph, result: filterResult(result, { minSize: 7 }) }, async (page) => {
    await showLevel(page, 3);
    assert.match(await heading(page), /^0 communities\. .* 46 of the nodes are in none\.$/);
    assert.deepEqual(await numbersDrawn(page), []);
  });
});

Deno.test("a result of one level says nothing of levels", async () => {
  const { graph, result } = nestedGroups(), halves = result.communities.slice(0, 2).map(({ members }) => members);
  const cover = coverOf(graph.ids, [levelOf(graph, "broad", halves, { main: true, firmness: 0.9 })]);
  await withReport({ graph, result: { ...result, ...cover } }, async (page) => {
    await page.button("Community 1").click();
    assert.doesNotMatch(await page.locator("main").textContent(), /level/i);
    await findNode(page, "hinge");
    assert.doesNotMatch(await page.panel("Node hinge").textContent(), /level/i);
  });
});

Deno.test("a result of format version 1 is shown with its numbers", async () => {
  await withReport(await readResult(Deno.readTextFileSync(`${ROOT}tests/saved/version-1.json`)), async (page) => {
    assert.deepEqual([await listed(page), await page.getByRole("radio").count()], [[1, 2], 0]);
    assert.equal((await slicesOf(page)).length, 2);
  });
});

Deno.test("each level of a large graph has its map, and what was opened stays open on a switch", async () => {
  await withReport(nestedGroups(320), async (page) => {
    const caption = () => page.locator("figcaption").textContent();
    assert.match(await caption(), /^A map of 4 communities/);
    await showLevel(page, 3);
    assert.match(await caption(), /^A map of 1,280 communities.* in one community of level 2\./);
    assert.deepEqual((await numbersDrawn(page)).slice(0, 4), range(4, 3));

    await page.button("Community 7").click();
    await page.painted();
    assert.match(await caption(), /^Community 7: 6 nodes/);
    const before = await edgesDrawn(page);
    await showLevel(page, 1);
    assert.match(await caption(), /^Community 7 of level 3: 6 nodes/);
    assert.deepEqual(await edgesDrawn(page), before);
    await page.button("Whole graph").click();
    assert.match(await caption(), /^A map of 1,280 communities/);
  });
});
