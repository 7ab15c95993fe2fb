import { InputError } from "../../text/errors.ts";
import type { GraphBuilder } from "../../graph/graph_builder.ts";
import { repeated } from "../../collections/indices.ts";
import { plainValue } from "../../graph/properties.ts";
import { isNumber } from "../../text/numbers.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import { type SeparatorName, SEPARATORS } from "../../table/separator.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, listed, quoted } from "../../text/wording.ts";
import { columnLabel, roleOf } from "../../table/column_names.ts";
import { TWO_MODE } from "../lists/numbering.ts";
import type { ReadOptions } from "../options.ts";
import type { Preamble } from "../../table/preamble.ts";
import type { Input, Report } from "../reader.ts";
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
import { negativeTiesWarning, WeightColumn } from "../weights.ts";
import { chooseColumns, type Columns } from "./columns.ts";
import { hashtagTest } from "./comments.ts";
import { isCountRow } from "./count_row.ts";
import { refuseLookalikes } from "./lookalikes.ts";
import { PlainLines } from "./plain_lines.ts";

const HASH = 35, BACKSLASH = 92;

/**
 * Reads a file with an edge a row: a plain edge list, or a table with a header and more columns. With `skip`, a
 * malformed row is handed to that and left out.
 */
export async function readEdgeTable(input: Input, skip?: (fault: InputError) => void): Promise<Report> {
  const { file, builder, options } = input, { separator, dialect, preamble } = await input.sample();
  const columns = chooseColumns(file, preamble, options);
  if (!columns.certain && !options.inputFormat) refuseLookalikes(file, preamble, columns, separator === "space");
  const table = new EdgeTable(file, builder, separator, preamble, columns, options);
  await scanRows(file, dialect, (row) => {
    try {
      table.read(row);
    } catch (error) {
      if (!skip || !(error instanceof InputError) || error.line !== row.line) throw error;
      skip(error);
    }
  }, table.plainLines);
  return table.finish();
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
  /** A first row that seems to be an edge waits for the end of the file, which may show it to be something else. */
  readonly #doubtfulLine?: number;
  readonly #warnings: string[];
  #doubtfulRow?: Row;
  #largestId = 0;
  #comments = 0;
  #asides = 0;
  #negativeTies = 0;

  constructor(
    readonly file: TextFile,
    readonly builder: GraphBuilder,
    readonly separator: SeparatorName,
    readonly preamble: Preamble,
    readonly columns: Columns,
    options: ReadOptions,
  ) {
    const { body, names, headerLine, titles } = preamble, { source, target, weight } = columns;
    const edges = unmarked(body), ids = idsIn(edges, source, target);
    this.#firstLine = (headerLine ?? titles.at(-1)?.line ?? 0) + 1;
    this.#warnings = [...columns.warnings];
    this.#isHashtagEdge = hashtagTest(preamble, columns);
    this.#idsAreNumbers = ids.length > 0 && ids.every((id) => /^\d+(?:\.0)?$/.test(id) || MISSING_VALUE.test(id));
    this.#twoMode = /^%\s*bip\b/.test(file.head);
    this.#allowsMoreCells = !names && options.source !== undefined && options.target !== undefined;
    if (!names && options.header === undefined && !this.#twoMode) this.#doubtfulLine = edges[0]?.line;
    if (weight !== undefined && options.weights) {
      this.#weights = new WeightColumn(file, weight, columnOf(edges, weight), separator, options.decimal);
    }
    const used = [source, target, this.#weights?.column];
    const twice = new Set(repeated(names ?? []));
    this.#kept = (options.properties && names || []).flatMap((name, column) => {
      return used.includes(column) || roleOf(name) === "row number"
        ? []
        : [{ column, name: twice.has(name) ? `${name} (${column + 1})` : name }];
    });
    if (
      !this.#twoMode && source === 0 && target === 1 &&
      (this.#weights?.column ?? 1) === preamble.width - 1 && preamble.width <= 3
    ) {
      const weights = this.#weights && (this.#weights.hasPoints ? "decimal" : "whole");
      const firstLine = Math.max(this.#firstLine, (this.#doubtfulLine ?? 0) + 1);
      const kind = !this.#idsAreNumbers
        ? "names"
        : 2 * ids.filter(({ length }) => length > 8).length > ids.length
        ? "long"
        : "small";
      const layout = { separator: SEPARATORS[separator], ids: kind, heading: names?.[0] ?? "" } as const;
      this.plainLines = new PlainLines(builder, { ...layout, weights, firstLine });
    }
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
  finish(): Report {
    const countLine = this.#doubtfulRow && this.#settle(this.#doubtfulRow);
    this.#weights?.finish();
    if (this.builder.rows === 0) {
      throw this.file.error("the file has no edges. Each row should name two nodes, as in: alder,birch");
    }
    if (this.#negativeTies > 0) {
      this.#warnings.push(negativeTiesWarning(this.#negativeTies));
    }
    return { decisions: this.#decisions(countLine), warnings: this.#warnings };
  }

  /** Whether a row that has no second node holds a total, or the units under the header. */
  #isAside(row: Row): boolean {
    const { names, body } = this.preamble, first = row.cell(this.columns.source);
    if (names && first === "" && row.line === body[0]?.line && !row.cells().some(isNumber)) return true;
    return FOOTER.test(first || row.cell(0)) && row.cells().some(isNumber);
  }

  /** Adds the first row, unless it counts the nodes and edges: then it returns its line. */
  #settle(row: Row): number | undefined {
    const { rows, ids } = this.builder, { namedCount } = ids, cited = this.#cite(row);
    const counts = isCountRow(row.cells(), {
      rows,
      width: this.preamble.width,
      largestId: Math.max(this.#largestId, this.plainLines?.largestId ?? 0),
    });
    if (counts === true) return row.line;
    const remedy = "If it is a header, use --header.";
    if (counts) {
      this.#warnings.push(
        `Line ${row.line}, ${cited}, was read as an edge, but may count the nodes and edges. ${remedy}`,
      );
    }
    this.#add(row);
    if (rows > 1 && !this.#idsAreNumbers && ids.namedCount === namedCount + 2) {
      this.#warnings.push(
        `Line ${row.line}, ${cited}, was read as an edge of nodes that occur nowhere else. ${remedy}`,
      );
    }
  }

  #add(row: Row): void {
    const { source, target, weight } = this.columns, weights = this.#weights;
    if (row.width > this.preamble.width && !this.#allowsMoreCells) throw this.#tooWide(row);
    if (!weights && weight !== undefined && /^[-−][\d.,]/.test(row.cell(weight))) this.#negativeTies++;
    for (const { column, name } of this.#kept) {
      if (column >= row.width) break;
      this.builder.edgeProperties.add(this.builder.rows, name, plainValue(row.cell(column)));
    }
    this.builder.addEdge(this.#code(row, source, "left:"), this.#code(row, target, "right:"), weights?.read(row) ?? 1);
  }

  #code(row: Row, column: number, side: string): number {
    if (row.isEmpty(column)) throw this.#missingNode(row, column);
    if (this.#twoMode) return this.builder.ids.code(side + row.cell(column));
    const start = row.start(column), code = this.builder.ids.code(row.text, start, row.end(column));
    if (code > this.#largestId) this.#largestId = code;
    if (code >= 0) return code;
    const first = row.text.charCodeAt(start);
    if ((first === HASH || first === BACKSLASH) && NO_VALUE.test(row.cell(column))) {
      throw this.#missingNode(row, column);
    }
    if (this.#idsAreNumbers && first > 57 && MISSING_VALUE.test(row.cell(column))) throw this.#missingNode(row, column);
    return code;
  }

  #cite(row: Row): string {
    return quoted(row.cells().join(SEPARATORS[this.separator].replace("\t", " ")));
  }

  #missingNode(row: Row, column: number): Error {
    const end = column === this.columns.source ? "first" : "second", where = columnLabel(this.preamble.names, column);
    return this.file.error(
      `the edge's ${end} node (${where}) is missing from ${this.#cite(row)}. ` +
        `Fill it in or delete the row. Each row needs two nodes, separated by a ${this.separator}.`,
      row.line,
    );
  }

  #tooWide(row: Row): Error {
    const { names, width } = this.preamble;
    const orIgnore = names ? "" : ", ignore further cells with --source 1 --target 2, or name another --input-format";
    return this.file.error(
      `the row has ${row.width} cells where ${names ? "the header has" : "most have"} ${width}. ` +
        `Write one edge a row and put a name that holds a ${this.separator} in quotes${orIgnore}.`,
      row.line,
    );
  }

  #decisions(countLine?: number): unknown[] {
    const { names, headerLine, titles, width } = this.preamble, { source, target } = this.columns;
    const weights = this.#weights, used = [source, target, weights?.column];
    const label = (column: number) => columnLabel(names, column);
    const unused = [...Array(width).keys()].filter((column) => !used.includes(column)).map(label);
    if (unused.length > 5) unused.splice(4, Infinity, `${unused.length - 4} more`);
    return [
      `${this.separator}-separated`,
      titles.length > 0 && `${counted(titles.length, "title line")} skipped`,
      countLine ? `counts on line ${countLine}` : names ? `header on line ${headerLine}` : "no header",
      `nodes from ${label(source)} and ${label(target)}`,
      this.#twoMode && TWO_MODE,
      weights && `weights from ${label(weights.column)}${weights.mark === "comma" ? " with decimal commas" : ""}`,
      unused.length > 0 && `${listed(unused, "and")} not used`,
      this.#asides > 0 && `${counted(this.#asides, "row")} of units or totals skipped`,
      this.#comments > 0 && `${counted(this.#comments, "comment line")} skipped`,
    ];
  }
}
