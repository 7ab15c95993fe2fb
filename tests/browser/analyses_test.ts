// Stability, marks, an earlier result and the communities around some nodes, in the report and on the page.
import { describeStability } from "../../core/result/stability.ts";
import { detect, filterResult, graphFromEdges, writeReport, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { HOSTILE, openPage } from "../support/browser.ts";
import { coterie, inFolder } from "../support/command.ts";
import { clique, plantedGraph, range, toLines } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";
import { startServer } from "../support/server.ts";
import { assertClean } from "./assert_clean.ts";
import { column, shapesOf, textsOf } from "./read_view.ts";
import { drop, example, run, settled, zones } from "./use_page.ts";

const FORMATS = ["CSV", "JSON", "GEXF"];
const group = (name, size) => range(size).map((at) => `${name}${at}`);
const [A, B, C, D, E] = [group("a", 12), group("b", 9), group("c", 8), group("d", 7), group("e", 16)];
/** From May to June, c has merged into b, d has ended, e has begun, and a0 has gone over to b. */
const MAY = [A, B, C, D].flatMap(clique), JUNE = [A.slice(1), [...B, ...C, "a0"], E].flatMap(clique);
/** Only the group e is marked. */
const TABLE = `id,team,pay\n${
  [...A, ...B, ...C, ...E].map((id, at) => `${id},${E.includes(id) ? HOSTILE[0] : `t${at % 4}`},pay${at % 2}\n`).join(
    "",
  )
}`;

/** The nested groups, with stabilities that rise with the number and a low confidence for the leaves. */
function resampledGroups() {
  const { graph, result } = nestedGroups();
  const communities = result.communities.map((one) => ({
    ...one,
    stability: (27 + 5 * one.id) / 100,
    confidences: one.members.map((id) => id.endsWith("leaf") ? 0.25 : 1),
  }));
  return { graph, result: { ...result, options: { ...result.options, resample: 4 }, communities } };
}

const numbersIn = (panel) => panel.locator("td .community").allTextContents();
const overflow = (page) =>
  page.evaluate(() =>
    ["html", ".side", ".levels"].map((name) => document.querySelector(name))
      .map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)
  );

Deno.test("a report with stabilities", async (t) => {
  const { graph, result } = resampledGroups();
  const kept = {
    all: {},
    stable: { minStability: 0.5 },
    none: { minStability: 1 },
    around: { around: ["hinge", "c0.1"] },
  };
  const results = Object.fromEntries(Object.entries(kept).map(([name, only]) => [name, filterResult(result, only)]));
  const files = {};
  for (const name in results) files[`${name}.html`] = await writeReport(results[name], graph);
  await inFolder(files, async (folder) => {
    await using page = await openPage();
    const open = async (name, view = "") => (await page.goto(`file://${folder}/${name}.html#${view}`), page.painted());
    const assertDownloads = async (name) => {
      for (const format of FORMATS) {
        const expected = [...writeResult(results[name], format.toLowerCase(), { graph })].join("");
        assert.equal(await page.exportedText(format), expected, format);
      }
    };

    await t.step("has them in the list, the panels, the figure and the downloads", async () => {
      await open("all");
      const list = page.panel("Communities");
      await page.button("Stability ↕").click();
      assert.deepEqual(await numbersIn(list), ["6", "5", "4", "3"]);
      assert.deepEqual(await list.locator(".stability").allTextContents(), ["0.57", "0.52", "0.47", "0.42"]);
      assert.ok((await page.panel("Stability").textContent()).includes(describeStability(result, result.levels[1])));
      const legend = (await textsOf(page, "legend")).join("\n");
      assert.match(legend, /^3:\n12 nodes; stability 0\.42[^]*confidence under 50%/);
      assert.equal((await shapesOf(page, "holes")).length, 4);
      await assertDownloads("all");

      await page.button("Community 3").click();
      assert.match(await page.panel("Community 3").textContent(), /Stability 0\.42, dissolved.*a-leaf 1 · 25%/);
      assert.match(await page.savedText("Download the community as CSV"), /^a-leaf,3,1,2,0\.42,0\.25$/m);
      await page.button("a-leaf").click();
      assert.deepEqual(await column(page.panel("Node a-leaf"), 4), ["25%", "25%"]);
      await assertClean(page, "a node's confidences");
    });

    await t.step("fits a phone, with all its levels in sight", async () => {
      await page.setViewportSize({ width: 320, height: 640 });
      await open("all", "pick=node:hinge");
      assert.deepEqual(await overflow(page), [0, 0, 0]);
      await page.setViewportSize({ width: 1400, height: 900 });
    });

    await t.step("says that a filter has kept only some, or none", async () => {
      await open("stable");
      assert.deepEqual(await numbersIn(page.panel("Communities")), ["5", "6"]);
      assert.match(await page.locator("header p").textContent(), /stability of at least 0\.5 are kept/);
      assert.match(await page.panel("Stability").textContent(), /only the communities that a filter has kept/);
      await assertDownloads("stable");
      await page.getByLabel(/Level 1/).check();
      await page.getByRole("heading", { name: "0 communities" }).waitFor();
      await open("none");
      await assertDownloads("none");
    });

    await t.step("lists the best matches around some nodes, and still finds the others", async () => {
      await open("around");
      const matches = page.panel("Best matches");
      assert.deepEqual(
        [await column(matches, 2), await column(matches, 3)],
        [["3", "2", "1"], Array(3).fill("2 of 2")],
      );
      assert.doesNotMatch(await page.panel("Stability").textContent(), /Hennig/);
      await assertDownloads("around");
      await page.getByRole("searchbox").fill("a-leaf");
      await page.keyboard.press("Enter");
      assert.match(
        await page.panel("Node a-leaf").textContent(),
        /In 0 communities of this level that the report keeps/,
      );
      await matches.locator(".community").first().click();
      assert.match(await page.locator("figcaption").textContent(), /Community 7 is highlighted: 6 nodes/);
      await assertClean(page, "around");
    });
  });
});

Deno.test("a report with marks and an earlier result", async (t) => {
  const files = { "may.tsv": toLines(MAY), "june.tsv": toLines(JUNE), "staff.csv": TABLE };
  await inFolder(files, async (cwd) => {
    await coterie(["detect", "may.tsv", "-o", "may.json"], { cwd });
    const flags = ["--like", "may.json", "--describe", "staff.csv", "--describe-drop-columns", "pay"];
    const june = (...more) => coterie(["detect", "june.tsv", ...flags, ...more], { cwd });
    await june("-o", "june.html");
    await using page = await openPage();
    await page.goto(`file://${cwd}/june.html`);
    await page.painted();

    await t.step("shows what stands out, and a node's row, as text", async () => {
      const marks = await page.panel("Communities").locator(".mark").allTextContents();
      assert.equal(marks.length, 1);
      assert.match(marks[0], /^team: <img src=x onerror=alert\(1\)> \(16 of 16, against 16 of 45 in all; p = \d/);
      await page.button("Community 5").click();
      assert.match(await page.panel("Community 5").textContent(), /What marks it.*16 of 16.*Fisher.*It is new/);
      await assertClean(page, "marks and a history");
      await page.button("e3").click();
      assert.deepEqual(await page.locator(".columns :is(th, td)").allTextContents(), ["team", HOSTILE[0]]);
      assert.equal(await page.locator("img").count(), 0);
      assert.doesNotMatch(Deno.readTextFileSync(`${cwd}/june.html`), /pay[01]/);
    });

    await t.step("tells what has changed, under numbers in no order", async () => {
      assert.deepEqual(await numbersIn(page.panel("Communities")), ["2", "5", "1"]);
      assert.match(
        await page.panel("Since the earlier result").textContent(),
        /2 and 3 merged into 2; 4 ended; 5 began/,
      );
      await page.getByRole("searchbox").fill("community 2");
      await page.keyboard.press("Enter");
      const history = await page.panel("Community 2").textContent();
      assert.match(history, /keeps the number.*2 and 3 merged into 2.*Came from another: 9 nodes.*a0 1 → 2/);
      assert.doesNotMatch(history, /What marks it/);
      await page.button("a0").click();
      assert.match(await page.panel("Node a0").textContent(), /has changed from 1 to 2/);
      await assertClean(page, "a node's row and its move");
    });

    await t.step("downloads what the command writes", async () => {
      for (const format of ["JSON", "GraphML"]) {
        assert.equal(await page.exportedText(format), (await june("--format", format.toLowerCase())).stdout);
      }
    });
  });
});

Deno.test("the page's analyses", async (t) => {
  await using server = await startServer();
  await using page = await openPage();
  const step = (name, work) => t.step(name, async () => (await page.goto(server.url), await work()));
  const field = (name) => page.locator(`[name=${name}]`), list = () => numbersIn(page.panel("Communities"));
  const earlier = await detect(graphFromEdges(MAY));
  const saved = (graph) => [...writeResult(earlier, "json", { graph })].join("");

  await step("a table describes, with refits and around a node, and the downloads are the command's", async () => {
    await drop(page, "h1", { "market.csv": example("market.csv"), "traders.csv": example("market-traders.csv") });
    assert.ok(await page.getByLabel("The table shapes the communities").isChecked());
    await field("method").selectOption("leiden");
    assert.ok(await page.getByLabel("The table describes them").isChecked());
    await field("method").selectOption("block-model");
    await page.getByLabel("The table describes them").check();
    await field("resample").fill("3");
    await field("around").fill("Nobody");
    await settled(page);
    await page.button("Run").click();
    assert.match(await page.getByRole("alert").textContent(), /"Nobody".*Go to “around”/);
    await assertClean(page, "a table's use, and an error");
    await field("around").fill("Aldermoor Farm");
    await run(page);
    await page.reload();
    const flags = ["--method", "block-model", "--resample", "3", "--around", "Aldermoor Farm"];
    for (const format of ["json", "gexf"]) {
      const table = ["--describe", "examples/market-traders.csv", "--format", format];
      const { stdout } = await coterie(["detect", "examples/market.csv", ...flags, ...table]);
      assert.equal(await page.exportedText(format.toUpperCase()), stdout);
    }
  });

  await step("a saved result is described by a table, and gives its numbers to a graph", async () => {
    await drop(page, "h1", { "may.json": saved(graphFromEdges(MAY)), "staff.csv": TABLE.replace(/^e.*\n/gm, "") });
    await page.getByText("Nothing in the describing table stands out").waitFor();
    await page.goto(server.url);
    await drop(page, "h1", { "may.json": saved(graphFromEdges(MAY)), "june.tsv": toLines(JUNE) });
    assert.deepEqual(await zones(page), ["june.tsv", undefined]);
    await page.button("Remove may.json").waitFor();
    await run(page);
    assert.deepEqual(await list(), ["2", "5", "1"]);

    await drop(page, "h1", { "kitchen.csv": example("kitchen.csv") });
    await settled(page);
    await page.button("Run").click();
    assert.match(await page.getByRole("alert").textContent(), /shares no node with this graph/);
  });

  await step("so does one without its graph, on request", async () => {
    await drop(page, "h1", { "may.json": saved(), "june.tsv": toLines(JUNE) });
    await page.getByRole("alert").waitFor();
    await page.button("Fit it, and keep the result's numbers").click();
    await run(page);
    assert.deepEqual(await list(), ["2", "5", "1"]);
  });

  await step("and one that the page has kept, with its names, or its report", async () => {
    await drop(page, "h1", { "may.tsv": toLines(MAY) });
    await run(page);
    await page.button("Community 1").click();
    await page.getByLabel("Name", { exact: true }).fill("Sales");
    const report = await page.exportedText("Report");
    await drop(page, "h1", { "june.tsv": toLines(JUNE) });
    await page.button("Use as the earlier result: may.tsv").click();
    await run(page);
    assert.deepEqual(await list(), ["2", "5", "1 Sales"]);

    await page.goto(server.url);
    await drop(page, "h1", { "june.tsv": toLines(JUNE) });
    await settled(page);
    await drop(page, "[data-zone=like]", { "may.html": report });
    await run(page);
    assert.deepEqual(await list(), ["2", "5", "1 Sales"]);
  });

  await step("progress counts the refits", async () => {
    await drop(page, "h1", { "planted.tsv": toLines(plantedGraph({ edges: 5000 }, 1).edges) });
    await field("resample").fill("1000");
    await field("resample").press("Enter");
    await page.getByRole("status").getByText(/^refit \d+ of 1000$/).waitFor();
    await page.button("Cancel").click();
  });
});
