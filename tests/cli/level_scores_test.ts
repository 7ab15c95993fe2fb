import { assess, evaluate, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { coterie, inFolder } from "../support/command.ts";
import { edgesOf, toLines } from "../support/graphs.ts";
import { nestedGroups } from "../support/nested_groups.ts";

const { graph, result } = nestedGroups();
const TRUTH = result.communities.filter(({ level }) => level === 1).map(({ members }) => members);
const FILES = {
  "found.json": [...writeResult(result, "json", { graph })].join(""),
  "found.csv": toLines([
    ["node", "community", "strength", "level"],
    ...result.communities.flatMap(({ id, level, members, strengths }) =>
      members.map((member, at) => [member, id, strengths[at], level])
    ),
  ], ","),
  "truth.cmty": toLines(TRUTH),
  "edges.tsv": toLines(edgesOf(graph).map(([a, b]) => [a, b])),
};
const withFiles = (work) => inFolder(FILES, (cwd) => work((line) => coterie(line.split(" "), { cwd })));

Deno.test("evaluate prints both kinds of score for each level", () =>
  withFiles(async (run) => {
    const line = "evaluate found.json truth.cmty --graph edges.tsv", { stdout, stderr } = await run(line);
    assert.equal(stderr, "");
    assert.match(stdout, /14 found communities of 3 levels/);
    assert.match(stdout, /strongest community at level 2 \(main\).*\n {2}0\.\d{4} {2}AMI/);
    assert.match(stdout, /AMI +accuracy\n +1 +2( +1\.0000){5}\n +2 \(main\) +4 .* 0\.5217\n +3 \(fine\) +8 /);
    assert.match(stdout, /4 communities of level 2 \(main\) fit[^]*modularity\n +1 +2 +23 +100\.0% +0\.0% /);
    const scores = evaluate(result, TRUTH), quality = assess(result, graph);
    const levels = scores.levels.map((level, at) => ({ ...level, ...quality.levels[at] }));
    assert.deepEqual(JSON.parse((await run(`${line} --json`)).stdout), { ...scores, ...quality, levels });
  }));

Deno.test("a csv is scored level by level too, and a note says that its first level stands in for the main one", () =>
  withFiles(async (run) => {
    const { stdout, stderr } = await run("evaluate found.csv truth.cmty --json"), { ami, levels } = JSON.parse(stdout);
    assert.deepEqual(levels, evaluate(result, TRUTH).levels.map(({ main: _, fine: _fine, ...scores }) => scores));
    assert.equal(ami, 1);
    assert.match(stderr, /^Note: The file of found communities .* 3 levels .* level 1 stands in/);
  }));

Deno.test("motifs says which level it used, and refuses one that the file does not name", () =>
  withFiles(async (run) => {
    const line = "motifs edges.tsv --size 3 --communities found.csv";
    assert.match((await run(line)).stderr, /Level 3 was used; --level picks another/);
    const { level, count } = JSON.parse((await run(`${line} --level 2 --json`)).stdout).communities;
    assert.deepEqual([level, count], [2, 4]);
    const { code, stderr } = await run(`${line} --level main`);
    assert.equal(code, 1);
    assert.match(stderr, /no main level .* levels 1, 2 and 3\. Give --level one of those numbers/);
  }));
