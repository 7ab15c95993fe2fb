import type { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import type { Labelling } from "./assignment.ts";
import type { Observations } from "./observations.ts";

/** The sufficient statistics of one community. */
export interface Tally {
  size: number;
  /** That of its nodes, or 0 unless there are two kinds. */
  kind: number;
  /** The weight of its links to each community. Undirected, one within it counts twice. */
  links: Float64Array;
  /** The sum of each attribute over its nodes. */
  counts: Float64Array;
}

export function tally(
  { sides: [links], kinds, attributes, features }: Observations,
  { labels, count }: Labelling,
): Tally[] {
  const tallies = Array.from({ length: count }, () => {
    return { size: 0, kind: 0, links: new Float64Array(count), counts: new Float64Array(features) };
  });
  for (let node = 0; node < labels.length; node++) {
    const own = tallies[labels[node]];
    own.size++;
    if (kinds) own.kind |= kinds[node];
    if (links) addRow(links, node, own.links, labels);
    if (attributes) addRow(attributes, node, own.counts);
  }
  return tallies;
}

/** Adds each entry of a row to the sum of its column or, with `labels`, of its column's community. */
function addRow(matrix: SparseRows, row: number, sums: Float64Array, labels?: Int32Array): void {
  const { starts, ends, indices, values, valued } = matrix;
  for (let at = starts[row], end = ends[row]; at < end; at++) {
    sums[labels ? labels[indices[at]] : indices[at]] += valued ? values[at] : 1;
  }
}

/** The tallies with community `from` joined to the earlier community `to`. Those of the others share their counts. */
export function merged(tallies: Tally[], from: number, to: number): Tally[] {
  const a = tallies[from], b = tallies[to];
  const sum = (x: Float64Array, y: Float64Array) => x.map((own, at) => own + y[at]);
  const joined = {
    size: a.size + b.size,
    kind: a.kind | b.kind,
    links: sum(a.links, b.links),
    counts: sum(a.counts, b.counts),
  };
  return tallies.with(to, joined).toSpliced(from, 1).map(({ links, ...rest }) => {
    return { ...rest, links: links.with(to, links[to] + links[from]).filter((_, at) => at !== from) };
  });
}

/**
 * The links to expect from each community to each, by rows, if all nodes kept their degrees and chose at random. A
 * degree counts both directions, so that sending rather than receiving can mark a community, as in a food chain.
 */
export function expectedLinks(links: ArrayLike<number>, k: number): Float64Array {
  const degrees = new Float64Array(k), expected = new Float64Array(k * k);
  let volume = 0;
  for (let at = 0; at < k * k; at++) {
    degrees[at / k | 0] += links[at] / 2;
    degrees[at % k] += links[at] / 2;
    volume += links[at];
  }
  for (let at = 0; volume > 0 && at < k * k; at++) expected[at] = degrees[at / k | 0] * degrees[at % k] / volume;
  return expected;
}

/** The links from each community to each, by rows. */
export function observedLinks(tallies: Tally[]): Float64Array {
  const observed = new Float64Array(tallies.length ** 2);
  tallies.forEach(({ links }, community) => observed.set(links, community * tallies.length));
  return observed;
}
