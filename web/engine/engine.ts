import type { Progress } from "../../core/options/run.ts";
import { startWorker } from "../../core/wasm/workers.ts";
import type { JobOutcome, JobRequest, Order, Reply } from "./protocol.ts";

/** A worker that runs one job at a time. */
export class Engine {
  isClosed = false;
  readonly #worker: Worker;
  /** What ends each of the job's other threads. */
  readonly #threads: (() => void)[] = [];
  #current?: { settle(outcome: JobOutcome): void; onProgress?(progress: Progress): void };
  #onTidy?: () => void;

  /** `url` is that of main.ts as a bundle, or of a worker that starts by running the text of that as `script`. */
  constructor(url: string, script?: string) {
    this.#worker = new Worker(url, { type: "module" });
    if (script) this.#worker.postMessage(script);
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) this.#current?.onProgress?.(data.progress);
      else if ("isTidy" in data) this.#onTidy?.();
      else if ("thread" in data) {
        this.#threads.push(startWorker(data.thread.script, data.thread.port, [data.thread.port]));
      } else this.#current?.settle(data);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#current?.settle({ failure: { kind: "internal", message: event.message ?? "The worker did not start." } });
      this.close();
    };
  }

  /** `moved` are buffers of the job that the caller gives up, to save copying them. */
  run(job: JobRequest, moved: ArrayBuffer[] = [], onProgress?: (progress: Progress) => void): Promise<JobOutcome> {
    return new Promise<JobOutcome>((settle) => {
      this.#current = { settle, onProgress };
      this.#worker.postMessage(job satisfies Order, moved);
    }).finally(() => {
      this.#current = undefined;
      for (const stop of this.#threads.splice(0)) stop();
    });
  }

  /** Asks the job to stop, which it does at its next step. Deno cannot always end a worker in the middle of one. */
  cancel(): void {
    this.#worker.postMessage("cancel" satisfies Order);
  }

  /** Resolves when it has freed what its jobs left behind, or has been closed. */
  tidy(): Promise<void> {
    this.#worker.postMessage("tidy" satisfies Order);
    return new Promise((resolve) => this.#onTidy = resolve);
  }

  close(): void {
    this.isClosed = true;
    this.#onTidy?.();
    this.#worker.terminate();
    this.#current?.settle({ failure: { kind: "cancelled", message: "The job was cancelled." } });
  }
}
