/**
 * For the benchmark: `time_job.ts JOB THREADS FILES` does a job through the library, and prints its phases' seconds as
 * JSON.
 *
 * @module
 */
import { writeTexts } from "./data_sets.ts";
import { type Files, JOBS } from "./jobs.ts";

const [name, threads, paths] = Deno.args, files: Files = JSON.parse(paths), phases: Record<string, number> = {};
let current = "read", since = performance.now();

/** A phase with no name is not counted. */
function phase(next: string): void {
  const now = performance.now();
  if (current) phases[current] = (phases[current] ?? 0) + (now - since) / 1000;
  [current, since] = [next, now];
}

const pieces = await JOBS.find((job) => job.name === name)!.library(files, Number(threads), phase);
phase("write");
writeTexts(files.output, pieces);
phase("");
console.log(JSON.stringify(phases));
