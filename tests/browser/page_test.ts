import { assert } from "../support/assert.ts";
import { HOSTILE, openPage, quotedCsv } from "../support/browser.ts";
import { coterie, inFolder, ROOT } from "../support/command.ts";
import { clique, gzip, plantedGraph, toLines } from "../support/graphs.ts";
import { startServer } from "../support/server.ts";
import { drop, example, run, settled } from "./use_page.ts";

Deno.test("the page", async (t) => {
  await using server = await startServer();
  await using page = await openPage();
  const step = (name, work) => t.step(name, async () => (await page.goto(server.url), await work()));

  await step("reads a dropped file, runs, searches and downloads what the command writes", async () => {
    await page.getByText("Your file never leaves this machine").waitFor();
    await drop(page, ".zone", { "kitchen.csv.gz": await gzip(example("kitchen.csv")) });
    assert.match(await page.panel("Read 42 nodes and 180 edges").textContent(), /gzipped; edge list; comma-separated/);
    await run(page);
    await page.getByRole("searchbox").fill("coco");
    await page.button("cocoa").click();
    await page.panel("Node cocoa").waitFor();
    assert.equal(
      await page.exportedText("CSV"),
      (await coterie(["detect", "examples/kitchen.csv"])).stdout,
    );
    const report = await page.exportedText("Report");
    assert.ok(report.startsWith("<!doctype html>") && !report.includes("kitchen.csv"));
  });

  await step("takes a table beside the graph, and options", async () => {
    await drop(page, "h1", { "nodes.csv": example("market-traders.csv"), "sales.csv": example("market.csv") });
    assert.match(await page.panel("Read a table of 30 nodes").textContent(), /30 in both files/);
    await page.locator("[name=directed]").selectOption("true");
    await page.locator("[name=k]").fill("3");
    await page.locator("[name=k]").press("Enter");
    await page.panel("Affinity").waitFor();
    const flags = ["--attributes", "examples/market-traders.csv", "--directed", "-k", "3"];
    assert.equal(
      await page.exportedText("CSV"),
      (await coterie(["detect", "examples/market.csv", ...flags])).stdout,
    );
    await page.button("Change files or options").click();
    assert.equal(await page.locator("[name=k]").inputValue(), "3");
  });

  await step("takes a level by its name or its number, and a partition", async () => {
    await page.button("Ingredients").click();
    const level = page.locator("[name=level]");
    const offered = await level.evaluate(({ list }) => Array.from(list.options, ({ value }) => value));
    assert.deepEqual(offered, ["main", "coarse", "fine"]);
    assert.deepEqual(await page.locator("[name=partition] option").allTextContents(), ["false", "true"]);
    await level.fill("9");
    await page.button("Run").click();
    assert.match(await page.getByRole("alert").textContent(), /There is no level 9/);
    await page.locator("[name=partition]").selectOption("true");
    for (const value of ["1", "fine"]) {
      await level.fill(value);
      await run(page);
      const { stdout } = await coterie(["detect", "examples/kitchen.csv", "--level", value, "--partition"]);
      assert.equal(await page.exportedText("CSV"), stdout);
      await page.button("Change files or options").click();
    }
  });

  await step("asks for a resolution with leiden alone", async () => {
    await page.button("Ingredients").click();
    await page.locator("[name=method]").waitFor();
    assert.equal(await page.locator("[name=resolution]").count(), 0);
    await page.locator("[name=method]").selectOption("leiden");
    await page.locator("[name=resolution]").fill("0.2");
    await run(page);
    const { stdout } = await coterie(["detect", "examples/kitchen.csv", "--method", "leiden", "--resolution", "0.2"]);
    assert.equal(await page.exportedText("CSV"), stdout);
  });

  await step("runs each example", async () => {
    for (const title of ["Ingredients", "Calls between services", "Traders, with a table"]) {
      await page.button(title).click();
      await run(page);
      assert.match(await page.locator("header p").textContent(), /^[3-6] communities in/);
      await page.button("Change files or options").click();
    }
  });

  await step("says what is wrong with a file, which an option then mends", async () => {
    await page.getByLabel("Graph", { exact: true }).setInputFiles(`${ROOT}tests/cases/latin1-names.csv`);
    assert.match(await page.getByRole("alert").textContent(), /^latin1-names\.csv line 2: .*with “encoding”/);
    assert.doesNotMatch(await page.locator("form").textContent(), /\s--?[a-z]/);
    await page.getByText("More options").click();
    await page.locator("[name=encoding]").pressSequentially("latin1");
    await page.getByText("windows-1252; edge list").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  await step(
    "previews a table, whose ends and weight are picked from its columns while the form stays put",
    async () => {
      const rows = clique([..."abcde"]).map(([a, b], at) =>
        `${a},${b},${a}${b},${at * at % 7 + 1.5},${at * 7 % 5 + 0.5}`
      );
      const text = `from,to,<b>,flow,depth\n${rows.join("\n")}\n`, preview = page.panel("The first rows");
      const roles = () => preview.locator("th small").allTextContents();
      const place = async () => (await settled(page), await page.locator("[name=seed]").boundingBox());
      await drop(page, "h1", { "freight.csv": text });
      assert.match(await page.getByRole("alert").textContent(), /the weights may be in "flow" or "depth"/);
      await page.getByText("More options").click();
      assert.deepEqual(await preview.locator("tbody tr:first-child td").allTextContents(), rows[0].split(","));
      assert.deepEqual(await roles(), ["source", "target", "not used", "not used", "not used"]);

      await page.button("Go to “weight”").click();
      const before = await place();
      await page.locator("select:focus").selectOption("depth");
      await page.locator("[name=target]").selectOption("<b>");
      await preview.locator("th.taken", { hasText: "<b>" }).waitFor();
      assert.deepEqual(await roles(), ["source", "not used", "target", "not used", "weight"]);
      assert.deepEqual([await place(), await page.getByRole("alert").count()], [before, 0]);
      await run(page);
      const flags = ["--target", "<b>", "--weight", "depth"];
      assert.equal(await page.exportedText("CSV"), (await coterie(["detect", "-", ...flags], { input: text })).stdout);

      await page.button("Change files or options").click();
      await page.locator("[name=weight]").selectOption({ label: "none (“no-weights”)" });
      await page.panel("Read 14 nodes and 10 edges").waitFor();
    },
  );

  await step("offers only the options that apply to the file", async () => {
    const count = (...names) => page.locator(names.map((name) => `[name=${name}]`).join()).count();
    await page.getByLabel("Graph", { exact: true }).setInputFiles(`${ROOT}tests/cases/isolates.graphml`);
    await page.panel(/^Read \d/).waitFor();
    await settled(page);
    assert.equal(
      await count("source", "target", "sheet", "separator", "header", "node-column", "directed", "epochs"),
      0,
    );
    assert.deepEqual([await count("weight", "seed", "resample"), await page.locator(".preview").count()], [3, 0]);

    await page.getByLabel("Graph", { exact: true }).setInputFiles(`${ROOT}tests/grids/people.xlsx`);
    await page.panel("The first rows").waitFor();
    await settled(page);
    assert.deepEqual([await count("sheet", "attribute-sheet", "source", "repeats"), await count("separator")], [4, 0]);
  });

  await step("shows names as text", async () => {
    await drop(page, ".zone", { [HOSTILE[0]]: quotedCsv(clique(HOSTILE)) });
    await run(page);
    assert.equal(await page.locator("h1").textContent(), HOSTILE[0]);
    await page.button("Community 1").click();
    assert.deepEqual(new Set(await page.locator(".nodes button").allTextContents()), new Set(HOSTILE));
    assert.equal(await page.locator("img").count(), 0);
  });

  await step("shows progress, can be cancelled, and then fits on several threads as the command does", async () => {
    const text = toLines(plantedGraph({ edges: 60_000 }, 1).edges);
    assert.equal(await page.evaluate(() => crossOriginIsolated), true);
    await drop(page, ".zone", { "planted.tsv": text });
    await page.locator("[name=method]").selectOption("community-gan");
    await page.getByText("More options").click();
    await page.locator("[name=epochs]").fill("10000");
    await page.button("Run").click();
    await page.getByRole("status").getByText(/^epoch/).waitFor();
    assert.ok(await page.getByRole("progressbar").evaluate(({ position }) => position > 0 && position < 1));
    await page.context().setOffline(true);
    await page.button("Cancel").click();
    await page.locator("[name=method]").selectOption("agm");
    await run(page);
    assert.equal(await page.exportedText("CSV"), (await coterie(["detect", "-"], { input: text })).stdout);
  });

  await page.context().setOffline(false);
  await step(
    "asks again for a file that has changed, and keeps the keyboard's place",
    () =>
      inFolder({ "edges.csv": "a,b\n" }, async (folder) => {
        const choose = () => page.getByLabel("Graph", { exact: true }).setInputFiles(`${folder}/edges.csv`);
        await choose();
        await page.panel("Read 2 nodes and 1 edge").waitFor();
        Deno.writeTextFileSync(`${folder}/edges.csv`, "a,b\nb,c\n");
        Deno.utimeSync(`${folder}/edges.csv`, 0, 1e9);
        await page.button("Run").click();
        assert.match(await page.getByRole("alert").textContent(), /^edges\.csv: it has changed/);
        await choose();
        await settled(page);
        await page.button("Run").press("Enter");
        await page.locator(".frame:focus").waitFor();
        await page.button("Change files or options").press("Enter");
        await page.locator("[type=submit]:focus").waitFor();
      }),
  );

  await t.step("and has asked for nothing but itself", () => {
    const asked = new Set(
      page.asked.filter((request) => !request.startsWith("GET blob:")).map((request) =>
        request.replace(/\?[\da-f]{16}$/, "")
      ),
    );
    assert.deepEqual(asked, new Set([`GET ${server.url}/`, `GET ${server.url}/engine.js`]));
  });
});
