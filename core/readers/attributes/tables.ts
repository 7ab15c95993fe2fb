import { enlarged } from "../../collections/buffers.ts";
import { indicesWhere, lookUp } from "../../collections/indices.ts";
import { IdTable } from "../../graph/id_table.ts";
import { roleOf } from "../../table/column_names.ts";
import type { Row } from "../../table/row.ts";
import { columnOf } from "../../table/sample.ts";
import { option, phrase } from "../../text/message.ts";
import { quoted } from "../../text/wording.ts";
import { folded } from "../suspect_ids.ts";
import type { Cells } from "./cells.ts";
import { MOST_NARROW_COLUMNS } from "./kinds.ts";
import type { TableLayout } from "./layout.ts";
import type { ReadAttributesOptions } from "./options.ts";
import { type ColumnChoice, isRead, selectColumns } from "./selection.ts";

/** What is known of a table once its rows are read. The cells' nodes and columns are then indices of these lists. */
export interface TableContent {
  ids: string[];
  columns: ColumnChoice[];
  /** The nodes that have a 0 in a column, where that is not among the cells. */
  zerosOf?(column: number): Int32Array;
}

/** Turns the rows of one layout into cells. */
export interface RowParser {
  /** Takes a row, with the code of its node. */
  read(row: Row, node: number): void;
  finish(): TableContent;
}

/** A row a node. Zeros, which fill most of a table of words, take one bit each. */
export class WideTable implements RowParser {
  readonly #columns: ColumnChoice[];
  readonly #used: Int32Array;
  readonly #rowOfNode = new Map<number, number>();
  /** For each row, its line and the end of its cells. */
  readonly #lines: number[] = [];
  readonly #ends: number[] = [];
  readonly #rowWords: number;
  #zeros = new Int32Array(0);

  constructor(readonly cells: Cells, readonly layout: TableLayout, options: ReadAttributesOptions) {
    cells.file.checkLists(layout.width, "columns");
    const { table: { names, body }, width, node, classes } = layout, given = new Set(names), seen = new Set<string>();
    const labels = Array.from({ length: width }, (_, at) => {
      const name = names?.[at] || (given.has(`${at + 1}`) ? "unnamed" : `${at + 1}`), isRepeat = seen.has(name);
      seen.add(name);
      return isRepeat ? `${name} (${at + 1})` : name;
    });
    const isIndex = (at: number) => {
      const cells = names && roleOf(names[at]) === "row number" ? columnOf(body, at) : [];
      return cells.length > 0 && cells.every((cell) => /^\d+$/.test(cell)) && new Set(cells).size === body.length;
    };
    this.#columns = selectColumns(cells.file, { names: labels, width }, options).map((column, at) => {
      if (at === node) return { ...column, use: "ids" };
      if (column.use !== "found") return column;
      return { ...column, use: at === classes && !options.answers ? "class" : isIndex(at) ? "names" : "found" };
    });
    this.#used = indicesWhere(width, (at) => isRead(this.#columns[at]));
    this.#rowWords = Math.ceil(width / 32);
  }

  read(row: Row, node: number): void {
    const { cells } = this, used = this.#used, first = cells.count, bits = this.#ends.length * this.#rowWords;
    if (bits === this.#zeros.length) this.#zeros = enlarged(this.#zeros, 2 * (bits + this.#rowWords));
    const zeros = this.#zeros;
    for (let i = 0; i < used.length; i++) {
      const column = used[i];
      if (row.isEmpty(column)) continue;
      const number = cells.numberIn(row, column);
      if (number === 0) zeros[bits + (column >> 5)] |= 1 << column;
      else cells.add(node, column, number, row, column);
    }
    const earlier = this.#rowOfNode.get(node);
    if (earlier !== undefined) return this.#dropRepeat(row, earlier, first);
    this.#rowOfNode.set(node, this.#ends.length);
    this.#lines.push(row.line);
    this.#ends.push(cells.count);
  }

  finish(): TableContent {
    const { cells } = this, nodes = Int32Array.from(this.#rowOfNode.keys()), zeros = this.#zeros, step = this.#rowWords;
    const ids = cells.ids.rank(nodes);
    for (let row = 0; row < nodes.length; row++) {
      cells.nodes.fill(nodes[row], this.#ends[row - 1] ?? 0, this.#ends[row]);
    }
    const zerosOf = (column: number) => {
      const isZero = (row: number) => (zeros[row * step + (column >> 5)] & (1 << column)) !== 0;
      return lookUp(nodes, indicesWhere(nodes.length, isZero));
    };
    return { ids, columns: this.#columns, zerosOf };
  }

  /** Takes back a node's second row, whose cells start at `first`, or refuses it if it differs. */
  #dropRepeat(row: Row, earlier: number, first: number): void {
    const { cells } = this, start = this.#ends[earlier - 1] ?? 0, step = this.#rowWords;
    const zeros = this.#zeros.subarray(this.#ends.length * step).subarray(0, step);
    let isSame = cells.count - first === this.#ends[earlier] - start &&
      zeros.every((word, at) => word === this.#zeros[earlier * step + at]);
    for (let at = first; isSame && at < cells.count; at++) isSame = cells.areEqual(at, start + at - first);
    if (!isSame) {
      const { width, node } = this.layout, line = this.#lines[earlier];
      const problem = `node ${quoted(row.cell(node))} is repeated, with other values than ${cells.file.onLine(line)}`;
      const orLong = width <= 4 ? phrase` If each row gives one attribute, use ${option("layout", "long")}.` : "";
      throw cells.file.error("bad-value", phrase`${problem}. Keep one row for each node.${orLong}`, row.line);
    }
    zeros.fill(0);
    cells.truncate(first);
  }
}

/** A row for each node and attribute. */
export class LongTable implements RowParser {
  readonly #names = new IdTable();
  /** The nodes and the attributes of rows with no value. */
  readonly #bareNodes: number[] = [];
  readonly #bareNames: number[] = [];

  constructor(
    readonly cells: Cells,
    readonly long: NonNullable<TableLayout["long"]>,
    readonly options: ReadAttributesOptions,
  ) {}

  read(row: Row, node: number): void {
    const { cells, long: { attribute, value } } = this, isFilled = value === undefined || !row.isEmpty(value);
    if (row.isEmpty(attribute)) {
      if (value === undefined || !isFilled) return void this.#bareNodes.push(node);
      throw cells.file.error("bad-value", "the attribute's name is missing. Fill it in or delete the row.", row.line);
    }
    const name = cells.codeIn(this.#names, row, attribute);
    if (isFilled) return cells.add(node, name, value === undefined ? 1 : cells.numberIn(row, value), row, value!);
    this.#bareNodes.push(node);
    this.#bareNames.push(name);
  }

  finish(): TableContent {
    const { cells } = this, { count } = cells;
    const ids = cells.ids.rank(cells.nodes.subarray(0, count), Int32Array.from(this.#bareNodes));
    let names = this.#names.rank(cells.columns.subarray(0, count), Int32Array.from(this.#bareNames));
    cells.file.checkLists(names.length, "attributes");
    // Among few names, two that look alike are one that was mistyped. Among the words of a text, they may differ.
    const keys = names.length <= MOST_NARROW_COLUMNS ? names.map(folded) : [], distinct = [...new Set(keys)];
    if (distinct.length < keys.length) {
      const places = keys.map((key) => distinct.indexOf(key));
      for (let at = 0; at < count; at++) cells.columns[at] = places[cells.columns[at]];
      names = distinct.map((key) => names[keys.indexOf(key)]);
    }
    return { ids, columns: selectColumns(cells.file, { names, width: 0 }, this.options) };
  }
}
