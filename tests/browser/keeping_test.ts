// The page loses no work, and keeps or drops nothing unseen.
import { assert } from "../support/assert.ts";
import { openPage } from "../support/browser.ts";
import { coterie, inFolder } from "../support/command.ts";
import { clique, gzip, plantedGraph, range, toLines } from "../support/graphs.ts";
import { startServer } from "../support/server.ts";
import { drop, example, run, settled, zones } from "./use_page.ts";

const [KITCHEN, MARKET, TRADERS] = ["kitchen.csv", "market.csv", "market-traders.csv"].map(example);

/** Cliques of five numbered nodes, and a table about them. All such graphs have ids in common. */
function numbered(cliques) {
  const edges = toLines(range(cliques).flatMap((at) => clique(range(5, 5 * at))));
  return {
    edges,
    table: `id,side\n${range(5 * cliques).map((node) => `${node},s${Math.floor(node / 5)}\n`).join("")}`,
  };
}

const detected = async (...flags) => (await coterie(["detect", "examples/kitchen.csv", ...flags])).stdout;
const summary = async (page) => (await page.painted(), await page.locator(".explorer header p").textContent());
const results = (page) => page.locator(".results .link");

Deno.test("the page loses no work", async (t) => {
  await using server = await startServer();
  await using page = await openPage();
  const step = (name, work) => t.step(name, async () => (await page.goto(server.url), await work()));
  const field = (name) => page.locator(`[name=${name}]`);

  await step("a result outlasts Back, a change of options, a stray drop, a reload and its removal", async () => {
    await drop(page, "h1", { "kitchen.csv": KITCHEN });
    await field("k").fill("3");
    await run(page);
    const first = await summary(page);
    await page.goBack();
    await page.button("Run").waitFor();
    await page.goForward();
    await page.button("Community 2").click();
    await page.getByLabel("Name", { exact: true }).fill("Sweet");

    await page.button("Change files or options").click();
    await page.reload();
    assert.deepEqual([await zones(page), await field("k").inputValue()], [["kitchen.csv", undefined], "3"]);
    await page.button("Back to the result").click();
    assert.equal(await page.getByLabel("Name", { exact: true }).inputValue(), "Sweet");

    await drop(page, ".frame", { "market.csv": MARKET });
    await run(page);
    assert.notEqual(await summary(page), first);
    await page.goto(server.url);
    const remove = async () => {
      await page.button("Remove the result of kitchen.csv").press("Enter");
      await page.button("kitchen.csv").waitFor({ state: "detached" });
    };
    await remove();
    assert.deepEqual(await results(page).allTextContents(), ["market.csv"]);
    await page.keyboard.press("Enter");
    await page.button("kitchen.csv").click();
    await page.reload();
    assert.equal(await summary(page), first);
    await page.button("Community 2 Sweet").waitFor();

    const address = page.url();
    await page.button("Change files or options").click();
    await remove();
    await page.goto(address);
    await page.reload();
    await page.getByText("The result at this address is not in this browser").waitFor();
  });

  await step("a saved result or a report opens as it is, whatever it is called", async () => {
    const json = await detected("-k", "2", "--format", "json"), csv = await detected("-k", "2");
    await drop(page, ".zone", { "edges.txt": await gzip(json) });
    assert.match(await summary(page), /^2 communities/);
    assert.equal(await page.exportedText("JSON"), json);

    await page.button("Community 1").click();
    await page.getByLabel("Name", { exact: true }).fill("Savoury");
    const report = await page.exportedText("Report");
    await page.evaluate(() => localStorage.clear());
    await page.goto(server.url);
    await drop(page, "h1", { "notes.csv": report });
    await page.button("Community 1 Savoury").click();
    await page.getByLabel("Name", { exact: true }).fill("");
    assert.equal(await page.exportedText("CSV"), csv);

    await drop(page, "h1", { "cut.html": report.slice(0, report.indexOf('"links"')) });
    assert.match(await page.getByRole("alert").textContent(), /^cut\.html: this report is damaged/);
  });

  await step("a result that an earlier release has kept is drawn again", async () => {
    await page.button("Ingredients").click();
    await run(page);
    const before = await summary(page);
    await page.evaluate(async (key) => {
      const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
      const database = await done(indexedDB.open("coterie"));
      const results = () => database.transaction("results", "readwrite").objectStore("results");
      const kept = await done(results().get(key)), text = await kept.report.text();
      const report = new Blob([text.replace('"drawings":', '"sketches":')]);
      await done(results().put({ ...kept, report, engineUrl: "engine.js?earlier" }, key));
    }, /result=(\w+)/.exec(page.url())[1]);
    await page.reload();
    assert.equal(await summary(page), before);
  });

  await step("a result that was saved without its graph waits for it", async () => {
    await drop(page, "h1", { "bare.json": await detected("-k", "2", "--format", "json", "--no-network") });
    await page.getByText("The result was saved without its graph").waitFor();
    await drop(page, "h1", { "market.csv": MARKET });
    assert.match(await page.getByRole("alert").textContent(), /The result is of a graph of 42 nodes/);
    await drop(page, "h1", { "kitchen.csv": KITCHEN });
    assert.match(await summary(page), /^2 communities/);
  });

  await step(
    "every format is the command's, with the file's own attributes, and is named after the graph",
    async () => {
      const text = `source,target,weight,kind\n${
        clique([..."abcd"]).map((edge, at) => `${edge},${at + 1},k${at}\n`).join("")
      }`;
      await inFolder({ "my calls.csv": text }, async (cwd) => {
        await page.getByLabel("Graph", { exact: true }).setInputFiles(`${cwd}/my calls.csv`);
        await run(page);
        const expected = await Promise.all(["CSV", "CMTY", "JSON", "GEXF", "GraphML"].map(async (format) => {
          return [
            format,
            (await coterie(["detect", "my calls.csv", "--format", format.toLowerCase()], { cwd })).stdout,
          ];
        }));
        Deno.removeSync(`${cwd}/my calls.csv`);
        for (const [format, content] of expected) {
          const file = await page.exported(format);
          assert.deepEqual([file.name, await file.text()], [`my-calls-communities.${format.toLowerCase()}`, content]);
        }
      });
    },
  );

  await step("another graph of the same name sets the table and the options aside, in sight", async () => {
    const [first, second] = [numbered(4), numbered(6)];
    await drop(page, "h1", { "edges.tsv": first.edges, "nodes.csv": first.table });
    await field("k").fill("4");
    await drop(page, ".zone", { "renamed.tsv": first.edges });
    assert.deepEqual([await zones(page), await field("k").inputValue()], [["renamed.tsv", "nodes.csv"], "4"]);
    await drop(page, ".zone", { "renamed.tsv": second.edges });
    await page.getByText("Not used, as this is another graph: the table nodes.csv and k = 4.").waitFor();
    assert.deepEqual([await zones(page), await field("k").inputValue()], [["renamed.tsv", undefined], ""]);
    await page.button("Use for this graph too").click();
    assert.deepEqual([await zones(page), await field("k").inputValue()], [["renamed.tsv", "nodes.csv"], "4"]);
  });

  await step("content tells a graph from its table, in any order, and the two can be swapped", async () => {
    const [graph, table] = [["nodes.csv", MARKET], ["edges.csv", TRADERS + "\n".repeat(MARKET.length)]];
    for (const drops of [[[table, graph]], [[graph, table]], [[graph], [table]], [[table], [graph]]]) {
      await page.goto(server.url);
      for (const files of drops) await drop(page, "h1", files), await settled(page);
      assert.deepEqual(await zones(page), ["nodes.csv", "edges.csv"]);
    }
    await page.button("Swap graph and table").click();
    assert.deepEqual(await zones(page), ["edges.csv", "nodes.csv"]);
    await drop(page, "h1", [["notes.txt", "to do"], table, graph]);
    await page.getByText("Left out: notes.txt.").waitFor();
    assert.deepEqual(await zones(page), ["nodes.csv", "edges.csv"]);
  });

  await step("a table that was added for the next graph stays", async () => {
    await page.button("Ingredients").click();
    await drop(page, "[data-zone=attributes]", { "traders.csv": TRADERS });
    await page.getByRole("alert").waitFor();
    await drop(page, ".zone", { "market.csv": MARKET });
    await page.panel("Read a table of 30 nodes").waitFor();
    assert.deepEqual([await zones(page), await page.getByRole("alert").count()], [["market.csv", "traders.csv"], 0]);
  });

  await step("on a small screen an error is in sight, leads to its field and goes; no field is covered", async () => {
    await page.setViewportSize({ width: 360, height: 560 });
    await page.button("Ingredients").click();
    await page.getByText("More options").click();
    await field("seed").fill("x");
    await page.getByText("More options").click();
    await page.button("Run").click();
    const { y, height } = await page.getByRole("alert").boundingBox();
    assert.ok(y >= 0 && y + height <= 560);
    await page.button("Go to “seed”").click();
    await page.locator("[name=seed]:focus").fill("2");
    await page.getByRole("alert").waitFor({ state: "detached" });

    await field("method").focus();
    for (let left = await page.locator(".options :is(input, select, summary)").count(); left > 0; left--) {
      const isUncovered = await page.evaluate(() => {
        const { left, top, bottom } = document.activeElement.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => document.elementFromPoint(left + 20, y) === document.activeElement);
      });
      assert.ok(isUncovered, `${left} from the end`);
      await page.keyboard.press("Tab");
    }
    await page.setViewportSize({ width: 1400, height: 900 });
  });

  await step("during a run the options are locked, a drop is refused, and the focus is kept", async () => {
    await drop(page, ".zone", { "planted.tsv": toLines(plantedGraph({ edges: 20_000 }, 1).edges) });
    await field("method").selectOption("community-gan");
    await page.getByText("More options").click();
    await field("epochs").fill("10000");
    await field("epochs").press("Enter");
    await page.locator("[type=submit]:focus").waitFor();
    assert.equal(await page.locator(".inputs :is(input, select, button):enabled").count(), 0);
    await drop(page, "h1", { "market.csv": MARKET });
    assert.match(await page.getByRole("alert").textContent(), /has not taken market\.csv/);
    await page.button("Cancel").press("Enter");
    await page.locator("[type=submit]:focus").waitFor();
    assert.deepEqual([await zones(page), await page.getByRole("alert").count()], [["planted.tsv", undefined], 0]);
    assert.ok(await field("epochs").isEnabled());
  });
});
