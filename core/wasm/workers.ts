import { CLOSED, createRunner, type Runner, type ThreadContext } from "./jobs.ts";

/** Looks at a word this often before sleeping on it: jobs follow each other faster than a sleeper wakes. */
export const SPINS = 20000;

/** A worker's main loop. It gets this function as text, so it may use nothing outside itself. */
async function serve(runner: Runner, { board, layout }: ThreadContext, closed: number, spins: number): Promise<void> {
  while (Atomics.load(board, layout.unclaimed) !== closed) {
    if (runner.help()) continue;
    let spun = 0;
    while (spun < spins && Atomics.load(board, layout.unclaimed) === 0) spun++;
    // If the thread that posts the jobs has been ended, nothing wakes this one. Deno can end it only between turns.
    if (Atomics.wait(board, layout.unclaimed, 0, 1000) === "timed-out") await new Promise((next) => setTimeout(next));
  }
}

interface NodeThreads {
  Worker: new (source: string, options: object) => { on(event: string, hear: () => void): void; terminate(): void };
}

/** Reached without an import that a browser's bundler would trip over. Absent where there are web workers. */
function nodeThreads(): NodeThreads | undefined {
  if (typeof Worker !== "function") return Reflect.get(globalThis, "process")?.getBuiltinModule("node:worker_threads");
}

/** A program that is itself a worker may have others started for it. `main` is the source of a function of `thread`. */
export const threadHost: { start?(main: string, thread: ThreadContext): () => void } = {};

export function coreCount(): number {
  return globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** Whether this thread can start workers and wait for them. A page's main thread may not wait. */
export function canUseWorkers(): boolean {
  const { document, crossOriginIsolated } = globalThis as { document?: unknown; crossOriginIsolated?: boolean };
  return typeof Worker === "function" ? !document && crossOriginIsolated !== false : !!nodeThreads();
}

/**
 * Starts a worker for each thread, and returns what ends them. Nothing waits for a worker: it joins in when it is
 * ready,
 * and one that fails to start only makes the job slower. Made from text with no imports, they need no permission.
 */
export function startWorkers(threads: ThreadContext[]): () => void {
  const main = `(thread) => (${serve})((${createRunner})(thread), thread, ${CLOSED}, ${SPINS})`;
  const node = nodeThreads();
  const stops = threads.map((thread) => {
    if (node) return startInNode(node, main, thread);
    return threadHost.start?.(main, thread) ?? startWorker(`onmessage = ({ data }) => (${main})(data);`, thread);
  });
  return () => stops.forEach((stop) => stop());
}

/** Starts a web worker that runs this script and gets this message, and returns what ends it. */
export function startWorker(script: string, message: unknown, moved: Transferable[] = []): () => void {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onerror = (event) => event.preventDefault();
  worker.postMessage(message, moved);
  return () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  };
}

function startInNode({ Worker }: NodeThreads, main: string, thread: ThreadContext): () => void {
  const source = `(${main})(process.getBuiltinModule("node:worker_threads").workerData);`;
  const worker = new Worker(source, { eval: true, workerData: thread });
  worker.on("error", () => {});
  return () => worker.terminate();
}
