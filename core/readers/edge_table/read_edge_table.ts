import { repeated } from "../../collections/indices.ts";
import { plainValue } from "../../graph/properties.ts";
import { columnLabel, roleOf } from "../../table/column_names.ts";
import type { Preamble } from "../../table/preamble.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import {
  columnOf,
  commentMark,
  FOOTER,
  idsIn,
  joinTail,
  MISSING_VALUE,
  NO_VALUE,
  unmarked,
} from "../../table/sample.ts";
import { type SeparatorName, SEPARATORS } from "../../table/separator.ts";
import { InputError } from "../../text/errors.ts";
import { option, phrase } from "../../text/message.ts";
import { isNumber, provenDecimalMark } from "../../text/numbers.ts";
import { counted, listed } from "../../text/wording.ts";
import { TWO_MODE } from "../lists/numbering.ts";
import type { Input } from "../reader.ts";
import { warnOfNegativeTies, WeightColumn } from "../weights.ts";
import { chooseColumns, type EdgeColumns } from "./columns.ts";
import { hashtagTest } from "./comments.ts";
import { isCountRow } from "./count_row.ts";
import { endsIn, refuseLookalikes } from "./lookalikes.ts";
import { PlainLines } from "./plain_lines.ts";

const HASH = 35, NINE = 57, BACKSLASH = 92;

/**
 * Reads a file with an edge a row: a plain edge list, or a table with a header and more columns. With `skip`, a
 * malformed row is handed to that and left out.
 */
export async function readEdgeTable(input: Input, skip?: (fault: InputError) => void): Promise<void> {
  const { file, options } = input, { separator, dialect, preamble } = await input.sample();
  const columns = chooseColumns(file, preamble, options);
  if (!columns.certain && !options.inputFormat) refuseLookalikes(file, preamble, columns, separator === "space");
  file.messages.warnings.push(...columns.warnings);
  const table = new EdgeTable(input, separator, preamble, columns);
  await scanRows(file, dialect, (row) => {
    try {
      table.read(row);
    } catch (error) {
      if (!skip || !(error instanceof InputError) || error.line !== row.line) throw error;
      skip(error);
    }
  }, table.plainLines);
  table.finish();
}

/** Turns the rows of a table whose layout is known into edges. */
class EdgeTable {
  readonly plainLines?: PlainLines;
  /** The named columns that are kept as properties of the edges. */
  readonly #kept: { column: number; name: string }[];
  readonly #firstLine: number;
  readonly #weights?: WeightColumn;
  readonly #isHashtagEdge: ReturnType<typeof hashtagTest>;
  readonly #idsAreNumbers: boolean;
  /** KONECT's two-mode files number each side from 1. */
  readonly #twoMode: boolean;
  /** Whether further cells are known to be of no use, so that a row may have them. */
  readonly #allowsMoreCells: boolean;
  /** A first row without a header may hold counts. It is held back until the whole file shows whether it does. */
  readonly #doubtfulLine?: number;
  #doubtfulRow?: Row;
  #largestId = 0;
  #comments = 0;
  #asides = 0;
  #negativeTies = 0;

  constructor(
    readonly input: Input,
    readonly separator: SeparatorName,
    readonly preamble: Preamble,
    readonly columns: EdgeColumns,
  ) {
    const { file, builder, options } = input;
    const { body, names, headerLine, titles } = preamble, { source, target, weight } = columns;
    const edges = unmarked(body), ids = idsIn(edges, source, target);
    this.#firstLine = (headerLine ?? titles.at(-1)?.line ?? 0) + 1;
    this.#isHashtagEdge = hashtagTest(preamble, columns);
    this.#idsAreNumbers = ids.length > 0 && ids.every((id) => /^\d+(?:\.0)?$/.test(id) || MISSING_VALUE.test(id));
    this.#twoMode = /^%\s*bip\b/.test(file.head);
    this.#allowsMoreCells = !names && options.source !== undefined && options.target !== undefined;
    if (!names && options.header === undefined && !this.#twoMode) this.#doubtfulLine = edges[0]?.line;
    if (weight !== undefined && options.weights) {
      const mark = options.decimal ?? provenDecimalMark(columnOf(edges, weight));
      this.#weights = new WeightColumn(file, weight, mark, separator);
    }
    const used = [source, target, this.#weights?.column];
    const twice = new Set(repeated(names ?? []));
    this.#kept = (options.properties && names || []).flatMap((name, column) => {
      if (used.includes(column) || roleOf(name) === "row number") return [];
      return { column, name: twice.has(name) ? `${name} (${column + 1})` : name };
    });
    const holdsOnlyEdges = preamble.width <= 3 && (this.#weights?.column ?? 1) === preamble.width - 1;
    if (this.#twoMode || source !== 0 || target !== 1 || !holdsOnlyEdges) return;
    const areLong = 2 * ids.filter(({ length }) => length > 8).length > ids.length;
    this.plainLines = new PlainLines(builder, {
      separator: SEPARATORS[separator],
      ids: !this.#idsAreNumbers ? "names" : areLong ? "long" : "small",
      heading: names?.[0] ?? "",
      weights: this.#weights && (this.#weights.hasPoints ? "decimal" : "whole"),
      firstLine: Math.max(this.#firstLine, (this.#doubtfulLine ?? 0) + 1),
    });
  }

  read(row: Row): void {
    const { source, target } = this.columns, { names } = this.preamble;
    if (row.line < this.#firstLine) return;
    const mark = commentMark(row);
    if (mark === "loose" || (mark === "tight" && !this.#isHashtagEdge(row.cells(), row.line))) {
      return void this.#comments++;
    }
    if (row.width > 2 && this.separator === "space") joinTail(row);
    // Files that were joined end to end repeat their header.
    if (names && row.holds(source, names[source] ?? "") && row.holds(target, names[target] ?? "")) return;
    if (row.isEmpty(target) && this.#isAside(row)) return void this.#asides++;
    if (row.line === this.#doubtfulLine) this.#doubtfulRow = row.copy();
    else this.#add(row);
  }

  /** Settles what only the whole file shows. */
  finish(): void {
    const countLine = this.#doubtfulRow && this.#settle(this.#doubtfulRow);
    this.#weights?.finish();
    const { file, builder } = this.input;
    if (builder.rows === 0) {
      throw file.error("empty", "the file has no edges. Each row should name two nodes, as in: alder,birch");
    }
    if (this.#negativeTies > 0) warnOfNegativeTies(file, this.#negativeTies);
    this.#recordDecisions(countLine);
  }

  /** Whether a row that has no second node holds a total, or the units under the header. */
  #isAside(row: Row): boolean {
    const { names, body } = this.preamble, first = row.cell(this.columns.source);
    if (names && first === "" && row.line === body[0]?.line && !row.cells().some(isNumber)) return true;
    return FOOTER.test(first || row.cell(0)) && row.cells().some(isNumber);
  }

  /** Adds the first row, unless it counts the nodes and edges: then it returns its line. */
  #settle(row: Row): number | undefined {
    const { file, builder: { rows, ids } } = this.input, { namedCount } = ids;
    const largestId = Math.max(this.#largestId, this.plainLines?.largestId ?? 0);
    const counts = isCountRow(row.cells(), rows, this.preamble.width, largestId);
    if (counts === true) return row.line;
    const read = `Line ${row.line}, ${row.cite(SEPARATORS[this.separator])}, was read as an edge`;
    const remedy = phrase`If it is a header, use ${option("header", true)}.`;
    if (counts) file.warn("doubtful-header", phrase`${read}, but may count the nodes and edges. ${remedy}`);
    this.#add(row);
    if (rows > 1 && !this.#idsAreNumbers && ids.namedCount === namedCount + 2) {
      file.warn("suspect-ids", phrase`${read} of nodes that occur nowhere else. ${remedy}`);
    }
  }

  #add(row: Row): void {
    const { source, target, weight } = this.columns, { builder } = this.input, weights = this.#weights;
    if (row.width > this.preamble.width && !this.#allowsMoreCells) throw this.#tooWide(row);
    if (!weights && weight !== undefined && /^[-−][\d.,]/.test(row.cell(weight))) this.#negativeTies++;
    for (const { column, name } of this.#kept) {
      if (column >= row.width) break;
      builder.edgeProperties.add(builder.rows, name, plainValue(row.cell(column)));
    }
    builder.addEdge(this.#code(row, source, "left:"), this.#code(row, target, "right:"), weights?.read(row) ?? 1);
  }

  #code(row: Row, column: number, side: string): number {
    if (row.isEmpty(column)) throw this.#missingNode(row, column);
    if (this.#twoMode) return this.input.builder.ids.code(side + row.cell(column));
    const code = this.input.nodeIn(row, column);
    if (code > this.#largestId) this.#largestId = code;
    if (code >= 0) return code;
    const first = row.text.charCodeAt(row.start(column));
    const isMissing = first === HASH || first === BACKSLASH
      ? NO_VALUE.test(row.cell(column))
      : this.#idsAreNumbers && first > NINE && MISSING_VALUE.test(row.cell(column));
    if (isMissing) throw this.#missingNode(row, column);
    return code;
  }

  #missingNode(row: Row, column: number): Error {
    const end = column === this.columns.source ? "first" : "second", where = columnLabel(this.preamble.names, column);
    const problem = `the edge's ${end} node (${where}) is missing from ${row.cite(SEPARATORS[this.separator])}`;
    const remedy = `Fill it in or delete the row. Each row needs two nodes, separated by a ${this.separator}.`;
    return this.input.file.error("bad-value", `${problem}. ${remedy}`, row.line);
  }

  #tooWide(row: Row): Error {
    const { names, width } = this.preamble;
    const problem = `the row has ${row.width} cells where ${names ? "the header has" : "most have"} ${width}`;
    const remedy = `Write one edge a row and put a name that holds a ${this.separator} in quotes`;
    const other = phrase`, ignore further cells with ${endsIn(1, 2)}, or name another ${option("inputFormat")}`;
    return this.input.file.error("bad-syntax", phrase`${problem}. ${remedy}${names ? "" : other}.`, row.line);
  }

  #recordDecisions(countLine?: number): void {
    const { names, headerLine, titles, width } = this.preamble, { source, target } = this.columns;
    const { file } = this.input, weights = this.#weights, used = [source, target, weights?.column];
    const label = (column: number) => columnLabel(names, column);
    const unused = [...Array(width).keys()].filter((column) => !used.includes(column)).map(label);
    if (unused.length > 5) unused.splice(4, Infinity, `${unused.length - 4} more`);
    const header = names ? `header on line ${headerLine}` : "no header";
    const commas = weights?.mark === "comma" ? " with decimal commas" : "";
    file.decide("separator", `${this.separator}-separated`);
    if (titles.length > 0) file.decide("titles-skipped", `${counted(titles.length, "title line")} skipped`);
    file.decide("header", countLine ? `counts on line ${countLine}` : header);
    file.decide("nodes", `nodes from ${label(source)} and ${label(target)}`);
    if (this.#twoMode) file.decide("two-mode", TWO_MODE);
    if (weights) file.decide("weights", `weights from ${label(weights.column)}${commas}`);
    if (unused.length > 0) file.decide("unused-columns", `${listed(unused, "and")} not used`);
    if (this.#asides > 0) file.decide("totals-skipped", `${counted(this.#asides, "row")} of units or totals skipped`);
    if (this.#comments > 0) file.decide("comments-skipped", `${counted(this.#comments, "comment line")} skipped`);
  }
}
