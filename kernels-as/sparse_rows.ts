import { Scratch } from "./scratch";
import { Floats, Ints } from "./vector";

/**
 * A sparse matrix: row i holds the entries `starts[i]` to `ends[i]` of one pool. Threads claim room in the pool as they
 * go, so where a row lies differs from run to run; what it holds does not.
 */
@unmanaged @final
export class SparseRows {
  count: i32;
  starts: Ints;
  ends: Ints;
  indices: Ints;
  /** Absent where every value is 1. */
  values: Floats;
  capacity: i32;
  /** One number: the entries claimed so far. Above `capacity`, TypeScript enlarges the pool and calls again. */
  claimed: Ints;

  @inline length(row: i32): i32 {
    return this.ends[row] - this.starts[row];
  }

  @inline indicesOf(row: i32): Ints {
    return this.indices.from(this.starts[row]);
  }

  @inline valuesOf(row: i32): Floats {
    return this.values.from(this.starts[row]);
  }

  @inline clear(row: i32): void {
    this.ends[row] = this.starts[row];
  }

  /** The start of room for `count` entries, or −1 if the pool is full. */
  @inline claim(count: i32): i32 {
    const start = atomic.add<i32>(this.claimed.address(0), count);
    return <u32>(start + count) <= <u32>this.capacity ? start : -1;
  }

  /** Sets a row to those of the `count` given entries whose value is positive. */
  write(row: i32, indices: Ints, values: Floats, count: i32): void {
    let at = this.claim(countPositive(values, count));
    if (at < 0) return;
    const poolIndices = this.indices, poolValues = this.values;
    this.starts[row] = at;
    for (let i = 0; i < count; i++) {
      if (values[i] <= 0) continue;
      poolIndices[at] = indices[i];
      poolValues[at] = values[i];
      at++;
    }
    this.ends[row] = at;
  }
}

@inline
export function valueAt(values: Floats, entry: i32): f32 {
  return values.present ? values[entry] : 1;
}

/** How many entries these rows have. */
@inline
export function countEntries(rows: SparseRows, picks: Ints, count: i32): i32 {
  const starts = rows.starts, ends = rows.ends;
  let total = 0;
  for (let i = 0; i < count; i++) total += ends[picks[i]] - starts[picks[i]];
  return total;
}

/** `listEntries` may write this far past the end of its lists. */
export const OVERRUN = 8;

/**
 * Lists the entries of these rows, and for each the place of its row in `picks`. Most rows are short, so one loop over
 * the list is much quicker than a loop for each row, whose end the processor cannot foresee.
 */
@inline
export function listEntries(rows: SparseRows, picks: Ints, count: i32, entries: Ints, places: Ints): void {
  const starts = rows.starts, ends = rows.ends, four = i32x4.splat(4);
  for (let i = 0, to = 0; i < count; i++) {
    const start = starts[picks[i]], last = to + ends[picks[i]] - start, place = i32x4.splat(i);
    let run = i32x4.add(i32x4.splat(start), i32x4(0, 1, 2, 3));
    do {
      entries.setLanes(to, run);
      entries.setLanes(to + 4, run = i32x4.add(run, four));
      places.setLanes(to, place);
      places.setLanes(to + 4, place);
      run = i32x4.add(run, four);
      to += OVERRUN;
    } while (to < last);
    to = last;
  }
}

export function countPositive(values: Floats, count: i32): i32 {
  let positive = 0;
  for (let i = 0; i < count; i++) positive += <i32>(values[i] > 0);
  return positive;
}

/** Turns the lengths that these rows have in `ends` into room in the pool, one row after the other. In order. */
export function layOutRows(lo: i32, hi: i32, scratch: Scratch, rows: SparseRows): void {
  const starts = rows.starts, ends = rows.ends;
  let at = rows.claimed[0];
  for (let row = lo; row < hi; row++) {
    starts[row] = at;
    at += ends[row];
    ends[row] = at;
  }
  rows.claimed[0] = at;
}

/** Sets a bit in the `marks` of each column that the rows `picks[i]` have. Rows take the bits in turn. In order. */
export function markColumns(lo: i32, hi: i32, scratch: Scratch, rows: SparseRows, picks: Ints, marks: Ints): void {
  for (let i = lo; i < hi; i++) {
    for (let at = rows.starts[picks[i]], end = rows.ends[picks[i]]; at < end; at++) {
      marks[rows.indices[at]] |= 1 << picks[i];
    }
  }
}

/** Adds to `counts` the number of entries that each column has in these rows. In order. */
export function countColumns(lo: i32, hi: i32, scratch: Scratch, rows: SparseRows, counts: Ints): void {
  const starts = rows.starts, ends = rows.ends, indices = rows.indices;
  for (let row = lo; row < hi; row++) {
    for (let at = starts[row], end = ends[row]; at < end; at++) {
      const column = indices[at];
      counts[column] += 1;
    }
  }
}

/** Appends each entry of these rows to its column's row in `transposed`, which has room laid out for it. In order. */
export function scatterColumns(lo: i32, hi: i32, scratch: Scratch, rows: SparseRows, transposed: SparseRows): void {
  const starts = rows.starts, ends = rows.ends, indices = rows.indices, values = rows.values;
  const cursors = transposed.ends, newIndices = transposed.indices, newValues = transposed.values;
  for (let row = lo; row < hi; row++) {
    for (let at = starts[row], end = ends[row]; at < end; at++) {
      const column = indices[at], to = cursors[column];
      cursors[column] = to + 1;
      newIndices[to] = row;
      if (newValues.present) newValues[to] = values[at];
    }
  }
}

/** Copies row `picks[i]` of `source` to the room laid out for row `first + i` of `target`. */
export function copyRows(
  lo: i32, hi: i32, scratch: Scratch, source: SparseRows, picks: Ints, target: SparseRows, first: i32,
): void {
  for (let i = lo; i < hi; i++) {
    const row = picks[i], length = source.length(row);
    target.indicesOf(first + i).copy(source.indicesOf(row), length);
    target.valuesOf(first + i).copy(source.valuesOf(row), length);
  }
}

/** Appends those of these rows whose length is from `least` to `most` to `found`, and counts them. In order. */
export function listRowsBetween(
  lo: i32, hi: i32, scratch: Scratch, rows: SparseRows, least: i32, most: i32, found: Ints, count: Ints,
): void {
  let at = count[0];
  for (let row = lo; row < hi; row++) {
    found[at] = row;
    at += <i32>(<u32>(rows.length(row) - least) <= <u32>(most - least));
  }
  count[0] = at;
}

/** Writes the length of each of the rows `picks[i]`. */
export function measureRows(lo: i32, hi: i32, scratch: Scratch, rows: SparseRows, picks: Ints, lengths: Ints): void {
  for (let i = lo; i < hi; i++) lengths[i] = rows.length(picks[i]);
}
