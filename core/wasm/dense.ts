import { ABSENT, type Items, type Machine } from "./machine.ts";
import type { SparseRows } from "./sparse_rows.ts";

/** About this many multiplications make a chunk worth handing to a thread. */
const CHUNK_WORK = 100_000;
const MOST_PARTS = 16;

/** The numbers that a row of this many columns takes up. */
export function strideOf(columns: number): number {
  return (columns + 3) & ~3;
}

/** `count` rows, in chunks of like cost, where all of them together cost `work` multiplications. */
export function rowsCosting(count: number, work: number): Items {
  return { to: count, grain: Math.ceil(count * CHUNK_WORK / Math.max(work, CHUNK_WORK)) || 1 };
}

/** A matrix of 32-bit floats in a machine's memory, by rows. Each row is padded with zeros to `stride` numbers. */
export class Dense {
  /** A matrix of zeros, or a view of `values`. With a stride of 0, all rows are the same one. */
  constructor(
    readonly machine: Machine,
    readonly rows: number,
    readonly columns: number,
    readonly stride: number = strideOf(columns),
    readonly values: Float32Array = machine.floats(stride ? rows * stride : strideOf(columns)),
  ) {}

  /** A matrix with this number everywhere, which takes the room of one row. */
  static constant(machine: Machine, rows: number, columns: number, value: number): Dense {
    const matrix = new Dense(machine, rows, columns, 0);
    matrix.values.fill(value, 0, columns);
    return matrix;
  }

  /** The bytes that `setTransposedProduct` and `cross` need at most, with factors of this many columns. */
  static workingBytes(columns: number, sparseColumns: number, sparseEntries: number): number {
    const rows = transposedParts(sparseColumns, sparseEntries) * sparseColumns;
    return 4 * strideOf(columns) * (rows + 2 * crossParts(Infinity, columns ** 2) * columns);
  }

  at(row: number, column: number): number {
    return this.values[row * this.stride + column];
  }

  row(index: number): Float32Array {
    return this.values.subarray(index * this.stride, index * this.stride + this.columns);
  }

  /** A view of the rows `from` to `to`. */
  slice(from: number, to: number): Dense {
    const { machine, columns, stride } = this;
    return new Dense(machine, to - from, columns, stride, this.values.subarray(from * stride, to * stride));
  }

  /** A new matrix of zeros of the same shape. */
  alike(): Dense {
    return new Dense(this.machine, this.rows, this.columns);
  }

  fill(entry: (row: number, column: number) => number): this {
    const { rows, columns, stride, values } = this;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) values[row * stride + column] = entry(row, column);
    }
    return this;
  }

  /** Copies in numbers that are by rows, without padding. */
  set(numbers: Float64Array): this {
    return this.fill((row, column) => numbers[row * this.columns + column]);
  }

  /** Fills this with numbers drawn evenly between `least` and 1. */
  draw(least: number, seed: number): Promise<void> {
    const { machine, rows, stride } = this;
    return machine.parallel("drawUniform", rowsCosting(rows, 30 * rows * stride), this, least, seed);
  }

  /** Sets this to A B or, if it `adds`, adds that. */
  setProduct(a: Dense | SparseRows, b: Dense, adds = false): Promise<void> {
    const { machine, rows, stride } = this;
    if (a instanceof Dense) {
      return machine.parallel("multiplyDense", rowsCosting(rows, rows * b.rows * stride), a, b, this, adds);
    }
    return a.strips
      ? machine.parallel("multiplyStrips", { to: a.strips.starts.length, grain: 1 }, a.strips, b, this, adds)
      : machine.parallel("multiplySparse", rowsCosting(rows, 2 * (rows + a.claimed[0]) * stride), a, b, this, adds);
  }

  /** Sets this to A'B. */
  async setTransposedProduct(a: SparseRows, b: Dense): Promise<void> {
    const { machine, rows, columns, stride } = this, parts = transposedParts(rows, a.claimed[0]);
    const room = parts > 1 ? machine.room(Float32Array, parts * rows * stride) : this.values;
    const sums = new Dense(machine, parts * rows, columns, stride, room);
    await machine.parallel("multiplyTransposed", { to: parts, grain: 1 }, a, b, parts, sums);
    if (parts === 1) return;
    await machine.parallel("addParts", rowsCosting(rows, room.length), sums, this);
    sums.release();
  }

  /** Sets each row to that of `a` times its scale, plus `weight` times that of `b`. Either may be this matrix. */
  setBlend(scales: Float32Array = ABSENT, a: Dense, weight = 0, b: Dense = a): Promise<void> {
    const { machine, rows, stride } = this;
    return machine.parallel("blendRows", rowsCosting(rows, 2 * rows * stride), scales, a, weight, b, this);
  }

  /**
   * This matrix, transposed, times B: in 64 bits, by rows, and without padding. It may be written to `product`. One
   * that is known to be symmetric takes about half the time.
   */
  async cross(
    b: Dense,
    isSymmetric: boolean = b === this,
    product: Float64Array = new Float64Array(this.columns * b.columns),
  ): Promise<Float64Array> {
    const { machine, columns } = this, size = columns * b.stride, parts = crossParts(b.rows, size);
    const sums = machine.room(Float64Array, parts * size);
    await machine.parallel("crossParts", { to: parts, grain: 1 }, this, b, parts, isSymmetric, sums);
    for (let row = 0, to = 0; row < columns; row++) {
      for (let column = 0; column < b.columns; column++) {
        let sum = 0;
        const first = isSymmetric && column < row ? column * b.stride + row : row * b.stride + column;
        for (let at = first; at < sums.length; at += size) sum += sums[at];
        product[to++] = sum;
      }
    }
    machine.release(sums);
    return product;
  }

  /** The sum of the products of this matrix's entries with B's. */
  async dot(b: Dense): Promise<number> {
    const { machine, rows, stride } = this, parts = crossParts(rows, stride), sums = machine.doubles(parts);
    await machine.parallel("dotParts", { to: parts, grain: 1 }, this, b, parts, sums);
    const sum = sums.reduce((sum, part) => sum + part);
    machine.release(sums);
    return sum;
  }

  async columnSums(): Promise<Float64Array> {
    const ones = Dense.constant(this.machine, this.rows, 1, 1), sums = await ones.cross(this);
    ones.release();
    return sums;
  }

  /** The column of each row's largest entry, and that entry's share of the row, outside the machine. */
  async largest(): Promise<{ labels: Int32Array; shares: Float32Array }> {
    const { machine, rows, stride } = this, columns = machine.ints(rows), shares = machine.floats(rows);
    await machine.parallel("findLargest", rowsCosting(rows, 4 * rows * stride), this, columns, shares);
    const copies = { labels: columns.slice(), shares: shares.slice() };
    machine.release(columns, shares);
    return copies;
  }

  release(): void {
    this.machine.release(this.values);
  }
}

/** Each part has a whole result of its own to clear and to add up, which must stay small beside its entries. */
function transposedParts(columns: number, entries: number): number {
  const parts = Math.min(MOST_PARTS, entries / 32_768, entries / (8 * columns));
  return parts >= 2 ? parts & ~1 : 1;
}

function crossParts(rows: number, size: number): number {
  return Math.ceil(Math.min(MOST_PARTS, rows * size / (4 * CHUNK_WORK), 2 + 2 ** 18 / size)) || 1;
}
