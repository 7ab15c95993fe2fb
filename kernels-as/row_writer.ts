import { Scratch } from "./scratch";
import { SparseRows } from "./sparse_rows";
import { Floats, Ints } from "./vector";

/** The entries that are held back at most. */
const BATCH = 2048;

/** Writes rows that follow each other. It claims room for many at once, so that threads seldom wait for each other. */
@unmanaged @final
export class RowWriter {
  private rows: SparseRows;
  private indices: Ints;
  private values: Floats;
  private count: i32;
  /** The rows that wait in the batch. Their starts and ends count from its beginning. */
  private first: i32;
  private next: i32;

  static of(rows: SparseRows, first: i32, scratch: Scratch): RowWriter {
    const writer = scratch.make<RowWriter>();
    writer.rows = rows;
    writer.indices = scratch.take<i32>(BATCH);
    writer.values = scratch.take<f32>(BATCH);
    writer.count = 0;
    writer.first = first;
    writer.next = first;
    return writer;
  }

  /** Sets the next row, as `SparseRows.write` does. */
  add(indices: Ints, values: Floats, count: i32): void {
    if (this.count + count > BATCH) this.flush();
    const row = this.next, batchIndices = this.indices, batchValues = this.values;
    this.next = row + 1;
    if (count > BATCH) {
      this.rows.write(row, indices, values, count);
      this.first = row + 1;
      return;
    }
    let at = this.count;
    this.rows.starts[row] = at;
    for (let i = 0; i < count; i++) {
      batchIndices[at] = indices[i];
      batchValues[at] = values[i];
      at += <i32>(values[i] > 0);
    }
    this.rows.ends[row] = at;
    this.count = at;
  }

  /** Must follow the last row. */
  flush(): void {
    const rows = this.rows, count = this.count, start = rows.claim(count);
    if (start >= 0) {
      rows.indices.from(start).copy(this.indices, count);
      rows.values.from(start).copy(this.values, count);
      for (let row = this.first; row < this.next; row++) {
        rows.starts[row] += start;
        rows.ends[row] += start;
      }
    }
    this.first = this.next;
    this.count = 0;
  }
}
