import type { Strips } from "./kernels.generated.ts";
import { ABSENT, type Machine } from "./machine.ts";

/** A sparse matrix in a machine's memory: row i holds the entries `starts[i]` to `ends[i]` of one pool. */
export class SparseRows {
  readonly #machine: Machine;
  readonly count: number;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly claimed: Int32Array;
  indices: Int32Array;
  /** `ABSENT` where every value is 1. */
  values: Float32Array;
  /** A copy that products take instead, for a matrix that no longer changes. */
  strips?: Strips;

  /** `count` empty rows, with room for `capacity` entries. */
  constructor(machine: Machine, count: number, capacity: number, valued = true) {
    this.#machine = machine;
    this.count = count;
    this.starts = machine.ints(count);
    this.ends = machine.ints(count);
    this.claimed = machine.ints(1);
    this.indices = machine.room(Int32Array, capacity);
    this.values = valued ? machine.room(Float32Array, capacity) : ABSENT;
  }

  /** Rows of these lengths, one after the other and still to be filled. */
  static withLengths(machine: Machine, lengths: Int32Array, { valued = true } = {}): SparseRows {
    const rows = new SparseRows(machine, lengths.length, 0, valued);
    rows.ends.set(lengths);
    machine.atOnce("layOutRows", rows.count, rows);
    rows.#resize(rows.claimed[0], 0);
    return rows;
  }

  /** A copy of compressed sparse rows: row i holds the entries `offsets[i]` to `offsets[i + 1]`. */
  static fromOffsets(
    machine: Machine,
    offsets: Int32Array,
    indices: Int32Array,
    values?: ArrayLike<number>,
  ): SparseRows {
    const rows = new SparseRows(machine, offsets.length - 1, indices.length, values !== undefined);
    rows.starts.set(offsets.subarray(0, -1));
    rows.ends.set(offsets.subarray(1));
    rows.indices.set(indices);
    if (values) rows.values.set(values);
    rows.claimed[0] = indices.length;
    return rows;
  }

  /** A new matrix of the picked rows of each part in turn. */
  static async stack(machine: Machine, ...parts: [rows: SparseRows, picks: Int32Array][]): Promise<SparseRows> {
    const lengths = machine.ints(parts.reduce((count, [, picks]) => count + picks.length, 0));
    const shared = parts.map(([rows, picks]) => [rows, machine.copy(picks)] as const);
    let first = 0;
    for (const [rows, picks] of shared) rows.measure(picks, lengths.subarray(first, first += picks.length));
    const stacked = SparseRows.withLengths(machine, lengths);
    first = 0;
    for (const [rows, picks] of shared) {
      await machine.parallel("copyRows", { to: picks.length, grain: 1024 }, rows, picks, stacked, first);
      machine.release(picks);
      first += picks.length;
    }
    machine.release(lengths);
    return stacked;
  }

  get capacity(): number {
    return this.indices.length;
  }

  get valued(): boolean {
    return this.values !== ABSENT;
  }

  length(row: number): number {
    return this.ends[row] - this.starts[row];
  }

  /** Writes the lengths of these rows. Both arrays are in the machine. */
  measure(rows: Int32Array, lengths: Int32Array): void {
    this.#machine.atOnce("measureRows", rows.length, this, rows, lengths);
  }

  indicesOf(row: number): Int32Array {
    return this.indices.subarray(this.starts[row], this.ends[row]);
  }

  valuesOf(row: number): Float32Array {
    return this.values.subarray(this.starts[row], this.ends[row]);
  }

  clear(row: number): void {
    this.ends[row] = this.starts[row];
  }

  /** Drops the entries of a row whose index fails the test. */
  keepWhere(row: number, test: (index: number) => boolean): void {
    const { indices, values } = this;
    let to = this.starts[row];
    for (let at = to; at < this.ends[row]; at++) {
      if (!test(indices[at])) continue;
      indices[to] = indices[at];
      values[to++] = values[at];
    }
    this.ends[row] = to;
  }

  /** Sets the first of `sums` to the sums of the rows. */
  sumRows(sums: Float32Array): Float32Array {
    const { starts, ends, values, valued } = this;
    for (let row = 0; row < this.count; row++) {
      let sum = valued ? 0 : ends[row] - starts[row];
      for (let at = starts[row]; valued && at < ends[row]; at++) sum += values[at];
      sums[row] = sum;
    }
    return sums;
  }

  /** The rows with at least this many entries. */
  rowsOfAtLeast(length: number): Int32Array {
    return this.rowsBetween(length, 2 ** 31 - 1);
  }

  emptyRows(): Int32Array {
    return this.rowsBetween(0, 0);
  }

  /** The rows of `least` to `most` entries. */
  rowsBetween(least: number, most: number): Int32Array {
    const machine = this.#machine, room = machine.room(Int32Array, this.count), counter = machine.ints(1);
    if (least <= most) machine.atOnce("listRowsBetween", this.count, this, least, most, room, counter);
    const rows = room.slice(0, counter[0]);
    machine.release(room, counter);
    return rows;
  }

  /** The matrix by column, each in row order. */
  async transposed(columnCount: number): Promise<SparseRows> {
    const machine = this.#machine, rows = { to: this.count, grain: 8192 }, lengths = machine.ints(columnCount);
    await machine.inOrder("countColumns", rows, this, lengths);
    const transposed = SparseRows.withLengths(machine, lengths, { valued: this.valued });
    machine.release(lengths);
    transposed.ends.set(transposed.starts);
    await machine.inOrder("scatterColumns", rows, this, transposed);
    return transposed;
  }

  /** Runs kernels that write rows here. If they overflow the pool it is enlarged, and after `undo` they run again. */
  async collect(write: () => Promise<void>, undo?: () => void): Promise<void> {
    const kept = this.claimed[0];
    for (await write(); this.claimed[0] > this.capacity; await write()) {
      this.#resize(Math.ceil(1.5 * this.claimed[0]), kept);
      this.claimed[0] = kept;
      undo?.();
    }
  }

  /** Gives back the room that is not claimed. Later arrays then lie close behind, in pages that are in use anyway. */
  trim(): void {
    this.#resize(this.claimed[0], this.claimed[0]);
  }

  /** Replaces the pool by one of this capacity, with the same first `kept` entries. */
  #resize(capacity: number, kept: number): void {
    this.indices = this.#machine.resized(this.indices, capacity, kept);
    if (this.valued) this.values = this.#machine.resized(this.values, capacity, kept);
  }

  release(): void {
    this.#machine.release(this.starts, this.ends, this.claimed, this.indices, this.values);
  }
}
