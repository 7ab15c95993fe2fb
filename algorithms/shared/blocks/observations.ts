import type { Adjacency } from "../../../core/graph/adjacency.ts";
import type { Attributes } from "../../../core/graph/attributes.ts";
import type { Graph } from "../../../core/graph/graph.ts";
import { Dense, strideOf } from "../../../core/wasm/dense.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { cutIntoStrips, gainsByStrips } from "../../../core/wasm/strips.ts";
import { temperArcs, temperWeights } from "../temper.ts";
import { linkIndependence } from "./independence.ts";
import { kindsOf } from "./kinds.ts";
import type { NodeJoin } from "./node_join.ts";
import type { Normals } from "./normals.ts";

/** A node with this many attributes has as many as a short text has words. */
export const RICH = 20;

/** The sizes on which a fit's time and memory depend. */
export interface DataShape {
  nodes: number;
  features: number;
  /** The entries of X. */
  values: number;
  /** The columns of numbers or dates. */
  numberColumns: number;
  isDirected: boolean;
}

/** The links A and the attributes X of the fitted nodes, in a machine's memory. */
export interface Observations extends DataShape {
  machine: Machine;
  /** The links without their direction. */
  links: SparseRows;
  /** A alone or, if it is directed, A and A'. There are none without links. */
  sides: SparseRows[];
  /** How many times as much the weight between two groups varies as a count of plain links would. */
  dispersion: number;
  /** The share of the links that say something new. */
  independence: number;
  /** Present if the nodes are of two kinds, which no community may mix. */
  kinds?: Uint8Array;
  /** Absent without attributes. */
  attributes?: SparseRows;
  /** Present if the attributes are the whole table. Its node i is the fitted node `places[i]`. */
  table?: Pick<Attributes, "features" | "samples"> & { places: Int32Array };
  /** Present if the numbers are not among the attributes as quartiles: their scores, fitted as one community. */
  overall?: Normals;
  /** t: the sum of each node's attributes. */
  lengths: Float32Array;
  /** g: each attribute's share of all. */
  frequencies: Float32Array;
  /** Σt. */
  total: number;
  /** λ: what a link counts for beside an attribute. A node's many links say less than as many independent ones. */
  linkWeight: number;
  /** From 0, without attributes, to 1, where a node has `RICH` or more on average. */
  richness: number;
}

export function shapeOf({ fitted }: NodeJoin, attributes: Attributes | undefined, isDirected: boolean): DataShape {
  const { features = [], indices = [] } = attributes ?? {};
  const numberColumns = new Set(features.filter(({ quartile }) => quartile).map(({ column }) => column)).size;
  return { nodes: fitted.length, features: features.length, values: indices.length, numberColumns, isDirected };
}

export function observationBytes(graph: Graph, attributes: Attributes | undefined, shape: DataShape): number {
  const { nodes, features, values, isDirected } = shape, ends = graph.neighbours.length;
  const links = (graph.weights ? 8 : 4) * ends * (isDirected ? 3 : 1);
  const strips = gainsByStrips(nodes, ends) ? (graph.weights ? 12 : 8) * ends * (isDirected ? 2 : 1) : 0;
  return 40 * nodes + 4 * features + links + strips + (attributes?.values ? 8 : 4) * values;
}

/** The bytes of matrices of this many columns: some with a row a node, some with a row a feature, and some square. */
export function matrixBytes(shape: DataShape, columns: number, { byNode = 0, byFeature = 0, square = 0 }): number {
  const { nodes, features, values } = shape, rows = byNode * nodes + byFeature * features + square * columns;
  return 4 * strideOf(columns) * rows + Dense.workingBytes(columns, features, values);
}

export async function loadObservations(
  machine: Machine,
  graph: Graph,
  table: Attributes | undefined,
  join: NodeJoin,
  shape: DataShape,
): Promise<Observations> {
  const { nodes, features } = shape, { graphPlaces, tablePlaces } = join;
  const loadLinks = ({ offsets, neighbours, weights }: Adjacency) => {
    const rows = placeRows(machine, nodes, graphPlaces, offsets, neighbours, weights), { indices } = rows;
    for (let at = 0; at < indices.length; at++) indices[at] = graphPlaces[indices[at]];
    return rows;
  };
  const links = loadLinks(temperWeights(graph)), sides = links.capacity > 0 ? [links] : [];
  if (shape.isDirected && sides.length > 0) {
    sides[0] = loadLinks(temperArcs(graph));
    sides[1] = await sides[0].transposed(nodes);
  }
  for (const [at, side] of sides.entries()) {
    if (gainsByStrips(nodes, links.capacity)) side.strips = await cutIntoStrips(machine, side, sides.at(at - 1)!);
  }
  const attributes = features
    ? placeRows(machine, nodes, tablePlaces, table!.offsets, table!.indices, table!.values)
    : undefined;
  const dispersion = links.values.reduce((sum, weight) => sum + weight ** 2, 0) / links.capacity || 1;
  const whole = table && { features: table.features, samples: table.samples, places: tablePlaces };
  const independence = linkIndependence(links), kinds = kindsOf(graph, join);
  const data = { ...shape, machine, links, sides, dispersion, independence, kinds, table: whole };
  return await withAttributes(data, attributes, features);
}

/** What follows from the attributes. */
type Derived = "lengths" | "frequencies" | "total" | "linkWeight" | "richness";

export async function withAttributes(
  data: Omit<Observations, Derived>,
  attributes: SparseRows | undefined,
  features: number,
): Promise<Observations> {
  const { machine, nodes, sides, overall } = data;
  const lengths = machine.floats(nodes), frequencies = machine.floats(features);
  let total = 0;
  if (attributes) {
    const sums = new Dense(machine, features, 1), ones = new Dense(machine, nodes, 1).fill(() => 1);
    await sums.setTransposedProduct(attributes, ones);
    for (let feature = 0; feature < features; feature++) total += sums.at(feature, 0);
    for (let feature = 0; feature < features; feature++) frequencies[feature] = sums.at(feature, 0) / total;
    attributes.sumRows(lengths);
    machine.release(sums.values, ones.values);
  }
  const degree = sides.reduce((entries, { capacity }) => entries + capacity, 0) / nodes;
  const linkWeight = attributes || overall ? Math.min(1, Math.sqrt(8 / degree)) : 1;
  const richness = Math.min(1, total / nodes / RICH);
  return {
    ...data,
    features,
    values: attributes?.capacity ?? 0,
    attributes,
    lengths,
    frequencies,
    total,
    linkWeight,
    richness,
  };
}

/** For each node, the weight of its links plus a share, below 1, that grows with its attributes. */
export function amountsKnown({ links: { starts, ends, values, valued }, lengths }: Observations): Float32Array {
  return lengths.map((length, node) => {
    let amount = length / (length + 1);
    for (let at = starts[node]; at < ends[node]; at++) amount += valued ? values[at] : 1;
    return amount;
  });
}

/** Compressed rows, each moved to its place among `count`. A row without a place is empty. */
function placeRows(
  machine: Machine,
  count: number,
  places: Int32Array,
  offsets: Int32Array,
  indices: Int32Array,
  values?: ArrayLike<number>,
): SparseRows {
  const lengths = new Int32Array(count);
  for (let row = 0; row < places.length; row++) {
    if (places[row] >= 0) lengths[places[row]] = offsets[row + 1] - offsets[row];
  }
  const rows = SparseRows.withLengths(machine, lengths, { valued: values !== undefined });
  rows.indices.set(indices);
  if (values) rows.values.set(values);
  return rows;
}
