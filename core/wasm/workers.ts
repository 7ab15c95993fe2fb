import { CLOSED, createRunner, type Runner, type Seat } from "./jobs.ts";

/** Looks at a word this often before sleeping on it: jobs follow each other faster than a sleeper wakes. */
export const SPINS = 20000;

/** A worker's whole life. It gets this function as text, so it may use nothing outside itself. */
function serve(runner: Runner, { board, layout }: Seat, closed: number, spins: number): void {
  while (Atomics.load(board, layout.unclaimed) !== closed) {
    if (runner.help()) continue;
    let spun = 0;
    while (spun < spins && Atomics.load(board, layout.unclaimed) === 0) spun++;
    Atomics.wait(board, layout.unclaimed, 0);
  }
}

/** Whether this thread can start workers and wait for them. A page's main thread may not wait. */
export function canUseWorkers(): boolean {
  const { document, crossOriginIsolated } = globalThis as { document?: unknown; crossOriginIsolated?: boolean };
  return typeof Worker === "function" && !document && crossOriginIsolated !== false;
}

/**
 * Starts a worker on each seat, and returns what ends them. Nothing waits for a worker: it joins in when it is ready,
 * and one that fails to start only makes the job slower. Made from a blob with no imports, they need no permission.
 */
export function startWorkers(seats: Seat[]): () => void {
  const source = `onmessage = ({ data }) => (${serve})((${createRunner})(data), data, ${CLOSED}, ${SPINS});`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const workers = seats.map((seat) => {
    const worker = new Worker(url, { type: "module" });
    worker.onerror = (event) => event.preventDefault();
    worker.postMessage(seat);
    return worker;
  });
  return () => {
    for (const worker of workers) worker.terminate();
    URL.revokeObjectURL(url);
  };
}
