import { startFactors } from "../../algorithms/gcdnmf/gcdnmf.ts";
import { joinNodes } from "../../algorithms/shared/blocks/node_join.ts";
import { loadObservations, shapeOf } from "../../algorithms/shared/blocks/observations.ts";
import { runOnMachine } from "../../core/options/run.ts";
import { evaluate, readAttributes, readCover, readGraph } from "../../mod.ts";
import { detectCommand, pathOf } from "./contestants.ts";
import type { DataSet } from "./data_sets.ts";
import { type Bench, measure, runCells } from "./measure.ts";

/** Times and scores the whole command on sets with attributes, and then a round of GCDNMF beside NumPy's. */
export async function benchAttributed(sets: DataSet[], bench: Bench): Promise<void> {
  const { folder, python, threads, timeout, isChosen } = bench, output = `${folder}/found.csv`, rounds: string[] = [];
  console.log("| graph | method | seconds | CPU s | peak MB | ACC | NMI | k |\n|---|---|--:|--:|--:|--:|--:|--:|");
  for (const set of sets) {
    const { edges, attributes, truthFile } = await set.prepare();
    if (!attributes || !truthFile) continue;
    const truth = await readCover(await Deno.readFile(truthFile)), k = truth.communities.length;
    const programs = [
      { name: "block-model", flags: ["-k", `${k}`] },
      { name: "chosen-k", flags: [] },
      { name: "gcdnmf", flags: ["-k", `${k}`, "--method", "gcdnmf"] },
    ];
    for (const { name, flags } of programs.filter(isChosen)) {
      const run = await measure(detectCommand(edges, output, threads, ["--attributes", attributes, ...flags]), timeout);
      if ("failure" in run) {
        console.log(`| ${set.name} | ${name} | ${run.failure} | | | | | |`);
        continue;
      }
      const { acc, nmi, foundCommunities } = evaluate(await readCover(await Deno.readFile(output)), truth);
      console.log(
        `| ${[set.name, name, ...runCells(run), acc!.toFixed(3), nmi!.toFixed(3), foundCommunities].join(" | ")} |`,
      );
    }
    const ours = python && isChosen({ name: "numpy" }) ? await timeRound(edges, attributes, k, threads) : undefined;
    if (ours === undefined) continue;
    const theirs = await timeNumpyRound(python!, edges, attributes, k, threads);
    rounds.push(`| ${set.name} | ${ours.toPrecision(3)} | ${theirs.toPrecision(3)} | ${(theirs / ours).toFixed(1)} |`);
  }
  if (rounds.length === 0) return;
  console.log(["\n| a round of GCDNMF | Coterie's ms | NumPy's ms | ratio |\n|---|--:|--:|--:|", ...rounds].join("\n"));
}

/** The median of 100 rounds of updates from a random start, in milliseconds. Nothing for a table without attributes. */
async function timeRound(edges: string, table: string, k: number, threads: number): Promise<number | undefined> {
  const graph = await readGraph(await Deno.readFile(edges)),
    attributes = await readAttributes(await Deno.readFile(table));
  if (attributes.features.length === 0) return;
  const times: number[] = [];
  const roster = joinNodes(graph, attributes), extent = shapeOf(roster, attributes, false);
  await runOnMachine(
    graph,
    { shared: 0, perThread: 1, values: extent.values },
    { threads, maxMemory: 4096 },
    async (machine) => {
      const data = await loadObservations(machine, graph, attributes, roster, extent);
      const factors = await startFactors(data, k, { alpha: 1, beta: 1, start: "random", seed: 0 });
      while (times.length < 100) {
        const start = performance.now();
        await factors.update();
        times.push(performance.now() - start);
      }
    },
  );
  return times.sort((a, b) => a - b)[50];
}

async function timeNumpyRound(
  python: string,
  edges: string,
  table: string,
  k: number,
  threads: number,
): Promise<number> {
  const args = [pathOf("gcdnmf_numpy.py"), edges, table, `${k}`], env = { OPENBLAS_NUM_THREADS: `${threads}` };
  const { stdout } = await new Deno.Command(python, { args, env, stderr: "inherit" }).output();
  return parseFloat(new TextDecoder().decode(stdout));
}
