import { filterResult, InputError, OptionError } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";

const { graph, result: NESTED } = nestedGroups();
const LEAVES = ["a-leaf", "b-leaf", "c-leaf", "d-leaf"];
const inLevel = (number) => NESTED.communities.filter(({ level }) => level === number);

/** A result of one level, from pairs of members and strengths. */
function oneLevel(lists, overlappingNodes, more) {
  const communities = lists.map(([members, strengths], at) => ({ id: at + 1, level: 1, members, strengths }));
  const levels = [{ level: 1, main: true, fine: true, overlappingNodes }];
  return { levels, overlappingNodes, communities, unassigned: ["z"], ...more };
}

Deno.test("a threshold and a least size leave out weak members, small communities and copies, and lose no node", () => {
  const lists = [
    [["a", "b", "c"], [3, 2, 1]],
    [["d", "c"], [5, 1]],
    [["b", "a", "e"], [2, 2, 0.5]],
    [["f", "a"], [9, 9]],
  ];
  const result = oneLevel(lists, 3, { affinity: range(4).map((r) => range(4, 10 * r)) });
  assert.deepEqual(filterResult(result, { threshold: 2, minSize: 2 }), {
    levels: [{ level: 1, main: true, fine: true, overlappingNodes: 1 }],
    communities: [{ id: 1, level: 1, members: ["a", "b"], strengths: [3, 2] }, result.communities[3]],
    unassigned: ["c", "d", "e", "z"],
    overlappingNodes: 1,
    affinity: [[0, 3], [30, 33]],
    filter: { threshold: 2, minSize: 2 },
  });
  assert.deepEqual(filterResult(result), result);
});

Deno.test("a level is picked by name or number, and keeps its numbers, with its own overlap and unassigned nodes", () => {
  const levels = [["coarse", 1, 0, []], ["main", 2, 1, []], ["fine", 3, 1, [...LEAVES, "between"].sort()]];
  for (const [name, number, overlappingNodes, unassigned] of levels) {
    for (const level of [name, number]) {
      assert.deepEqual(filterResult(NESTED, { level }), {
        ...NESTED,
        levels: [NESTED.levels[number - 1]],
        overlappingNodes,
        filter: { level, threshold: 0, minSize: 1 },
        communities: inLevel(number).map(({ parent: _, ...community }) => community),
        unassigned,
      });
    }
  }
});

Deno.test("a partition has each node once, in the main level unless another is named", () => {
  for (const [level, number] of [[undefined, 2], ["coarse", 1], ["fine", 3]]) {
    const { levels, communities, unassigned, overlappingNodes } = filterResult(NESTED, { level, partition: true });
    assert.deepEqual([...communities.flatMap(({ members }) => members), ...unassigned].sort(), graph.ids.toSorted());
    assert.deepEqual([levels, overlappingNodes], [[{ ...NESTED.levels[number - 1], overlappingNodes: 0 }], 0]);
    assert.deepEqual(communities.map(({ id }) => id), inLevel(number).map(({ id }) => id));
  }
});

Deno.test("a partition takes a node's strongest community, or the first of equals, and drops one that is left empty", () => {
  const result = oneLevel([[["a", "b", "c"], [3, 2, 1]], [["a", "b"], [1, 1]], [["c", "b", "d"], [4, 2, 1]]], 3);
  assert.deepEqual(filterResult(result, { partition: true }).communities, [
    { id: 1, level: 1, members: ["a", "b"], strengths: [3, 2] },
    { id: 3, level: 1, members: ["c", "d"], strengths: [4, 1] },
  ]);
});

Deno.test("thinning goes through all levels, and takes neither nesting for overlap nor a child for its parent's copy", () => {
  const large = filterResult(NESTED, { minSize: 12 });
  assert.deepEqual(large.communities, NESTED.communities.filter(({ members }) => members.length >= 12));
  assert.deepEqual(large.levels.map(({ overlappingNodes }) => overlappingNodes), [0, 1, 0]);
  assert.deepEqual([large.overlappingNodes, large.unassigned], [1, []]);

  const pair = { members: ["a", "b"], strengths: [2, 2] };
  const { communities } = filterResult(
    {
      levels: [{ level: 1, main: true }, { level: 2, fine: true }],
      communities: [
        { id: 1, level: 1, members: ["a", "b", "c"], strengths: [2, 2, 1] },
        { id: 2, level: 1, members: ["x"], strengths: [1] },
        { id: 3, level: 2, parent: 1, ...pair },
        { id: 4, level: 2, parent: 2, members: ["x"], strengths: [3] },
      ],
      unassigned: [],
    },
    { threshold: 2 },
  );
  assert.deepEqual(communities, [
    { id: 1, level: 1, ...pair },
    { id: 3, level: 2, parent: 1, ...pair },
    { id: 4, level: 2, members: ["x"], strengths: [3] },
  ]);
});

Deno.test("filters add up, and a level that is gone is refused", async () => {
  const fine = filterResult(NESTED, { level: "fine" }), main = filterResult(NESTED, { level: "main" });
  assert.deepEqual(
    filterResult(filterResult(fine, { partition: true }), { minSize: 6 }),
    filterResult(NESTED, { level: "fine", partition: true, minSize: 6 }),
  );
  assert.deepEqual(filterResult(main, { level: 2 }), main);
  for (const [result, level] of [[main, "fine"], [main, "coarse"], [main, 1], [fine, "main"]]) {
    await assertRefused(() => filterResult(result, { level }), InputError, `${level}`, "only level", "Leave out");
  }
  await assertRefused(() => filterResult(NESTED, { level: 4 }), InputError, "levels 1, 2 (main) and 3 (fine)");
  for (const level of [0, 1.5, "2", "top"]) {
    await assertRefused(() => filterResult(NESTED, { level }), OptionError, "main, coarse, fine or a whole number");
  }
});
