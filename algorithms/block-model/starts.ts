import { Random } from "../../core/collections/random.ts";
import type { Dense } from "../../core/wasm/dense.ts";
import { type DataShape, matrixBytes, type Observations } from "../shared/blocks/observations.ts";
import { attributeMatrix, embed, linkMatrix, type ScaledMatrix, smooth } from "./embeddings.ts";
import { kMeans, kMeansBytes, normalise } from "./k_means.ts";
import { measuredPoints } from "./measured_points.ts";
import { principalPart } from "./subspace.ts";

/** k-means gains nothing from more dimensions than this. */
const MOST_RANK = 118;
const EMPHASIS = 0.22;
const SPARE_DIMENSIONS = 10;
/** Dimensions beyond those are used only while the points hold no more numbers than this. */
const MOST_NUMBERS = 2 ** 22;

/** How hard a fit tries. */
export const FULL_EFFORT = {
  /** The attributes' dimensions, for each community, that are smoothed before the strongest are picked. */
  breadth: 6,
  /** Rounds of subspace iteration. The links need more, since their singular values lie closer together. */
  iterations: { attributes: 4, links: 12 },
  /** Runs of k-means. */
  restarts: 8,
  /** The most rounds of refinement for each start. */
  rounds: 30,
};
type Effort = typeof FULL_EFFORT;
export const QUICK_EFFORT: Effort = { breadth: 2, iterations: { attributes: 2, links: 8 }, restarts: 2, rounds: 6 };

/** The matrices whose rows are clustered. Either may be absent. */
export interface StartMatrices {
  attributes?: ScaledMatrix;
  links?: ScaledMatrix;
}

export async function startMatrices(data: Observations): Promise<StartMatrices> {
  return {
    attributes: data.attributes && await attributeMatrix(data),
    links: data.sides.length > 0 ? linkMatrix(data) : undefined,
  };
}

/**
 * Partitions to refine, from k-means on views of the nodes: their attributes, their links and their numbers, each smoothed
 * over the links and as it is, and their numbers without their correlations. A node that a view cannot see is labelled −1.
 */
export async function findStarts(
  data: Observations,
  matrices: StartMatrices,
  k: number,
  effort: Effort,
  seed: number,
): Promise<Int32Array[]> {
  const starts: Int32Array[] = [], random = new Random(seed);
  const cluster = async (points: Dense, rank: number, emphasis = 0) => {
    await normalise(points);
    starts.push(await kMeans(await principalPart(points, rank, random, emphasis), k, globalThis.P?.km ?? effort.restarts, random));
  };
  const clusterBothWays = async (points: Dense, rank: number, emphasis?: number) => {
    if (matrices.links) await cluster(await smooth(data, points), rank, emphasis);
    await cluster(points, rank, emphasis && (globalThis.P?.e2 ?? emphasis));
  };
  for (const name of ["attributes", "links"] as const) {
    const matrix = matrices[name], { rank, width } = dimensions(data, k, name === "attributes" ? effort.breadth : 0);
    if (!matrix) continue;
    const points = await embed(data, matrix, { width, iterations: effort.iterations[name] }, random);
    await clusterBothWays(points, rank, name === "attributes" ? globalThis.P?.em ?? EMPHASIS : 0);
  }
  if (data.panels.length > 0) {
    const { rank } = dimensions(data, k, effort.breadth);
    await clusterBothWays(await measuredPoints(data, { isWhitened: false }), rank);
    if (data.measures > 1) await cluster(await measuredPoints(data, { isWhitened: true }), rank);
  }
  return starts;
}

/** The dimensions that k-means sees, and those of the embedding that they are picked from. Links have no `breadth`. */
function dimensions({ nodes }: DataShape, k: number, breadth: number): { rank: number; width: number } {
  const rank = Math.min(MOST_RANK, breadth > 0 ? 2 * k : k);
  if (breadth > 0) { const broad = Math.max(rank, Math.min(MOST_RANK, breadth * k, Math.floor(MOST_NUMBERS / nodes))); return { rank: Math.min(broad, (globalThis.P?.rank ?? 4) * k), width: broad + SPARE_DIMENSIONS }; }
  const broad = Math.min(MOST_RANK, breadth * k, Math.floor(MOST_NUMBERS / nodes));
  return { rank, width: Math.max(rank, broad) + SPARE_DIMENSIONS };
}

/** The bytes that the matrices and `findStarts` need. */
export function startBytes(shape: DataShape, k: number): number {
  const { nodes, features, measures, isDirected } = shape;
  const need = (breadth: number, columns: number, byNode: number, byFeature: number) => {
    const { rank, width } = dimensions(shape, k, breadth);
    const embedding = matrixBytes(shape, Math.min(width, columns), { byNode, byFeature, square: 4 });
    return embedding + kMeansBytes(nodes, rank, k, FULL_EFFORT.restarts);
  };
  const ofAttributes = features > 0 ? need(FULL_EFFORT.breadth, features, 3, 2) : 0;
  const ofNumbers = measures > 0
    ? matrixBytes(shape, measures + 1, { byNode: 3, square: 4 }) + need(1, measures, 1, 0)
    : 0;
  return 32 * nodes + 8 * features + Math.max(ofAttributes, ofNumbers, need(0, 2 * nodes, isDirected ? 5 : 3, 0));
}
