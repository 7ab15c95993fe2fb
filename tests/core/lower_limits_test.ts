import {
  assess,
  evaluate,
  graphFromEdges,
  LimitError,
  OptionError,
  readAttributes,
  readCover,
  readGraph,
} from "../../mod.ts";
import { FLAVOURS } from "../../scripts/graph_texts.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { clique, gzip, range, toLines } from "../support/graphs.ts";

const EDGES = clique(range(30)), TEXT = toLines(EDGES);

Deno.test("a limit lets through as much as it names, unchanged, and no more", async () => {
  const formats = {
    edges: TEXT,
    gzipped: await gzip(TEXT),
    dot: `graph { ${EDGES.map((edge) => edge.join(" -- ")).join("; ")} }`,
    json: JSON.stringify(EDGES),
    pajek: `*Vertices 30\n*Edges\n${toLines(EDGES.map((edge) => edge.map((node) => node + 1)), " ")}`,
    graphml: `<graphml><graph>${
      EDGES.map(([a, b]) => `<edge source="${a}" target="${b}"/>`).join("")
    }</graph></graphml>`,
    infomap: `*Intra\n${toLines(EDGES.map((edge) => [1, ...edge]), " ")}`,
    ...Object.fromEntries(["LGL", "GDF", "DL edge list", "XGMML", "APOC's CSV", "APOC's JSON", "CX2"].map((name) => {
      const graph = { names: range(30).map(String), edges: EDGES.map((edge) => [...edge, 1]) };
      return [name, [...FLAVOURS[name].write(graph)].join("")];
    })),
  };
  for (const [format, source] of Object.entries(formats)) {
    const limits = { bytes: (format === "gzipped" ? TEXT : source).length, nodes: 30, edges: EDGES.length };
    assert.deepEqual(await readGraph(source, { limits }), await readGraph(source));
    for (const [name, most] of Object.entries(limits)) {
      await assertRefused(() => readGraph(source, { limits: { [name]: most - 1 } }), LimitError);
    }
  }
});

Deno.test("XML on one line is not taken for one long element", async () => {
  const nodes = range(20_000).map((id) => `<node id="${id}"/>`).join("");
  assert.equal(
    (await readGraph(`<graphml><graph>${nodes}</graph></graphml>`, { limits: { values: 1000 } })).counts.nodes,
    20_000,
  );
});

Deno.test("values are counted in tables, lists, communities, JSON and a graph's attributes", async () => {
  const limits = { values: 50 }, rows = (count, row) => range(count).map((at) => `${row(at)}\n`).join("");
  const readings = [
    (options) => readAttributes(`id,a,b\n${rows(30, (at) => `${at},${1 + at % 2},x${at % 3}`)}`, options),
    (options) => readAttributes(`id,tags\n${rows(20, (at) => `${at},t${at % 9};t${at % 5}x;a;b`)}`, options),
    (options) => readCover(toLines([range(60)]), options),
    (options) => readGraph(JSON.stringify(EDGES), options),
    (options) => readGraph(`source,target,a,b\n${rows(30, (at) => `${at},0x,p,q`)}`, options),
  ];
  for (const read of readings) {
    assert.deepEqual(await read({ limits: { values: 5000 } }), await read({}));
    await assertRefused(() => read({ limits }), LimitError);
  }
});

Deno.test("limits cannot be raised or misspelt", async () => {
  for (const limits of [{ nodes: 1e9 }, { node: 3 }]) {
    await assertRefused(() => readGraph(TEXT, { limits }), OptionError, "limit");
  }
});

Deno.test("scores that would take too many steps are refused", async () => {
  const cover = range(10).map((at) => ["hub", at]), graph = graphFromEdges(cover);
  for (const score of [(options) => evaluate(cover, cover, options), (options) => assess(cover, graph, options)]) {
    assert.deepEqual(score({ maxSteps: 110 }), score());
    await assertRefused(() => score({ maxSteps: 109 }), LimitError, "110 steps");
  }
});
