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
  readonly #bounds: number[] = [0];

  constructor(machine: Machine, links: SparseRows, random: Random) {
    this.#machine = machine;
    this.#random = random;
    this.order = ascending(machine.ints(links.count));
    for (let node = 0, start = 0, work = 0; node < links.count; node++) {
      work += links.length(node) + NODE_WORK;
      if (work < BLOCK_WORK && node + 1 < links.count) continue;
      random.shuffle(this.order, start, node + 1);
      start = node + 1;
      this.#bounds.push(start);
      work = 0;
    }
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
