// An updated graph, the communities around some nodes, and the best matches of two results.
import {
  detect,
  evaluate,
  filterResult,
  graphFromEdges,
  InputError,
  OptionError,
  readCover,
  readResult,
  writeResult,
} from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { clique, memberSets, range } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";
import { fc, forAll } from "../support/property.ts";

const team = (name, size) => range(size).map((at) => `${name}${at}`);
const ofTeams = (teams, options) => detect(graphFromEdges(teams.flatMap(clique)), options);
const numberOf = ({ communities }, node) => communities.find(({ members }) => members.includes(node)).id;
const reopened = async (result) => (await readResult([...writeResult(result, "json")].join(""))).result;

Deno.test("communities keep their numbers and names, and a merge, a split, an end, a birth and a move are told", async () => {
  const [a, b, c, d, e, f] = [14, 9, 8, 7, 6, 5].map((size, at) => team("abcdef"[at], size));
  const first = await ofTeams([a, b, c, d, e, f]);
  const like = { ...first, communities: first.communities.with(3, { ...first.communities[3], name: "Sales" }) };
  const later = await ofTeams([a.slice(0, 8), a.slice(8), [...b, ...c], d.slice(1), [...e, "d0"], team("g", 20)], {
    like,
  });
  assert.deepEqual(["a0", "b0", "d1", "e0", "g0", "a9"].map((node) => numberOf(later, node)), [1, 2, 4, 5, 7, 8]);
  assert.deepEqual(later.communities.flatMap(({ id, name }) => name ? [id, name] : []), [4, "Sales"]);
  const { moved, ...rest } = later.comparison;
  assert.deepEqual(rest, {
    kept: 4,
    lastNumber: 8,
    newNodes: 20,
    goneNodes: 5,
    changes: [
      { kind: "merge", from: [2, 3], to: [2] },
      { kind: "split", from: [1], to: [1, 8] },
      { kind: "end", from: [6], to: [] },
      { kind: "birth", from: [], to: [7] },
    ],
  });
  assert.deepEqual([moved.length, moved.at(-1)], [6 + 8 + 1, { node: "d0", from: 4, to: 5 }]);
  assert.deepEqual(await reopened(later), later);

  const without = await ofTeams([a.slice(0, 8)], { like: later });
  assert.equal(numberOf(await ofTeams([a.slice(0, 8), team("h", 5)], { like: without }), "h0"), 9);
});

Deno.test("the same graph keeps every number at every level, whatever those were", async () => {
  const { graph } = nestedGroups(6), plain = await detect(graph), shifted = (id) => id && 1000 - id;
  const communities = plain.communities.map((own) => ({
    ...own,
    id: shifted(own.id),
    ...(own.parent && { parent: shifted(own.parent) }),
  }));
  const again = await detect(graph, { like: { ...plain, communities } });
  assert.deepEqual([again.communities, again.comparison.changes, again.comparison.moved], [communities, [], []]);
});

Deno.test("an earlier result of other nodes, or what is no result, is refused before the fit", async () => {
  const like = await ofTeams([team("a", 4)]), onProgress = () => assert.fail("The fit began.");
  await assertRefused(
    () => ofTeams([team("b", 4)], { like, onProgress }),
    InputError,
    "shares no node",
    '"a0"',
    '"b0"',
  );
  await assertRefused(() => ofTeams([team("b", 4)], { like: "may.json" }), OptionError, "`like`", "readResult");
});

Deno.test("around keeps the communities that hold most of the nodes, the best match first", async () => {
  const teams = [[...team("a", 9), "x", "y"], [...team("b", 6), "x"], [...team("c", 5), "Ng, A"], team("d", 7)];
  const held = async (around) =>
    (await ofTeams(teams, { around })).communities.map(({ members }) => members.toSorted().at(-3)[0]);
  assert.deepEqual(await held(["x"]), ["b", "a"]);
  assert.deepEqual(await held(["x", "y"]), ["a"]);
  assert.deepEqual(await held(["x, y", "Ng, A"]), ["a", "c"]);
  const near = await ofTeams(teams, { around: ["x"] });
  assert.deepEqual([near.unassigned, near.filter.around], [[], ["x"]]);
  assert.deepEqual(filterResult(await ofTeams(teams), { around: ["x"] }), near);
  const onProgress = () => assert.fail("The fit began.");
  await assertRefused(
    () => ofTeams(teams, { around: ["x,A1"], onProgress }),
    InputError,
    '"A1" is not a node',
    'mean "a1"',
  );
});

Deno.test("around goes through the levels from the closest, and such a result opens again", async () => {
  const { result } = nestedGroups(4), node = result.communities.at(-1).members[0];
  const near = filterResult(result, { around: [node] }), sizes = near.communities.map(({ members }) => members.length);
  assert.deepEqual(
    [new Set(near.communities.map(({ level }) => level)).size, sizes],
    [result.levels.length, sizes.toSorted((a, b) => a - b)],
  );
  assert.deepEqual(await reopened(near), near);
  assert.deepEqual(memberSets(await readCover([...writeResult(near, "csv")].join(""))), memberSets(near));
});

Deno.test("each community's listed match is the best that a plain search finds", async () => {
  const cover = fc.array(fc.uniqueArray(fc.nat(12), { minLength: 1 }), { minLength: 1, maxLength: 6 });
  await forAll(fc.tuple(cover, cover), ([found, truth]) => {
    truth = [...truth, [found[0][0]]];
    const expected = found.map((own, at) => {
      const shared = truth.map((other) => new Set(own).intersection(new Set(other)).size);
      const indices = truth.map((other, at) => shared[at] / new Set([...own, ...other]).size),
        best = indices.indexOf(Math.max(...indices));
      const match = shared[best] > 0 && { match: best + 1, matchSize: truth[best].length };
      return { found: at + 1, size: own.length, ...match, shared: shared[best], jaccard: indices[best] };
    });
    assert.deepEqual(evaluate(found, truth, { matches: true }).matches, expected);
  }, 300);
  const labelled = await readCover("node,group\na,tall\nb,tall\nc,low\n");
  assert.equal(evaluate([["c"]], labelled, { matches: true }).matches[0].match, "low");
});

Deno.test("around follows nodes that are named in one text through the periods, and lists no others", async () => {
  const log = [1, 2].flatMap((time) =>
    [..."abc"].flatMap((name) => clique(team(name, 6)).map(([source, target]) => ({ source, target, time })))
  );
  const { timeline } = await detect(graphFromEdges(log), { every: 1, around: ["a0,c0"] });
  const expected = [[team("a", 6), team("c", 6)], []];
  assert.deepEqual(timeline.periods.map((period) => [memberSets(period), period.unassigned]), [expected, expected]);
});
