import { cliqueRates, innerLinks } from "../../algorithms/shared/affiliations.ts";
import { NodeSets } from "../../algorithms/shared/cliques/sets.ts";
import { loadLinks } from "../../algorithms/shared/network.ts";
import { Random } from "../../core/collections/random.ts";
import { UNIT } from "../../core/wasm/kernels.generated.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert, assertClose, assertFrequencies } from "../support/assert.ts";
import { clique, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { allSamples, chanceOfSample, finiteDifferences, linkEnds, rateOf, stepChances, Z } from "./game_oracle.ts";
import { forAllScenes, onMachine, readRows, upTo, writeRows } from "./scenes.ts";

const NONE = -2;

async function walkGraphOf(machine, links, g) {
  const affiliations = { rows: writeRows(machine, g), longestRow: 6 };
  const owners = machine.copy(Int32Array.from(g.flatMap((row, v) => [...row].map(() => v))));
  const inner = await innerLinks(machine, links, affiliations, true), guides = machine.ints(inner.capacity);
  const walkGraph = { links, affiliations, owners, inner, guides };
  await machine.parallel("sumInnerStrengths", upTo(owners.length), walkGraph);
  return walkGraph;
}

/**
 * A connected graph of 7 nodes, with strengths of about `scale`, of which a quarter are 0. In a third of the games
 * every node has an entry for every community, as in the paper. In the others some have none, and some six.
 */
async function tinyGame(machine, seed, scale) {
  const random = new Random(seed), nodes = range(7);
  const edges = clique(nodes).filter(([a, b]) => b === a + 1 || random.next() < 0.3);
  const strength = (scale) => random.next() < 0.25 ? 0 : Math.fround(scale * (0.3 + random.next()));
  const g = nodes.map(() =>
    new Map(
      range(seed % 2 ? 6 : 2).filter(() => seed % 3 === 0 || random.next() < 0.7).map((c) => [c, strength(scale)]),
    )
  );
  const d = g.map((row) => new Map([...row.keys()].map((c) => [c, strength(1)])));
  const links = await loadLinks(machine, graphFromEdges(edges));
  const walkGraph = await walkGraphOf(machine, links, g), { affiliations, owners } = walkGraph;
  const player = (f) => ({
    strengths: writeRows(machine, f).values,
    pulls: machine.zeros(BigInt64Array, owners.length),
    mostPull: Infinity,
  });
  const samples = (first, perRoot, size, walkLength = 0) => {
    const floors = machine.floats(perRoot * (size - 1) * walkLength), trails = machine.ints(3 * floors.length);
    return { first, perRoot, size, walkLength, sets: machine.ints(perRoot * size), trails, floors };
  };
  const sets = readRows(links).map((row) => new Set(row.keys())), root = random.below(7);
  return {
    random,
    scale,
    root,
    links: sets,
    g,
    d,
    walkGraph,
    affiliations,
    player,
    samples,
    item: { from: root, to: root + 1, grain: 1 },
  };
}

/** Tiny strengths, ordinary ones, and ones at which every weight is nearly 1. */
const forAllGames = (check, runs, scales = [0.02, 0.7, 1.2, 4]) =>
  forAll(
    fc.tuple(fc.nat(), fc.constantFrom(...scales)),
    ([seed, scale]) => onMachine(async (machine) => check({ machine, ...await tinyGame(machine, seed, scale) })),
    runs,
  );

const gradientOf = ({ pulls }, times = 1) => Array.from(pulls, (pull) => times * Number(pull) / UNIT);

function walksOf({ trails, size, walkLength }, sample, side = 0) {
  return range(size - 1).map((walk) => {
    const first = 3 * walkLength * (sample * (size - 1) + walk),
      steps = range(walkLength).map((step) => trails[first + 3 * step]);
    return range(steps.includes(NONE) ? steps.indexOf(NONE) : walkLength).map((step) =>
      trails[first + 3 * step + side]
    );
  });
}

for (const [size, walkLength] of [[2, 5], [3, 3], [4, 2], [6, 1]]) {
  Deno.test(`generateSets walks each path of up to ${walkLength} steps to a set of ${size} with its exact probability`, () =>
    forAllGames(async ({ machine, root, links, g, walkGraph, samples, item, random }) => {
      const drawn = samples(root, 8000, size, walkLength), key = (set, walks) => `${set} by ${walks.join(" ")}`;
      await machine.parallel("generateSets", item, walkGraph, drawn, random.seed());
      assertFrequencies(
        range(drawn.perRoot).map((at) => key(drawn.sets.subarray(at * size, (at + 1) * size), walksOf(drawn, at))),
        new Map(
          allSamples(links, g, [root], size, walkLength).map(({ set, walks, chance }) => [key(set, walks), chance]),
        ),
      );
    }, 20));
}

Deno.test("generateSets draws each rival apart from its step, and as likely", () =>
  forAllGames(async ({ machine, root, links, g, walkGraph, samples, item, random }) => {
    const drawn = samples(root, 8000, 2, 2), expected = new Map();
    await machine.parallel("generateSets", item, walkGraph, drawn, random.seed());
    for (const [a, first] of stepChances(links, g, [root], Z, 0)) {
      const onward = stepChances(links, g, [root], a, 1);
      for (const [b, p] of onward) for (const [rival, q] of onward) expected.set(`${[a, b, rival]}`, first * p * q);
    }
    assertFrequencies(range(8000).map((at) => `${[...walksOf(drawn, at)[0], walksOf(drawn, at, 1)[0][1]]}`), expected);
  }, 15));

Deno.test("generateSets gives no sample in a component that is too small", () =>
  onMachine(async (machine) => {
    const { root, g, samples, item } = await tinyGame(machine, 1, 1);
    const pair = await loadLinks(machine, graphFromEdges([[root, (root + 1) % 7]], { nodes: range(7) }));
    const drawn = samples(root, 3, 4, 3);
    await machine.parallel("generateSets", item, await walkGraphOf(machine, pair, g), drawn, 1);
    assert.deepEqual(range(3).map((at) => drawn.sets[4 * at + 1]), [NONE, NONE, NONE]);
  }));

Deno.test("generateSets steps from a hub with the exact probabilities, though one neighbour outweighs the rest", () =>
  onMachine(async (machine) => {
    const random = new Random(1), links = await loadLinks(machine, graphFromEdges(range(100).map((at) => [0, at + 1])));
    const g = range(101).map((v) => new Map([[0, Math.fround(v === 40 ? 20 : v % 7 === 3 ? 0 : 0.3 + random.next())]]));
    const { samples } = await tinyGame(machine, 1, 1), drawn = samples(0, 100_000, 2, 1);
    await machine.parallel("generateSets", upTo(1), await walkGraphOf(machine, links, g), drawn, 1);
    assertFrequencies(
      range(drawn.perRoot).map((at) => drawn.sets[2 * at + 1]),
      stepChances(readRows(links).map((row) => new Set(row.keys())), g, [0], Z, 0),
    );
  }));

Deno.test("pullGenerator, averaged over the rivals, matches finite differences of log G(s), at strength 0 too", () =>
  forAllGames(async ({ machine, scale, root, links, g, walkGraph, affiliations, player, samples, item, random }) => {
    const size = 2 + random.below(5),
      walkLength = 4,
      drawn = samples(root, 1, size, walkLength),
      reward = machine.doubles(1);
    await machine.parallel("generateSets", item, walkGraph, drawn, random.seed());
    const set = [...drawn.sets], walks = walksOf(drawn, 0), generator = player(g), { trails } = drawn;
    // A step whose rival is itself adds nothing, so each step can meet each rival and probe alone, weighed by its chance.
    for (let at = 0; at < trails.length; at += 3) trails[at + 1] = trails[at];
    for (const [walk, steps] of walks.entries()) {
      for (const [step, next] of steps.entries()) {
        const place = 3 * (walk * walkLength + step) + 1, from = [set.slice(0, walk + 1), steps[step - 1] ?? Z, step];
        const probes = trails[place + 1] === NONE ? [NONE] : linkEnds(links, ...from);
        for (const [rival, chance] of stepChances(links, g, ...from)) {
          for (const probe of probes) {
            [trails[place], trails[place + 1], reward[0]] = [rival, probe, chance / probes.length];
            await machine.parallel("pullGenerator", item, affiliations, generator, drawn, reward);
          }
        }
        trails[place] = next;
      }
    }
    const logChance = (f) => scale * Math.log(chanceOfSample(links, f, { set, walks }, g));
    assertClose(gradientOf(generator, scale), finiteDifferences(g, logChance, 1e-9 * scale), 2e-4);
  }, 100));

/** The mean of ten or more drawn lists: as many as it takes for no entry to have a larger standard error. */
async function meanOfDraws(mostError, draw) {
  for (const draws = [];;) {
    const count = draws.push(await draw()), means = draws[0].map((_, at) => sum(draws.map((own) => own[at])) / count);
    const errorOf = (mean, at) => Math.sqrt(sum(draws.map((own) => (own[at] - mean) ** 2)) / (count * (count - 1)));
    if (count >= 10 && !means.some((mean, at) => errorOf(mean, at) > mostError)) return means;
  }
}

for (const baseline of [false, true]) {
  Deno.test(`rewardSamples and pullGenerator ascend the expected reward, with${baseline ? "" : "out"} a baseline`, () =>
    forAllGames(
      async ({ machine, scale, root, links, g, d, walkGraph, affiliations, player, samples, item, random }) => {
        const count = 20_000, drawn = samples(root, count, 3, 2), rewards = machine.doubles(count);
        const gradient = await meanOfDraws(0.0035, async () => {
          const generator = player(g);
          await machine.parallel("generateSets", item, walkGraph, drawn, random.seed());
          await machine.parallel("rewardSamples", item, affiliations, player(d).strengths, drawn, baseline, rewards);
          await machine.parallel("pullGenerator", item, affiliations, generator, drawn, rewards);
          if (baseline) assertClose(sum(rewards) / count, 0, 1e-9);
          return gradientOf(generator, scale / count);
        });
        const all = allSamples(links, g, [root], 3, 2);
        const expectedReward = (f) =>
          scale * sum(all.map((sample) => chanceOfSample(links, f, sample, g) * rateOf(d, sample.set)));
        assertClose(gradient, finiteDifferences(g, expectedReward, 1e-6 * scale), 0.01);
      },
      5,
      [0.7, 1.2],
    ));
}

Deno.test("pullDiscriminator matches finite differences at strength 0 too, and tallySamples and rateSets report on it", () =>
  forAllGames(async ({ machine, root, links, d, walkGraph, affiliations, player, samples, item, random }) => {
    const size = 2 + random.below(5),
      discriminator = player(d),
      someSets = () => range(5).map(() => random.shuffle(range(7)).slice(0, size));
    const [real, generated] = [someSets(), someSets()],
      [realSamples, generatedSamples] = [real, generated].map((sets) => {
        return { ...samples(root, 5, size), sets: machine.copy(Int32Array.from(sets.flat())) };
      });
    realSamples.sets[1] = NONE;
    real.shift();
    await machine.parallel("pullDiscriminator", item, affiliations, discriminator, 0.01, realSamples, generatedSamples);
    const objective = (f) =>
      sum(real.map((set) => Math.log(-Math.expm1(-0.01 - rateOf(f, set))))) -
      sum(generated.map((set) => rateOf(f, set)));
    assertClose(gradientOf(discriminator), finiteDifferences(d, objective), 2e-4);

    const totals = machine.zeros(BigInt64Array, 3), isClique = (set) => clique(set).every(([a, b]) => links[a].has(b));
    await machine.parallel(
      "tallySamples",
      item,
      walkGraph.links,
      affiliations,
      discriminator.strengths,
      realSamples,
      totals,
    );
    assertClose(gradientOf({ pulls: totals }), [
      4,
      real.filter(isClique).length,
      sum(real.map((set) => -Math.expm1(-rateOf(d, set)))),
    ], 1e-4);
    const byD = { ...affiliations, rows: writeRows(machine, d) };
    assertClose(
      await cliqueRates(machine, byD, new NodeSets(size, Int32Array.from(real.flat()))),
      real.map((set) => rateOf(d, set)),
      1e-9,
    );
  }, 60));

/** The terms of admission to a start of strengths `f`, with an oracle for how much of v's links c explains. */
function admissionBy(f, { machine, links, walkGraph, player }, least) {
  const typical = machine.copy(Float32Array.from(range(6), (c) => 0.5 + c / 4)), chance = 0.02;
  const leastLinks = machine.floats(6).fill(least), { rows } = walkGraph.affiliations;
  const share = (v, u, c) => {
    const theirs = f[u].get(c) ?? 0, elsewhere = rateOf(f, [v, u]) - theirs * (f[v].get(c) ?? 0);
    return typical[c] * theirs / (typical[c] * theirs + elsewhere + chance * links[v].size * links[u].size);
  };
  return {
    admission: { links: walkGraph.links, rows, starting: player(f).strengths, typical, leastLinks, chance },
    explained: (v, c) => sum([...links[v]].map((u) => share(v, u, c))),
  };
}

Deno.test("nominateCommunities names, of the absent entries that are admitted, the one whose gradient at 0 is largest", () =>
  forAllGames(async (game) => {
    const { machine, root, d, affiliations, player, samples, item, random } = game;
    const size = 2 + random.below(3), others = range(7).filter((node) => node !== root), nominees = machine.ints(7);
    const sets = range(5).map(() => [root, ...random.shuffle(others).slice(0, size - 1)]);
    const real = { ...samples(root, 5, size), sets: machine.copy(Int32Array.from(sets.flat())) };
    const least = random.below(2) * random.next(), { admission, explained } = admissionBy(d, game, least);
    const { strengths } = player(d);
    await machine.parallel("nominateCommunities", item, affiliations, strengths, 0.01, real, admission, 6, nominees);
    const dense = new Map(range(6).map((c) => [c, d[root].get(c) ?? 0]));
    const objective = ([row]) => sum(sets.map((set) => Math.log(-Math.expm1(-0.01 - rateOf(d.with(root, row), set)))));
    const pulls = finiteDifferences([dense], objective)
      .map((pull, c) => d[root].has(c) || explained(root, c) < least ? 0 : pull);
    if (Math.max(...pulls) === 0) assert.equal(nominees[root], -1);
    else assertClose(pulls[nominees[root]], Math.max(...pulls), 2e-4);
  }, 200));

Deno.test("explainMembers shares each link among the communities of its ends and chance", () =>
  forAllGames(async (game) => {
    const { machine, d, walkGraph } = game, { admission, explained } = admissionBy(d, game, 0);
    const sums = machine.floats(walkGraph.owners.length);
    await machine.parallel("explainMembers", upTo(sums.length), walkGraph, admission, sums);
    assertClose(sums, d.flatMap((row, v) => [...row.keys()].map((c) => explained(v, c))), 1e-5);
  }, 20));

Deno.test("applyPulls steps in f or in log(f + offset), clips, leaves 0 upwards and stops at 0 downwards", () =>
  onMachine(async (machine) => {
    const strengths = [0.5, 0.5, 0.005, 0, 2, 2, 0, 1], pulls = [2, -2, -1, 1, 50, -50, -1, 0];
    const offsets = machine.copy(Float32Array.of(0, 0, 1, 2, 0, 0, 1, 0)),
      logSteps = [0.01, -0.01, -1, 0.02, 0.05, -0.05, -1, 0];
    for (
      const [rule, expected] of [
        [{ rate: 0.01, relative: false, clip: Infinity }, [0.52, 0.48, 0, 0.01, 2.5, 1.5, 0, 1]],
        [{ rate: 5, relative: true, clip: Infinity }, [1.5, 0.5 / 3, 0, 4, 6, 2 / 3, 0, 1]],
        [{ rate: 0.01, relative: false, clip: 0.002 }, [0.502, 0.498, 0.003, 0.002, 2.002, 1.998, 0, 1]],
        [
          { rate: 0.01, relative: true, clip: 0.05 },
          strengths.map((f, at) => Math.max(0, (f + offsets[at]) * Math.exp(logSteps[at]) - offsets[at])),
        ],
      ]
    ) {
      const player = {
        strengths: machine.copy(Float32Array.from(strengths)),
        pulls: machine.zeros(BigInt64Array, 8),
        mostPull: 1,
      };
      player.pulls.set(pulls.map((pull) => BigInt(pull * UNIT)));
      await machine.parallel("applyPulls", upTo(2), player, { ...rule, offsets });
      assertClose(player.strengths, expected, 2e-5);
      assert.ok(player.pulls.every((pull) => pull === 0n));
    }
  }));

Deno.test("linkMemberships and sumInnerStrengths list each membership's neighbours, with running sums", () =>
  forAllGames(({ links, g, walkGraph: { inner } }) => {
    const entries = g.flatMap((row, v) => [...row].map(([c, f]) => ({ v, c, f })));
    entries.forEach(({ v, c }, row) => {
      const expected = range(entries.length).filter((at) => entries[at].c === c && links[v].has(entries[at].v));
      assert.deepEqual([...inner.indicesOf(row)], expected);
      assertClose(
        inner.valuesOf(row),
        expected.map((_, i) => sum(expected.slice(0, i + 1).map((at) => entries[at].f))),
        1e-6,
      );
    });
  }, 20));

Deno.test("measureConductances gives the cut of each neighbourhood over the smaller volume", () =>
  forAllScenes(async ({ machine, model, oracle: { links, degrees, volume }, nodeCount }) => {
    const conductances = machine.floats(nodeCount);
    await machine.parallel("measureConductances", upTo(nodeCount), model.network, model.owned, conductances);
    assertClose(
      conductances,
      links.map((row, node) => {
        const inside = [node, ...row.keys()], own = sum(inside.map((u) => degrees[u]));
        const cut = sum(inside.flatMap((u) => [...links[u]].map(([v, weight]) => inside.includes(v) ? 0 : weight)));
        return own === 0 ? 1 : cut / Math.min(own, volume - own);
      }),
      1e-5,
    );
  }));
