import type { Random } from "../../core/collections/random.ts";
import type { Dense } from "../../core/wasm/dense.ts";
import { type DataShape, matrixBytes, type Observations } from "../shared/blocks/observations.ts";
import { attributeMatrix, embed, linkMatrix, type ScaledMatrix, smooth } from "./embeddings.ts";
import { kMeans, kMeansBytes } from "./k_means.ts";
import { principalPart } from "./subspace.ts";

/** k-means gains nothing from more dimensions than this. */
const MOST_RANK = 118;
const SPARE_DIMENSIONS = 10;
/** Dimensions beyond those are used only while the points hold no more numbers than this. */
const ROOMY = 2 ** 22;

/** How hard to look for a start. */
export interface StartEffort {
  /** The attributes' dimensions, for each community, that are smoothed before the strongest are picked. */
  breadth: number;
  /** Rounds of subspace iteration. The links need more, since their singular values lie closer together. */
  iterations: Record<keyof StartMatrices, number>;
  /** Runs of k-means. */
  restarts: number;
}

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
 * Partitions to refine, from k-means on up to four views of the nodes: their attributes and their links, each smoothed
 * over the links and as it is. A node that a view cannot see is labelled −1.
 */
export async function findStarts(
  data: Observations,
  matrices: StartMatrices,
  k: number,
  effort: StartEffort,
  random: Random,
): Promise<Int32Array[]> {
  const starts: Int32Array[] = [];
  for (const name of ["attributes", "links"] as const) {
    const matrix = matrices[name], { rank, width } = dimensions(data, k, name === "attributes", effort);
    if (!matrix) continue;
    const cluster = async (points: Dense) =>
      kMeans(await principalPart(points, rank, random), k, effort.restarts, random);
    const points = await embed(data, matrix, { width, iterations: effort.iterations[name] }, random);
    if (matrices.links) starts.push(await cluster(await smooth(data, points)));
    starts.push(await cluster(points));
  }
  return starts;
}

/** The dimensions that k-means sees, and those of the embedding from which they are picked. */
function dimensions(
  { nodes }: DataShape,
  k: number,
  ofAttributes: boolean,
  { breadth }: StartEffort,
): { rank: number; width: number } {
  const rank = Math.min(MOST_RANK, ofAttributes ? 2 * k : k);
  const broad = ofAttributes ? Math.min(MOST_RANK, breadth * k, Math.floor(ROOMY / nodes)) : 0;
  return { rank, width: Math.max(rank, broad) + SPARE_DIMENSIONS };
}

/** The bytes that the matrices and `findStarts` need. */
export function startBytes(shape: DataShape, k: number, effort: StartEffort): number {
  const { nodes, features, isDirected } = shape;
  const needs = (features > 0 ? [true, false] : [false]).map((ofAttributes) => {
    const { rank, width } = dimensions(shape, k, ofAttributes, effort);
    const count = { byNode: isDirected && !ofAttributes ? 5 : 3, byFeature: ofAttributes ? 2 : 0, square: 4 };
    return matrixBytes(shape, Math.min(width, ofAttributes ? features : 2 * nodes), count) +
      kMeansBytes(nodes, rank, k, effort.restarts);
  });
  return 32 * nodes + 8 * features + Math.max(...needs);
}
