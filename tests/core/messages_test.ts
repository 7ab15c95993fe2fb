import { columnFacts } from "../../core/result/descriptions.ts";
import { saveAsJson } from "../../core/writers/json.ts";
import { detect, evaluate, filterResult, readAttributes, readCover, readGraph } from "../../mod.ts";
import { assert } from "../support/assert.ts";

const codesOf = (messages) => messages.map(({ code }) => code);
const refusalOf = (work) => Promise.try(work).then(() => assert.fail("It was not refused."), (error) => error);

/** The work, and the code and the option of its error. */
const REFUSALS = {
  "an empty file": [() => readGraph(""), "empty"],
  "a web page": [() => readGraph("<html></html>"), "wrong-file"],
  "damaged JSON": [() => readGraph('{"edges": ['), "bad-syntax"],
  "bytes in another encoding": [() => readGraph(Uint8Array.of(97, 32, 0xe9, 10)), "bad-encoding", "encoding"],
  "a doubtful header": [() => readGraph("谁,跟谁\na,b\nb,c\nc,a\n"), "ambiguous", "header"],
  "an infinite weight": [() => readGraph("a b 1e999\n"), "bad-value", "weight"],
  "a doubtful decimal mark": [() => readGraph("a;b;1,250\nb;c;3\n"), "ambiguous", "decimal"],
  "a doubtful format": [() => readGraph("0 1 5\n1 0 2\n2 1 0\n"), "ambiguous", "inputFormat"],
  "an unknown column": [() => readGraph("from,to\na,b\n", { target: "cc" }), "not-found", "target"],
  "a weight without weights": [
    () => readGraph("a b", { weight: "3", weights: false }),
    "conflicting-options",
    "weight",
  ],
  "an unknown attribute": [() => readAttributes("id,x\na,1\n", { dropColumns: ["y"] }), "not-found", "dropColumns"],
  "an unknown column of groups": [() => readCover("id,x\na,1\n", { column: "y" }), "not-found", "column"],
  "covers with no node in common": [() => evaluate([["a"]], [["b"]]), "unsuitable", "labels"],
  "an unknown level": [
    async () => filterResult(await detect(await readGraph("a b")), { level: 9 }),
    "not-found",
    "level",
  ],
};

for (const [name, [work, code, option]] of Object.entries(REFUSALS)) {
  Deno.test(`the refusal of ${name} has the code ${code}`, async () => {
    const error = await refusalOf(work);
    assert.deepEqual([error.code, error.option], [code, option]);
    assert.doesNotMatch(error.message, /--/);
  });
}

Deno.test("each decision has a code, and the list of texts is in the same order", async () => {
  const { reading } = await readGraph("from,to,weight,note\na,b,2,x\n# paused\nb,c,1,y\nTotal,,3\n");
  assert.deepEqual(reading.messages.decisions.map(({ code }, at) => [code, reading.decisions[at]]), [
    ["format", "edge list"],
    ["separator", "comma-separated"],
    ["header", "header on line 1"],
    ["totals-skipped", "1 row of units, totals or notes skipped, from line 5"],
    ["comments-skipped", "1 comment line skipped"],
    ["nodes", 'nodes from "from" and "to"'],
    ["weights", 'weights from "weight"'],
    ["unused-columns", '"note" not used'],
  ]);
});

Deno.test("a warning has a code and the option that settles it", async () => {
  const warningsOf = async (text) => (await readGraph(text)).reading.messages.warnings.map((w) => [w.code, w.option]);
  assert.deepEqual(await warningsOf("a,b,2\nb,c,-1\nc,,3\n"), [["no-link", undefined], ["blank-end", undefined]]);
  assert.deepEqual(await warningsOf("source,target,goals\na,b,2\nb,c,0\nd,e,1\n"), [["unused-weights", "weight"]]);
  assert.deepEqual(await warningsOf("source,target\noak,elm\nOak,elm\n"), [["lookalike-ids", undefined]]);
});

Deno.test("a user's text that looks like an option stays text", async () => {
  const { phrase } = await refusalOf(() => readGraph("from,to\na,b\n", { source: "--weight" }));
  assert.deepEqual(phrase.filter((part) => typeof part !== "string"), [{ option: "source" }]);
  assert.match(phrase[0], /"--weight"/);
});

Deno.test("messages about a graph's own attributes speak of its nodes", async () => {
  const graphWith = (last) => readGraph(`graph { a [h=1.5]; b [h=2.5]; c [h=3.5]; d [h="${last}"] }`);
  const { reading } = await readAttributes(await graphWith(4), { columns: ["h"] });
  assert.deepEqual(
    [codesOf(reading.messages.decisions), reading.decisions],
    [["layout"], ["the nodes' own attributes"]],
  );
  const error = await refusalOf(async () => readAttributes(await graphWith("tall"), { columns: ["h"], name: "g.dot" }));
  assert.deepEqual([error.code, error.option, error.line], ["bad-value", "categories", undefined]);
  assert.match(error.message, /^g\.dot: node "d": "tall" in column "h"/);
});

Deno.test("the facts of columns take an interface's spelling", () => {
  const [[label]] = columnFacts({ used: {}, leftOut: { class: ["9"] } }, ({ option }) => `<${option}>`);
  assert.match(label, /\(<columns> can name it\)$/);
});

Deno.test("a small result is saved with its graph, and says so", async () => {
  const graph = await readGraph("a b\n"), saved = saveAsJson(await detect(graph), [graph]);
  assert.deepEqual([saved.isReadable, saved.graph], [true, graph]);
  assert.deepEqual(JSON.parse([...saved.pieces].join("")).network.nodes, ["a", "b"]);
});
