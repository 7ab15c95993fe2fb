// Each way of getting Coterie, from a folder outside the checkout. They need Node 26 or later, npm and git.
import { LARGE } from "../../scripts/planted.ts";
import { assert } from "../support/assert.ts";
import { openPage } from "../support/browser.ts";
import { coterie, inFolder, ROOT } from "../support/command.ts";
import { gzip, plantedGraph, toLines } from "../support/graphs.ts";
import { npm, run, serveFolder, withRepository, withTarball } from "../support/install.ts";

const example = (name) => Deno.readTextFileSync(`${ROOT}examples/${name}`);
const GRAPH = toLines(plantedGraph({ ...LARGE, nodes: 7000 }, 1).edges);
const TABLE = (await coterie(["detect", "-"], { input: GRAPH })).stdout;

/** A program that does the main job, and reaches each part that is loaded only when it is used. */
async function programOf(library) {
  const inputs = {
    GRAPH,
    gzipped: [...await gzip(`\ufeff${example("kitchen.csv")}"a ""b""",c\n`)],
    market: example("market.csv"),
    traders: example("market-traders.csv"),
  };
  return `import * as coterie from ${JSON.stringify(library)};
    const inputs = ${JSON.stringify(inputs)}, text = (...given) => [...coterie.writeResult(...given)].join("");
    const graph = await coterie.readGraph(new Blob([inputs.GRAPH])), result = await coterie.detect(graph, { threads: 2 });
    const kitchen = await coterie.readGraph(Uint8Array.from(inputs.gzipped)), market = await coterie.readGraph(inputs.market);
    const attributes = await coterie.readAttributes(inputs.traders), found = await coterie.detect(kitchen, { method: "community-gan" });
    const others = [
      text(await coterie.detect(market, { attributes })), text(await coterie.gcdnmf(market, { attributes, k: 3 })),
      coterie.evaluate(found, await coterie.readCover(text(found, "gexf", { graph: kitchen }))),
      (await coterie.readResult(text(found, "json"))).result, text(coterie.filterResult(result, { partition: true })),
      (await coterie.readGraph('graph [ node [ id 1 label "&eacute;" ] ]')).ids,
      await coterie.predict(kitchen, { size: 3 }), await coterie.testPrediction(kitchen), await coterie.motifs(kitchen),
      await coterie.predict(kitchen, await coterie.readSets("cocoa,flour\\n", kitchen).then(({ sets }) => ({ sets }))),
      (await coterie.writeReport(result, graph)).includes('"of":"communities"'),
      (await coterie.writeReport(found, kitchen)).includes('"of":"nodes"'),
    ];
    console.log(JSON.stringify({ table: text(result), others }));`;
}

let expected;

/** A program printed what it does in the checkout, and the command's table. */
async function assertSame(printed) {
  expected ??= await inFolder(
    { "main.js": await programOf(`${ROOT}mod.ts`) },
    (cwd) => run(cwd, Deno.execPath(), "run", "main.js"),
  );
  assert.ok(JSON.parse(printed).table === TABLE);
  assert.deepEqual(JSON.parse(printed).others, JSON.parse(expected).others);
}

Deno.test("the library and the handler run from a URL, with no import map and no permission", async () => {
  await using site = serveFolder(ROOT);
  const handling = `import { createHandler } from "${site.url}/web/handler.ts";
    using handler = createHandler();
    const response = await handler(new Request("http://x/v1/detect?format=csv", { method: "POST", body: ${
      JSON.stringify(GRAPH)
    } }));
    console.log(await response.text() + (await handler(new Request("http://x/"))).status);`;
  await inFolder({ "main.js": await programOf(`${site.url}/mod.ts`), "handling.ts": handling }, async (cwd) => {
    // This only says where code may come from, which Deno asks of any host but the usual ones.
    const deno = (file) =>
      run(cwd, Deno.execPath(), "run", `--allow-import=${new URL(site.url).host}`, `--reload=${site.url}`, file);
    await assertSame(await deno("main.js"));
    assert.ok(await deno("handling.ts") === `${TABLE}200\n`);
  });
});

Deno.test("deno install makes the command, from a clone or from a URL", async () => {
  await using site = serveFolder(ROOT);
  await withRepository((repository) =>
    inFolder({ "graph.tsv": GRAPH }, async (cwd) => {
      await run(cwd, "git", "clone", `file://${repository}`, "clone");
      const sources = {
        cloned: ["--config", "clone/deno.json", "clone/cli/main.ts"],
        fetched: [`--reload=${site.url}`, `${site.url}/cli/main.ts`],
      };
      for (const [name, source] of Object.entries(sources)) {
        await run(cwd, Deno.execPath(), "install", "-g", "-RW", "--root", "tools", "-n", name, ...source);
        assert.ok(await run(cwd, `${cwd}/tools/bin/${name}`, "detect", "graph.tsv") === TABLE);
        await run(cwd, `${cwd}/tools/bin/${name}`, "detect", "graph.tsv", "-o", `${name}.html`);
      }
      assert.ok(Deno.readTextFileSync(`${cwd}/cloned.html`) === Deno.readTextFileSync(`${cwd}/fetched.html`));
    })
  );
});

const INSTALLED = "node_modules/.bin/coterie";
const WATCH =
  `process.on("worker", (worker) => worker.on("online", () => console.log("online")).on("error", console.log));`;
const KITCHEN = (await coterie(["detect", "examples/kitchen.csv"])).stdout;
const PROJECT = {
  "package.json": '{ "type": "module", "private": true }',
  "main.js": await programOf("@coterie/coterie"),
};

/** The installed command gives the bytes that Deno's does, from each kind of file and in each format. */
async function assertSameCommand(cwd) {
  await Deno.writeTextFile(`${cwd}/graph.tsv`, GRAPH);
  assert.ok(await run(cwd, "npx", "--no", "coterie", "detect", "graph.tsv") === TABLE);
  const kitchen = `${ROOT}examples/kitchen.csv`;
  const lines = [
    ...["json", "gexf", "html"].map((format) => ["detect", kitchen, "--format", format]),
    ...["people.xlsx", "zstd.parquet"].map((name) => ["info", `${ROOT}tests/grids/${name}`, "--json"]),
    ["evaluate", `${ROOT}examples/kitchen-cuisines.cmty`, "--graph", kitchen],
    ["export", `${ROOT}tests/saved/version-1.json`, "--format", "graphml"],
    ["predict", kitchen],
    ["motifs", kitchen],
    ["generate", "--nodes", "100"],
  ];
  for (const args of lines) {
    assert.ok(await run(cwd, `${cwd}/${INSTALLED}`, ...args) === (await coterie(args)).stdout, args.join(" "));
  }
}

Deno.test("the packed package works in Node, with types and threads, and in a browser", async (t) => {
  const typed = `import { UndirectedGraph } from "graphology";
    import cytoscape from "cytoscape";
    import { assign, communityMap, evaluate } from "@coterie/coterie";
    import { type Community, detect, filterResult, type Level, type LevelOptions, writeReport } from "@coterie/coterie";
    const graph = new UndirectedGraph(), result = await detect(graph, { k: 3 });
    export const first: Community = result.communities[0], report: string = await writeReport(result, graph);
    const picked: LevelOptions = { level: "main", partition: true };
    export const levels: Level[] = filterResult(result, picked).levels;
    const cy = cytoscape(), map: Record<string, number | null> = communityMap(await assign(cy, { weight: "calls" }));
    await assign(graph), await detect(cy.elements()), await detect([{ data: { id: "a" } }] as cytoscape.ElementDefinition[]);
    evaluate(result, map);
    // @ts-expect-error: k is a number.
    await detect(graph, { k: "3" });`;
  const threads = `import { detect, generate, graphFromEdges } from "@coterie/coterie";
    ${WATCH}
    await detect(graphFromEdges(generate({ edges: 200000 }).edges), { threads: 2 });`;
  const html = '<link rel="icon" href="data:,"><script type="module" src="bundle.js"></script>';
  await withTarball((tarball) =>
    inFolder({ ...PROJECT, "typed.ts": typed, "threads.js": threads, "index.html": html }, async (cwd) => {
      await npm(cwd, "install", tarball);
      await npm(
        cwd,
        "install",
        "typescript@7.1.2",
        "esbuild@0.28.2",
        "graphology@0.26.0",
        "graphology-types@0.24.8",
        "cytoscape@3.35.1",
      );
      await t.step("the command", () => assertSameCommand(cwd));
      await t.step("the command, when things go wrong", () => {
        const env = { COTERIE_COMMAND: `${cwd}/${INSTALLED}` },
          flags = ["--lock=scripts/deno.lock", "-A", "--no-check"];
        return run({ cwd: ROOT, env }, Deno.execPath(), "test", ...flags, "tests/cli/failures_test.ts");
      });
      await t.step("the commands that need Deno", async () => {
        assert.doesNotMatch(await run(cwd, `${cwd}/${INSTALLED}`, "--help"), /coterie (serve|spark)/);
        for (const name of ["serve", "spark"]) {
          const { code, stderr } = await new Deno.Command(`${cwd}/${INSTALLED}`, { args: [name] }).output();
          assert.equal(code, 2);
          assert.match(new TextDecoder().decode(stderr), /needs Deno.* npx deno run /);
        }
      });
      await t.step("Node", async () => await assertSame(await run(cwd, "node", "main.js")));
      await t.step("threads", async () => {
        assert.equal(await run(cwd, "node", "threads.js"), "online\n");
        const args = ["detect", "graph.tsv", "--threads", "2", "-o", "groups.csv"];
        assert.equal(
          await run(cwd, "node", "--import", `data:text/javascript,${WATCH}`, INSTALLED, ...args),
          "online\n",
        );
      });
      await t.step(
        "types",
        () => run(cwd, "npx", "tsc", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"),
      );
      await t.step("a browser, on a page without threads", async () => {
        await run(cwd, "npx", "esbuild", "main.js", "--bundle", "--format=esm", "--minify", "--outfile=bundle.js");
        await using site = serveFolder(cwd);
        await using page = await openPage();
        const [message] = await Promise.all([page.waitForEvent("console"), page.goto(`${site.url}/index.html`)]);
        await assertSame(message.text());
      });
    })
  );
});

Deno.test("npm installs it from a git URL, and it outlasts that repository and the next install", async () => {
  await inFolder(PROJECT, async (cwd) => {
    await withRepository((repository) => npm(cwd, "install", `git+file://${repository}`));
    await npm(cwd, "install", "graphology@0.26.0");
    await assertSame(await run(cwd, "node", "main.js"));
    assert.ok(await run(cwd, "npx", "--no", "coterie", "detect", `${ROOT}examples/kitchen.csv`) === KITCHEN);
  });
});

Deno.test("so does pnpm", async () => {
  await withRepository((repository) =>
    inFolder(PROJECT, async (cwd) => {
      const commit = (await run(repository, "git", "rev-parse", "HEAD")).trim();
      const key = `@coterie/coterie@git+file://${repository}#${commit}`;
      await Deno.writeTextFile(`${cwd}/pnpm-workspace.yaml`, `allowBuilds:\n  "${key}": true\n`);
      await run(cwd, "npx", "-y", "pnpm@12.31.0", "add", `git+file://${repository}`);
      await assertSame(await run(cwd, "node", "main.js"));
      assert.ok(await run(cwd, `${cwd}/${INSTALLED}`, "detect", `${ROOT}examples/kitchen.csv`) === KITCHEN);
    })
  );
});
