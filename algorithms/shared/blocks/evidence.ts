import type { Blocks } from "./blocks.ts";
import type { Observations } from "./observations.ts";
import { expectedLinks, observedLinks, type Tally } from "./tallies.ts";

/** A profile's prior has this many pseudo-counts for each attribute where they are many, and 1 where they are few. */
const MOST_PRIOR_COUNTS = 10;
/** A prior of 1 for each is used where it gains more than this many nats a count. */
const WEAK_PRIOR_COST = 0.3;

/** A partition's evidence, and what that would be from the links alone. */
export interface Support {
  nats: number;
  ofLinks: number;
}

/**
 * Gives the evidence of partitions: the logarithm of how much likelier the data is under each than with no communities,
 * with all rates and profiles integrated out. It is 0 for one community. Where the links, the attributes or the numbers
 * show the communities, noise in the others does not count against them.
 */
export function evidenceFor(data: Observations): (blocks: Blocks) => Support {
  const known = new WeakMap<Float64Array, number>();
  return ({ tallies, numberNats }) => {
    const k = tallies.length;
    let labels = logGamma(k) - logGamma(data.nodes + k) + logGamma(k + 1), profiles = 0;
    for (const { size, counts } of tallies) {
      if (!known.has(counts)) known.set(counts, profileEvidence(data, counts));
      labels += logGamma(size + 1);
      profiles += known.get(counts)!;
    }
    const links = data.linkWeight * linkEvidence(data, tallies), parts = [links, profiles, numberNats];
    // A part with less than no evidence is noise. It is ignored, provided that the others pay for the labels.
    const shown = parts.reduce((sum, nats) => sum + Math.max(nats, 0), labels);
    return { nats: shown > 0 ? shown : labels + links + profiles + numberNats, ofLinks: labels + links };
  };
}

/**
 * Poisson links, with an exponential prior on each affinity. Those within communities share one mean and those between
 * them another, or else each empty pair would count against many small communities.
 */
export function linkEvidence({ isDirected, dispersion }: Observations, tallies: Tally[]): number {
  const k = tallies.length, observed = observedLinks(tallies), expected = expectedLinks(observed, k);
  const within: number[] = [], between: number[] = [];
  for (let r = 0; r < k; r++) {
    for (let s = isDirected ? 0 : r; s < k; s++) (r === s ? within : between).push(r * k + s);
  }
  const evidenceOf = (pairs: number[], share: number) => {
    const total = (counts: Float64Array) => pairs.reduce((sum, at) => sum + share * counts[at], 1);
    const mean = total(observed) / total(expected);
    return pairs.reduce((sum, at) => {
      const links = share * observed[at], rate = share * expected[at];
      return sum + logGamma(links + 1) + links * Math.log(mean) - (links + 1) * Math.log1p(mean * rate) + rate;
    }, 0);
  };
  return evidenceOf(within, (isDirected ? 1 : 0.5) / dispersion) + evidenceOf(between, 1 / dispersion);
}

/**
 * Multinomial counts, with a Dirichlet prior around the frequencies of the whole. A strong prior ignores the slight
 * differences that any division of real texts shows. A weak one does justice to a small community with words of its own.
 */
function profileEvidence(data: Observations, counts: Float64Array): number {
  const { features } = data, total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return 0;
  const strong = Math.min(MOST_PRIOR_COUNTS, Math.max(1, features / 50)) * features;
  return Math.max(
    dirichletEvidence(data, counts, total, strong),
    dirichletEvidence(data, counts, total, features) - WEAK_PRIOR_COST * total,
  );
}

function dirichletEvidence({ frequencies }: Observations, counts: Float64Array, total: number, prior: number): number {
  let evidence = logGamma(prior) - logGamma(prior + total);
  for (let feature = 0; feature < counts.length; feature++) {
    const count = counts[feature], frequency = frequencies[feature];
    if (count === 0) continue;
    evidence += logGamma(count + prior * frequency) - logGamma(prior * frequency) - count * Math.log(frequency);
  }
  return evidence;
}

/** Stirling's series, to about 1e-7. */
function logGamma(x: number): number {
  let product = 1;
  for (; x < 6; x++) product *= x;
  return (x - 0.5) * Math.log(x) - x + Math.log(Math.sqrt(2 * Math.PI) / product) + (1 - 1 / (30 * x * x)) / (12 * x);
}
