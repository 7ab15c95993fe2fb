import { grouped } from "../../core/text/wording.ts";
import { assess, evaluate, readCover, readGraph } from "../../mod.ts";
import { drawChart, type Point } from "./chart.ts";
import { contestants, FRESH_SEEDS, readOutput } from "./contestants.ts";
import type { DataSet } from "./data_sets.ts";
import { type Bench, inTurn, medianRun, runCells, runOnce, timeRatio } from "./measure.ts";

/** A program gets no further seed once it has taken this long. */
const ENOUGH_SECONDS = 40;
/** Variants of Coterie that would only crowd the chart. */
const NOT_CHARTED = ["before", "one-thread"];

/**
 * Times and scores Coterie and its peers on graphs alone, in turn, with a fresh seed for each round. Times are medians
 * and scores means. F1 is of the finest level, and modularity of the coarsest.
 */
export async function benchOverlapping(sets: DataSet[], bench: Bench): Promise<void> {
  const { folder, timeout, isChosen } = bench;
  if (!bench.bigclam) console.error("Skipping SNAP's BigCLAM: give its binary with --bigclam.");
  console.log(
    "| graph | program | seconds | CPU s | peak MB | time ÷ Coterie's | F1 | modularity | communities | seeds |\n" +
      `|---|---|${"--:|".repeat(8)}`,
  );
  for (const set of sets) {
    const { edges, truthFile } = await set.prepare();
    const truth = truthFile ? await readCover(await Deno.readFile(truthFile)) : undefined;
    const graph = await readGraph(await Deno.readFile(edges));
    const task = { edges, prefix: `${folder}/found`, k: truth?.communities.length };
    const programs = contestants(bench).filter((program) => isChosen(program) && program.command(task));
    const sums = programs.map(() => ({ f1: 0, modularity: 0, communities: 0 }));
    const turns = programs.map(({ command }, at) => async (round: number) => {
      const job = command({ ...task, seed: FRESH_SEEDS[round] })!, run = await runOnce(job.args, timeout);
      if ("failure" in run) return run;
      const found = await readOutput(job), scores = truth && evaluate(found, truth, { minSize: 3 });
      sums[at].f1 += (scores?.levels?.at(-1) ?? scores)?.f1 ?? 0;
      sums[at].modularity += assess(found, graph).modularity;
      sums[at].communities += found.communities.length;
      return run;
    });
    const runs = await inTurn(turns, ENOUGH_SECONDS, FRESH_SEEDS.length), points: Point[] = [];
    const ours = runs[programs.findIndex(({ name }) => name === "coterie")] ?? [];
    for (const [at, { name, label }] of programs.entries()) {
      const run = medianRun(runs[at]), seeds = runs[at].length;
      if ("failure" in run) {
        console.log(`| ${set.name} | ${label} | ${run.failure} |${" |".repeat(7)}`);
        continue;
      }
      const [f1, modularity, communities] = Object.values(sums[at]).map((sum) => sum / seeds);
      if (truth && !NOT_CHARTED.includes(name)) {
        points.push({ label: label.replaceAll("*", ""), seconds: run.seconds, f1, isOurs: label.includes("Coterie") });
      }
      const scores = [truth && f1.toFixed(3), modularity.toFixed(4), grouped(Math.round(communities)), seeds];
      const cells = [set.name, label, ...runCells(run), timeRatio(runs[at], ours)?.toFixed(2), ...scores];
      console.log(`| ${cells.join(" | ")} |`);
    }
    if (bench.chart && points.length > 0) await Deno.writeTextFile(bench.chart, drawChart(set.name, points));
  }
}
