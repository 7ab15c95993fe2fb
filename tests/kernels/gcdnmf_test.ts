import { startFactors } from "../../algorithms/gcdnmf/gcdnmf.ts";
import { assert, assertClose } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { forAllObservations } from "./block_scenes.ts";
import { each, fromDense, fromSparse, matrix, plus, scaled, times, transpose } from "./matrices.ts";

const read = ({ u, s, v, h }) => ({ u: fromDense(u), s: fromDense(s), v: fromDense(v), h: fromDense(h) });
const gram = (a) => times(transpose(a), a);
const distance = (a, b) => sum(each((x, y) => (x - y) ** 2, a, b).flat());

/** The loss as it is defined, with its n × n product. */
function plainLoss(a, x, { u, s, v, h }, { alpha, beta }) {
  const links = distance(a, times(u, s, transpose(u)));
  return x ? links + alpha * distance(x, times(v, transpose(h))) + beta * distance(s, gram(v)) : links;
}

function plainRound(a, x, { u, s, v, h }, { alpha, beta }) {
  const update = (old, gain, loss, power) => each((f, g, l) => f * (g / (l + 1e-12)) ** power, old, gain, loss);
  const st = transpose(s), pulls = plus(times(a, u, st), times(transpose(a), u, s));
  u = update(u, pulls, times(u, plus(times(s, gram(u), st), times(st, gram(u), s))), 1 / 4);
  const uau = times(transpose(u), a, u), gsg = times(gram(u), s, gram(u));
  if (!x) return { u, s: update(s, uau, gsg, 1), v, h };
  s = update(s, plus(uau, scaled(beta, gram(v))), plus(gsg, scaled(beta, s)), 1);
  const gain = plus(scaled(alpha, times(x, h)), scaled(beta, times(v, plus(s, transpose(s)))));
  v = update(v, gain, times(v, plus(scaled(alpha, gram(h)), scaled(2 * beta, gram(v)))), 1 / 4);
  return { u, s, v, h: update(h, times(transpose(x), v), times(h, gram(v)), 1) };
}

const randomOptions = (random) => ({
  alpha: 10 ** (random.below(5) - 2),
  beta: 10 ** (random.below(5) - 2),
  start: random.below(2) ? "random" : "k-rank-d",
  seed: random.seed(),
});

Deno.test("updateFactor and the products make a round that matches the plain dense one, and its loss", () =>
  forAllObservations(async ({ data, a, x, k, random }) => {
    const options = randomOptions(random), factors = await startFactors(data, k, options);
    for (let round = 0; round < 3; round++) {
      const expected = plainRound(a, x, read(factors), options);
      await factors.update();
      for (const [name, actual] of Object.entries(read(factors))) {
        // The factors' scales differ by many orders, so each entry is held to its own size.
        const ratios = each((ours, plain) => (ours + 1e-9) / (plain + 1e-9), actual, expected[name]).flat();
        assertClose(ratios, ratios.map(() => 1), 1e-4);
      }
      assertClose(await factors.loss(), plainLoss(a, x, expected, options), 1e-4);
    }
  }));

Deno.test("GCDNMF's loss, worked out in full, never rises in 100 rounds", () =>
  forAllObservations(async ({ data, a, x, k, random }) => {
    const options = randomOptions(random), factors = await startFactors(data, k, options);
    for (let round = 0, last = Infinity; round <= 100; round++, await factors.update()) {
      const loss = plainLoss(a, x, read(factors), options);
      assert.ok(loss < last, `${last} to ${loss} in round ${round}`);
      last = loss;
    }
  }));

/** Each node's PageRank times its gap, and its signal. */
function plainCentres(links) {
  const n = links.length, degrees = links.map(sum), step = matrix(n, n, (i, j) => links[i][j] + Number(i === j));
  let ranks = range(n).map(() => 1 / n);
  for (const _ of range(100)) {
    const spare = sum(ranks.filter((_, node) => degrees[node] === 0));
    ranks = links.map((row) =>
      0.85 * sum(row.map((link, j) => link && link * ranks[j] / degrees[j])) + (0.15 + 0.85 * spare) / n
    );
  }
  const signals = times(step, step, step), units = signals.map((row) => scaled(1 / Math.hypot(...row), [row]));
  return range(n).map((node) => {
    const distances = units.map((unit) => Math.sqrt(distance(unit, units[node])));
    const above = distances.filter((_, other) => ranks[other] > ranks[node]);
    return { score: ranks[node] * (above.length ? Math.min(...above) : Math.max(...distances)), signal: signals[node] };
  });
}

Deno.test("K-rank-D starts U from the signals of central nodes that lie far apart", () =>
  forAllObservations(async ({ data, k }) => {
    const { u } = await startFactors(data, k, { alpha: 1, beta: 1, start: "k-rank-d", seed: 0 });
    const centres = plainCentres(fromSparse(data.links, data.nodes)).sort((a, b) => b.score - a.score);
    const signals = transpose(centres.slice(0, k).map(({ signal }) => signal)), most = Math.max(...signals.flat());
    assertClose(fromDense(u), each((signal) => signal + 1e-4 * most, signals), 1e-5);
  }));
