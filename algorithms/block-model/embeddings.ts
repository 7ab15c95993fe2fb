import type { Random } from "../../core/collections/random.ts";
import { Dense } from "../../core/wasm/dense.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";
import type { Observations } from "../shared/blocks/observations.ts";
import { leadingSubspace } from "./subspace.ts";

const HOPS = 10;
/** The share of its own point that a node gets back at each hop. */
const RESTART = 0.08;
/** Added to the observed and the expected agreement of an attribute, so that rare ones are not trusted blindly. */
const PRIOR_AGREEMENT = 4;
/** The agreement is measured on about this many of a node's links. */
const LINKS_COMPARED = 12;

/** A sparse matrix with a row a node, whose rows and columns are scaled. It is only ever applied to thin dense ones. */
export interface ScaledMatrix {
  rowScales: Float32Array;
  columnScales: Float32Array;
  /** These two apply it, and its transpose, without the scales. */
  multiply(right: Dense, out: Dense): Promise<void>;
  multiplyTransposed(right: Dense, out: Dense): Promise<void>;
}

/** Each node's row of the matrix, in the basis of about its `width` leading singular vectors. */
export async function embed(
  { machine, nodes }: Observations,
  matrix: ScaledMatrix,
  { width, iterations }: { width: number; iterations: number },
  random: Random,
): Promise<Dense> {
  const { rowScales, columnScales } = matrix, rows = columnScales.length;
  const points = new Dense(machine, nodes, Math.min(width, rows));
  const project = async (basis: Dense) => {
    await basis.setBlend(columnScales, basis);
    await matrix.multiply(basis, points);
    await points.setBlend(rowScales, points);
  };
  const multiply = async (basis: Dense, image: Dense) => {
    await project(basis);
    await points.setBlend(rowScales, points);
    await matrix.multiplyTransposed(points, image);
    await image.setBlend(columnScales, image);
  };
  const basis = width < rows
    ? await leadingSubspace(machine, { rows, width, iterations }, random, multiply)
    : new Dense(machine, rows, rows).fill((row, column) => Number(row === column));
  await project(basis);
  basis.release();
  return points;
}

/** The links, with each row and column divided by the root of its sum plus the mean sum. Directed, it is [A A']. */
export function linkMatrix({ machine, nodes, sides }: Observations): ScaledMatrix {
  const rowScales = machine.floats(nodes), columnScales = machine.floats(sides.length * nodes);
  const partOf = (matrix: Dense, side: number) => matrix.slice(side * nodes, (side + 1) * nodes);
  const opposites = sides.toReversed();
  for (const [side, links] of opposites.entries()) {
    const sums = links.sumRows(columnScales.subarray(side * nodes));
    for (let node = 0; node < nodes; node++) rowScales[node] += sums[node];
  }
  for (const sums of [rowScales, columnScales]) {
    const mean = sums.reduce((total, sum) => total + sum, 0) / sums.length;
    for (let at = 0; at < sums.length; at++) sums[at] = 1 / Math.sqrt(sums[at] + mean);
  }
  return {
    rowScales,
    columnScales,
    async multiply(right, out) {
      for (const [side, links] of sides.entries()) await out.setProduct(links, partOf(right, side), side > 0);
    },
    async multiplyTransposed(right, out) {
      for (const [side, links] of opposites.entries()) await partOf(out, side).setProduct(links, right);
    },
  };
}

/**
 * The attributes by tf-idf, with rows of length 1. Each also counts by the root of how much more often linked nodes
 * share it than chance would have it, which favours those that go with the links over those that merely go together.
 */
export async function attributeMatrix(data: Observations): Promise<ScaledMatrix> {
  const { machine, nodes, features } = data, x = data.attributes!, { starts, ends, indices, values, valued } = x;
  const rowScales = machine.floats(nodes), columnScales = machine.floats(features), holders = machine.ints(features);
  await machine.inOrder("countColumns", { to: nodes, grain: 8192 }, x, holders);
  const lifts = await machine.temporarily(() => agreementLifts(data, x));
  for (let at = 0; at < features; at++) columnScales[at] = Math.log((nodes + 1) / holders[at]) * Math.sqrt(lifts[at]);
  for (let node = 0; node < nodes; node++) {
    let squares = 0;
    for (let at = starts[node]; at < ends[node]; at++) {
      squares += (columnScales[indices[at]] * (valued ? values[at] : 1)) ** 2;
    }
    rowScales[node] = squares > 0 ? 1 / Math.sqrt(squares) : 0;
  }
  machine.release(holders);
  return {
    rowScales,
    columnScales,
    multiply: (right, out) => out.setProduct(x, right),
    multiplyTransposed: (right, out) => out.setTransposedProduct(x, right),
  };
}

/** For each attribute x: x' P x over its value for random links, where P is that of `smooth` off the diagonal. */
async function agreementLifts(data: Observations, x: SparseRows): Promise<Float64Array> {
  const { machine, nodes, features, values, links } = data;
  const scales = hopScales(machine.floats(nodes), links), parts = values > 64 * features ? 4 : 2;
  const observed = new Dense(machine, parts, features);
  const ends = new Dense(machine, nodes, 1), held = new Dense(machine, features, 1);
  const step = Math.ceil(links.capacity / nodes / LINKS_COMPARED) || 1;
  await machine.parallel("sumAgreements", { to: parts, grain: 1 }, links, scales, x, step, observed);
  await ends.setProduct(links, ends.alike().fill((node) => scales[node]));
  await ends.setBlend(scales, ends);
  await held.setTransposedProduct(x, ends);
  const [volume] = await ends.columnSums();
  return (await observed.columnSums()).map((agreement, feature) => {
    return (2 * agreement + PRIOR_AGREEMENT) / (held.at(feature, 0) ** 2 / (volume || 1) + PRIOR_AGREEMENT);
  });
}

/** Sets each node's scale to 1 / √(degree + 1). */
function hopScales(scales: Float32Array, links: SparseRows): Float32Array {
  links.sumRows(scales);
  for (let node = 0; node < scales.length; node++) scales[node] = 1 / Math.sqrt(scales[node] + 1);
  return scales;
}

/** The points V spread over the links: Z = V, then 10 times Z ← 0.08 V + 0.92 P Z, with P = D^−½ (A + I) D^−½. */
export async function smooth({ machine, nodes, links }: Observations, points: Dense): Promise<Dense> {
  // The hops are made on D^−½ Z, where P needs one scaling and not two.
  const scales = hopScales(machine.floats(nodes), links);
  const kept = machine.copy(scales.map((scale) => (1 - RESTART) * scale ** 2));
  const unscales = machine.copy(scales.map((scale) => 1 / scale)), spread = points.alike(), sums = points.alike();
  await points.setBlend(scales, points);
  spread.values.set(points.values);
  for (let hop = 0; hop < HOPS; hop++) {
    await sums.setProduct(links, spread);
    await sums.setBlend(undefined, sums, 1, spread);
    await spread.setBlend(kept, sums, RESTART, points);
  }
  for (const matrix of [points, spread]) await matrix.setBlend(unscales, matrix);
  machine.release(scales, kept, unscales, sums.values);
  return spread;
}
