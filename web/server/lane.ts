import { MB } from "../../core/options/limits.ts";
import { ENGINE } from "../engine/engine.generated.ts";
import { Engine } from "../engine/engine.ts";
import type { Allowance, Job, Outcome } from "../engine/protocol.ts";
import { returnFreedMemory } from "./trim.ts";

/** Given as a message, the engine's script is spared Deno's search of a module for imports, which takes 50 ms. */
const LOADER = URL.createObjectURL(
  new Blob([`onmessage = ({ data }) => Function('"use strict";' + data)();`], { type: "text/javascript" }),
);
/** A job that has been told to stop gets this long before its engine is ended. */
const GRACE_MS = 5000;
/** An engine's memory only returns with its end. So one that has worked this long is ended once it has been idle so long. */
const RETIREMENT = { workedMs: 150, idleMs: 5000, freedMs: 60 };

/** While the process holds more than this, engines are ended right after their jobs. */
const HIGH_WATER = 300 * MB;

interface Seat {
  engine: Engine;
  workedMs: number;
  timer?: ReturnType<typeof setTimeout>;
}

export interface LaneOptions {
  /** How many jobs run at once. */
  width: number;
  allowance: Allowance;
  /** How long an engine works before it may be ended for the memory that the process holds. */
  leastWorkMs: number;
}

/** Runs jobs of one allowance in the order in which they come, on engines that stay warm between them. */
export class Lane {
  #running = 0;
  #isClosed = false;
  readonly #idle: Seat[] = [];
  readonly #all = new Set<Seat>();
  readonly #waiting = new Set<() => void>();

  constructor(readonly options: LaneOptions) {}

  /** Starts an engine ahead of the next job. */
  warm(): void {
    if (this.#all.size === 0 && !this.#isClosed) this.#idle.push(this.#start());
  }

  /** The lane stays taken until the job has really stopped, even if it is cancelled. */
  async run(job: Job, signal: AbortSignal, moved: ArrayBuffer[] = []): Promise<Outcome> {
    if (!await this.#turn(signal) || this.#isClosed) return { failure: { kind: "cancelled", message: "" } };
    const { allowance } = this.options,
      seat = this.#idle.pop() ?? this.#start(),
      { engine } = seat,
      start = performance.now();
    clearTimeout(seat.timer);
    let isLate = false;
    const stop = () => {
      engine.cancel();
      clearTimeout(seat.timer);
      seat.timer = setTimeout(() => engine.close(), GRACE_MS);
    };
    seat.timer = setTimeout(() => (isLate = true, stop()), 1000 * allowance.seconds);
    signal.addEventListener("abort", stop);
    const outcome = await engine.run({ ...job, allowance }, moved);
    signal.removeEventListener("abort", stop);
    clearTimeout(seat.timer);
    seat.workedMs += performance.now() - start;
    if (!this.#isClosed) this.#release(seat);
    if (!isLate || "answer" in outcome) return outcome;
    return {
      failure: {
        kind: "work",
        message: `The job took over ${allowance.seconds} s. Ask for less, or use a smaller graph.`,
      },
    };
  }

  close(): void {
    this.#isClosed = true;
    for (const enter of this.#waiting) enter();
    for (const { engine, timer } of this.#all) clearTimeout(timer), engine.close();
  }

  /** Waits for a place, and says whether it got one. */
  #turn(signal: AbortSignal): boolean | Promise<boolean> {
    if (signal.aborted) return false;
    if (this.#running < this.options.width) return ++this.#running > 0;
    return new Promise((resolve) => {
      const leave = () => (this.#waiting.delete(enter), resolve(false));
      const enter = () => (signal.removeEventListener("abort", leave), this.#waiting.delete(enter), resolve(true));
      this.#waiting.add(enter);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  #release(seat: Seat): void {
    const isWorn = seat.workedMs > RETIREMENT.workedMs;
    const isCostly = seat.workedMs > this.options.leastWorkMs && Deno.memoryUsage().rss > HIGH_WATER;
    if (seat.engine.isClosed || isCostly) {
      return this.#retire(seat, () => (this.warm(), this.#handOn()));
    }
    this.#idle.push(seat);
    if (isWorn) seat.timer = setTimeout(() => this.#retire(seat, () => this.warm()), RETIREMENT.idleMs);
    this.#handOn();
  }

  #handOn(): void {
    const [next] = this.#waiting;
    if (next) next();
    else this.#running--;
  }

  /** Ends an engine, and goes on once its memory has been freed, so that the next one's does not come on top. */
  #retire(seat: Seat, then: () => void): void {
    seat.engine.close();
    if (this.#idle.includes(seat)) this.#idle.splice(this.#idle.indexOf(seat), 1);
    seat.timer = setTimeout(() => {
      this.#all.delete(seat);
      returnFreedMemory();
      then();
    }, RETIREMENT.freedMs);
  }

  #start(): Seat {
    const seat = { engine: new Engine(LOADER, ENGINE), workedMs: 0 };
    this.#all.add(seat);
    return seat;
  }
}
