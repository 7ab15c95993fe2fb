// The main checks of the report and the page again, in Firefox.
import { detect, readGraph, writeReport, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { inFolder, ROOT } from "../support/command.ts";
import { openFirefox } from "../support/firefox.ts";
import { startServer } from "../support/server.ts";
import { nodesOf, shapesOf, surrounds, textsOf } from "./read_view.ts";
import { example } from "./use_page.ts";

const graph = await readGraph(example("kitchen.csv")), result = await detect(graph), [first] = result.communities;
const written = (result, format) => [...writeResult(result, format, { graph })].join("");
const named = { ...result, communities: result.communities.with(0, { id: first.id, name: "Sweet", ...first }) };
const files = {
  "report.html": await writeReport(result, graph),
  "saved.txt": written(await detect(graph, { k: 2 }), "json"),
};

Deno.test("in Firefox", (t) =>
  inFolder(files, async (folder) => {
    await using page = await openFirefox(folder);
    const show = async (fragment = "") => {
      await page.goto("about:blank");
      await page.goto(`file://${folder}/report.html${fragment}`);
      await page.painted();
    };
    const back = () => page.evaluate(() => history.back());
    const choose = async (...paths) => await (await page.waitForSelector("[aria-label=Graph]")).uploadFile(...paths);
    const run = async () => {
      await page.waitForSelector('form[aria-busy="false"] [type=submit]');
      await page.press("Run");
      await page.painted();
    };

    await t.step("the canvas has each node in its colour, where the SVG has it", async () => {
      await show();
      const discs = (await shapesOf(page, "nodes")).filter(({ name }) => name === "circle");
      const painted = await page.$eval("canvas", (canvas, discs) => {
        return discs.map(({ cx, cy }) =>
          `#${new Uint8Array(canvas.getContext("2d").getImageData(cx, cy, 1, 1).data).toHex()}`
        );
      }, discs);
      assert.equal(discs.length, graph.ids.length - result.overlappingNodes);
      assert.deepEqual(painted, discs.map(({ fill }) => `${fill}ff`));
    });

    await t.step(
      "an outline holds just its members, the strongest is named first, and a found node has the one ring",
      async () => {
        await page.press("Community 1");
        const nodes = await nodesOf(page), [outline] = await shapesOf(page, "outlines");
        assert.equal(nodes.filter(({ isLit }) => isLit).length, first.members.length);
        for (const { at, isLit } of nodes) assert.equal(surrounds(outline, at), isLit);
        assert.equal((await textsOf(page, "names"))[0], first.members[0]);
        await page.type("[type=search]", "COCOA\n");
        await page.waitForSelector('[aria-label="Node cocoa"]');
        assert.equal((await shapesOf(page, "rings")).length, 1);
      },
    );

    await t.step("a report on disk keeps its view through a reload and Back, and a name in what it saves", async () => {
      await show("#pick=community:1");
      await page.type(".name input", "Sweet");
      for (const name of ["Look inside", "Dark theme", "Zoom in"]) await page.press(name);
      await page.waitForFunction(() => location.hash.includes("zoom1"));
      const before = await shapesOf(page);
      await page.reload();
      assert.deepEqual(
        [await shapesOf(page), await page.texts(".trail li")],
        [before, [
          "Whole graph",
          "Inside Sweet",
        ]],
      );
      await back();
      await page.waitForSelector(".trail", { hidden: true });
      assert.deepEqual(await page.texts(".inspector h2"), ["Community 1"]);
      assert.equal(await page.exportedText("GEXF"), written(named, "gexf"));

      Deno.writeTextFileSync(`${folder}/report.html`, await page.exportedText("Report"));
      await page.evaluate(() => localStorage.clear());
      await show();
      assert.equal(await page.exportedText("CSV"), written(named, "csv"));
    });

    await t.step("the keyboard's focus is passed on, and a community is copied and found again", async () => {
      await show("#pick=community:1");
      await page.press("Copy the community");
      await page.waitForSelector("::-p-text(Copied)");
      await page.focus(".inspector .close");
      await page.keyboard.press("Enter");
      await page.waitForFunction(() => document.activeElement.matches(".frame"));
      await page.focus("[type=search]");
      await page.keyboard.down("Control");
      await page.keyboard.press("v");
      await page.keyboard.up("Control");
      await page.waitForSelector(`::-p-text(Found ${first.members.length} nodes)`);
    });

    await using server = await startServer();
    await t.step("the page previews and fits a file as the library does, and keeps the result", async () => {
      await page.goto(server.url);
      await choose(`${ROOT}examples/kitchen.csv`);
      await page.waitForSelector(".preview .taken");
      await run();
      await page.reload();
      await page.painted();
      assert.equal(await page.exportedText("JSON"), written(result, "json"));
      await page.press("Change files or options");
      await page.waitForSelector(".preview");
      await back();
      await page.painted();
    });

    await t.step("the page tells a table, a graph and a saved result by their content", async () => {
      await page.goto(server.url);
      await choose(`${ROOT}examples/market-traders.csv`, `${ROOT}examples/market.csv`);
      await page.waitForSelector('[aria-label="Read a table of 30 nodes"]');
      assert.match((await page.texts(".zone"))[0], /market\.csv/);
      await choose(`${folder}/saved.txt`);
      await page.painted();
      assert.equal(await page.exportedText("JSON"), files["saved.txt"]);
    });
  }));
