import { describeResult } from "../../cli/summaries/result.ts";
import { coverOf } from "../../core/result/cover.ts";
import { pickLevel } from "../../core/result/pick_level.ts";
import { assert } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { levelOf, nestedGroups } from "../support/nested_groups.ts";

const { graph, result } = nestedGroups();
const linesOf = (result) => describeResult(result, 0.5).trimEnd().split("\n");
const listsOf = (level) => pickLevel(result, { level }).communities.map(({ members }) => members);
const withLevels = (...levels) => ({ ...result, ...coverOf(graph.ids, levels) });

Deno.test("the summary leads with the main level, and gives each other one a line and its option", () => {
  const lines = linesOf(result);
  assert.deepEqual(lines.slice(0, 6), [
    "Found 4 communities at the main level in 0.50 s.",
    "  Level 2 of 3 is the graph's clearest division, and it is firm. Pick it with --level main.",
    "  4 broad (numbers 3 to 6): parts into which the graph divides.",
    "  Sizes: smallest 11, median 12, largest 12.",
    "  Overlap: 1 node (2%) in more than one community, 0 in none.",
    "Their strongest members:",
  ]);
  assert.deepEqual(lines.slice(10), [
    "The result also holds these levels:",
    "  Level 1: 2 broader communities of 23 nodes; weak. Pick it with --level coarse.",
    "  Level 3: 8 tight communities of 5 to 6 nodes; 1 node in several and 5 nodes in none; fairly firm. " +
    "Pick it with --level fine.",
  ]);
});

Deno.test("a level in the middle is picked by its number, and a fine main level counts what it leaves out", () => {
  const lines = linesOf(withLevels(
    levelOf(graph, "broad", listsOf(1), {}),
    levelOf(graph, "broad", listsOf(2), {}),
    levelOf(graph, "tight", listsOf(3), { main: true, fine: true }),
  ));
  assert.equal(lines[1], "  Level 3 of 3 is the graph's clearest division. Pick it with --level main.");
  assert.equal(lines[4], "  Overlap: 1 node (2%) in more than one community, 5 in none.");
  assert.match(lines.at(-1), /^ {2}Level 2: 4 broader .*; 1 node in several\. Pick it with --level 2\.$/);
});

Deno.test("a graph's only level is told without a word of levels, and says so if it is weak", () => {
  const only = (firmness) => linesOf(withLevels(levelOf(graph, "broad", listsOf(2), { main: true, firmness })));
  assert.equal(only(0.9)[0], "Found 4 communities in 0.50 s.");
  assert.doesNotMatch(only(0.9).join(), /level|firm/i);
  assert.deepEqual(only(undefined), only(0.9));
  assert.deepEqual(only(0.3), only(0.9).toSpliced(1, 0, "  The evidence for these communities is weak."));
});

Deno.test("a level that was picked says which it is", () => {
  const picked = (level) => linesOf({ ...pickLevel(result, { level }), options: { level } });
  assert.deepEqual(picked("fine").slice(0, 2), [
    "Found 8 communities in 0.50 s.",
    "  This is level 3 (fine), which is fairly firm.",
  ]);
  assert.equal(picked("coarse")[1], "  This is level 1, which is weak.");
});

Deno.test("a million memberships are summed up in a moment", () => {
  const ids = range(340_000).map((node) => `n${node}`), sizes = [170_000, 1000, 5];
  const communities = sizes.flatMap((size, at) =>
    range(ids.length / size - Number(at === 2)).map((place) => {
      return { id: place, level: at + 1, kind: "broad", members: ids.slice(place * size, (place + 1) * size) };
    })
  );
  const start = performance.now(), lines = linesOf({ ...result, graph: { nodes: ids.length }, communities });
  assert.ok(performance.now() - start < 3000);
  assert.match(lines.at(-1), /67,999 finer communities of 5 nodes; .* 5 nodes in none/);
});
