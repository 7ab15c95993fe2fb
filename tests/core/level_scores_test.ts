import {
  assess,
  evaluate,
  filterResult,
  InputError,
  LimitError,
  motifs,
  OptionError,
  readCover,
  writeResult,
} from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { memberSets, range } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";

const { graph, result } = nestedGroups();
const levelAlone = (level) => filterResult(result, { level });
/** The groups a to d, with "between" in the first and "hinge" in the third. */
const TRUTH = [
  ...Map.groupBy(graph.ids, (id) => ({ between: "a", hinge: "c" })[id] ?? id[0]).values(),
];
const LABELS = result.levels.map(({ level, main, fine }) => ({ level, main, fine }));

Deno.test("evaluate scores each level as it would score that level alone", () => {
  const expected = LABELS.map((label) => {
    const { trueCommunities: _, nodes: _n, sharedNodes: _s, unlabelledNodes: _u, ...own } = evaluate(
      levelAlone(label.level),
      TRUTH,
    );
    return { ...label, ...own };
  });
  assert.deepEqual(evaluate(result, TRUTH).levels, expected);
  assert.deepEqual(expected.map(({ foundCommunities }) => foundCommunities), [2, 4, 8]);
  assert.equal(evaluate(levelAlone("main"), TRUTH).levels, undefined);
});

Deno.test("the whole has the cover scores of all levels, and the main level's scores of one community a node", () => {
  const whole = evaluate(result, TRUTH), flat = evaluate(result.communities.map(({ members }) => members), TRUTH);
  assert.deepEqual([whole.f1, whole.nmiLfk, whole.nmiMax], [flat.f1, flat.nmiLfk, flat.nmiMax]);
  assert.deepEqual(whole.levels.map(({ ami }) => ami === 1), [false, true, false]);
  assert.deepEqual([whole.ami, evaluate(TRUTH, result).ami], [1, 1]);
});

Deno.test("nesting is not overlap, and a community that two levels have counts once", () => {
  const lists = { 1: ["abcd", "xy"], 2: ["ab", "cd", "yx"] };
  const communities = [1, 2].flatMap((level) => lists[level].map((ids) => ({ level, members: [...ids] })));
  const truth = [[..."ab"], [..."cd"], [..."xy"]], levels = [{ level: 2, main: true }];
  const { acc, f1, foundCommunities } = evaluate({ communities, levels }, truth);
  assert.deepEqual([acc, f1, foundCommunities], [1, evaluate([[..."abcd"], ...truth], truth).f1, 4]);
  assert.equal(evaluate({ communities }, truth).acc, 4 / 6);
});

Deno.test("assess gives the main level, and each level as it would give that level alone", () => {
  const { levels, ...main } = assess(result, graph), nodes = graph.ids.length;
  assert.deepEqual(main, assess(levelAlone("main"), graph));
  assert.deepEqual(levels, LABELS.map((label) => ({ ...label, ...assess(levelAlone(label.level), graph) })));
  assert.deepEqual(levels.map(({ overlap }) => overlap), [0, 1 / nodes, 1 / nodes]);
  assert.deepEqual(levels.map(({ coverage }) => coverage), [1, 1, (nodes - 5) / nodes]);
});

Deno.test("a level that minSize empties scores nothing, and the others are as before", () => {
  const { levels } = evaluate(result, TRUTH, { minSize: 7 });
  assert.deepEqual([levels[1].ami, levels[2].foundCommunities, levels[2].f1, levels[2].ami], [1, 0, 0, 0]);
  assert.deepEqual(assess(result, graph, { minSize: 7 }).levels.map(({ communities }) => communities), [2, 4, 0]);
});

Deno.test("the limit on steps counts every level, and very many levels are refused", async () => {
  const nested = (count) => ({ communities: range(count, 1).map((level) => ({ level, members: range(level) })) });
  await assertRefused(() => evaluate(nested(2), [[0, 1]], { maxSteps: 5 }), LimitError, "6 steps");
  await assertRefused(() => evaluate(nested(33), [[0, 1]]), InputError, "33 levels", "32 are allowed");
});

Deno.test("motifs relates cliques to one level, the finest unless another is named", async () => {
  const related = async (communities, level) => (await motifs(graph, { size: 3, communities, level })).communities;
  assert.deepEqual(await related(result), { level: 3, ...await related(levelAlone("fine")) });
  assert.deepEqual(await related(result, "main"), { level: 2, ...await related(levelAlone("main")) });
  assert.deepEqual((await related(result, 1)).byShared[3].map(({ shared }) => shared), [1]);
  await assertRefused(() => related(result, 4), InputError, "no level 4");
  await assertRefused(() => related(undefined, "main"), OptionError, "`communities`");
});

Deno.test("a csv keeps its strengths and levels, also as a spreadsheet or pandas saves it again", async () => {
  const text = "node,community,strength,level\na,1,2.5,1\nb,1,1,1\nb,2,0.5,2\nlone,,,\n";
  const communities = [
    { members: ["a", "b"], strengths: [2.5, 1], level: 1 },
    { members: ["b"], strengths: [0.5], level: 2 },
  ];
  const copies = [text.replaceAll(",", ";").replaceAll(".", ","), text.replace(/\d$/gm, "$&.0")];
  for (const copy of [text, ...copies, text + text.split("\n")[0], text.replace("b,2", "b,1")]) {
    const cover = await readCover(copy);
    assert.deepEqual([cover.communities, cover.unassigned], [communities, ["lone"]], copy);
  }
  assert.deepEqual((await readCover(text.replace(/,\w*$/gm, ""))).communities, [
    { members: ["a", "b"], strengths: [2.5, 1] },
    { members: ["b"], strengths: [0.5] },
  ]);
  assert.deepEqual(memberSets(await readCover('node,community,strength,level\n" a ",1,1,1\n')), [[" a "]]);
  await assertRefused(() => readCover(`${text}c,2,1,top\n`), InputError, "line 6", '"top"', "Correct it");
});

Deno.test("another table's level says something of the node, and its strengths need not be numbers", async () => {
  const texts = ["node,community,level\na,x,1\nb,x,2\n", "node,community,strength\na,x,high\nb,x,2\n"];
  for (const text of texts) assert.deepEqual((await readCover(text)).communities, [{ members: ["a", "b"] }]);
});

Deno.test("gexf and graphml keep the strengths that choose a node's community", async () => {
  const main = levelAlone("main"),
    communities = main.communities.map((community) => ({
      ...community,
      strengths: community.members.map((id) => id === "between" && community.members.includes("b0.0") ? 2 : 1),
    }));
  const expected = evaluate({ communities }, TRUTH).ami;
  assert.ok(expected < 1);
  for (const format of ["gexf", "graphml"]) {
    const cover = await readCover([...writeResult({ ...main, communities }, format, { graph })].join(""));
    assert.equal(evaluate(cover, TRUTH).ami.toFixed(9), expected.toFixed(9));
  }
});
