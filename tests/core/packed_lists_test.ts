// A result that starts as we write it has its lists packed as it is read. One that does not is the oracle.
import { Random } from "../../core/collections/random.ts";
import { readPackedCover } from "../../core/readers/covers/read_cover.ts";
import { readPackedResult } from "../../core/readers/saved/read_result.ts";
import { PackedCommunity } from "../../core/result/packed_community.ts";
import { assess, detect, evaluate, generate, graphFromEdges, readCover, readResult, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { encoded, inPieces } from "../support/reading.ts";

const NAMES = ["oak", "007", "1e3", "Ünï 🌳", '"members":["a"]', "x".repeat(3000), "67108864", "a\\b"];
const { edges } = generate({ nodes: 300, seed: 1 }), nameOf = (id) => NAMES[Number(id)] ?? id;
const graph = graphFromEdges(Array.from(edges, ([a, b], at) => [nameOf(a), nameOf(b), 1 + at % 7 / 3]));
const result = await detect(graph, { threads: 1 }), text = [...writeResult(result, "json", { graph })].join("");
const unpackable = (text) => text.replace('"formatVersion":', '"formatVersion" :');

Deno.test("a saved result opens the same in pieces of any size, and in any layout", async () => {
  for (const size of [7, 1000, 1025, 30_000]) {
    assert.deepEqual(await readResult(inPieces(encoded(text), size)), { result, graph });
  }
  const commented = text.replace("},\n    {", "}, // and then,\n    {");
  for (
    const other of [
      commented,
      unpackable(text),
      JSON.stringify(JSON.parse(text)),
      JSON.stringify(JSON.parse(text), null, 1),
    ]
  ) {
    assert.deepEqual(await readResult(other), { result, graph });
  }
});

Deno.test("a changed character or a cut has the same outcome as if nothing were packed", async () => {
  const outcome = (text) => readResult(text).catch(({ code, line }) => ({ code, line }));
  const random = new Random(1), start = text.indexOf('"communities"'), typed = ['"', "\n", "e9", "", ..."0.,-[]{} \\"];
  for (let trial = 0; trial < 200; trial++) {
    const at = start + random.below(trial % 2 ? 6000 : text.length - start);
    const changed = text.slice(0, at) + (trial % 10 ? typed[random.below(typed.length)] + text.slice(at + 1) : "");
    assert.deepEqual(await outcome(changed), await outcome(unpackable(changed)), changed.slice(at - 30, at + 30));
  }
});

Deno.test("fields of a later release are kept, whatever they are called", async () => {
  const fields = { length: 1, pool: { members: ["a"], strengths: [0.5], sources: [1, 2], nodes: [-1073741824] } };
  const communities = result.communities.map((own, at) => ({ ...own, ...at % 2 ? { length: 1 } : { later: fields } }));
  const later = { ...result, ...fields, communities };
  assert.deepEqual(await readResult(JSON.stringify(later)), { result: later });
});

Deno.test("packed communities are scored and written as plain ones are", async () => {
  const packed = await readPackedResult(text, {});
  assert.ok(packed.result.communities.some((community) => community instanceof PackedCommunity));
  for (const format of ["csv", "cmty", "json", "gexf", "graphml"] as const) {
    const [actual, expected] = [packed, { result, graph }].map(({ result, graph }) => {
      return [...writeResult(result, format, { graph })].join("");
    });
    assert.ok(actual === expected, format);
  }
  const lines = "oak\t9\t10\t9\n11\t12\tstranger\n", options = { matches: true, minSize: 5 };
  const truth = await readPackedCover(lines, { layout: "cmty" });
  assert.deepEqual(
    evaluate(packed.result, truth, options),
    evaluate(result, await readCover(lines, { layout: "cmty" }), options),
  );
  assert.deepEqual(evaluate(packed.result, packed.result), evaluate(result, result));
  assert.deepEqual(assess(packed.result, graph), assess(result, graph));
});
