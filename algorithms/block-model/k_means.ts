import { indicesWhere } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import { Dense, rowsCosting, strideOf } from "../../core/wasm/dense.ts";
import { fitDiscriminants } from "./discriminants.ts";

const MOST_STEPS = 30;
/** A run ends when a step moves no more than this share of the points. */
const SETTLED = 0.002;
/** Restarts are cut, to no fewer than 2, where a step of all would take more multiplications than this. */
const MOST_WORK = 4e8;

/** Centres are found on at most this many points, which is plenty to place them. */
function sampleSize(k: number): number {
  return Math.max(4096, 16 * k);
}

/** The bytes that `kMeans` needs beside its points. */
export function kMeansBytes(nodes: number, rank: number, k: number, restarts: number): number {
  const sampled = Math.min(nodes, sampleSize(k)) * (strideOf(rank) + restarts + 2 * strideOf(k) + 1);
  return 4 * (nodes + sampled + (restarts + 3) * (rank + 4) * strideOf(k) + 2 * strideOf(rank) ** 2);
}

/** Scales each point to length 1. Returns a label for each, outside the machine: −1 at the origin, and else 0. */
export function normalise(points: Dense): Promise<Int32Array> {
  const { machine, rows, stride } = points;
  return machine.temporarily(async () => {
    const labels = machine.ints(rows);
    await machine.parallel("normaliseRows", rowsCosting(rows, 4 * rows * stride), points, labels);
    return labels.slice();
  });
}

/**
 * Clusters points by their direction: the best of several runs of k-means, improved as a mixture. A point at the origin is labelled −1. It
 * releases the points, and the labels lie outside the machine.
 */
export async function kMeans(points: Dense, k: number, mostRestarts: number, random: Random): Promise<Int32Array> {
  const { machine, rows, columns } = points;
  const labels = await machine.temporarily(async () => {
    const labels = machine.copy(await normalise(points));
    const placed = indicesWhere(rows, (row) => labels[row] === 0), count = Math.min(placed.length, sampleSize(k));
    if (count === 0) return labels.slice();
    if (count < placed.length) random.shuffle(placed);
    const sample = new Dense(machine, count, columns).fill((row, column) => points.at(placed[row], column));

    const restarts = Math.min(mostRestarts, Math.max(2, Math.floor(MOST_WORK / (count * columns * k))));
    const each = { to: restarts, grain: 1 };
    const runs = {
      points: sample,
      centres: new Dense(machine, restarts * (columns + 1), k),
      labels: machine.ints(restarts * count).fill(-1),
      fits: machine.doubles(restarts),
      moves: machine.ints(restarts),
    };
    await machine.parallel("seedCentres", each, runs, random.seed());
    const few = Math.floor(SETTLED * count);
    for (let step = 0; step < MOST_STEPS && runs.moves.some((moves) => moves > few); step++) {
      await machine.parallel("moveCentres", each, runs, few);
    }
    const best = runs.fits.indexOf(Math.max(...runs.fits));
    const centres = runs.centres.slice(best * (columns + 1), (best + 1) * (columns + 1));
    await fitDiscriminants(sample, runs.labels.subarray(best * count), centres);
    await machine.parallel("assignCentres", rowsCosting(rows, rows * columns * k), points, runs, best, labels);
    return labels.slice();
  });
  points.release();
  return labels;
}
