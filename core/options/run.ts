import { SEED_OPTION } from "../collections/random.ts";
import type { GraphCounts } from "../graph/graph.ts";
import { LimitError } from "../text/errors.ts";
import { option, type Phrase, phrase } from "../text/message.ts";
import { counted, grouped, listed } from "../text/wording.ts";
import { Machine } from "../wasm/machine.ts";
import { coreCount } from "../wasm/workers.ts";
import { MB } from "./limits.ts";
import type { Declarations } from "./options.ts";

/** A worker takes some 20 ms to start, which less work than this does not win back. */
const EDGES_PER_THREAD = 25_000;
const WASM_MB = 4096;

/**
 * How far a job has come.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type Progress, readGraph } from "@coterie/coterie";
 *
 * const steps: Progress[] = [];
 * await detect(await readGraph("a b\nb c\nc a\n"), { onProgress: (step) => steps.push(step) });
 * assert.equal(steps.at(-1)?.stage, "done");
 * ```
 */
export interface Progress {
  /** What is being done, in a word or two. */
  stage: string;
  /** Steps finished. It never falls, and ends at `total`. */
  done: number;
  total: number;
}

/**
 * What every method takes.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, type RunOptions } from "@coterie/coterie";
 *
 * const options: RunOptions = { threads: 1, signal: AbortSignal.abort() };
 * await assert.rejects(detect(await readGraph("a b\nb c\nc a\n"), options), { name: "AbortError" });
 * ```
 */
export interface RunOptions {
  /** The same graph, options and seed give the same result. 0 by default. */
  seed?: number;
  /** The most threads to use; all cores by default. The result does not depend on it. */
  threads?: number;
  /** The most memory, in MB, that the fit may use beyond the graph itself. 4096 by default, which is WASM's limit. */
  maxMemory?: number;
  /** For a host that runs the jobs of others: the MB above which `maxMemory` cannot be raised. */
  memoryCeiling?: number;
  /** Cancels the job, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called between steps. */
  onProgress?: (progress: Progress) => void;
}

export const RUN_OPTIONS: Declarations<Omit<RunOptions, "memoryCeiling" | "signal" | "onProgress">> = {
  seed: SEED_OPTION,
  threads: { type: "integer", min: 1, max: 256, help: "the most threads to use (default: all cores)" },
  maxMemory: { type: "integer", min: 8, max: WASM_MB, default: WASM_MB, help: "the most memory for the fit, in MB" },
};

/** The options that only a program can give. */
export const RUN_HOOKS: readonly string[] = ["memoryCeiling", "signal", "onProgress"];

export interface Sized {
  counts: Pick<GraphCounts, "nodes" | "edges">;
}

/** What a method needs of the machine's memory, in bytes. */
export interface MemoryNeed {
  shared: number;
  perThread: number;
  /** The attribute values that are fitted beside the edges. */
  values?: number;
  /** What else would lower the need, as an order in lower case. */
  remedy?: string | Phrase;
}

/** The work that a job is known to take before it starts. */
export interface Cost {
  amount: number;
  unit: string;
  /** How much of it two cores get through in a second. */
  perSecond: number;
  remedy: Phrase;
}

/** Runs a fit on a machine with as many threads as pay and fit, or refuses one that cannot fit at all. */
export async function runOnMachine<T>(
  { counts }: Sized,
  need: MemoryNeed,
  { threads, maxMemory, memoryCeiling = WASM_MB, signal }: RunOptions,
  fit: (machine: Machine) => Promise<T>,
): Promise<T> {
  const allowedMb = Math.min(maxMemory!, memoryCeiling);
  const threadsThatFit = Math.floor((allowedMb * MB - need.shared) / need.perThread);
  if (allowedMb * MB < need.shared + need.perThread) throw memoryError(counts, need, allowedMb, memoryCeiling);
  const threadsThatPay = 1 + Math.floor((counts.edges + (need.values ?? 0) / 4) / EDGES_PER_THREAD);
  const useful = Math.min(threads ?? coreCount(), threadsThatPay, threadsThatFit);
  return await Machine.run({ threads: useful, maxMemory: allowedMb, signal }, fit);
}

function memoryError(
  { nodes, edges }: Sized["counts"],
  need: MemoryNeed,
  allowedMb: number,
  ceiling: number,
): LimitError {
  const neededMb = (need.shared + need.perThread) / MB;
  const sizes = [counted(nodes, "node"), counted(edges, "edge")];
  if (need.values) sizes.push(counted(need.values, "attribute value"));
  const problem = `A graph of ${listed(sizes, "and")} needs about ${grouped(Math.ceil(neededMb))} MB of memory, and ` +
    `${grouped(allowedMb)} MB are allowed. ${neededMb > WASM_MB ? "WASM allows no more, so" : "To go on,"}`;
  const raise = neededMb > ceiling ? "" : phrase`raise ${option("maxMemory")}${need.remedy ? ", " : " or "}`;
  const lower = need.remedy ? phrase`${need.remedy} or ` : "", share = Math.floor(100 * allowedMb / neededMb);
  return new LimitError(
    "too-much-memory",
    phrase`${problem} ${raise}${lower}fit a part of it: about ${share}% would do.`,
  );
}

/** Counts a job's steps for `onProgress`. */
export class Steps {
  #done = 0;

  constructor(readonly total: number, readonly onProgress?: (progress: Progress) => void) {}

  begin(stage: string): void {
    this.onProgress?.({ stage, done: this.#done++, total: this.total });
  }

  finish(): void {
    this.onProgress?.({ stage: "done", done: this.total, total: this.total });
  }
}
