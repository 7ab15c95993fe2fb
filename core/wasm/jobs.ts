/** Words of the board, the shared array on which the calling thread posts one job at a time. */
export const BOARD = {
  unclaimed: 0,
  unfinished: 1,
  chunks: 2,
  kernel: 3,
  from: 4,
  to: 5,
  grain: 6,
  failure: 7,
} as const;
export const FAILURE = { memory: 1, trap: 2 } as const;
/** The value of `unclaimed` that ends the workers. */
export const CLOSED = -1;
export const MOST_ARGUMENTS = 10;
/** Room for the `Scratch` of kernels-as/scratch.ts, padded so that no two threads share a cache line. */
export const SCRATCH_WORDS = 32;

/** All that a thread needs to take part. It can be posted to a worker. */
export interface ThreadContext {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  kernelNames: string[];
  board: Int32Array;
  parameters: Float64Array;
  scratch: Int32Array;
  layout: typeof BOARD;
  failures: typeof FAILURE;
}

export interface Runner {
  /** Runs one chunk of a kernel. */
  run(kernel: number, lo: number, hi: number): void;
  /** Claims and runs one chunk of the posted job, unless none is left. */
  help(): boolean;
}

/** Instantiates the kernels for one thread. Workers get this function as text, so it may use nothing outside itself. */
export function createRunner(thread: ThreadContext): Runner {
  const { module, memory, kernelNames, board, parameters, scratch, layout, failures } = thread;
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const kernels = kernelNames.map((name) => exports[name] as (...numbers: number[]) => void);
  const runner: Runner = {
    run(kernel, lo, hi) {
      const p = parameters;
      // The words of `scratch` are its top, its base and whether memory ran out.
      scratch[0] = scratch[1];
      try {
        kernels[kernel](lo, hi, scratch.byteOffset, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9]);
      } catch {
        Atomics.compareExchange(board, layout.failure, 0, scratch[2] ? failures.memory : failures.trap);
      }
    },
    help() {
      let left;
      do {
        left = Atomics.load(board, layout.unclaimed);
        if (left <= 0) return false;
      } while (Atomics.compareExchange(board, layout.unclaimed, left, left - 1) !== left);
      // The job is read only after a claim: it cannot be replaced until this chunk is finished.
      const lo = board[layout.from] + (board[layout.chunks] - left) * board[layout.grain];
      if (!board[layout.failure]) {
        runner.run(board[layout.kernel], lo, Math.min(lo + board[layout.grain], board[layout.to]));
      }
      if (Atomics.sub(board, layout.unfinished, 1) === 1) Atomics.notify(board, layout.unfinished);
      return true;
    },
  };
  return runner;
}
