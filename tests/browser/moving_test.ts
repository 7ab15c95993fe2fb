// A report as a place to work: its address, its trail, names, search and what can be taken out.
import { detect, readGraph, readResult, writeReport, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { HOSTILE, openPage, quotedCsv } from "../support/browser.ts";
import { inFolder } from "../support/command.ts";
import { clique, range } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";
import { column, shapesOf, textsOf } from "./read_view.ts";

/** `look` gets a function that makes a step, each of which starts at the report's plain address. */
async function withReport(t, { result, graph }, look) {
  await inFolder({ "groups.html": await writeReport(result, graph) }, async (folder) => {
    await using page = await openPage({ offline: true, permissions: ["clipboard-read", "clipboard-write"] });
    const open = async (
      rest,
    ) => (await page.goto("about:blank"), await page.goto(`file://${folder}/${rest}`), await page.painted());
    const step = (name, work) => t.step(name, async () => (await open("groups.html"), await work()));
    await look(Object.assign(page, { open }), step, folder);
  });
}

const trail = (page) => page.locator(".trail li").allTextContents();
const level = (page) => page.locator(".levels label:has(:checked) b").textContent();
const picked = (page) => page.locator(".inspector h2").allTextContents();
const found = (page) => page.getByRole("search").getByRole("status").textContent();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const focused = (page) => page.evaluate(() => document.activeElement.className || document.activeElement.localName);

async function pixels(page) {
  await page.painted();
  return await page.locator("canvas").first().evaluate((canvas) => canvas.toDataURL());
}

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.getByRole("searchbox").press("ControlOrMeta+v");
}

Deno.test("a report keeps the reader's place and work", async (t) => {
  const nested = nestedGroups(), { graph, result } = nested;
  const holding = (level, id) => result.communities.find((one) => one.level === level && one.members.includes(id));
  const [half, group, tight] = [1, 2, 3].map((level) => holding(level, "d0.0"));
  const rows = [...writeResult(result, "csv")].join("").split(/(?<=\n)/);
  const rowsWhere = (test) => rows.filter((row, at) => at === 0 || test(...row.split(","))).join("");

  await withReport(t, nested, async (page, step, folder) => {
    await step("a reload or a bookmark has the selection, level, group, zoom, theme and search", async () => {
      await page.button(`Community ${group.id}`).click();
      await page.button("Look inside").click();
      await page.getByRole("searchbox").fill("d1.");
      await page.keyboard.press("Enter");
      await page.button("Dark theme").click();
      await page.button("Zoom in").click();
      await page.waitForURL(/zoom1=/);
      const seen = async () => {
        const search = await page.getByRole("searchbox").inputValue();
        return [await pixels(page), await trail(page), await level(page), await picked(page), search];
      };
      const before = await seen(), bookmark = new URL(page.url()).hash;
      assert.deepEqual(before.slice(1), [
        ["Whole graph", `Inside ${group.id}`],
        "Level 3 (fine)",
        ["Node d1.0"],
        "d1.",
      ]);
      await page.reload();
      assert.deepEqual(await seen(), before);
      await page.open(`groups.html${bookmark}`);
      assert.deepEqual(await seen(), before);
      assert.equal(await page.button("Light theme").count(), 1);
    });

    await step("Back and Forward undo and redo each choice, but not typing, zooming or the theme", async () => {
      await page.button(`Community ${group.id}`).click();
      await page.getByRole("radio", { name: "Level 1" }).check();
      await page.getByRole("searchbox").pressSequentially("hinge");
      await page.button("Zoom in").click();
      await page.button("Dark theme").click();
      await page.goBack();
      await page.panel(`Community ${group.id}`).waitFor();
      assert.deepEqual([await level(page), await page.button("Light theme").count()], ["Level 2 (main)", 1]);
      await page.goBack();
      await page.locator(".inspector").waitFor({ state: "detached" });
      await page.goForward();
      await page.panel(`Community ${group.id}`).waitFor();
    });

    await step("a resize of the window keeps the zoom", async () => {
      const whole = await pixels(page);
      await page.button("Zoom in").click();
      const zoomed = await pixels(page);
      for (const width of [1000, 1400]) await page.setViewportSize({ width, height: 900 }), await page.painted();
      assert.ok(await pixels(page) === zoomed && zoomed !== whole);
    });

    await step("an address of another result opens what it can", async () => {
      const plain = await pixels(page);
      await page.open("groups.html#level=9&open1=inside:999&pick=node:nobody&zoom=0,x,&theme=pink&level1=2");
      assert.deepEqual([await pixels(page), await trail(page), await picked(page)], [plain, [], []]);
    });

    await step("a group opens on the next level, and the trail leads back to each picture as it was left", async () => {
      await page.getByRole("radio", { name: "Level 1" }).check();
      await page.button(`Community ${half.id}`).click();
      await page.button("Look inside").click();
      const inside = result.communities.filter(({ parent }) => parent === half.id).map(({ id }) => `${id}`);
      assert.deepEqual(await column(page.panel(`Communities inside ${half.id}`), 1), inside);
      await page.button("Zoom out").click();
      const left = await pixels(page);
      await page.locator(".frame").press("Escape");
      assert.deepEqual([await trail(page), await level(page)], [[], "Level 1"]);
      await page.goBack();
      await page.getByRole("navigation").waitFor();
      assert.equal(await pixels(page), left);

      await page.button(`Community ${group.id}`).click();
      await page.button("Look inside").click();
      assert.deepEqual(await trail(page), ["Whole graph", `Inside ${half.id}`, `Inside ${group.id}`]);
      const drawn = (await textsOf(page)).filter((text) => graph.ids.includes(text));
      assert.ok(drawn.length > 0 && drawn.every((id) => group.members.includes(id)));
      await page.button(`Inside ${half.id}`).click();
      assert.deepEqual(
        [await trail(page), await level(page)],
        [["Whole graph", `Inside ${half.id}`], "Level 2 (main)"],
      );
    });

    await step("a community, an overlap and a search are copied, or saved as their rows of the csv", async () => {
      await page.open(`groups.html#pick=community:${tight.id}`);
      await page.button("Copy the community").click();
      await page.getByText(`Copied ${tight.members.length} nodes.`).waitFor();
      assert.equal(await clipboard(page), `${tight.members.join("\n")}\n`);
      const saved = async (what) => {
        const file = await page.savedFile(`Download ${what} as CSV`);
        return [file.name, await file.text()];
      };
      assert.deepEqual(await saved("the community"), [
        `groups-community-${tight.id}.csv`,
        rowsWhere((_, id) => id === `${tight.id}`),
      ]);

      const pair = [tight.id, holding(3, "c0.0").id].sort((a, b) => a - b);
      await page.panel("Overlaps").getByRole("button", { name: "1 node" }).click();
      assert.deepEqual(await saved("the overlap"), [
        `groups-overlap-${pair.join("-")}.csv`,
        rowsWhere((node, id) => node === "hinge" && pair.includes(Number(id))),
      ]);
      await page.getByRole("searchbox").fill("a0.");
      assert.deepEqual(await saved("the matches"), ["groups-search.csv", rowsWhere((node) => node.includes("a0."))]);
    });

    await step("search lists all matches, finds a community by its number, and takes a pasted list", async () => {
      await page.getByRole("searchbox").fill(".");
      const dotted = graph.ids.filter((id) => id.includes("."));
      assert.deepEqual((await page.locator(".matches .link").allTextContents()).sort(), dotted.toSorted());
      await page.getByRole("searchbox").fill(`community ${tight.id}`);
      await page.keyboard.press("Enter");
      assert.deepEqual([await picked(page), await level(page)], [[`Community ${tight.id}`], "Level 3 (fine)"]);

      await paste(page, "HINGE\r\nd1.2\r\nSmith, J\r\na0.0\r\n");
      assert.equal(await found(page), 'Found 3 nodes. Not in the graph: "Smith, J".');
      await page.keyboard.press("Enter");
      assert.match(await page.panel("3 nodes from the search").textContent(), /In 4 communities/);
    });

    await step("by keyboard, the focus is never dropped", async () => {
      for (const name of [`Community ${group.id}`, "Look inside", "Whole graph", `Community ${group.id}`]) {
        await page.button(name).press("Enter");
        assert.notEqual(await focused(page), "body", name);
      }
      await page.button("Clear the selection").press("Enter");
      assert.equal(await focused(page), "frame");
      await page.button("Community 3").press("Enter");
      await page.getByLabel("Name", { exact: true }).press("Escape");
      assert.equal(await focused(page), "frame");
      await page.open(`groups.html#pick=community:${half.id}`);
      await page.button("Download").press("Enter");
      await page.keyboard.press("Tab");
      await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
      await page.locator('[aria-label="Download"]:focus').waitFor();
    });

    await step("on a phone, search and its matches are on the first screen", async () => {
      await page.setViewportSize({ width: 360, height: 640 });
      await page.getByRole("searchbox").fill("d1");
      const { y, height } = await page.locator(".matches").boundingBox();
      assert.deepEqual(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth]), [0, 360]);
      assert.ok(y + height < 420, "a phone's keyboard takes the rest");
      await page.setViewportSize({ width: 1400, height: 900 });
    });

    await step("a name outlasts Back and a reload, is found, and is kept by every download", async () => {
      const name = '=Dune "folk" </script>';
      await page.button(`Community ${group.id}`).click();
      await page.getByLabel("Name", { exact: true }).pressSequentially(name);
      await page.goBack();
      await page.reload();
      await page.getByRole("searchbox").fill("dune");
      assert.equal(await found(page), "Found 1 community.");

      const named = (await readResult(await page.exportedText("JSON"))).result;
      assert.deepEqual(named.communities, result.communities.map((one) => one === group ? { ...one, name } : one));
      for (const format of ["CSV", "GEXF", "GraphML", "CMTY"]) {
        const file = await page.exported(format), ending = format.toLowerCase();
        assert.equal(file.name, `groups-communities.${ending}`);
        assert.equal(await file.text(), [...writeResult(named, ending, { graph })].join(""));
      }
      Deno.writeTextFileSync(`${folder}/groups-communities (1).html`, await page.exportedText("Report"));
      await page.evaluate(() => localStorage.clear());
      await page.open("groups-communities (1).html");
      await page.button(`Community ${group.id} ${name}`).click();
      assert.equal((await page.savedFile("Download SVG")).name, "groups-communities.svg");
      await page.getByLabel("Name", { exact: true }).fill("");
      assert.equal(await page.exportedText("CSV"), rows.join(""));
    });

    await step("a name does not pass to another fit that is written to the same file", async () => {
      await page.button("Community 3").click();
      await page.getByLabel("Name", { exact: true }).fill("Old");
      Deno.writeTextFileSync(`${folder}/groups.html`, await writeReport(await detect(graph, { k: 3 }), graph));
      await page.reload();
      assert.equal(await page.getByLabel("Name", { exact: true }).inputValue(), "");
    });
  });
});

Deno.test("what is copied stays text in a spreadsheet, and is found again; a hub lists all its communities", async (t) => {
  const odd = [...HOSTILE, "Smith, J", "+1 call"];
  const fans = range(6).flatMap((fan) => clique(["hub", ...range(6).map((at) => `f${fan}.${at}`)]));
  const graph = await readGraph(quotedCsv([...clique(odd), ...fans])), result = await detect(graph, { level: "fine" });
  await withReport(t, { graph, result }, async (page, step) => {
    await step("copies", async () => {
      await page.button(`Community ${result.communities.find(({ members }) => members.includes(odd[0])).id}`).click();
      await page.button("Copy the community").click();
      await page.getByText(/^Copied/).waitFor();
      const lines = (await clipboard(page)).split("\n");
      assert.ok(["'=cmd|calc", "'+1 call", '"Smith, J"'].every((cell) => lines.includes(cell)));
      await page.getByRole("searchbox").press("ControlOrMeta+v");
      assert.equal(await found(page), `Found ${odd.length} nodes.`);
    });
    await step("lists", async () => {
      await page.getByRole("searchbox").fill("hub");
      assert.equal(await page.locator(".matches .community").count(), 6);
    });
  });
});

Deno.test("a large graph is entered through its map, whose zoom is there on return", async (t) => {
  await withReport(t, nestedGroups(320), async (page, step) => {
    await step("down to the nodes and back", async () => {
      await page.button("Zoom out").click();
      const map = await pixels(page), { x, y } = (await shapesOf(page, "numbers")).find(({ text }) => text === "3");
      await page.locator(".frame").click({ position: { x: Number(x), y: Number(y) } });
      assert.deepEqual([await trail(page), await level(page)], [["Whole graph", "Inside 3"], "Level 3 (fine)"]);
      const first = page.panel("Communities inside 3").locator("button.community").first(),
        id = await first.textContent();
      await first.click();
      assert.deepEqual(await trail(page), ["Whole graph", "Inside 3", `Community ${id}`]);
      await page.reload();
      await page.button("Whole graph").click();
      assert.equal(await pixels(page), map);
    });
  });
});
