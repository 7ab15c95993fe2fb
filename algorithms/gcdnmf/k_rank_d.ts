import { ascending, sortByDescendingScore } from "../../core/collections/indices.ts";
import { Dense } from "../../core/wasm/dense.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import type { Observations } from "../shared/blocks/observations.ts";

const DAMPING = 0.85;
const PAGERANK_STEPS = 100;
const CANDIDATES_PER_CENTRE = 32;
/** The candidates whose signals are spread at once. */
export const BATCH = 24;
/** Signals above this are scaled down, or the updates would overflow 32 bits. */
const STRONGEST = 1e6;
/** A zero never moves under the updates, so this share of the largest entry is added to all. */
const FLOOR = 1e-4;

/**
 * The K-rank-D start (Li, Jia and Yu, Physica A 2015). It sets `factor` to the signals of k central nodes. A node's
 * signal is its column of (B + I)³, for the undirected links B.
 */
export async function startFromCentres(data: Observations, factor: Dense): Promise<void> {
  const { machine, links } = data;
  const centres = await machine.temporarily(() => findCentres(data, factor.columns)), spare = factor.alike();
  await spread(links, centres, [links], factor, spare);
  spare.release();
  const most = factor.values.reduce((most, signal) => Math.max(most, signal)), scale = Math.min(1, STRONGEST / most);
  factor.fill((node, centre) => scale * (factor.at(node, centre) + FLOOR * most));
}

/** The k nodes of the highest PageRank times distance from any node of higher PageRank. */
async function findCentres(data: Observations, k: number): Promise<Int32Array> {
  const ranks = await pageRanks(data);
  const candidates = best(data.nodes, CANDIDATES_PER_CENTRE * k, (node) => ranks[node]);
  const gaps = await gapsBetween(data, candidates);
  return best(candidates.length, k, (at) => ranks[candidates[at]] * gaps[at]).map((at) => candidates[at]);
}

function best(count: number, most: number, score: (index: number) => number): Int32Array {
  return sortByDescendingScore(ascending(new Int32Array(count)), score).subarray(0, most);
}

/** PageRank up to a common factor, so nodes without links need not pass on their mass. */
async function pageRanks({ machine, nodes, links }: Observations): Promise<Float32Array> {
  const shares = links.sumRows(machine.floats(nodes)), ranks = new Dense(machine, nodes, 1).fill(() => 1);
  const passed = ranks.alike(), teleport = Dense.constant(machine, nodes, 1, 1 - DAMPING);
  for (let node = 0; node < nodes; node++) shares[node] &&= DAMPING / shares[node];
  for (let step = 0; step < PAGERANK_STEPS; step++) {
    await passed.setBlend(shares, ranks);
    await ranks.setProduct(links, passed);
    await ranks.setBlend(undefined, ranks, 1, teleport);
  }
  return new Float32Array(nodes).map((_, node) => ranks.at(node, 0));
}

/**
 * Each candidate's least distance to an earlier one, and the first's greatest to any, between signals of length 1. The
 * product of two signals is an entry of (B + I)⁶, so that no more than a batch of them is ever held.
 */
async function gapsBetween({ machine, nodes, links }: Observations, candidates: Int32Array): Promise<Float64Array> {
  const products = new Dense(machine, nodes, BATCH), spare = products.alike();
  // Only the candidates' rows are read, so the last two steps can leave out all that is further off.
  const around = linksAround(machine, links, candidates), steps = [links, links, around, around];
  const lengths = new Float64Array(candidates.length), gaps = new Float64Array(candidates.length).fill(Infinity, 1);
  for (let first = 0; first < candidates.length; first += BATCH) {
    const batch = candidates.subarray(first, first + BATCH);
    await spread(links, batch, steps, products, spare);
    batch.forEach((node, column) => {
      const own = first + column;
      lengths[own] = Math.sqrt(products.at(node, column));
      for (let other = 0; other < own; other++) {
        const cosine = products.at(candidates[other], column) / (lengths[own] * lengths[other]);
        const distance = Math.sqrt(Math.max(0, 2 - 2 * cosine));
        gaps[own] = Math.min(gaps[own], distance);
        if (other === 0) gaps[0] = Math.max(gaps[0], distance);
      }
    });
  }
  return gaps;
}

/** Sets `signals` to these nodes' columns of (B + I)² and multiplies it by each of `steps` plus I. */
async function spread(
  links: SparseRows,
  sources: Int32Array,
  steps: SparseRows[],
  signals: Dense,
  spare: Dense,
): Promise<void> {
  const { starts, ends, indices, values, valued } = links, { values: cells, stride } = signals;
  const pass = (node: number, column: number, signal: number) => {
    cells[node * stride + column] += signal;
    for (let at = starts[node]; at < ends[node]; at++) {
      cells[indices[at] * stride + column] += valued ? signal * values[at] : signal;
    }
  };
  cells.fill(0);
  // Two steps reach few nodes, so they need no product.
  sources.forEach((node, column) => {
    pass(node, column, 1);
    for (let at = starts[node]; at < ends[node]; at++) pass(indices[at], column, valued ? values[at] : 1);
  });
  for (const step of steps) {
    await spare.setProduct(step, signals);
    await signals.setBlend(undefined, signals, 1, spare);
  }
}

/** The links of these nodes and of their neighbours, with all other rows empty. It shares the entries. */
function linksAround(machine: Machine, links: SparseRows, nodes: Int32Array): SparseRows {
  const around = new SparseRows(machine, links.count, 0, false);
  around.indices = links.indices;
  around.values = links.values;
  const keep = (node: number) => {
    around.starts[node] = links.starts[node];
    around.ends[node] = links.ends[node];
  };
  for (const node of nodes) [node, ...links.indicesOf(node)].forEach(keep);
  return around;
}
