import { MB } from "../../core/options/limits.ts";
import type { TaskName } from "../../tasks/tasks.ts";
import type { JobOutcome, JobRequest } from "../engine/protocol.ts";
import { Budget, Share } from "./budget.ts";
import { Problem } from "./problem.ts";
import { allowanceOf, type ServerSettings, SMALL } from "./settings.ts";
import { receive, respond, sizeOf } from "./transfer.ts";
import { WorkerPool } from "./worker_pool.ts";

/** Jobs that may wait or run at once, and how many of them may be large. */
const AT_ONCE = { jobs: 64, large: 3 };
/** Bytes that the bodies and answers of small requests may take together. Each counts as at least `least`. */
const SMALL_BYTES = { total: 32 * MB, least: 2 ** 15 };

/**
 * Admits requests and answers them. Each job first runs as a small one, on a small allowance. One that needs more
 * starts again as a large one, of which one runs at a time.
 */
export class Jobs {
  readonly #small: WorkerPool;
  readonly #large: WorkerPool;
  readonly #budgets = [new Budget(SMALL_BYTES.total, 1), new Budget(AT_ONCE.jobs, 1), new Budget(AT_ONCE.large, 5)];

  constructor({ maxMb, maxSeconds }: ServerSettings) {
    this.#large = new WorkerPool({ size: 1, allowance: allowanceOf(maxMb, maxSeconds), leastWorkMs: 0 });
    this.#small = new WorkerPool({
      size: 2,
      allowance: allowanceOf(Math.min(maxMb, SMALL.megabytes), Math.min(maxSeconds, SMALL.seconds)),
      // A new engine for each small job would take longer than the job.
      leastWorkMs: 1200,
    });
    this.#small.warm();
  }

  async answer(task: TaskName, request: Request): Promise<Response> {
    const shares = this.#budgets.map((budget) => new Share(budget)), [bytes, jobs, large] = shares;
    const release = () => shares.forEach((share) => share.set(0)), { signal } = request;
    const [smallest, largest] = [this.#small, this.#large].map(({ options }) => options.allowance);
    const enlarge = () => {
      large.claim(1);
      bytes.set(0);
    };
    try {
      bytes.claim(SMALL_BYTES.least);
      const body = await receive(request, largest.limits.bytes, (size) => {
        if (size > smallest.limits.bytes) enlarge();
        else bytes.claim(Math.max(size, SMALL_BYTES.least));
      });
      const type = request.headers.get("content-type") ?? "";
      const job: JobRequest = { task, query: new URL(request.url).search, input: { body, type } };
      let outcome: JobOutcome | undefined;
      if (!large.amount) {
        jobs.claim(1);
        outcome = await this.#small.run(job, signal);
        jobs.set(0);
      }
      if (!outcome || ("failure" in outcome && ["size", "work"].includes(outcome.failure.kind))) {
        enlarge();
        outcome = await this.#large.run(job, signal, [body.buffer]);
      }
      if ("failure" in outcome) throw Problem.of(outcome.failure);
      if (signal.aborted) throw Problem.of({ kind: "cancelled", message: "" });
      if (!large.amount) bytes.set(sizeOf(outcome.answer.pieces));
      return respond(outcome.answer, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  close(): void {
    this.#small.close();
    this.#large.close();
  }
}
