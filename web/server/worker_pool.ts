import { MB } from "../../core/options/limits.ts";
import { CODECS, ENGINE } from "../engine/engine.generated.ts";
import { Engine } from "../engine/engine.ts";
import { collectGarbage } from "../engine/garbage.ts";
import type { Allowance, JobOutcome, JobRequest } from "../engine/protocol.ts";
import type { Client } from "./client.ts";
import { returnFreedMemory } from "./trim.ts";
import { Turns } from "./turns.ts";

const urlOf = (script: string) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** Given as a message, the engine's script is spared Deno's search of a module for imports, which takes 50 ms. */
const LOADER = urlOf(
  `globalThis.codecsUrl = "${urlOf(CODECS)}"; onmessage = ({ data }) => Function('"use strict";' + data)();`,
);
/** A job that has been told to stop gets this long before its engine is ended. */
const GRACE_MS = 5000;
/** An engine that has worked for `workedMs` is tidied after `idleMs` idle. */
const TIDYING = { workedMs: 150, idleMs: 5000 };
/** Nothing tells when an ended engine is gone, so it is given this long. */
const ENDING_MS = 600;

/** While the process holds more than this, engines are tidied right after their jobs. */
const HIGH_WATER = 300 * MB;

interface PooledEngine {
  engine: Engine;
  /** Since it was last tidied. */
  workedMs: number;
  timer?: ReturnType<typeof setTimeout>;
}

export interface PoolOptions {
  /** How many jobs run at once. */
  size: number;
  allowance: Allowance;
  /** How long an engine works before it may be tidied for the memory that the process holds. */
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
    this.#release(pooled, () => this.#turns.giveUp(client));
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

  /** The next job gets the place only when the memory has been freed, so that the two do not add up. */
  async #release(pooled: PooledEngine, handOn: () => void): Promise<void> {
    const isCostly = pooled.workedMs > this.options.leastWorkMs && Deno.memoryUsage().rss > HIGH_WATER;
    if (isCostly && !pooled.engine.isClosed) await this.#tidy(pooled);
    if (this.#isClosed) return;
    if (pooled.engine.isClosed) return this.#replace(pooled, handOn);
    this.#idle.push(pooled);
    if (pooled.workedMs > TIDYING.workedMs) pooled.timer = setTimeout(() => this.#tidy(pooled), TIDYING.idleMs);
    handOn();
  }

  async #tidy(pooled: PooledEngine): Promise<void> {
    pooled.workedMs = 0;
    await pooled.engine.tidy();
    returnFreedMemory();
  }

  #replace(pooled: PooledEngine, then: () => void): void {
    pooled.timer = setTimeout(() => {
      this.#all.delete(pooled);
      collectGarbage();
      returnFreedMemory();
      this.warm();
      then();
    }, ENDING_MS);
  }

  #start(): PooledEngine {
    const pooled = { engine: new Engine(LOADER, ENGINE), workedMs: 0 };
    this.#all.add(pooled);
    return pooled;
  }
}
