import { kMeans } from "../../algorithms/block-model/k_means.ts";
import { BlockModel } from "../../algorithms/block-model/model.ts";
import { Random } from "../../core/collections/random.ts";
import { Dense } from "../../core/wasm/dense.ts";
import { assert, assertClose } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { forAllObservations } from "./block_scenes.ts";
import { each, fromDense, fromSparse, matrix, plus, randomMatrix, times, toDense, transpose } from "./matrices.ts";
import { onMachine } from "./scenes.ts";

/** By Euler's product, with the next term of its error. */
function logGamma(x) {
  const n = 2000;
  return x * Math.log(n) + x * (x + 1) / (2 * n) - Math.log(x) - sum(range(n, 1).map((i) => Math.log1p(x / i)));
}

function softmax(row) {
  const odds = row.map((entry) => Math.exp(entry - Math.max(...row)));
  return odds.map((odd) => odd / sum(odds));
}

/** L, as docs/internals/block-model.md defines it. */
function plainLinkEvidence({ isDirected, richness, linkWeight }, a, u) {
  const m = times(transpose(u), a, u), degrees = plus(m, transpose(m)).map((row) => sum(row) / 2), prior = 1 - richness;
  const logs = matrix(m.length, m.length, (r, s) => {
    const ratio = (m[r][s] + prior) / (degrees[r] * degrees[s] / sum(degrees) + prior);
    return linkWeight * Math.log((1 - richness / 2) * ratio + richness / 2);
  });
  const outward = times(a, u, transpose(logs));
  return isDirected ? plus(outward, times(transpose(a), u, logs)) : outward;
}

/** F, likewise. */
function plainAttributeEvidence(x, u) {
  const counts = times(transpose(x), u), totals = transpose(counts).map(sum), all = sum(totals), k = totals.length;
  const smoothing = Math.min(6 * all / k, 50 * counts.length, counts.length ** 2 / 8);
  const beliefs = counts.map((row) => {
    const terms = row.map((count, r) => {
      const share = totals[r] / all;
      return logGamma(count + k * share) - logGamma(k * share) - count * Math.log(share);
    });
    return 1 / (1 + Math.exp(-0.35 * (sum(terms) + logGamma(k) - logGamma(sum(row) + k))));
  });
  return matrix(x.length, k, (i, r) =>
    1.25 * sum(x[i].map((value, j) => {
      const others = (counts[j][r] - u[i][r] * value) * all / sum(counts[j]);
      const shrunk = beliefs[j] * others + (1 - beliefs[j]) * totals[r];
      return value * Math.log((shrunk + smoothing) / (totals[r] - u[i][r] * sum(x[i]) + smoothing));
    })));
}

Deno.test("shrinkProfiles, addAttributeEvidence, sumConfidences and moveMemberships make the plain round", () =>
  forAllObservations(async ({ data, a, x, k, random }) => {
    const model = new BlockModel(data, k), n = data.nodes;
    const u = matrix(n, k, () => 6 * random.next()).map(softmax), links = plainLinkEvidence(data, a, u);
    const profiles = x ? plainAttributeEvidence(x, u) : each(() => 0, links), evidence = plus(links, profiles);
    model.memberships.fill((node, r) => u[node][r]);
    const discount = x ? Math.max(0.5, 1 - n / data.total) : 0;
    assertClose(
      await model.score(),
      sum(each((share, f, l) => share * (discount * f + l / 2), u, profiles, links).flat()) +
        1.5 * data.richness * sum(transpose(u).map((column) => sum(column) * Math.log(k * sum(column) / n))),
      0.01,
    );

    const confidence = (sharpness) =>
      sum(evidence.map((row) => Math.max(...softmax(row.map((z) => sharpness * z))))) / n;
    const sharpness = range(10).map((raises) => 1.25 ** raises).find((own) => confidence(own) >= 0.85) ?? 1.25 ** 10;
    const priors = transpose(u).map((column) => Math.log((sum(column) + 1) / (n + k)));
    const posteriors = evidence.map((row) => softmax(row.map((z, r) => sharpness * z + priors[r])));
    const next = each((old, posterior) => (old + posterior) / 2, u, posteriors);
    assertClose(await model.refine(), sum(each((a, b) => Math.abs(a - b), u, next).flat()) / n);
    assertClose(fromDense(model.memberships), next);
  }));

Deno.test("sumAgreements adds up what linked nodes share of each attribute", () =>
  forAllObservations(async ({ machine, data: { links, attributes, nodes, features }, x, random }) => {
    const [scales] = randomMatrix(random, 1, nodes), sums = new Dense(machine, 3, features);
    await machine.parallel(
      "sumAgreements",
      { to: 3, grain: 1 },
      links,
      machine.copy(Float32Array.from(scales)),
      attributes,
      1,
      sums,
    );
    const held = x.map((row, node) => row.map((value) => scales[node] * value));
    const both = times(transpose(held), fromSparse(links, nodes), held);
    assertClose(await sums.columnSums(), both.map((row, at) => row[at] / 2), 1e-5);
  }, ["words", "numbers"]));

Deno.test("normaliseRows, seedCentres, moveCentres and assignCentres cluster points by their direction", () =>
  forAll(fc.tuple(fc.nat(), fc.integer({ min: 2, max: 11 })), ([seed, k]) =>
    onMachine(async (machine) => {
      const random = new Random(seed), truth = range(300).map((point) => point % 50 === 0 ? -1 : point % k);
      const points = truth.map((cluster) => {
        const length = cluster < 0 ? 0 : 10 ** (4 * random.next() - 2);
        return range(k + 2).map((axis) => length * (Number(axis === cluster) + 0.3 * (random.next() - 0.5)));
      });
      const labels = await kMeans(toDense(machine, points), k, 8, random);
      const firsts = (list) => Array.from(list, (label) => label < 0 ? label : list.indexOf(label));
      assert.deepEqual(firsts(labels), firsts(truth));
    })));
