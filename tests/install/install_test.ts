// Each way of getting Coterie, from a folder outside the checkout. They need Node 26 or later, npm and git.
import { cpSync, existsSync } from "node:fs";
import { LARGE } from "../../scripts/planted.ts";
import { assert } from "../support/assert.ts";
import { openPage } from "../support/browser.ts";
import { coterie, finish, inFolder, ROOT } from "../support/command.ts";
import { gzip, plantedGraph, toLines } from "../support/graphs.ts";

const example = (name) => Deno.readTextFileSync(`${ROOT}examples/${name}`);
const GRAPH = toLines(plantedGraph({ ...LARGE, nodes: 7000 }, 1).edges);
const TABLE = (await coterie(["detect", "-"], { input: GRAPH })).stdout;

async function run(cwd, program, ...args) {
  const pipes = { stdin: "null", stdout: "piped", stderr: "piped" };
  const { code, stdout, stderr } = await finish(new Deno.Command(program, { args, cwd, ...pipes }).spawn());
  assert.equal(code, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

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

/** Serves a folder's files on loopback. */
function serveFolder(folder) {
  const types = { ts: "application/typescript", js: "text/javascript", json: "application/json", html: "text/html" };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const path = folder + new URL(url).pathname;
    if (!existsSync(path)) return new Response(null, { status: 404 });
    return new Response(Deno.readFileSync(path), { headers: { "content-type": types[path.split(".").at(-1)] } });
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

/** Runs `work` with a git repository that holds what the checkout does now. */
function withRepository(work) {
  return inFolder({}, async (folder) => {
    const paths = (await run(ROOT, "git", "ls-files", "-co", "--exclude-standard")).trim().split("\n");
    for (const path of paths) if (existsSync(ROOT + path)) cpSync(ROOT + path, `${folder}/${path}`);
    for (
      const args of [["init"], ["add", "."], [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-m",
        "Test",
      ]]
    ) {
      await run(folder, "git", ...args);
    }
    await work(folder);
  });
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

const PROJECT = {
  "package.json": '{ "type": "module", "private": true }',
  "main.js": await programOf("@coterie/coterie"),
};
const install = (cwd, ...packages) => run(cwd, "npm", "install", "--no-audit", "--no-fund", ...packages);

Deno.test("the packed package works in Node, with types and threads, and in a browser", async (t) => {
  const typed = `import { UndirectedGraph } from "graphology";
    import { type Community, detect, filterResult, type Level, type LevelOptions, writeReport } from "@coterie/coterie";
    const graph = new UndirectedGraph(), result = await detect(graph, { k: 3 });
    export const first: Community = result.communities[0], report: string = await writeReport(result, graph);
    const picked: LevelOptions = { level: "main", partition: true };
    export const levels: Level[] = filterResult(result, picked).levels;
    // @ts-expect-error: k is a number.
    await detect(graph, { k: "3" });`;
  const threads = `import { detect, generate, graphFromEdges } from "@coterie/coterie";
    process.on("worker", (worker) => worker.on("online", () => console.log("online")).on("error", console.log));
    await detect(graphFromEdges(generate({ edges: 200000 }).edges), { threads: 2 });`;
  const html = '<link rel="icon" href="data:,"><script type="module" src="bundle.js"></script>';
  await withRepository((repository) =>
    inFolder({ ...PROJECT, "typed.ts": typed, "threads.js": threads, "index.html": html }, async (cwd) => {
      await run(`${repository}/npm`, "npm", "pack", "--pack-destination", cwd);
      const tarball = [...Deno.readDirSync(cwd)].find(({ name }) => name.endsWith(".tgz")).name;
      await install(
        cwd,
        `./${tarball}`,
        "typescript@7.1.2",
        "esbuild@0.28.2",
        "graphology@0.26.0",
        "graphology-types@0.24.8",
      );
      await t.step("Node", async () => await assertSame(await run(cwd, "node", "main.js")));
      await t.step("threads", async () => assert.equal(await run(cwd, "node", "threads.js"), "online\n"));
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

Deno.test("from a git URL, pnpm installs it directly and npm by way of a clone", async () => {
  await withRepository(async (repository) => {
    await inFolder(PROJECT, async (cwd) => {
      const commit = (await run(repository, "git", "rev-parse", "HEAD")).trim();
      const key = `@coterie/coterie@git+file://${repository}#${commit}&path:/npm`;
      await Deno.writeTextFile(`${cwd}/pnpm-workspace.yaml`, `allowBuilds:\n  "${key}": true\n`);
      await run(cwd, "npx", "-y", "pnpm@12.31.0", "add", `git+file://${repository}#path:/npm`);
      await assertSame(await run(cwd, "node", "main.js"));
    });
    await inFolder(PROJECT, async (cwd) => {
      await run(cwd, "git", "clone", `file://${repository}`, "clone");
      await install(cwd, "--install-links", "./clone/npm");
      await Deno.remove(`${cwd}/clone`, { recursive: true });
      await assertSame(await run(cwd, "node", "main.js"));
    });
  });
});
