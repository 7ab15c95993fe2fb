// The same nodes, with less of what is known of them or with their numbers as normal scores.
import { indicesWhere } from "../../core/collections/indices.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { fitOverall } from "../shared/blocks/normals.ts";
import { type DataShape, type Observations, withAttributes } from "../shared/blocks/observations.ts";
import { loadScores, type NumberSample, scoreBytes } from "./number_scores.ts";

/** The bytes of one view that `withColumns` makes. */
export function viewBytes({ nodes, features, values, numberColumns }: DataShape): number {
  return (features && 12 * nodes) + 12 * features + 8 * values + scoreBytes(nodes, numberColumns);
}

export function withoutLinks(data: Observations): Observations {
  const links = new SparseRows(data.machine, data.nodes, 0, false);
  return { ...data, links, sides: [], independence: 1, kinds: undefined };
}

/**
 * Of observations with the whole table: a view with only some of its columns. Numbers and dates move from the
 * attributes to normal scores, unless they are to stay `inQuartiles`.
 */
export async function withColumns(
  whole: Observations,
  isKept: (column: string) => boolean,
  { inQuartiles = false } = {},
): Promise<Observations> {
  const { machine, nodes, table, attributes } = whole;
  if (!table || !attributes) return whole;
  const { features, samples, places } = table;
  const measured = new Set(features.filter(({ quartile }) => quartile && !inQuartiles).map(({ column }) => column));
  const kept = indicesWhere(features.length, (at) => isKept(features[at].column) && !measured.has(features[at].column));
  if (kept.length === features.length) return { ...whole, numberColumns: 0 };
  const numbers = samples.filter(({ name }) => measured.has(name) && isKept(name)) as NumberSample[];
  const overall = numbers.length > 0 ? await fitOverall(await loadScores(machine, nodes, numbers, places)) : undefined;
  const rest = kept.length > 0 ? keepColumns(whole, attributes, kept) : undefined;
  return await withAttributes(
    { ...whole, table: undefined, numberColumns: numbers.length, overall },
    rest,
    kept.length,
  );
}

/** A copy with only these columns, numbered anew. */
function keepColumns({ machine, nodes, features }: Observations, all: SparseRows, kept: Int32Array): SparseRows {
  const numbers = new Int32Array(features).fill(-1), lengths = new Int32Array(nodes);
  kept.forEach((feature, number) => numbers[feature] = number);
  for (let node = 0; node < nodes; node++) {
    for (let at = all.starts[node]; at < all.ends[node]; at++) lengths[node] += Number(numbers[all.indices[at]] >= 0);
  }
  const rows = SparseRows.withLengths(machine, lengths, { valued: all.valued });
  for (let at = 0, to = 0; at < all.capacity; at++) {
    if (numbers[all.indices[at]] < 0) continue;
    if (all.valued) rows.values[to] = all.values[at];
    rows.indices[to++] = numbers[all.indices[at]];
  }
  return rows;
}
