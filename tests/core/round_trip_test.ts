import { Random } from "../../core/collections/random.ts";
import { InputError, readCover, readGraph, readResult } from "../../mod.ts";
import { FLAVOURS } from "../../scripts/graph_texts.ts";
import { assert } from "../support/assert.ts";
import { edgesOf, range, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { assertReads } from "../support/reading.ts";

const awkward = fc.oneof(
  fc.string({ unit: fc.constantFrom(..."ab7 ,;|\"'#%=é😀{}[]<>&-/*:"), minLength: 1, maxLength: 6 }),
  fc.constantFrom(
    "__proto__",
    "constructor",
    "007",
    "7",
    "1e3",
    "18446744073709551617",
    "node",
    "graph",
    "&amp;",
    "-->",
  ),
).filter((name) => name === name.trim() && !/ {2}|" /.test(name));

/** Graphs with at least a triangle, since two nodes are too little to tell some formats by. */
const graphsOf = (names) =>
  fc.tuple(fc.uniqueArray(names, { minLength: 5, maxLength: 14 }), fc.nat()).map(([names, seed]) => {
    const random = new Random(seed), pairs = range(names.length).flatMap((a) => range(a).map((b) => [a, b]));
    const edges = pairs.filter(([a]) => a < 3 || random.next() < 0.3).map((
      pair,
    ) => [...pair, (1 + random.below(40)) / 4]);
    return { names, edges: random.shuffle(edges) };
  });

function assertRereads({ lacks, write }, graph, options) {
  const names = lacks.includes("names") ? graph.names.map((_, at) => at + 1) : graph.names;
  const edges = graph.edges.map(([a, b, weight]) => [names[a], names[b], lacks.includes("weights") ? 1 : weight]);
  return assertReads([...write(graph)].join(""), edges, { nodes: lacks.includes("isolates") ? [] : names, ...options });
}

for (const [name, flavour] of Object.entries(FLAVOURS)) {
  const { format } = flavour, isBare = ["adjacency-list", "sif", "matrix"].includes(format);

  Deno.test(`${name}: random graphs are told from their content`, () =>
    forAll(graphsOf(fc.stringMatching(/^[A-Z][a-z]{3,6}( [A-Z][a-z]{2})?$/)), async (graph) => {
      assert.equal((await assertRereads(flavour, graph)).reading.format, format);
    }, 100));

  Deno.test(`${name}: awkward names survive`, () =>
    forAll(graphsOf(awkward), (graph) => {
      // Rows of nothing but such names have no shape to go by.
      const separator = format === "matrix" ? "comma" : "tab", header = format === "matrix";
      // A first edge such as `6 5` above five more may as well count them, and is refused until that is settled.
      const mayCount = format === "edges" && graph.edges[0]?.[1] + 2 === graph.edges.length &&
        flavour.lacks.includes("names");
      return assertRereads(
        flavour,
        graph,
        isBare ? { inputFormat: format, separator, header } : mayCount ? { header: false } : {},
      );
    }, 150));

  Deno.test(`${name}: a damaged file ends in a graph or a clear error`, () => {
    const pieces = fc.constantFrom(
      ...'[]{}<>"\\,;:=*#%&/-. \t\n0',
      "",
      "--",
      "99999999999",
      "-1",
      "1e999",
      "null",
      "*Matrix",
      "node",
      "]]",
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), pieces), { minLength: 1, maxLength: 4 });
    return forAll(fc.tuple(graphsOf(awkward), edits, fc.boolean()), async ([graph, edits, isForced]) => {
      const text = edits.reduce((text, [place, length, piece]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + piece + (length === 12 ? "" : text.slice(at + length));
      }, [...flavour.write(graph)].join(""));
      for (
        const read of [
          () => readGraph(text, isForced ? { inputFormat: format } : {}),
          () => readCover(text),
          () => readResult(text),
        ]
      ) {
        const outcome = await read().catch((error) => error);
        if (outcome instanceof Error) {
          assert.ok(outcome instanceof InputError && !/undefined|NaN/.test(outcome.message), outcome.stack);
        } else if (outcome.ids) {
          assert.ok(
            outcome.ids.every(Boolean) && edgesOf(outcome).every(([, , weight]) => weight >= 0 && weight < Infinity),
          );
        }
      }
    }, 600);
  });
}

Deno.test("edge lists with weights are not taken for another format", () => {
  const shape = fc.record({
    nodes: fc.integer({ min: 8, max: 600 }),
    density: fc.integer({ min: 1, max: 4 }),
    seed: fc.nat(),
    isSorted: fc.boolean(),
    prefix: fc.constantFrom("", "v"),
  });
  return forAll(shape, async ({ nodes, density, seed, isSorted, prefix }) => {
    const random = new Random(seed), pairs = range(nodes * density).map(() => range(2).map(() => random.below(nodes)));
    if (isSorted) pairs.sort(([a], [b]) => a - b);
    const edges = pairs.map((pair) => [...pair.map((node) => prefix + node), 1 + random.below(5)]);
    await assertReads(toLines(edges, " "), edges);
  }, 300);
});

Deno.test("the fast path reads lines as the reader of rows does", () => {
  const ids = fc.oneof(
    fc.nat(30).map(String),
    fc.constantFrom("0", "00", "07", "67108863", "67108864", "123456789", "1x", "from", "fern", "a b", "é", "x!"),
  );
  const weights = fc.constantFrom("1", "25", "0.1", "12.", "0", "1e2", "0.1234567890123456"),
    ends = fc.constantFrom("\n", "\r\n", " \n", "\n\n");
  const lines = fc.array(fc.tuple(ids, ids, weights, ends, fc.constantFrom("", "", " ")), {
    minLength: 1,
    maxLength: 30,
  });
  return forAll(
    fc.tuple(lines, fc.constantFrom("3", "1234567890", "oak"), fc.boolean()),
    ([lines, usual, isWeighted]) => {
      const all = [...range(400).map(() => [usual, usual, "0.5", "\n", ""]), ...lines],
        rows = all.map((cells) => cells.slice(0, 2 + isWeighted));
      const text = `from,to${isWeighted ? ",weight" : ""}\n${
        rows.map((row, at) => row.join(`,${all[at][4]}`) + all[at][3]).join("")
      }`;
      return assertReads(text, rows.map(([a, b, weight = 1]) => [a, b, Number(weight)]));
    },
    400,
  );
});

Deno.test("ids are in the canonical order, whatever they share", () =>
  forAll(
    fc.uniqueArray(fc.string({ unit: fc.constantFrom(..."01a\uffff😀"), minLength: 1, maxLength: 12 }), {
      minLength: 1,
      maxLength: 80,
      size: "max",
    }),
    async (ids) => {
      const isNumber = (id) => /^(0|1[01]*)$/.test(id),
        numbers = ids.filter(isNumber).sort((a, b) => BigInt(a) < BigInt(b) ? -1 : 1);
      assert.deepEqual((await readGraph(JSON.stringify({ nodes: ids }))).ids, [
        ...numbers,
        ...ids.filter((id) => !isNumber(id)).sort(),
      ]);
    },
    200,
  ));
