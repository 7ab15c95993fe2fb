import { MERGES, TIGHT } from "../../algorithms/agm/constants.ts";
import { addEmbeddedCliques } from "../../algorithms/agm/levels/embedded_cliques.ts";
import { withCards } from "../../algorithms/agm/tight/cards.ts";
import { findGapCommunities } from "../../algorithms/agm/tight/gap_communities.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { assert, assertClose } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { assertRates, assertRows, forAllScenes, upTo } from "./scenes.ts";

const except = (cover, ...left) => cover.filter((_, c) => !left.includes(c));
const intsOn = (machine, numbers) => machine.copy(Int32Array.from(numbers));
const byNode = (cover, nodeCount) => {
  return range(nodeCount).map((u) => new Map(cover.flatMap((f, c) => f.has(u) ? [[c, f.get(u)]] : [])));
};

function assertTotals({ totals, sizes }, cover) {
  assertClose(totals, cover.map((f) => sum(f.values())));
  assert.deepEqual([...sizes], cover.map(({ size }) => size));
}

Deno.test("totalCommunities gives S and z", () =>
  forAllScenes(async ({ fit, cover, nodeCount }) => {
    const memberships = await fit.memberships();
    assertRows(memberships.rows, byNode(cover, nodeCount));
    assertTotals(memberships, cover);
  }));

Deno.test("explainEdges gives the rates, also when only some communities have changed", () =>
  forAllScenes(async (scene) => {
    assertRates(scene, scene.cover);
    scene.fit.remove(0);
    await scene.fit.renew(undefined, 2);
    await scene.fit.updateRates();
    assertRates(scene, scene.cover.slice(1));
  }));

Deno.test("sumUnexplained sums w b / rate, over all edges and inside groups", () =>
  forAllScenes(async ({ machine, model, oracle, cover, nodeCount }) => {
    const groups = range(nodeCount).map((u) => u % 3),
      all = machine.floats(nodeCount),
      inner = machine.floats(nodeCount);
    await machine.parallel("sumUnexplained", upTo(nodeCount), model, intsOn(machine, groups), all, inner);
    const unexplained = (counts) =>
      oracle.links.map((row, u) => {
        return sum([...row].map(([v, w]) => counts(u, v) ? w * oracle.background(u, v) / oracle.rate(cover, u, v) : 0));
      });
    assertClose([all, inner], [unexplained(() => true), unexplained((u, v) => groups[u] === groups[v])], 1e-5);
  }));

Deno.test("measureGains prices each community given the others", () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover }) => {
    const gains = machine.floats(cover.length);
    await machine.parallel("measureGains", upTo(cover.length), model, fit.communities, gains);
    assertClose(gains, cover.map((f, c) => oracle.gain(f, except(cover, c))));
  }));

Deno.test("removeUnprofitable removes communities in turn, and their rates", () =>
  forAllScenes(async (scene) => {
    const { machine, model, fit, oracle, cover, random } = scene, turns = random.shuffle(range(cover.length));
    await machine.inOrder("removeUnprofitable", upTo(cover.length), model, fit.communities, intsOn(machine, turns));
    for (const c of turns) if (oracle.gain(cover[c], except(cover, c)) < 0) cover[c] = new Map();
    assertRows(fit.communities, cover);
    assertRates(scene, cover);
    return cover.filter(({ size }) => size === 0).length;
  }));

Deno.test("sumBackground gives the share of the weight that is unexplained, at any background", () =>
  forAllScenes(async ({ fit, oracle, cover }) => {
    fit.setBackground(0.35);
    const shares = oracle.links.flatMap((row, u) =>
      [...row].map(([v, w]) => w / (1 + 2 * oracle.explained(cover, u, v) / oracle.background(u, v)))
    );
    assertClose([await fit.unexplainedShare()], [sum(shares) / oracle.volume], 1e-5);
  }));

Deno.test("proposeBirths founds communities on unexplained edges, and admitBirths keeps those that still pay", () =>
  forAllScenes(async (scene) => {
    const { machine, model, oracle, cover, nodeCount } = scene, proposals = new SparseRows(machine, nodeCount, 5000);
    const oddNodes = upTo(nodeCount >> 1),
      expected = range(nodeCount).map((u) => u % 2 ? oracle.birth(u, cover) : undefined);
    await machine.parallel(
      "proposeBirths",
      oddNodes,
      model,
      1,
      2,
      proposals,
      TIGHT.mostFounders,
      TIGHT.founderStrength,
      TIGHT.faintRate,
    );
    assertRows(proposals, expected);
    await machine.inOrder("admitBirths", oddNodes, model, 1, 2, proposals);
    const admitted = expected.map((f) => f && oracle.gain(f, cover) > 0 && cover.push(f) ? f : undefined);
    assertRows(proposals, admitted);
    assertRates(scene, cover);
    return admitted.filter(Boolean).length;
  }));

Deno.test("cutToCores keeps a community's fitted core in its place if that gains more", () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover }) => {
    const expected = cover.map((f, at) => oracle.coreOrWhole(f, cover.toSpliced(at, 1)));
    const kept = new SparseRows(machine, cover.length, 5000);
    await machine.parallel("cutToCores", upTo(cover.length), model, fit.communities, TIGHT.coreShare, kept);
    assertRows(kept, expected);
    return expected.filter((f, at) => f.size < cover[at].size).length;
  }));

Deno.test("findHomes and findPartners name each community's closest other, if that is close enough", () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover, nodeCount }) => {
    const memberships = await fit.memberships(), homes = machine.ints(nodeCount), { length } = cover;
    const seekers = intsOn(machine, range(length).reverse()),
      partners = machine.ints(length),
      scores = machine.floats(length);
    await machine.parallel("findHomes", upTo(nodeCount), memberships, homes);
    assert.deepEqual([...homes], range(nodeCount).map((u) => oracle.home(u, cover)));
    await machine.parallel(
      "findPartners",
      upTo(length),
      model,
      fit.communities,
      memberships,
      { ...MERGES, homes, seekers, partners, scores },
    );
    for (const a of range(length)) {
      const closeness = oracle.closeness(a, cover), best = Math.max(0, ...closeness.toSpliced(a, 1));
      if (best <= MERGES.leastTie * closeness[a]) assert.equal(partners[a], -1);
      else assertClose([scores[a], closeness[partners[a]]], [best, best], 1e-5);
    }
  }));

Deno.test("tryMerges prices the union of each pair", () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover }) => {
    const pairs = range(cover.length - 1).map((c) => [c + 1, c]);
    const gains = machine.floats(pairs.length), unions = new SparseRows(machine, pairs.length, 1000);
    await machine.parallel(
      "tryMerges",
      upTo(pairs.length),
      model,
      fit.communities,
      intsOn(machine, pairs.flat()),
      gains,
      unions,
      MERGES.bonus,
    );
    const expected = pairs.map(([a, b]) => oracle.merge(cover[a], cover[b], except(cover, a, b)));
    assertClose(gains, expected.map(({ gain }) => gain));
    assertRows(unions, expected.map(({ gain, union }) => gain > 0 ? union : undefined));
    return expected.filter(({ gain }) => gain > 0).length;
  }));

Deno.test(`draftSweep, commitSweep and commitShifts let nodes choose again, each block blind to the other`, () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover, nodeCount, random }) => {
    const cut = nodeCount >> 1,
      order = random.shuffle(random.shuffle(range(nodeCount), 0, cut), cut);
    const after = cover.map(() => new Map());
    for (const block of [order.slice(0, cut), order.slice(cut)]) {
      const seen = cover.map((f) => new Map(f));
      for (const u of block) {
        seen.forEach((f) => f.delete(u));
        for (const [c, x] of oracle.choose(u, seen, false)) [seen, after].forEach((side) => side[c].set(u, x));
      }
    }

    const blocks = {
      starts: intsOn(machine, [0, cut]),
      ends: intsOn(machine, [cut, nodeCount]),
      order: intsOn(machine, order),
    };
    const oneByOne = { to: 2, grain: 1 };
    // With no room to spare, the pool overflows too.
    await withCards(fit, 0, async (cards) => {
      await cards.pool.collect(
        () => machine.parallel("draftSweep", oneByOne, model, cards, blocks),
        () => cards.shifts.fill(0n),
      );
      await machine.inOrder("commitSweep", oneByOne, cards, blocks);
      await machine.parallel("commitShifts", upTo(cover.length), cards);
      assertTotals(cards, after);
    });
    assertRows(fit.communities, after);
    return byNode(after, nodeCount).filter(({ size }) => size > 1).length;
  }));

Deno.test("draftAttachments and commitAttachments place loose nodes, all against the same communities", () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover, nodeCount }) => {
    const loose = range(nodeCount).filter((u) => !cover.some((f) => f.has(u))), nodes = intsOn(machine, loose);
    const choices = loose.map((u) => oracle.choose(u, cover, true));
    choices.forEach((joined, at) => joined.forEach((x, c) => cover[c].set(loose[at], x)));
    await withCards(fit, 0, async (cards) => {
      await cards.pool.collect(() => machine.parallel("draftAttachments", upTo(loose.length), model, cards, nodes));
      await machine.inOrder("commitAttachments", upTo(loose.length), cards, nodes);
      assertTotals(cards, cover);
    });
    assertRows(fit.communities, cover);
    return sum(choices.map(({ size }) => size));
  }));

Deno.test("addBoundaryNodes adds the outsiders that are linked as well as the members", () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover }) => {
    const widened = new SparseRows(machine, cover.length, 1000),
      expected = cover.map((f) => oracle.withBoundaryNodes(f));
    await machine.parallel(
      "addBoundaryNodes",
      upTo(cover.length),
      model.network,
      fit.communities,
      widened,
    );
    assertRows(widened, expected);
    return sum(expected.map(({ size }, c) => size - cover[c].size));
  }));

Deno.test("of the cliques that peelCliques finds in a community, the surprising ones are added", () =>
  forAllScenes(async ({ fit, oracle, cover }) => {
    await addEmbeddedCliques(fit, cover.length, Infinity);
    const expected = cover.flatMap((f) => oracle.embeddedCliques(f)).filter(Boolean);
    assertRows(fit.communities, [...cover, ...expected]);
    return expected.length;
  }));

Deno.test("findGaps tells the gap communities, which only patch a dense region", () =>
  forAllScenes(async ({ fit, oracle, cover }) => {
    const expected = range(cover.length).filter((c) => oracle.isGapCommunity(c, cover));
    assert.deepEqual([...await findGapCommunities(fit)], expected);
    return expected.length;
  }));
