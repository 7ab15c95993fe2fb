import { repeated } from "../../collections/indices.ts";
import { plainValue } from "../../graph/properties.ts";
import type { Row } from "../../table/row.ts";
import type { Shortcut } from "../../table/rows.ts";
import { columnOf, MISSING_VALUE, WHOLE } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import type { WordFilter } from "../../table/word_filter.ts";
import { InputError } from "../../text/errors.ts";
import { option, phrase } from "../../text/message.ts";
import { provenDecimalMark } from "../../text/numbers.ts";
import { listed } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import type { EdgeTimes } from "../times.ts";
import { warnOfNegativeTies, WeightColumn } from "../weights.ts";
import { chooseColumns, type EdgeColumns, endsIn, isMelted, tableOfEdges } from "./columns.ts";
import { EndCells } from "./end_cells.ts";
import { doubtfulFirstRow, isCountRow, refuseLoneWords } from "./first_row.ts";
import { kindsOf } from "./kinds.ts";
import { refuseNonTable, refuseThirdNodes } from "./lookalikes.ts";
import { PlainCells } from "./plain_cells.ts";
import { PlainLines } from "./plain_lines.ts";

/** Reads a file with an edge a row: a plain edge list, or a table with a header and more columns. */
export async function readEdgeTable(input: Input): Promise<void> {
  const edges = await edgeRowsOf(input);
  await edges.scan();
  edges.finish();
}

/** Some of a table's rows. What only the whole table shows is left to the caller. */
interface TablePart {
  /** The rows above it only show how the table is read. */
  firstLine: number;
  /** Gets each row that is at fault, which is then left out. */
  skip(fault: InputError): void;
}

/** Chooses a table's columns. */
export async function edgeRowsOf(input: Input, part?: TablePart): Promise<EdgeRows> {
  const { options } = input, table = await tableOfEdges(input);
  if (!(options.inputFormat ?? options.source)) refuseNonTable(table);
  const columns = chooseColumns(table, options);
  if (!columns.certain && !options.inputFormat) refuseThirdNodes(table, columns);
  const times = columns.time === undefined ? undefined : new (await import("../times.ts")).EdgeTimes(input);
  return new EdgeRows(input, table, columns, part, times);
}

/** Turns the rows of a table whose columns are chosen into edges. */
export class EdgeRows {
  readonly keys: number[];
  readonly weights?: WeightColumn;
  /** The negative weights that were read as links, since weights are ignored. */
  negativeTies = 0;
  readonly #ends: EndCells;
  /** The named columns that are kept as properties of the edges. */
  readonly #kept: { column: number; name: string }[];
  /** The first row of a table without a header, which is held back until the whole file shows what it is. */
  readonly #firstLine?: number;
  /** Without a header, further cells do no harm if the user has named the ends, or if they follow an unused one. */
  readonly #allowsMoreCells: boolean;
  readonly #mayHaveGaps: boolean;
  #firstRow?: Row;
  /** For each node that a row with a blank end added, whether it stood as the target. */
  readonly #loneTargets: boolean[] = [];

  constructor(
    readonly input: Input,
    readonly table: Table,
    readonly columns: EdgeColumns,
    readonly part?: TablePart,
    readonly times?: EdgeTimes,
  ) {
    const { file, builder, options } = input, { names, body } = table, { source, target, weight } = columns;
    this.keys = [source, target];
    this.#ends = new EndCells(table, this.keys, builder.ids, !options.inputFormat);
    if (!part) this.#firstLine = doubtfulFirstRow(table)?.line;
    if (weight !== undefined && options.weights) {
      const mark = options.decimal ?? provenDecimalMark(columnOf(body, weight));
      this.weights = new WeightColumn(file, weight, mark, table.separator);
    }
    this.#mayHaveGaps = !!names && !!this.weights && isMelted(table, columns);
    const hasSpareEnd = this.#ends.areNumbers && !table.column(table.width - 1).isNumeric &&
      Math.max(source, target, weight ?? 0) < table.width - 1;
    this.#allowsMoreCells = !names && (columns.certain || hasSpareEnd);
    const used = [source, target, this.weights?.column], twice = new Set(repeated(names ?? []));
    this.#kept = (options.properties && names || []).flatMap((name, column) => {
      if (used.includes(column) || table.column(column).role === "row number") return [];
      return { column, name: twice.has(name) ? `${name} (${column + 1})` : name };
    });
  }

  /** Adds the rows to the builder. */
  scan(): Promise<void> {
    return this.table.scan(this.keys, (row) => this.#read(row), (words) => this.#shortcut(words));
  }

  /** Whether the node that a row with a blank end added stood as the target, by its place among those. */
  readonly isSecond = (place: number): boolean => this.#loneTargets[place];

  /** The fast path, unless more of a row is needed than two ids and a weight or a time. */
  #shortcut(words: WordFilter): Shortcut | undefined {
    const { table, input: { builder }, columns: { source, target } } = this, ends = this.#ends, weights = this.weights;
    if (this.#kept.length > 0 || ends.splitters.some(Boolean) || weights?.column !== this.columns.weight) return;
    words.add(ends.missing);
    const { time } = this.columns;
    if (time !== undefined && (weights || table.file.grid || !table.column(time).every(WHOLE))) return;
    const firstLine = Math.max(table.firstLine, this.part?.firstLine ?? (this.#firstLine ?? 0) + 1);
    const layout = { source, target, weight: time ?? weights?.column, firstLine };
    const isDoubtful = (id: string) => words.mayHold(id, 0, id.length);
    if (table.file.grid) return new PlainCells(builder, { ...layout, isDoubtful });
    return new PlainLines(this.times ?? builder, {
      ...layout,
      width: Math.max(table.width, target + 1),
      separator: table.sample.dialect.separator,
      ids: !ends.areNumbers ? "names" : ends.areLong ? "long" : "small",
      words,
      hasPoints: weights?.hasPoints ?? false,
    });
  }

  #read(row: Row): void {
    const { part } = this;
    try {
      if (row.line === this.#firstLine) this.#firstRow = row.copy();
      else if (!part || row.line >= part.firstLine) this.#add(row);
    } catch (error) {
      if (!part || !(error instanceof InputError) || !error.line) throw error;
      part.skip(error);
    }
  }

  /** Settles what only the whole file shows. */
  finish(): void {
    const { table, input: { file, builder, options } } = this, first = this.#firstRow, names = builder.ids.namedCount;
    const largestId = () => builder.ends.reduce((most, id) => Math.max(most, id));
    const countsLine = first && isCountRow(table, first, builder.rows, largestId) ? first.line : undefined;
    if (first && !countsLine) this.#add(first);
    if (first && builder.ids.namedCount === names + 2 && !this.#ends.areNumbers) {
      refuseLoneWords(table, first, this.keys, builder.ends, names + 2);
    }
    this.weights?.finish();
    if (builder.rows === 0) {
      throw file.error("empty", "the file has no edges. Each row should name two nodes, as in: alder,birch");
    }
    const kinds = kindsOf(table, this.columns, builder.ends, options.twoMode);
    builder.kinds = { ...kinds, isSecond: this.isSecond };
    if (this.negativeTies > 0) warnOfNegativeTies(file, this.negativeTies);
    this.describe(countsLine);
  }

  #add(row: Row): void {
    const { table, input: { builder } } = this, { source, target } = this.columns, ends = this.#ends;
    if (row.width > table.width && !this.#allowsMoreCells) {
      const other = phrase`, ignore further cells with ${endsIn(0, 1)}, or name another ${option("inputFormat")}`;
      throw table.tooWide(row, table.width, table.names ? "" : other);
    }
    if (ends.isBlank(row, source) || ends.isBlank(row, target)) return this.#addLoneNode(row);
    const weight = this.#weightOf(row);
    if (!ends.splitters[0] && !ends.splitters[1]) {
      return this.#link(row, ends.code(row, source), ends.code(row, target), weight);
    }
    const [sources, targets] = this.keys.map((key, end) => ends.splitters[end]?.(row.cell(key)) ?? [row.cell(key)]);
    for (const a of sources) for (const b of targets) this.#link(row, builder.ids.code(a), builder.ids.code(b), weight);
  }

  #link(row: Row, source: number, target: number, weight: number): void {
    const { builder } = this.input;
    for (const { column, name } of this.#kept) {
      if (column >= row.width) break;
      builder.edgeProperties.add(builder.rows, name, plainValue(row.cell(column)));
    }
    this.times?.set(builder.rows, row.cell(this.columns.time!), row.line);
    builder.addEdge(source, target, weight);
  }

  #weightOf(row: Row): number {
    const { weight: column } = this.columns, weights = this.weights;
    if (!weights && column !== undefined && /^[-−][\d.,]/.test(row.cell(column))) this.negativeTies++;
    const isGap = this.#mayHaveGaps && (row.isEmpty(column!) || MISSING_VALUE.test(row.cell(column!)));
    const weight = isGap ? 0 : weights?.read(row) ?? 1;
    if (weight > 0) return weight;
    // A table of all pairs has a diagonal, which is no link whatever it weighs.
    if (row.holds(this.keys[0], row.cell(this.keys[1]))) return 0;
    return this.input.linkWeight(weight, row.line);
  }

  /** A row with a blank end adds the other one, and no edge. One that lacks the separator too is broken. */
  #addLoneNode(row: Row): void {
    const { table, keys, input } = this, ends = this.#ends, blank = keys.find((key) => ends.isBlank(row, key))!;
    const mayBeTrimmed = table.separator === "tab" && !/[,; ]/.test(row.cell(0)) || table.file.grid;
    if (row.span <= blank && !mayBeTrimmed) throw table.missingNode(row, blank);
    input.blankEnds.add(row.line);
    keys.forEach((key, end) => {
      if (ends.isBlank(row, key)) return;
      const ids = ends.splitters[end]?.(row.cell(key)).map((id) => ends.ids.code(id)) ?? [ends.code(row, key)];
      for (const id of ids) input.builder.addNode(id), this.#loneTargets.push(end === 1);
    });
  }

  /** Records how the rows were read. */
  describe(countsLine?: number): void {
    const { table, keys, input: { file } } = this, weights = this.weights;
    const used = [...keys, weights?.column, this.columns.time];
    const lists = keys.filter((_, end) => this.#ends.splitters[end]).map((key) => table.label(key));
    const commas = weights?.mark === "comma" ? " with decimal commas" : "";
    table.describe(countsLine ? `counts ${file.onLine(countsLine)}` : undefined);
    file.decide("nodes", `nodes from ${table.label(keys[0])} and ${table.label(keys[1])}`);
    if (lists.length > 0) file.decide("lists", `lists in ${listed(lists, "and")} split`);
    if (weights) file.decide("weights", `weights from ${table.label(weights.column)}${commas}`);
    this.times?.apply(table.label(this.columns.time!));
    table.describeUnused([...Array(table.width).keys()].filter((at) => !used.includes(at)));
  }
}
