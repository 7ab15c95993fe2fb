import { MB } from "../../core/options/limits.ts";
import type { TaskName } from "../../tasks/tasks.ts";
import type { JobOutcome, JobRequest } from "../engine/protocol.ts";
import { Budget, Share } from "./budget.ts";
import type { Client } from "./client.ts";
import { Problem } from "./problem.ts";
import { allowanceOf, type ServerSettings } from "./settings.ts";
import { receive, respond, sizeOf } from "./transfer.ts";
import { WorkerPool } from "./worker_pool.ts";

/** Jobs that may wait or run at once, and how many of them may be large. */
const AT_ONCE = { jobs: 64, large: 3 };
/** Bytes that the bodies of small jobs may take together, each as at least `least`, and their unsent answers. */
const SMALL_BYTES = { bodies: 32 * MB, least: 2 ** 15, answers: 32 * MB };

/**
 * Admits requests and answers them. Each job first runs as a small one, on a small allowance. One that needs more
 * starts again as a large one, of which one runs at a time.
 */
export class Jobs {
  readonly #small: WorkerPool;
  readonly #large: WorkerPool;
  readonly #budgets = [
    new Budget(SMALL_BYTES.bodies, 1),
    new Budget(SMALL_BYTES.answers, 1),
    new Budget(AT_ONCE.jobs, 1),
    new Budget(AT_ONCE.large, 5),
  ];

  /** The reason of `stopping` is the refusal of the requests that can no longer be answered. */
  constructor(settings: ServerSettings, readonly stopping: AbortSignal) {
    this.#large = new WorkerPool({ size: 1, allowance: allowanceOf(settings, "large"), leastWorkMs: 0 });
    this.#small = new WorkerPool({
      size: 2,
      allowance: allowanceOf(settings, "small"),
      // Tidying after each small job would take longer than the job.
      leastWorkMs: 1200,
    });
    this.#small.warm();
  }

  async answer(task: TaskName, request: Request, client: Client): Promise<Response> {
    const shares = this.#budgets.map((budget) => new Share(budget, client)), [bytes, unsent, jobs, large] = shares;
    const release = () => shares.forEach((share) => share.release()), { signal } = request;
    const [smallest, largest] = [this.#small, this.#large].map(({ options }) => options.allowance);
    const enlarge = () => {
      large.claim(1);
      bytes.release();
    };
    try {
      bytes.claim(SMALL_BYTES.least);
      const body = await receive(request, largest.limits.bytes, this.stopping, (size) => {
        if (size > smallest.limits.bytes) enlarge();
        else bytes.claim(Math.max(size, SMALL_BYTES.least));
      });
      const type = request.headers.get("content-type") ?? "";
      const job: JobRequest = { task, query: new URL(request.url).search, input: { body, type } };
      let outcome: JobOutcome | undefined;
      if (!large.amount) {
        jobs.claim(1);
        outcome = await this.#small.run(job, client, signal);
        jobs.release();
      }
      if (!outcome || ("failure" in outcome && ["size", "work"].includes(outcome.failure.kind))) {
        enlarge();
        outcome = await this.#large.run(job, client, signal, [body.buffer]);
      }
      if ("failure" in outcome) {
        if (outcome.failure.kind === "cancelled") this.stopping.throwIfAborted();
        throw Problem.of(outcome.failure);
      }
      if (signal.aborted) throw Problem.of({ kind: "cancelled", message: "" });
      bytes.release();
      if (!large.amount) unsent.claim(sizeOf(outcome.answer.pieces));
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
