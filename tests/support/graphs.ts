import { Random } from "../../core/collections/random.ts";
import { generate } from "../../mod.ts";

export function plantedGraph(kind, seed) {
  const { edges, truth } = generate({ ...kind, seed });
  return { edges: [...edges], truth };
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);

export const sum = (numbers) => [...numbers].reduce((total, number) => total + number, 0);

export const clique = (nodes) => nodes.flatMap((a, i) => nodes.slice(0, i).map((b) => [b, a]));

export function randomEdges(nodeCount, edgeCount, seed) {
  const random = new Random(seed);
  return range(edgeCount).map(() => [random.below(nodeCount), random.below(nodeCount)]);
}

export const toLines = (rows, separator = "\t") => rows.map((row) => `${row.join(separator)}\n`).join("");

/** A result's communities as sorted lists of ids, in sorted order. */
export const memberSets = ({ communities }) => communities.map(({ members }) => members.toSorted()).sort();

/** A graph's edges as [id, id, weight], each once and sorted. */
export function edgesOf({ ids, offsets, neighbours, weights }) {
  return ids.flatMap((id, node) => {
    const places = range(offsets[node + 1] - offsets[node], offsets[node]).filter((at) => id < ids[neighbours[at]]);
    return places.map((at) => [id, ids[neighbours[at]], weights?.[at] ?? 1]);
  }).sort();
}

export const gzip = (content) =>
  new Response(new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"))).bytes();

/** Each node's neighbours, as a Set of indices. */
export const neighbourSets = ({ ids, offsets, neighbours }) =>
  ids.map((_, node) => new Set(neighbours.subarray(offsets[node], offsets[node + 1])));

/** Every clique of this size, ascending, by plain listing. */
export function listCliques(links, size, open = range(links.length)) {
  if (size === 0) return [[]];
  return open.flatMap((node, at) => {
    const onward = open.slice(at + 1).filter((other) => links[node].has(other));
    return listCliques(links, size - 1, onward).map((rest) => [node, ...rest]);
  });
}

/** A draw from the standard normal distribution. */
export const normal = (random) => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
