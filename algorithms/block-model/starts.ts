import { Random } from "../../core/collections/random.ts";
import type { Dense } from "../../core/wasm/dense.ts";
import type { Labelling } from "../shared/blocks/assignment.ts";
import { modelledColumns } from "../shared/blocks/normals.ts";
import { type DataShape, matrixBytes, type Observations } from "../shared/blocks/observations.ts";
import { attributeMatrix, embed, linkMatrix, type ScaledMatrix, smooth } from "./embeddings.ts";
import { kMeans, kMeansBytes, normalise } from "./k_means.ts";
import { startsFromLevels } from "./link_levels.ts";
import { numberPoints } from "./number_points.ts";
import { principalPart } from "./subspace.ts";

/** k-means gains nothing from more dimensions than this. */
const MOST_RANK = 118;
const SPARE_DIMENSIONS = 10;
/** More than two dimensions for each community are used only while the points hold no more numbers than this. */
const MOST_NUMBERS = 2 ** 22;
/**
 * Each direction is stretched by its variance to this power, so that weak ones can be kept without drowning the rest.
 */
const EMPHASIS = 0.25;
/** The most random starts, and the multiplications that one round of them all may take. */
const RANDOM_STARTS = { most: 8, work: 2e6 };

/** How hard a view is searched. */
interface ViewEffort {
  /** For each community: the dimensions that are smoothed, and the strongest of those, which k-means sees. */
  breadth: number;
  rank: number;
  /** Rounds of subspace iteration. The links need more, since their singular values lie closer together. */
  iterations: number;
  /** Runs of k-means. */
  restarts: number;
}

interface Effort {
  /** For numbers too. */
  attributes: ViewEffort;
  links: ViewEffort;
  /** The most rounds of refinement for each start. */
  rounds: number;
}

export const FULL_EFFORT: Effort = {
  attributes: { breadth: 10, rank: 4, iterations: 4, restarts: 24 },
  links: { breadth: 1, rank: 1, iterations: 12, restarts: 8 },
  rounds: 30,
};
export const QUICK_EFFORT: Effort = {
  attributes: { breadth: 2, rank: 2, iterations: 2, restarts: 2 },
  links: { breadth: 1, rank: 1, iterations: 8, restarts: 2 },
  rounds: 6,
};

/** What starts of any k are made from. */
export interface StartSource {
  data: Observations;
  /** The matrices whose rows are clustered. Either may be absent. */
  matrices: { attributes?: ScaledMatrix; links?: ScaledMatrix };
  /** The levels of the links. */
  levels: Labelling[];
  seed: number;
}

export async function startSource(data: Observations, levels: Labelling[], seed: number): Promise<StartSource> {
  const attributes = data.attributes && await attributeMatrix(data);
  return { data, matrices: { attributes, links: data.sides.length > 0 ? linkMatrix(data) : undefined }, levels, seed };
}

/**
 * Partitions to refine, from k-means on views of the nodes: their attributes, their links and their numbers, each
 * smoothed over the links and as it is, and their numbers without their correlations. A node that a view cannot see is
 * labelled −1. The last is from a level of the links, if one has k groups.
 */
export async function findStarts(source: StartSource, k: number, effort: Effort): Promise<Int32Array[]> {
  const { data, matrices, levels, seed } = source, starts: Int32Array[] = [], random = new Random(seed);
  const cluster = async (points: Dense, view: ViewEffort, emphasis = 0) => {
    await normalise(points);
    const part = await principalPart(points, dimensions(data, k, view).rank, random, emphasis);
    starts.push(await kMeans(part, k, view.restarts, random));
  };
  const clusterBothWays = async (points: Dense, view: ViewEffort, emphasis?: number) => {
    if (matrices.links) await cluster(await smooth(data, points), view, emphasis);
    await cluster(points, view, emphasis);
  };
  for (const name of ["attributes", "links"] as const) {
    const matrix = matrices[name], view = effort[name];
    if (!matrix) continue;
    const points = await embed(data, matrix, { ...view, ...dimensions(data, k, view) }, random);
    await clusterBothWays(points, view, name === "attributes" ? EMPHASIS : 0);
  }
  if (data.overall) {
    await clusterBothWays(await numberPoints(data.overall, { isWhitened: false }), effort.attributes);
    if (data.numberColumns > 1) {
      await cluster(await numberPoints(data.overall, { isWhitened: true }), effort.attributes);
    }
  }
  return [...starts, ...startsFromLevels(levels, k)];
}

/**
 * Little data has many optima, and they are quick to try. So this gives the more random partitions, the less there is.
 */
export function randomStarts(
  { nodes, values, numberColumns, links }: Observations,
  k: number,
  seed: number,
): Int32Array[] {
  const work = k * (values + links.capacity + nodes * (k + numberColumns ** 2)), random = new Random(~seed);
  const length = Math.min(RANDOM_STARTS.most, Math.floor(RANDOM_STARTS.work / work));
  return Array.from({ length }, () => new Int32Array(nodes).map(() => random.below(k)));
}

/** The dimensions that k-means sees, and those of the embedding that they are picked from. */
function dimensions({ nodes }: DataShape, k: number, { breadth, rank }: ViewEffort): { rank: number; width: number } {
  const room = Math.min(MOST_RANK, Math.max(2 * k, Math.floor(MOST_NUMBERS / nodes)));
  return { rank: Math.min(room, rank * k), width: Math.min(room, breadth * k) + SPARE_DIMENSIONS };
}

/** The bytes that the matrices and `findStarts` need. */
export function startBytes(shape: DataShape, k: number): number {
  const { nodes, features, numberColumns, isDirected } = shape, { attributes, links } = FULL_EFFORT;
  const need = (view: ViewEffort, columns: number, byNode: number, byFeature = 0) => {
    const embedding = matrixBytes(shape, columns, { byNode, byFeature, square: 4 });
    return columns && embedding + kMeansBytes(nodes, dimensions(shape, k, view).rank, k, view.restarts);
  };
  return 32 * nodes + 8 * features + Math.max(
    need(attributes, Math.min(dimensions(shape, k, attributes).width, features), 3, 2),
    need(attributes, numberColumns && modelledColumns(nodes, numberColumns) + 1, 3),
    need(links, dimensions(shape, k, links).width, isDirected ? 5 : 3),
  );
}
