import { evaluate, readCover } from "../../mod.ts";
import { contestants, FRESH_SEEDS, readOutput } from "./contestants.ts";
import type { DataSet } from "./data_sets.ts";
import { type Bench, measure } from "./measure.ts";

/** Each program's mean scores over several seeds: the AMI of its main level, and the F1 of its finest. */
export async function benchAccuracy(sets: DataSet[], bench: Bench): Promise<void> {
  const programs = contestants(bench).filter(bench.isChosen).filter(({ name }) => name !== "one-thread");
  console.log(`| graph: AMI / F1 | ${programs.map(({ label }) => label).join(" | ")} |`);
  console.log(`|---|${"--:|".repeat(programs.length)}`);
  for (const set of sets) {
    const { edges, truthFile } = await set.prepare();
    if (!truthFile) continue;
    const truth = await readCover(await Deno.readFile(truthFile));
    const cells = await Array.fromAsync(programs, async ({ name, command }) => {
      const means = { ami: 0, f1: 0 };
      for (const seed of FRESH_SEEDS) {
        const job = command({
          edges,
          prefix: `${bench.folder}/${name}`,
          k: truth.communities.length,
          seed,
          isUntimed: true,
        })!;
        if ("failure" in await measure(job.args, bench.timeout, 0)) return "–";
        const found = await readOutput(job), sizeable = evaluate(found, truth, { minSize: 3 });
        means.ami += (evaluate(found, truth).ami ?? NaN) / FRESH_SEEDS.length;
        means.f1 += (sizeable.levels?.at(-1) ?? sizeable).f1 / FRESH_SEEDS.length;
      }
      return Object.values(means).map((mean) => Number.isNaN(mean) ? "–" : mean.toFixed(3)).join(" / ");
    });
    console.log(`| ${set.name} | ${cells.join(" | ")} |`);
  }
}
