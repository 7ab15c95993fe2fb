import { Dense } from "./dense";
import { Scratch } from "./scratch";
import { SparseRows } from "./sparse_rows";
import { addTimes, WIDEST } from "./sparse_products";
import { Floats, Ints } from "./vector";

/** Rows in a strip, whose part of a product stays in the cache. */
export const STRIP_HEIGHT = 65536;

/**
 * A sparse matrix cut into strips of rows, each with its entries in column order. A product then reads the other factor
 * from start to end, which is faster than at random once that has outgrown the cache.
 */
@unmanaged @final
export class Strips {
  starts: Ints;
  ends: Ints;
  /** Each entry's row and column, side by side. */
  places: Ints;
  /** Absent where every value is 1. */
  values: Floats;
}

/** Appends the entries of these columns, which are the rows of `transposed`, to their strips. In order. */
export function fillStrips(lo: i32, hi: i32, scratch: Scratch, transposed: SparseRows, strips: Strips): void {
  const cursors = strips.ends, places = strips.places, values = strips.values;
  for (let column = lo; column < hi; column++) {
    for (let at = transposed.starts[column], end = transposed.ends[column]; at < end; at++) {
      const row = transposed.indices[at], strip = <u32>row / STRIP_HEIGHT, to = cursors[strip];
      cursors[strip] = to + 1;
      places[2 * to] = row;
      places[2 * to + 1] = column;
      if (values.present) values[to] = transposed.values[at];
    }
  }
}

/** These strips of A B, written or added to `out`. */
export function multiplyStrips(lo: i32, hi: i32, scratch: Scratch, a: Strips, b: Dense, out: Dense, adds: bool): void {
  for (let strip = lo; strip < hi; strip++) {
    const first = strip * STRIP_HEIGHT, rows = min(STRIP_HEIGHT, out.rows - first);
    if (!adds) out.row(first).clear(rows * out.stride);
    for (let column = 0; column < b.stride; column += WIDEST) {
      if (a.values.present) inLanes(true, a, strip, b, out, column);
      else inLanes(false, a, strip, b, out, column);
    }
  }
}

/** A constant number of lanes makes the loop shorter, so that the processor can fetch more rows at once. */
@inline
function inLanes(weighted: bool, a: Strips, strip: i32, b: Dense, out: Dense, column: i32): void {
  const source = b.values.address(column), target = out.values.address(column), rowBytes = <usize>b.stride << 2;
  switch ((b.stride - column) >> 2) {
    case 1: addEntries(1, weighted, a, strip, source, target, rowBytes); break;
    case 2: addEntries(2, weighted, a, strip, source, target, rowBytes); break;
    case 3: addEntries(3, weighted, a, strip, source, target, rowBytes); break;
    case 4: addEntries(4, weighted, a, strip, source, target, rowBytes); break;
    case 5: addEntries(5, weighted, a, strip, source, target, rowBytes); break;
    default: addEntries(6, weighted, a, strip, source, target, rowBytes);
  }
}

@inline
function addEntries(
  lanes: i32, weighted: bool, a: Strips, strip: i32, source: usize, target: usize, rowBytes: usize,
): void {
  const end = a.places.address(2 * a.ends[strip]);
  let value = a.values.address(a.starts[strip]);
  for (let at = a.places.address(2 * a.starts[strip]); at != end; at += 8, value += 4) {
    const sum = target + load<u32>(at) * rowBytes, term = source + load<u32>(at, 4) * rowBytes;
    const weight = weighted ? v128.load32_splat(value) : f32x4.splat(1);
    v128.store(sum, addTimes(weighted, v128.load(sum), v128.load(term), weight));
    if (lanes > 1) v128.store(sum, addTimes(weighted, v128.load(sum, 16), v128.load(term, 16), weight), 16);
    if (lanes > 2) v128.store(sum, addTimes(weighted, v128.load(sum, 32), v128.load(term, 32), weight), 32);
    if (lanes > 3) v128.store(sum, addTimes(weighted, v128.load(sum, 48), v128.load(term, 48), weight), 48);
    if (lanes > 4) v128.store(sum, addTimes(weighted, v128.load(sum, 64), v128.load(term, 64), weight), 64);
    if (lanes > 5) v128.store(sum, addTimes(weighted, v128.load(sum, 80), v128.load(term, 80), weight), 80);
  }
}
