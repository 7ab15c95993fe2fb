import { cliqueRates, innerLinks } from "../../algorithms/shared/affiliations.ts";
import { NodeSets } from "../../algorithms/shared/cliques/sets.ts";
import { loadLinks } from "../../algorithms/shared/network.ts";
import { Random } from "../../core/collections/random.ts";
import { UNIT } from "../../core/wasm/kernels.generated.ts";
import { graphFromEdges } from "../../mod.ts";
import { assert, assertClose, assertFrequencies } from "../support/assert.ts";
import { clique, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { allSamples, chanceOfWalk, finiteDifferences, rateOf, stepChances, Z } from "./game_oracle.ts";
import { forAllScenes, onMachine, readRows, upTo, writeRows } from "./scenes.ts";

const NONE = -2;

/** A connected graph of 7 nodes, with strengths of about `scale`. Some nodes are in no community, and some in six. */
async function tinyGame(machine, seed, scale) {
  const random = new Random(seed), nodes = range(7);
  const edges = clique(nodes).filter(([a, b]) => b === a + 1 || random.next() < 0.3);
  const strength = () => Math.fround(scale * (0.3 + random.next()));
  const g = nodes.map(() =>
    new Map(range(seed % 2 ? 6 : 2).filter(() => random.next() < 0.7).map((c) => [c, strength()]))
  );
  const d = g.map((row) => new Map([...row.keys()].map((c) => [c, Math.fround(0.3 + random.next())])));
  const links = await loadLinks(machine, graphFromEdges(edges)),
    affiliations = { rows: writeRows(machine, g), longestRow: 6 };
  const owners = machine.copy(Int32Array.from(g.flatMap((row, v) => [...row].map(() => v))));
  const walkGraph = { links, affiliations, owners, inner: await innerLinks(machine, links, affiliations, true) };
  await machine.parallel("sumInnerStrengths", upTo(owners.length), walkGraph);
  const player = (f) => ({
    strengths: writeRows(machine, f).values,
    pulls: machine.zeros(BigInt64Array, owners.length),
  });
  const samples = (first, perRoot, size, walkLength = 0) => {
    const trails = machine.ints(2 * perRoot * (size - 1) * walkLength);
    return { first, perRoot, size, walkLength, sets: machine.ints(perRoot * size), trails };
  };
  const sets = readRows(links).map((row) => new Set(row.keys())), root = random.below(7);
  return {
    random,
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
const forAllGames = (check, runs) =>
  forAll(
    fc.tuple(fc.nat(), fc.constantFrom(0.02, 0.7, 1.2, 4)),
    ([seed, scale]) => onMachine(async (machine) => check({ machine, ...await tinyGame(machine, seed, scale) })),
    runs,
  );

const gradientOf = ({ pulls }) => Array.from(pulls, (pull) => Number(pull) / UNIT);

function walksOf({ trails, size, walkLength }, sample, side = 0) {
  return range(size - 1).map((walk) => {
    const first = 2 * walkLength * (sample * (size - 1) + walk),
      steps = range(walkLength).map((step) => trails[first + 2 * step]);
    return range(steps.includes(NONE) ? steps.indexOf(NONE) : walkLength).map((step) =>
      trails[first + 2 * step + side]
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
    const { root, walkGraph, samples, item } = await tinyGame(machine, 1, 1);
    const pair = await loadLinks(machine, graphFromEdges([[root, (root + 1) % 7]], { nodes: range(7) }));
    const apart = { ...walkGraph, links: pair, inner: await innerLinks(machine, pair, walkGraph.affiliations, true) };
    await machine.parallel("sumInnerStrengths", upTo(walkGraph.owners.length), apart);
    const drawn = samples(root, 3, 4, 3);
    await machine.parallel("generateSets", item, apart, drawn, 1);
    assert.deepEqual(range(3).map((at) => drawn.sets[4 * at + 1]), [NONE, NONE, NONE]);
  }));

Deno.test("pullGenerator, averaged over the rivals, matches finite differences of log G(s)", () =>
  forAllGames(async ({ machine, root, links, g, walkGraph, affiliations, player, samples, item, random }) => {
    const size = 2 + random.below(5),
      walkLength = 4,
      drawn = samples(root, 1, size, walkLength),
      reward = machine.doubles(1);
    await machine.parallel("generateSets", item, walkGraph, drawn, random.seed());
    const set = [...drawn.sets], walks = walksOf(drawn, 0), generator = player(g), { trails } = drawn;
    // A step whose rival is itself adds nothing, so each step can meet each of its rivals alone, weighed by its chance.
    for (let at = 0; at < trails.length; at += 2) trails[at + 1] = trails[at];
    for (const [walk, steps] of walks.entries()) {
      for (const [step, next] of steps.entries()) {
        const place = 2 * (walk * walkLength + step) + 1;
        for (const [rival, chance] of stepChances(links, g, set.slice(0, walk + 1), steps[step - 1] ?? Z, step)) {
          [trails[place], reward[0]] = [rival, chance];
          await machine.parallel("pullGenerator", item, affiliations, generator, drawn, reward);
        }
        trails[place] = next;
      }
    }
    const logChance = (f) =>
      sum(walks.map((steps, walk) => Math.log(chanceOfWalk(links, f, set.slice(0, walk + 1), steps))));
    assertClose(gradientOf(generator), finiteDifferences(g, logChance), 2e-4);
  }, 100));

for (const baseline of [false, true]) {
  Deno.test(`rewardSamples and pullGenerator ascend the expected reward, with${baseline ? "" : "out"} a baseline`, () =>
    forAllGames(async ({ machine, root, links, g, d, walkGraph, affiliations, player, samples, item, random }) => {
      const count = 200_000,
        drawn = samples(root, count, 3, 2),
        rewards = machine.doubles(count),
        generator = player(g);
      await machine.parallel("generateSets", item, walkGraph, drawn, random.seed());
      await machine.parallel("rewardSamples", item, affiliations, player(d).strengths, drawn, baseline, rewards);
      await machine.parallel("pullGenerator", item, affiliations, generator, drawn, rewards);
      const expectedReward = (f) =>
        sum(allSamples(links, f, [root], 3, 2).map(({ set, chance }) => chance * rateOf(d, set)));
      assertClose(gradientOf(generator).map((pull) => pull / count), finiteDifferences(g, expectedReward), 0.01);
      if (baseline) assertClose(sum(rewards) / count, 0, 1e-9);
    }, 5));
}

Deno.test("pullDiscriminator matches finite differences of its objective, and tallySamples and rateSets report on it", () =>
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
    await machine.parallel("pullDiscriminator", item, affiliations, discriminator, realSamples, generatedSamples);
    const objective = (f) =>
      sum(real.filter((set) => rateOf(d, set) > 0).map((set) => Math.log(-Math.expm1(-rateOf(f, set))))) -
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

Deno.test("applyPulls steps in f or in log f, clips, and leaves 0 at 0", () =>
  onMachine(async (machine) => {
    const strengths = [0.5, 0.5, 0.01, 0, 2, 2, 1, 1], pulls = [1, -1, -1, 0, 100, -100, 0, 0];
    for (
      const [rule, expected] of [
        [{ rate: 0.01, relative: false, clip: Infinity }, [0.52, 0.48, 0, 0, 2.5, 1.5, 1, 1]],
        [{ rate: 5, relative: true, clip: Infinity }, [1.5, 0.5 / 3, 0.01 / 3, 0, 6, 2 / 3, 1, 1]],
        [{ rate: 0.01, relative: false, clip: 0.005 }, [0.505, 0.495, 0.005, 0, 2.005, 1.995, 1, 1]],
        [
          { rate: 0.01, relative: true, clip: 0.05 },
          strengths.map((f, at) => f * Math.exp([0.01, -0.01, -0.01, 0, 0.05, -0.05, 0, 0][at])),
        ],
      ]
    ) {
      const player = { strengths: machine.copy(Float32Array.from(strengths)), pulls: machine.zeros(BigInt64Array, 8) };
      player.pulls.set(pulls.map((pull) => BigInt(pull * UNIT)));
      await machine.parallel("applyPulls", upTo(2), player, rule);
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
