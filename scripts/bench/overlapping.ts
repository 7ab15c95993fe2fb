import { grouped } from "../../core/text/wording.ts";
import { assess, evaluate, readCover, readGraph } from "../../mod.ts";
import { drawChart, type Point } from "./chart.ts";
import { contestants, readOutput } from "./contestants.ts";
import type { DataSet } from "./data_sets.ts";
import { type Bench, measure, runCells } from "./measure.ts";

/**
 * Times and scores Coterie and its peers on graphs alone. F1 is of the finest level, and modularity of the coarsest.
 */
export async function benchOverlapping(sets: DataSet[], bench: Bench): Promise<void> {
  const { folder, timeout, isChosen } = bench, programs = contestants(bench).filter(isChosen);
  if (!bench.bigclam) console.error("Skipping SNAP's BigCLAM: give its binary with --bigclam.");
  console.log(
    "| graph | program | seconds | CPU s | peak MB | time ÷ Coterie's | F1 | modularity | communities |\n|---|---|--:|--:|--:|--:|--:|--:|--:|",
  );
  for (const set of sets) {
    const { edges, truthFile } = await set.prepare();
    const truth = truthFile ? await readCover(await Deno.readFile(truthFile)) : undefined;
    const graph = await readGraph(await Deno.readFile(edges));
    const points: Point[] = [];
    let ours: number | undefined;
    for (const { name, label, command } of programs) {
      const job = command({ edges, prefix: `${folder}/${name}`, k: truth?.communities.length });
      if (!job) continue;
      const run = await measure(job.args, timeout);
      if ("failure" in run) {
        console.log(`| ${set.name} | ${label} | ${run.failure} | | | | | | |`);
        continue;
      }
      if (name === "coterie") ours = run.seconds;
      const found = await readOutput(job), scores = truth && evaluate(found, truth, { minSize: 3 });
      const f1 = (scores?.levels?.at(-1) ?? scores)?.f1;
      if (f1 && name !== "before") {
        points.push({ label: label.replaceAll("*", ""), seconds: run.seconds, f1, isOurs: label.includes("Coterie") });
      }
      const cells = [
        ...runCells(run),
        ours ? (run.seconds / ours).toFixed(1) : "",
        f1?.toFixed(3) ?? "",
        assess(found, graph).modularity.toFixed(4),
        grouped(found.communities.length),
      ];
      console.log(`| ${set.name} | ${label} | ${cells.join(" | ")} |`);
    }
    if (bench.chart && points.length > 0) await Deno.writeTextFile(bench.chart, drawChart(set.name, points));
  }
}
