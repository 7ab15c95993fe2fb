import type { IdTable } from "../graph/id_table.ts";
import { option, phrase } from "../text/message.ts";
import { listedBriefly, quoted } from "../text/wording.ts";
import { bareName } from "../table/column_names.ts";
import { TimeColumn, type TimeRefusal } from "../time/time_column.ts";
import type { Input } from "./reader.ts";

const MOST_NAMES = 100;

/** Takes the times that a reader meets, and gives them to its builder. */
export class EdgeTimes extends TimeColumn {
  /** For a format with attributes: the others that the edges have, and where each edge stands. */
  readonly #names = new Set<string>();
  readonly #positions: number[] = [];
  #isFound = false;

  constructor(
    readonly input: Input,
    refuse: TimeRefusal = (code, text, line) => input.file.error(code, text, line),
  ) {
    super(input.options, refuse);
  }

  get ids(): IdTable {
    return this.input.builder.ids;
  }

  /** Stands in for the builder on the fast path, where the number after an edge's nodes is its time. */
  addEdges(ends: Int32Array, times?: Float64Array): void {
    this.setNumbers(this.input.builder.rows, times!);
    this.input.builder.addEdges(ends);
  }

  /** Notes where the next edge stands. */
  addEdge(position: number): void {
    this.#positions.push(position);
  }

  /** Takes an edge's attribute if it is the one of the times, and says whether it is. */
  offer(row: number, name: string, value: unknown, position: number): boolean {
    if (bareName(name) !== bareName(`${this.input.options.time}`)) {
      if (this.#names.size < MOST_NAMES) this.#names.add(name);
      return false;
    }
    this.#isFound = true;
    this.set(row, value, position);
    return true;
  }

  /** Hands over the times, which came from the column or attribute with this label. */
  apply(label: string): void {
    const { builder, file, options } = this.input, { order, ...times } = this.finish(builder.rows);
    if (this.#positions.length > 0 && !this.#isFound) {
      const known = this.#names.size > 0 ? listedBriefly([...this.#names], 20) : "none";
      const problem = `the edges have no attribute ${quoted(`${options.time}`)}; they have ${known}`;
      throw file.error("not-found", phrase`${problem}. Correct ${option("time")}.`);
    }
    const untimed = times.values.findIndex(Number.isNaN);
    if (untimed >= 0) {
      const problem = phrase`this edge has no ${label}. Fill it in or delete the edge.`;
      throw this.refuse("bad-value", problem, this.#positions[untimed]);
    }
    builder.times = times;
    file.decide("times", `times from ${label}${order ? `, ${order}` : ""}`);
  }
}
