import { enlarged } from "./buffers.ts";

/** The first sizes. Room that is never written costs nothing, while each smaller step would leave a hole behind. */
const SHORT = 2 ** 16, LONG = 2 ** 21;

/** Numbers that come one by one. The first `length` of the `items` are in use. */
export class GrowingArray<Items extends Int32Array | Float64Array = Int32Array | Float64Array> {
  length = 0;

  constructor(public items: Items) {}

  get used(): Items {
    return this.items.subarray(0, this.length) as Items;
  }

  push(item: number): void {
    this.reserve(1);
    this.items[this.length++] = item;
  }

  /** Makes room for so many more. */
  reserve(count: number): void {
    const needed = this.length + count;
    if (needed <= this.items.length) return;
    this.items = enlarged(this.items, needed > SHORT ? Math.max(LONG, 2 * needed) : SHORT);
  }
}
