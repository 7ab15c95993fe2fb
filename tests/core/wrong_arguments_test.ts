// Every export, with each argument, each option and each field of an argument made wrong in turn.
import { UndirectedGraph } from "npm:graphology@0.26.0";
import * as coterie from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";

const EDGES = "from,to,year\na,b,1\nb,c,1\nc,a,1\nx,y,2\ny,z,2\nz,x,2\nc,x,2\n",
  TABLE = "id,side\na,l\nb,l\nx,r\ny,r\n";
const graph = await coterie.readGraph(EDGES, { time: "year" }), table = await coterie.readAttributes(TABLE);
const result = await coterie.detect(graph, { every: 1, describe: table, resample: 2 });
const saved = [...coterie.writeResult(result, "json", { graph })].join("");
const cover = { communities: [{ members: ["a", "b"], strengths: [1, 2], level: 1 }], unassigned: ["c"], levels: [] };
const elements = [{ data: { id: "a" } }, { data: { source: "a", target: "b", weight: 2, year: 1 } }];
const theirs = new UndirectedGraph();
theirs.mergeEdge("a", "b");

/** Functions, since a stream is used up and a list may be written to. */
const WRONG = () => [
  ...[undefined, null, true, 7, NaN, 7n, "", "oak", Symbol("oak"), () => {}, new Date(0), new Error("oak")],
  ...[[], [null], [7], [[null]], [{}], [Symbol("oak")], [{ data: {} }], new Set([1]), new Map([[{}, {}]])],
  ...[{}, { oak: {} }, { communities: [{}] }, { elements: 7 }, Object.create(null), new Float32Array(2)],
  ...[Promise.resolve(graph), JSON.parse(JSON.stringify(graph)), ReadableStream.from(["a b\n", 7])],
  ...[graph, theirs, result, { result, graph }, table],
];

/** A right call of each function. Its last argument is its options, unless it has none. */
const CALLS = [
  ...["agm", "leiden", "communityGan", "blockModel", "gcdnmf", "motifs", "predict", "testPrediction"].map((name) => {
    return [name, graph, {}];
  }),
  ["detect", graph, {}, "method", "attributes", "like", "describe", "resample", "around", "every", "weight", "weights"],
  ["assign", elements, {}, "communityAttribute", "weight", "time", "directed"],
  ["toGraph", elements, { time: "year" }],
  ["communityMap", result, {}],
  ["describeCommunities", result, table, { graph }],
  ["filterResult", result, { minSize: 2, partition: true, around: ["a"] }],
  ["filterResult", coterie.pickPeriod(result, "whole").result, { level: "main", minStability: 0.1 }],
  ["pickPeriod", result, "first", graph],
  ["writeReport", result, graph, {}],
  ...["csv", "json", "gexf", "graphml"].map((format) => ["writeResult", result, format, { graph }]),
  ["writeResult", coterie.pickPeriod(result, "last").result, "cmty", {}],
  ["withColumns", graph, table],
  ["info", graph],
  ["evaluate", cover, cover, { matches: true }],
  ["assess", cover, graph, {}],
  ["generate", { nodes: 20 }],
  ["graphFromEdges", [["a", "b"], { source: "b", target: "c" }], {}, "nodes", "directed", "time", "every", "project"],
  ["readGraph", EDGES, {}],
  ["readAttributes", TABLE, {}],
  ["readCover", TABLE, {}],
  ["readResult", saved, {}],
  ["readSets", "a,b\n", graph, {}],
];
const ERRORS = ["InputError", "LimitError", "OptionError"];

/** What a call throws, even if only as its pieces are read. */
async function errorOf(name, args) {
  try {
    const answer = await coterie[name](...args);
    if (answer?.next) answer.toArray();
  } catch (error) {
    return error;
  }
}

/** Copies of a value with one field or item made wrong, down to this depth. */
function* damaged(value, depth, path) {
  for (const wrong of WRONG()) yield [path, wrong];
  if (depth === 0 || typeof value !== "object" || ArrayBuffer.isView(value)) return;
  for (const key of Object.keys(value).slice(0, Array.isArray(value) ? 2 : undefined)) {
    for (const [place, part] of damaged(value[key], depth - 1, `${path}.${key}`)) {
      yield [place, Array.isArray(value) ? value.with(key, part) : { ...value, [key]: part }];
    }
  }
}

Deno.test("these are all the exports", () => {
  assert.deepEqual([...new Set(CALLS.map(([name]) => name)), ...ERRORS].sort(), Object.keys(coterie).sort());
});

Deno.test("a wrong argument or option gets one of our errors, and never a TypeError", async () => {
  const faults = new Map();
  for (const [name, ...rest] of CALLS) {
    const last = rest.findLastIndex((item) => typeof item === "object"), args = rest.slice(0, last + 1);
    const attempt = async (place, given) => {
      const error = await errorOf(name, given);
      if (error && !ERRORS.includes(error.name)) faults.set(`${name}: ${place}`, `${error}`);
    };
    assert.ifError(await errorOf(name, args));
    for (const [at, right] of args.entries()) {
      // Programs write their own edges, elements and covers, and edit results. They leave graphs and tables alone.
      const depth = [graph, table].includes(right) ? 0 : right.formatVersion ? 1 : 3;
      for (const [place, wrong] of damaged(right, right.graph === graph ? 0 : depth, `argument ${at + 1}`)) {
        await attempt(place, args.with(at, wrong));
      }
    }
    if ([graph, table].includes(args[last])) continue;
    // The refusal of an unknown option lists the known ones.
    const refusal = await errorOf(name, args.with(last, { unheardOf: 1 }));
    const known = refusal?.message.match(/Use (.*)\.$/)?.[1].split(/, | or /) ?? [];
    for (const option of new Set([...known, ...Object.keys(args[last]), ...rest.slice(last + 1)])) {
      for (const wrong of WRONG()) await attempt(option, args.with(last, { ...args[last], [option]: wrong }));
    }
  }
  assert.deepEqual([...faults], []);
});

Deno.test("the error says what was expected, and what came", async () => {
  const { InputError, OptionError } = coterie;
  await assertRefused(() => coterie.communityMap(coterie.detect(graph)), InputError, "result", "to be awaited");
  await assertRefused(() => coterie.evaluate(result, graph), InputError, "map from node to community");
  await assertRefused(() => coterie.detect(graph, 3), OptionError, "must be an object", "not 3");
  await assertRefused(() => coterie.leiden(graph, { signal: new AbortController() }), OptionError, "an AbortSignal");
});

Deno.test("the errors can be made with any arguments", () => {
  for (const name of ERRORS) {
    for (const wrong of WRONG()) assert.equal(new coterie[name](wrong, wrong, wrong).name, name);
  }
});
