// CommunityGAN's equations in plain 64-bit code. `links` is a Set a node, and affiliations are a Map a node.
import { sum } from "../support/graphs.ts";

export const Z = -1;
const EXPLORATION = 0.2;

export function productOf(rows) {
  return new Map([...rows[0].keys()].map((c) => [c, rows.reduce((product, row) => product * (row.get(c) ?? 0), 1)]));
}

export const rateOf = (f, set) => sum(productOf(set.map((v) => f[v])).values());

/** Where each link from `at` leads, whether or not a walk may follow it. */
export function linkEnds(links, set, at, step) {
  return at === Z ? set.flatMap((v) => [...links[v]]) : [...links[at], ...step === 1 ? [Z] : []];
}

/**
 * The chance of each step from `at`, in a walk for the next member of `set`. `step` counts from 0. The floor of the
 * weights jumps where the mean rate leaves 0, so `drawnBy` decides whether it follows that mean.
 */
export function stepChances(links, g, set, at, step, drawnBy = g) {
  const rate = (f, b) => {
    const z = productOf(set.map((v) => f[v]));
    return sum(productOf([z, ...[at, b].map((node) => node === Z ? z : f[node])]).values());
  };
  const beside = linkEnds(links, set, at, step);
  const meanRate = (f) => sum(beside.map((b) => rate(f, b))) / beside.length;
  const floor = EXPLORATION * (meanRate(drawnBy) > 0 && meanRate(drawnBy) < 1 ? meanRate(g) : 1);
  const open = [...new Set(beside)].filter((node) => !set.includes(node));
  const weights = open.map((b) => floor - Math.expm1(-rate(g, b)));
  return new Map(open.map((b, i) => [b, weights[i] / sum(weights)]));
}

export function chanceOfWalk(links, g, set, steps, drawnBy = g) {
  return steps.reduce(
    (chance, next, step) => chance * stepChances(links, g, set, steps[step - 1] ?? Z, step, drawnBy).get(next),
    1,
  );
}

/** G(s), for the walks that gave each member after the root. */
export function chanceOfSample(links, g, { set, walks }, drawnBy) {
  return walks.reduce((chance, steps, at) => chance * chanceOfWalk(links, g, set.slice(0, at + 1), steps, drawnBy), 1);
}

/** Every walk that can happen, as its steps, the node that it gives and its chance. */
export function allWalks(links, g, set, walkLength, steps = []) {
  const path = [Z, ...steps], steppedBack = path.length > 2 && path.at(-1) === path.at(-3);
  if (steppedBack || steps.length === walkLength) {
    return [{ steps, node: path.at(steppedBack ? -2 : -1), chance: chanceOfWalk(links, g, set, steps) }];
  }
  return [...stepChances(links, g, set, path.at(-1), steps.length)]
    .flatMap(([next]) => allWalks(links, g, set, walkLength, [...steps, next]));
}

/** Every way to complete `set`, as the set, its walks and its chance G(s). */
export function allSamples(links, g, set, size, walkLength) {
  if (set.length === size) return [{ set, walks: [], chance: 1 }];
  return allWalks(links, g, set, walkLength).flatMap(({ steps, node, chance }) =>
    allSamples(links, g, [...set, node], size, walkLength)
      .map((rest) => ({ set: rest.set, walks: [steps, ...rest.walks], chance: chance * rest.chance }))
  );
}

/** d objective / d f for each entry, in order of node and community, by central differences of width `h`. */
export function finiteDifferences(f, objective, h = 1e-6) {
  return f.flatMap((row, v) =>
    [...row.keys()].sort((a, b) => a - b).map((c) => {
      const at = (change) => objective(f.with(v, new Map(row).set(c, row.get(c) + change)));
      return (at(h) - at(-h)) / (2 * h);
    })
  );
}
