import { isTwoMode, type Network } from "./network.ts";

/**
 * The variance over the mean of the weight between two linked nodes. What the degrees explain of the weights is left
 * out, or a few busy nodes would make all weights seem noisy.
 */
export function dispersionOf(network: Network, isLinked: Float64Array): number {
  const { links: { count, starts, ends, indices, values, valued }, degrees, volume } = network;
  const byMean = volume / sumOverPairs(network, isLinked);
  if (!valued) return 1 - byMean;
  let squares = 0, products = 0;
  for (let node = 0; node < count; node++) {
    for (let at = starts[node]; at < ends[node]; at++) {
      squares += values[at] ** 2;
      products += values[at] * degrees[node] * degrees[indices[at]];
    }
  }
  const byDegrees = products ** 2 / sumOverPairs(network, degrees.map((degree) => degree ** 2)) / volume;
  return squares / volume - Math.max(byMean, byDegrees);
}

/** Σ x_u x_v over the ordered pairs of nodes that could be linked. */
function sumOverPairs(network: Network, x: Float64Array): number {
  const { leans } = network;
  let total = 0, squares = 0, first = 0;
  for (let node = 0; node < x.length; node++) {
    total += x[node];
    squares += x[node] ** 2;
    if (node < leans.length && leans[node] > 0) first += x[node];
  }
  return isTwoMode(network) ? 2 * first * (total - first) : total ** 2 - squares;
}
