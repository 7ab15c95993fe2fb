import type { Progress } from "../../core/run.ts";
import type { Job, Order, Outcome, Reply } from "./protocol.ts";

/** A worker that runs one job at a time. */
export class Engine {
  isClosed = false;
  readonly #worker: Worker;
  #current?: { settle(outcome: Outcome): void; onProgress?(progress: Progress): void };

  /** `url` is that of main.ts as a bundle. */
  constructor(url: string) {
    this.#worker = new Worker(url, { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) this.#current?.onProgress?.(data.progress);
      else this.#current?.settle(data);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#current?.settle({ failure: { kind: "internal", message: event.message ?? "The worker did not start." } });
      this.close();
    };
  }

  /** `moved` are buffers of the job that the caller gives up, to save copying them. */
  run(job: Job, moved: ArrayBuffer[] = [], onProgress?: (progress: Progress) => void): Promise<Outcome> {
    return new Promise<Outcome>((settle) => {
      this.#current = { settle, onProgress };
      this.#worker.postMessage(job satisfies Order, moved);
    }).finally(() => this.#current = undefined);
  }

  /** Asks the job to stop, which it does at its next step. Deno cannot always end a worker in the middle of one. */
  cancel(): void {
    this.#worker.postMessage("cancel" satisfies Order);
  }

  close(): void {
    this.isClosed = true;
    this.#worker.terminate();
    this.#current?.settle({ failure: { kind: "cancelled", message: "The job was cancelled." } });
  }
}
