import { joinNodes } from "../../algorithms/shared/blocks/node_join.ts";
import { loadObservations, shapeOf } from "../../algorithms/shared/blocks/observations.ts";
import { Random } from "../../core/collections/random.ts";
import { graphFromEdges, readAttributes } from "../../mod.ts";
import { randomEdges, range, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { fromSparse } from "./matrices.ts";
import { onMachine } from "./scenes.ts";

/** A table of words, or one of numbers, which are shared between quartiles. */
const TABLES = {
  none: () => undefined,
  words: (nodes, random) => nodes.map((node) => [node, ...range(30).map(() => Number(random.next() < 0.4))]),
  numbers: (nodes, random) => nodes.map((node) => [node, ...range(4).map(() => random.below(1000))]),
};

/** Checks a property on small graphs of every kind. It gets their observations, and plain copies of A and of X. */
export function forAllObservations(check, tables = Object.keys(TABLES)) {
  const kinds = { seed: fc.nat(), directed: fc.boolean(), weighted: fc.boolean(), table: fc.constantFrom(...tables) };
  return forAll(fc.record(kinds), async ({ seed, directed, weighted, table }) => {
    const random = new Random(seed), nodes = range(20 + random.below(20)), k = 2 + random.below(9);
    const edges = randomEdges(nodes.length, 4 * nodes.length, seed);
    const graph = graphFromEdges(weighted ? edges.map((edge) => [...edge, 1 + random.below(5)]) : edges, { directed });
    const rows = TABLES[table](nodes, random), options = { header: false, layout: "wide" };
    const attributes = rows && await readAttributes(toLines(rows), options), join = joinNodes(graph, attributes);
    await onMachine(async (machine) => {
      const data = await loadObservations(machine, graph, attributes, join, shapeOf(join, attributes, directed));
      const a = fromSparse(data.sides[0], data.nodes), x = attributes && fromSparse(data.attributes, data.features);
      await check({ machine, data, a, x, k, random });
    });
  });
}
