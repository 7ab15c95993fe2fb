import { dot, inRuns, sumOf } from "../../core/collections/indices.ts";
import { Random } from "../../core/collections/random.ts";
import { type Adjacency, entryOf } from "../../core/graph/adjacency.ts";
import { temperWeights } from "../shared/temper.ts";
import { WEIGHTS } from "./constants.ts";

/** What a sample of wedges, two edges that share a node, shows. x is a weight less the mean weight of 1. */
interface Wedges {
  count: number;
  triangles: number;
  /** Over those: the sums of x_a x_b for each two sides, and of x_a x_b x_c. */
  twos: number;
  threes: number;
}

/**
 * The tempered weights, drawn toward their mean if they look random, and divided by their dispersion. The fit takes a
 * weight for so many separate edges, and would otherwise see groups in chance clusters of heavy ones.
 */
export function weightsToFit(graph: Adjacency): Adjacency {
  const tempered = temperWeights(graph), { offsets, neighbours, weights } = tempered;
  if (!weights) return tempered;
  let variance = 0;
  for (let at = 0; at < weights.length; at++) variance += (weights[at] - 1) ** 2 / weights.length;
  const wedges = sampleWedges({ offsets, neighbours, weights });
  if (wedges.triangles < WEIGHTS.leastTriangles) return tempered;
  const isSparse = neighbours.length <= WEIGHTS.mostMeanDegree * (offsets.length - 1);
  const kept = isSparse && looksRandom(wedges, variance) ? WEIGHTS.randomKept : 1;
  // The variance counts by the share of open wedges, so not at all where every pair is linked.
  const dispersion = 1 + kept ** 2 * variance * (1 - wedges.triangles / wedges.count);
  for (let at = 0; at < weights.length; at++) weights[at] = (1 - kept + kept * weights[at]) / dispersion;
  return tempered;
}

/**
 * The weights with each counted only as far as it is above the mean. Where the weights alone mark the groups, the light
 * edges are noise. A typical heavy edge then weighs 1. With `byNode` the mean is that of the two ends' own means, so
 * that a faint group survives beside a strong one.
 */
export function sharpenWeights(graph: Adjacency, { byNode = false } = {}): Adjacency {
  const { offsets, neighbours, weights } = graph as Required<Adjacency>;
  const mean = meanOf(weights), nodes = offsets.length - 1, excess = new Float64Array(weights.length);
  for (let at = 0; at < weights.length; at++) excess[at] = (weights[at] / mean - 1) ** 2;
  // A baseline that all weights share, as cosines near 1 do, must not outweigh their differences.
  const light = WEIGHTS.lightKept * Math.min(1, 2 * Math.sqrt(meanOf(excess)) + Number.EPSILON);
  const means = new Float64Array(nodes).map((_, node) =>
    byNode ? meanOf(weights.subarray(offsets[node], offsets[node + 1])) : mean
  );
  inRuns(nodes, (first, last) => {
    for (let node = first; node < last; node++) {
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        excess[at] = Math.max(weights[at] - Math.sqrt(means[node] * means[neighbours[at]]), light * weights[at]);
      }
    }
  });
  return { offsets, neighbours, weights: divide(excess, dot(excess, excess) / sumOf(excess)) };
}

/** Whether enough edges are above the mean weight to mark groups. A few repeated rows in a plain list are not. */
export function hasHeavyEdges({ offsets, weights }: Adjacency): boolean {
  if (!weights) return false;
  const mean = meanOf(weights);
  let lacking = WEIGHTS.leastHeavy * (offsets.length - 1);
  for (let at = 0; at < weights.length && lacking > 0; at++) if (weights[at] > mean) lacking--;
  return lacking <= 0;
}

function meanOf(numbers: Float64Array): number {
  return sumOf(numbers) / numbers.length;
}

function divide(numbers: Float64Array, divisor: number): Float64Array {
  for (let at = 0; at < numbers.length; at++) numbers[at] /= divisor;
  return numbers;
}

/**
 * Whether a graph is a table of similarities or the like: nearly every pair that could be linked has a weight, if only
 * 0, and many of those are left in the weights to fit.
 */
export function isFullTable(given: Adjacency, { weights }: Adjacency, sides?: Uint8Array): boolean {
  const nodes = given.offsets.length - 1, seconds = sides?.reduce((count, side) => count + side, 0) ?? 0;
  const pairs = sides ? 2 * seconds * (nodes - seconds) : nodes * (nodes - 1);
  return given.neighbours.length >= WEIGHTS.tableListed * pairs && (weights?.length ?? 0) > WEIGHTS.tableLinked * pairs;
}

/** Whether the sides of triangles weigh independently. Where weights mark groups, one of the sums is far from 0. */
function looksRandom({ triangles, twos, threes }: Wedges, variance: number): boolean {
  return Math.abs(twos) < WEIGHTS.standardErrors * variance * Math.sqrt(3 * triangles) &&
    Math.abs(threes) < WEIGHTS.standardErrors * variance ** 1.5 * Math.sqrt(triangles);
}

/** Takes the wedges from random nodes to higher ones, so that no triangle is met twice. A hub gives only some. */
function sampleWedges(graph: Required<Adjacency>): Wedges {
  const { offsets, neighbours, weights } = graph, nodeCount = offsets.length - 1;
  const seen = new Uint8Array(nodeCount), random = new Random(0), sums = { count: 0, triangles: 0, twos: 0, threes: 0 };
  for (let draw = 0; draw < WEIGHTS.drawsPerNode * nodeCount; draw++) {
    if (sums.triangles >= WEIGHTS.enoughTriangles || sums.count >= WEIGHTS.enoughWedges) break;
    const node = random.below(nodeCount);
    if (seen[node]) continue;
    seen[node] = 1;
    const end = offsets[node + 1], start = Math.max(offsets[node], end - WEIGHTS.mostMeanDegree);
    for (let first = end - 1; first >= start && neighbours[first] > node; first--) {
      for (let second = first + 1; second < end; second++, sums.count++) {
        const third = entryOf(graph, neighbours[first], neighbours[second]);
        if (third < 0) continue;
        const a = weights[first] - 1, b = weights[second] - 1, c = weights[third] - 1;
        sums.triangles++;
        sums.twos += a * b + b * c + c * a;
        sums.threes += a * b * c;
      }
    }
  }
  return sums;
}
