import type { Progress } from "../../core/options/run.ts";
import { Engine } from "../engine/engine.ts";
import type { Failure, JobRequest } from "../engine/protocol.ts";
import { type FormValues, PAGE_CONFIG } from "./config.ts";

/** Engines that are free, so that the next job need not wait for one to load. */
const spare: Engine[] = [new Engine(PAGE_CONFIG.engineUrl)], MOST_SPARE = 2;

export interface TaskCall {
  task: JobRequest["task"];
  /** By their role. */
  files: Record<string, File | undefined>;
  values?: FormValues;
  /** Ends the job, which then fails as cancelled. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Outcome<Value> {
  value?: Value;
  notes?: string[];
  failure?: Failure;
}

/** Runs a task in a worker of this browser. */
export async function runTask({ task, files, values, signal, onProgress }: TaskCall): Promise<Outcome<Blob>> {
  const engine = freeEngine(), close = () => engine.close();
  const given = Object.entries(files).filter((entry): entry is [string, File] => entry[1] !== undefined);
  const job = { task, query: `${new URLSearchParams(values)}`, input: { files: Object.fromEntries(given) } };
  signal?.addEventListener("abort", close);
  const outcome = await engine.run(job, [], onProgress);
  signal?.removeEventListener("abort", close);
  if (!engine.isClosed && spare.length < MOST_SPARE) spare.push(engine);
  else close();
  if ("failure" in outcome) return outcome;
  const { pieces, mediaType: type, notes } = outcome.answer;
  return { value: new Blob(pieces, { type }), notes };
}

/** Runs a task whose answer is JSON. */
export async function ask<Value>(call: TaskCall): Promise<Outcome<Value>> {
  const { value, ...rest } = await runTask(call);
  return { ...rest, value: value && (JSON.parse(await value.text()) ?? undefined) };
}

function freeEngine(): Engine {
  const engine = spare.pop() ?? new Engine(PAGE_CONFIG.engineUrl);
  return engine.isClosed ? freeEngine() : engine;
}
