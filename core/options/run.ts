import { LimitError } from "../text/errors.ts";
import type { GraphCounts } from "../graph/graph.ts";
import { MB } from "./limits.ts";
import type { Declarations } from "./options.ts";
import { SEED_OPTION } from "../collections/random.ts";
import { Machine } from "../wasm/machine.ts";
import { coreCount } from "../wasm/workers.ts";
import { counted, grouped, listed } from "../text/wording.ts";

/** A worker takes some 20 ms to start, which less work than this does not win back. */
const EDGES_PER_THREAD = 25_000;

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
  /** Cancels the job, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called between steps. */
  onProgress?: (progress: Progress) => void;
}

export const RUN_OPTIONS: Declarations<Omit<RunOptions, "signal" | "onProgress">> = {
  seed: SEED_OPTION,
  threads: { type: "integer", min: 1, max: 256, help: "the most threads to use (default: all cores)" },
  maxMemory: { type: "integer", min: 8, max: 4096, default: 4096, help: "the most memory for the fit, in MB" },
};

/** The options that only a program can give. */
export const RUN_HOOKS: readonly string[] = ["signal", "onProgress"];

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
  remedy?: string;
}

/** Runs a fit on a machine with as many threads as pay and fit, or refuses one that cannot fit at all. */
export async function runOnMachine<T>(
  graph: Sized,
  need: MemoryNeed,
  { threads, maxMemory, signal }: RunOptions,
  fit: (machine: Machine) => Promise<T>,
): Promise<T> {
  const { nodes, edges } = graph.counts, allowed = maxMemory! * MB, least = need.shared + need.perThread;
  const { values = 0 } = need;
  if (least > allowed) {
    const remedies = [least <= 4096 * MB && "raise --max-memory", need.remedy, "fit a part of it"].filter(
      Boolean,
    ) as string[];
    const sizes = [
      counted(nodes, "node"),
      counted(edges, "edge"),
      ...values > 0 ? [counted(values, "attribute value")] : [],
    ];
    throw new LimitError(
      "too-large",
      `A graph of ${listed(sizes, "and")} needs about ${grouped(Math.ceil(least / MB))} MB of memory, and ` +
        `${grouped(maxMemory!)} MB are allowed. ${least > 4096 * MB ? "WASM allows no more, so" : "To go on,"} ` +
        `${listed(remedies, "or")}: about ${Math.floor(100 * allowed / least)}% would do.`,
    );
  }
  const useful = Math.min(
    threads ?? coreCount(),
    1 + Math.floor((edges + values / 4) / EDGES_PER_THREAD),
    Math.floor((allowed - need.shared) / need.perThread),
  );
  return await Machine.run({ threads: useful, maxMemory: maxMemory!, signal }, fit);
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
