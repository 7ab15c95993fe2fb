import { ascending } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Blocks } from "../../core/wasm/kernels.generated.ts";
import type { Items, Machine } from "../../core/wasm/machine.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";

/** A block's work, counted in edges, with a node as `NODE_WORK` more. */
const BLOCK_WORK = 2048;
const NODE_WORK = 4;
/** So a node decides at the same moment as about 1/32 of the nodes outside its block. */
const WAVES = 32;

/** A seeded order of visiting the nodes that threads can share: blocks of consecutive nodes, run in waves. */
export class Schedule implements Blocks {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly order: Int32Array;
  readonly #machine: Machine;
  readonly #random: Random;
  readonly #bounds: Int32Array;

  constructor(machine: Machine, links: SparseRows, random: Random) {
    this.#machine = machine;
    this.#random = random;
    this.order = machine.room(Int32Array, links.count);
    const most = (links.capacity + NODE_WORK * links.count) / BLOCK_WORK + 2;
    const bounds = machine.ints(Math.ceil(most)), progress = machine.ints(2);
    const cuts = { bounds, progress, blockWork: BLOCK_WORK, nodeWork: NODE_WORK };
    machine.atOnce("cutBlocks", links.count, links, cuts, this.order);
    this.#bounds = bounds.slice(0, progress[0] + 1);
    machine.release(bounds, progress);
    for (let at = 0; at < this.blockCount; at++) random.shuffle(this.order, this.#bounds[at], this.#bounds[at + 1]);
    this.starts = machine.ints(this.blockCount);
    this.ends = machine.ints(this.blockCount);
  }

  get blockCount(): number {
    return this.#bounds.length - 1;
  }

  /** One pass over all blocks, in a new order, so that no two are always in the same wave. */
  *waves(): Generator<Items> {
    const { blockCount } = this, size = Math.ceil(blockCount / WAVES);
    this.#random.shuffle(ascending(new Int32Array(blockCount))).forEach((block, turn) => {
      this.starts[turn] = this.#bounds[block];
      this.ends[turn] = this.#bounds[block + 1];
    });
    for (let from = 0; from < blockCount; from += size) yield { from, to: Math.min(from + size, blockCount), grain: 1 };
  }

  release(): void {
    this.#machine.release(this.starts, this.ends, this.order);
  }
}
