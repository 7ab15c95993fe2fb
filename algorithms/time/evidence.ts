// Whether two sets of nodes are one community, in nats under the degree-corrected planted partition model.

/** Some nodes of a period. */
export interface Piece {
  /** The sum of their degrees, and the part of it that stays among them. */
  volume: number;
  inner: number;
  /** In a two-mode graph: the volume of the first kind less that of the second. */
  lean: number;
  /** How many of them were in each earlier group, and the group that most were in. */
  origins: Map<number, number>;
  origin: number;
}

/** What a period's pieces are judged by. Rates are multiples of the weight that chance puts between two pieces. */
export interface Standard {
  /** The rate above which two groups are one, at the scale of the whole log. */
  resolution: number;
  /** The usual rates inside a group and between two. */
  inside: number;
  background: number;
  volume: number;
  dispersion: number;
  /** The nats that count as evidence. */
  margin: number;
  /** How many of the period's nodes each earlier group has. */
  earlierSizes: Float64Array;
}

/**
 * Whether `a` belongs with the larger `b`. Two pieces of one earlier group stay together unless they are clearly apart at the common scale, by a border that pays
 * for its description. Two others come together if they are clearly one at that scale, or are clearly tied and have no
 * such border.
 */
export function belongTogether(a: Piece, b: Piece, weight: number, standard: Standard): boolean {
  const { resolution, background, volume, dispersion, margin } = standard, chance = chanceBetween(a, b, volume);
  const above = (rate: number) => excess(weight, rate * chance) / dispersion;
  const paysAmong = (sizeOf: (origin: number) => number) =>
    gainOfBorder(a, b, weight) / dispersion > margin + costOfNaming(a, sizeOf);
  const wereTogether = a.origin === b.origin || b.origins.get(a.origin)! >= a.origins.get(a.origin)!;
  if (wereTogether) return above(resolution) > -margin / 2 || !paysAmong((origin) => standard.earlierSizes[origin]);
  const inBoth = (origin: number) => a.origins.get(origin)! + (b.origins.get(origin) ?? 0);
  return above(resolution) > margin || (above(background) > margin && !paysAmong(inBoth));
}

type Volumes = Pick<Piece, "volume" | "lean">;

/** The weight that chance puts between two pieces of a network of this volume. */
export function chanceBetween(a: Volumes, b: Volumes, volume: number): number {
  return (a.volume * b.volume - a.lean * b.lean) / volume;
}

/** The log-likelihood ratio of a Poisson count against its expectation, which is negative if it falls short. */
function excess(observed: number, expected: number): number {
  return Math.sign(observed - expected) * (logRatio(observed, expected) - observed + expected);
}

/** What the edges among two pieces gain in likelihood if fewer cross the border than their degrees would have it. */
function gainOfBorder(a: Piece, b: Piece, weight: number): number {
  const ofA = a.inner + weight, ofB = b.inner + weight, total = ofA + ofB;
  if (weight * total >= ofA * ofB) return 0;
  return (logRatio(a.inner, ofA * ofA / total) + logRatio(b.inner, ofB * ofB / total)) / 2 +
    logRatio(weight, ofA * ofB / total);
}

/** The nats that pick a piece's nodes out of so many of each earlier group. A whole group costs nothing. */
function costOfNaming({ origins }: Piece, sizeOf: (origin: number) => number): number {
  let cost = 0;
  for (const [origin, here] of origins) {
    const size = sizeOf(origin);
    cost -= logRatio(here, size) + logRatio(size - here, size);
  }
  return cost;
}

function logRatio(count: number, other: number): number {
  return count > 0 ? count * Math.log(count / other) : 0;
}
