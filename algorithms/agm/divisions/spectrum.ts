import { dot } from "../../../core/collections/indices.ts";
import type { Network } from "../../shared/network.ts";
import { ANNEALING } from "../constants.ts";
import type { PartitionSearch } from "./score.ts";

/**
 * Whether the Bethe Hessian H = diagonal − θ (A − chance) has a negative eigenvalue, as it has if groups can be
 * detected (Saade, Krzakala and Zdeborová, 2014). Conjugate gradients on H then soon meet a direction p with p · H p ≤
 * 0. This takes a fraction of the time that annealing takes to find nothing.
 */
export function showsGroups({ machine, network, random }: PartitionSearch): Promise<boolean> {
  const { count } = network.links, { diagonal, theta } = betheTerms(network);
  return machine.temporarily(async () => {
    const direction = machine.doubles(count), image = machine.doubles(count);
    const residual = new Float64Array(count).map(() => random.next() - 0.5);
    for (let step = 0, size = Infinity; step < ANNEALING.spectralSteps; step++) {
      const next = sumOfSquares(residual, diagonal);
      turn(direction, next / size, residual, diagonal);
      size = next;
      await machine.parallel("sumNeighbours", { to: count, grain: 2048 }, network.links, direction, image);
      completeImage(image, direction, network, diagonal, theta);
      const curvature = dot(direction, image);
      if (!(curvature > 0)) return true;
      for (let node = 0; node < count; node++) residual[node] -= size / curvature * image[node];
    }
    return false;
  });
}

/**
 * 1 / θ² is the variance of the weights that lead on from a typical edge: without weights, its further neighbours. A
 * node's diagonal is 1 + θ² × the variance of its own, less that of one edge.
 */
function betheTerms({ links, degrees, volume }: Network): { diagonal: Float64Array; theta: number } {
  const { count, starts, ends, indices, values, valued } = links, variances = new Float64Array(count);
  let total = 0, onward = 0;
  for (let node = 0; node < count; node++) {
    let variance = 0;
    for (let at = starts[node]; at < ends[node]; at++) {
      const weight = valued ? values[at] : 1;
      variance += weight * (weight - degrees[node] * degrees[indices[at]] / volume);
    }
    if (!(variance > 0)) continue;
    variances[node] = variance * (1 - 1 / links.length(node));
    total += variance;
    onward += variance * variances[node];
  }
  return { diagonal: variances.map((variance) => 1 + variance * total / onward), theta: Math.sqrt(total / onward) };
}

/** Turns A x into H x. */
function completeImage(image: Float64Array, x: Float64Array, network: Network, diagonal: Float64Array, theta: number) {
  const { degrees, leans, volume } = network, byDegree = dot(degrees, x) / volume, byLean = dot(leans, x) / volume;
  for (let node = 0; node < x.length; node++) {
    const chance = byDegree * degrees[node] - (node < leans.length ? byLean * leans[node] : 0);
    image[node] = diagonal[node] * x[node] - theta * (image[node] - chance);
  }
}

/** The next direction: this share of the last, plus the residual over the diagonal, which keeps hubs in scale. */
function turn(direction: Float64Array, share: number, residual: Float64Array, diagonal: Float64Array): void {
  for (let at = 0; at < direction.length; at++) direction[at] = share * direction[at] + residual[at] / diagonal[at];
}

function sumOfSquares(residual: Float64Array, diagonal: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < residual.length; at++) sum += residual[at] * residual[at] / diagonal[at];
  return sum;
}
