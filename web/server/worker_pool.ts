import { MB } from "../../core/options/limits.ts";
import { CODECS, ENGINE } from "../engine/engine.generated.ts";
import { Engine } from "../engine/engine.ts";
import type { Allowance, JobOutcome, JobRequest } from "../engine/protocol.ts";
import { returnFreedMemory } from "./allocator.ts";
import type { Client } from "./client.ts";
import { Turns } from "./turns.ts";

const urlOf = (script: string) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** Given as a message, the engine's script is spared Deno's search of a module for imports, which takes 50 ms. */
const LOADER = urlOf(
  `globalThis.codecsUrl = "${urlOf(CODECS)}"; onmessage = ({ data }) => Function('"use strict";' + data)();`,
);
/** A job that has been told to stop gets this long before its engine is ended. */
const GRACE_MS = 5000;
/** An engine frees its memory only when it ends, so one that has worked for `workedMs` ends after `idleMs` idle. */
const RETIREMENT = { workedMs: 150, idleMs: 5000 };
/** Nothing tells when an ended engine is gone. One that has worked longer holds more, and takes longer to free it. */
const freeingMs = (workedMs: number) => Math.min(Math.max(workedMs / 10, 60), 600);

/** While the process holds more than this, engines are ended right after their jobs. */
const HIGH_WATER = 300 * MB;

interface PooledEngine {
  engine: Engine;
  workedMs: number;
  timer?: ReturnType<typeof setTimeout>;
}

export interface PoolOptions {
  /** How many jobs run at once. */
  size: number;
  allowance: Allowance;
  /** How long an engine works before it may be ended for the memory that the process holds. */
  leastWorkMs: number;
}

/** Runs jobs of one allowance, on engines that stay warm between them. */
export class WorkerPool {
  #isClosed = false;
  readonly #idle: PooledEngine[] = [];
  readonly #all = new Set<PooledEngine>();
  readonly #turns: Turns;

  constructor(readonly options: PoolOptions) {
    this.#turns = new Turns(options.size);
  }

  /** Starts an engine ahead of the next job. */
  warm(): void {
    if (this.#all.size === 0 && !this.#isClosed) this.#idle.push(this.#start());
  }

  /** Its place stays taken until the job has really stopped, even if it is cancelled. */
  async run(job: JobRequest, client: Client, signal: AbortSignal, moved: ArrayBuffer[] = []): Promise<JobOutcome> {
    if (!await this.#turns.take(client, signal) || this.#isClosed) {
      return { failure: { kind: "cancelled", message: "" } };
    }
    const { allowance } = this.options, pooled = this.#idle.pop() ?? this.#start();
    const { engine } = pooled, start = performance.now();
    clearTimeout(pooled.timer);
    let isLate = false;
    const stop = () => {
      engine.cancel();
      clearTimeout(pooled.timer);
      pooled.timer = setTimeout(() => engine.close(), GRACE_MS);
    };
    pooled.timer = setTimeout(() => {
      isLate = true;
      stop();
    }, 1000 * allowance.seconds);
    signal.addEventListener("abort", stop);
    const outcome = await engine.run({ ...job, allowance }, moved);
    signal.removeEventListener("abort", stop);
    clearTimeout(pooled.timer);
    pooled.workedMs += performance.now() - start;
    if (!this.#isClosed) this.#release(pooled, () => this.#turns.giveUp(client));
    if (!isLate || "answer" in outcome) return outcome;
    const message = `The job took over ${allowance.seconds} s. Ask for less, or use a smaller graph.`;
    return { failure: { kind: "work", code: "too-much-work", message } };
  }

  close(): void {
    this.#isClosed = true;
    this.#turns.open();
    for (const { engine, timer } of this.#all) {
      clearTimeout(timer);
      engine.close();
    }
  }

  #release(pooled: PooledEngine, handOn: () => void): void {
    const isWorn = pooled.workedMs > RETIREMENT.workedMs;
    const isCostly = pooled.workedMs > this.options.leastWorkMs && Deno.memoryUsage().rss > HIGH_WATER;
    if (pooled.engine.isClosed || isCostly) return this.#retire(pooled, handOn);
    this.#idle.push(pooled);
    if (isWorn) pooled.timer = setTimeout(() => this.#retire(pooled), RETIREMENT.idleMs);
    handOn();
  }

  /** Ends an engine, and starts the next once its memory has been freed, so that the two do not add up. */
  #retire(pooled: PooledEngine, then?: () => void): void {
    pooled.engine.close();
    if (this.#idle.includes(pooled)) this.#idle.splice(this.#idle.indexOf(pooled), 1);
    pooled.timer = setTimeout(() => {
      this.#all.delete(pooled);
      returnFreedMemory();
      this.warm();
      then?.();
    }, freeingMs(pooled.workedMs));
  }

  #start(): PooledEngine {
    const pooled = { engine: new Engine(LOADER, ENGINE), workedMs: 0 };
    this.#all.add(pooled);
    return pooled;
  }
}
