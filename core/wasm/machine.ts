import { Heap, type Vector, type VectorType } from "./heap.ts";
import {
  BOARD,
  CLOSED,
  createRunner,
  FAILURE,
  MOST_ARGUMENTS,
  type Runner,
  SCRATCH_WORDS,
  type ThreadContext,
} from "./jobs.ts";
import { BINARY, type KernelArguments, SIGNATURES } from "./kernels.generated.ts";
import { Marshaller } from "./marshaller.ts";
import { canUseWorkers, SPINS, startWorkers } from "./workers.ts";

type KernelName = keyof KernelArguments;

const KERNEL_NAMES = Object.keys(SIGNATURES) as KernelName[];
const KERNEL_NUMBERS = new Map(KERNEL_NAMES.map((name, number) => [name, number]));
const LIGHT_GRAIN = 8192;
/** The event loop gets a turn this often, which bounds how long a signal or a timer waits. */
export const TURN_MS: number = 50;

/** A timer idles for a millisecond or two, which `setImmediate` does not. Browsers have only the timer. */
export const nextTurn: (resume: () => void) => unknown = Reflect.get(globalThis, "setImmediate") ?? setTimeout;

/**
 * V8 does not count shared memory, so it keeps a finished machine's while the result is built and written. After one of
 * over `machine` bytes, a `buffer` that is never written prompts a collection, and costs nothing. Further ones
 * hurry it to its end, which takes three, and then the sweeping that gives the memory back, which takes up to two.
 */
const COLLECTION = { machine: 2 ** 25, buffer: 2 ** 27, steps: 6 };

let compiled: WebAssembly.Module | undefined;

/** The items `from` (0 unless given) to `to`, handed to a kernel `grain` at a time. */
export interface Items {
  from?: number;
  to: number;
  grain: number;
}

/** Items of uneven cost, in chunks small enough to share out evenly. */
export function inSmallChunks(count: number): Items {
  return { to: count, grain: Math.ceil(count / 512) };
}

interface MachineOptions {
  threads: number;
  /** In MB. */
  maxMemory: number;
  signal?: AbortSignal;
}

/** Stands for an array that is not there, such as the weights of an unweighted graph. */
export const ABSENT: Float32Array = new Float32Array(0);

/** One job's memory, kernels and threads. Nothing is shared between two machines but the compiled code. */
export class Machine {
  readonly #heap: Heap;
  readonly #marshaller: Marshaller;
  readonly #thread: ThreadContext;
  readonly #runner: Runner;
  readonly #signal?: AbortSignal;
  readonly #stopWorkers?: () => void;
  #lastTurn = Date.now();

  private constructor({ threads, maxMemory, signal }: MachineOptions) {
    this.#signal = signal;
    this.#heap = new Heap(maxMemory);
    this.#marshaller = new Marshaller(this.#heap);
    this.#thread = {
      module: compiled ??= new WebAssembly.Module(Uint8Array.fromBase64(BINARY)),
      memory: this.#heap.memory,
      kernelNames: KERNEL_NAMES,
      board: this.ints(Object.keys(BOARD).length),
      parameters: this.doubles(MOST_ARGUMENTS),
      scratch: this.ints(SCRATCH_WORDS),
      layout: BOARD,
      failures: FAILURE,
    };
    this.#runner = createRunner(this.#thread);
    if (threads > 1 && canUseWorkers()) {
      const others = Array.from(
        { length: threads - 1 },
        () => ({ ...this.#thread, scratch: this.ints(SCRATCH_WORDS) }),
      );
      this.#stopWorkers = startWorkers(others);
    }
  }

  /** Runs `work` on a new machine, and ends its threads afterwards. Arrays that outlive it must be copies. */
  static async run<T>(options: MachineOptions, work: (machine: Machine) => Promise<T>): Promise<T> {
    options.signal?.throwIfAborted();
    const [outcome, bytes] = await Machine.#runOnce(options, work);
    for (let step = 0; bytes > COLLECTION.machine && step < COLLECTION.steps; step++) {
      void new ArrayBuffer(COLLECTION.buffer);
      await new Promise<void>((resolve) => nextTurn(resolve));
    }
    return outcome;
  }

  static async #runOnce<T>(options: MachineOptions, work: (machine: Machine) => Promise<T>): Promise<[T, number]> {
    const machine = new Machine(options);
    try {
      return [await work(machine), machine.#heap.memory.buffer.byteLength];
    } finally {
      Atomics.store(machine.#thread.board, BOARD.unclaimed, CLOSED);
      Atomics.notify(machine.#thread.board, BOARD.unclaimed);
      machine.#stopWorkers?.();
    }
  }

  /** An array of zeros that kernels can use. */
  zeros<T extends Vector>(type: VectorType<T>, length: number): T {
    return this.#heap.allocate(type, length, true);
  }

  /** An array with arbitrary content, which costs memory only as far as it is written. */
  room<T extends Vector>(type: VectorType<T>, length: number): T {
    return this.#heap.allocate(type, length, false);
  }

  ints(length: number): Int32Array {
    return this.zeros(Int32Array, length);
  }

  floats(length: number): Float32Array {
    return this.zeros(Float32Array, length);
  }

  doubles(length: number): Float64Array {
    return this.zeros(Float64Array, length);
  }

  /** A copy that kernels can use. */
  copy<T extends Int32Array | Float32Array | Float64Array>(source: T): T {
    const copy = this.room(source.constructor as VectorType<T>, source.length);
    copy.set(source);
    return copy;
  }

  /** In place of an array, one of this length with the same first `kept` numbers. It may take the same memory. */
  resized<T extends Int32Array | Float32Array>(old: T, length: number, kept: number): T {
    this.release(old);
    const resized = this.room(old.constructor as VectorType<T>, length);
    if (resized.byteOffset !== old.byteOffset) resized.set(old.subarray(0, kept));
    return resized;
  }

  /** Sets this many bytes aside in one piece, so that large arrays of changing sizes do not leave gaps between them. */
  reserve(bytes: number): void {
    this.release(this.room(Float64Array, Math.ceil(bytes / 8)));
  }

  release(...vectors: Vector[]): void {
    for (const vector of vectors) this.#heap.release(vector);
  }

  /** Runs `work`, then releases every array that it made. What it returns must be a copy. */
  async temporarily<T>(work: () => Promise<T>): Promise<T> {
    const releaseNewer = this.#heap.checkpoint(), result = await work();
    releaseNewer();
    return result;
  }

  /** Runs a kernel over the items on all threads, in no fixed order. */
  parallel<Name extends KernelName>(name: Name, items: Items, ...values: KernelArguments[Name]): Promise<void> {
    this.#marshaller.marshal(name, values, this.#thread.parameters);
    return this.#share(name, items);
  }

  /** Runs a kernel over the items in order, on this thread. */
  inOrder<Name extends KernelName>(name: Name, items: Items, ...values: KernelArguments[Name]): Promise<void> {
    this.#marshaller.marshal(name, values, this.#thread.parameters);
    return this.#runAlone(name, items);
  }

  /** Like `inOrder`, for `count` items that take no longer than copying them would. */
  atOnce<Name extends KernelName>(name: Name, count: number, ...values: KernelArguments[Name]): void {
    this.#marshaller.marshal(name, values, this.#thread.parameters);
    for (let lo = 0; lo < count; lo += LIGHT_GRAIN) this.#runChunk(name, lo, Math.min(lo + LIGHT_GRAIN, count));
  }

  /** For one wave of items after another, runs the `drafts` on all threads and then the `commit` in order. */
  async inWaves<Name extends KernelName>(
    { drafts, commit }: { drafts: readonly Name[]; commit: Name },
    waves: Iterable<Items>,
    ...values: KernelArguments[Name]
  ): Promise<void> {
    this.#marshaller.marshal(commit, values, this.#thread.parameters);
    for (const wave of waves) {
      for (const draft of drafts) await this.#share(draft, wave);
      this.#runChunk(commit, wave.from ?? 0, wave.to);
    }
  }

  #share(name: KernelName, items: Items): Promise<void> {
    const isShared = this.#stopWorkers && items.to - (items.from ?? 0) > items.grain;
    return isShared ? this.#post(name, items) : this.#runAlone(name, items);
  }

  async #post(name: KernelName, { from = 0, to, grain }: Items): Promise<void> {
    const { board } = this.#thread;
    board[BOARD.kernel] = KERNEL_NUMBERS.get(name)!;
    board[BOARD.from] = from;
    board[BOARD.to] = to;
    board[BOARD.grain] = grain;
    board[BOARD.unfinished] = board[BOARD.chunks] = Math.ceil((to - from) / grain);
    Atomics.store(board, BOARD.unclaimed, board[BOARD.chunks]);
    Atomics.notify(board, BOARD.unclaimed);
    while (this.#runner.help()) if (this.#isTurnDue()) await this.turn();
    while (!this.#hasFinished()) await this.turn();
    this.#check(name);
  }

  /** Waits for the other threads' chunks, but no longer than a turn. */
  #hasFinished(): boolean {
    const { board } = this.#thread;
    for (let spun = 0, left; (left = Atomics.load(board, BOARD.unfinished)) > 0; spun++) {
      if (spun > SPINS && Atomics.wait(board, BOARD.unfinished, left, TURN_MS) === "timed-out") return false;
    }
    return true;
  }

  async #runAlone(name: KernelName, { from = 0, to, grain }: Items): Promise<void> {
    // V8 swaps in optimised code only between calls, which is one more reason to call in chunks.
    for (let lo = from; lo < to; lo += grain) {
      this.#runChunk(name, lo, Math.min(lo + grain, to));
      if (this.#isTurnDue()) await this.turn();
    }
  }

  #runChunk(name: KernelName, lo: number, hi: number): void {
    this.#runner.run(KERNEL_NUMBERS.get(name)!, lo, hi);
    this.#check(name);
  }

  /** `Date.now` is several times as quick as `performance.now`, but may be set back. */
  #isTurnDue(): boolean {
    return Math.abs(Date.now() - this.#lastTurn) > TURN_MS;
  }

  /** Gives the event loop a turn, and throws if the job has been cancelled. */
  async turn(): Promise<void> {
    await new Promise<void>((resolve) => nextTurn(resolve));
    this.#signal?.throwIfAborted();
    this.#lastTurn = Date.now();
  }

  #check(name: KernelName): void {
    const failure = this.#thread.board[BOARD.failure];
    if (failure === FAILURE.memory) throw this.#heap.exhausted();
    if (failure === FAILURE.trap) throw new Error(`The kernel ${name} trapped.`);
    this.#signal?.throwIfAborted();
  }
}
