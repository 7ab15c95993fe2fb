import type { IdTable } from "../../graph/id_table.ts";
import { withoutPointZero } from "../../table/column.ts";
import { listSplitter, type Splitter } from "../../table/lists.ts";
import type { Row } from "../../table/row.ts";
import { columnOf, hasNoValue, isMissing, MISSING_WORDS } from "../../table/sample.ts";
import type { Table } from "../../table/table.ts";
import { WordFilter } from "../../table/word_filter.ts";

const POINT = 46;

/** What the cells in the two columns of nodes stand for: an id each, or several, or none. */
export class EndCells {
  readonly areNumbers: boolean;
  /** Whether most ids have more digits than a number that is its own code. */
  readonly areLong: boolean;
  /** The words such as NULL that stand for no node here. */
  readonly missing: string[];
  /** For the source and the target, how to split a cell that is a list. */
  readonly splitters: (Splitter | undefined)[];
  readonly #mayBeMissing: WordFilter;
  /** Whether 1.0 is the node 1, as it is where whole numbers are written both ways. */
  readonly #dropsPointZero: boolean;

  constructor(table: Table, keys: number[], readonly ids: IdTable, splitsLists: boolean) {
    const [sources, targets] = keys.map((key) => columnOf(table.body, key));
    const all = [...sources, ...targets].filter((id) => !isMissing(id));
    this.areNumbers = all.length > 0 && all.every((id) => /^\d+(?:\.0+)?$/.test(id));
    this.areLong = 2 * all.filter(({ length }) => length > 8).length > all.length;
    this.#dropsPointZero = this.areNumbers && all.some((id) => !id.includes(".")) && !all.some((id) => /^0\d/.test(id));
    // Such a word is a name if it stands at both ends, or if it is a code like the others, as NA is for Namibia.
    const isName = (word: string) =>
      (sources.includes(word) && targets.includes(word)) || (word === "NA" && all.some((id) => /^[A-Z]{2}$/.test(id)));
    this.missing = MISSING_WORDS.filter((word) => this.areNumbers || !isName(word));
    this.#mayBeMissing = new WordFilter(this.missing);
    this.splitters = this.areNumbers || !splitsLists
      ? []
      : [listSplitter(sources, targets), listSplitter(targets, sources)];
  }

  isBlank(row: Row, column: number): boolean {
    if (hasNoValue(row, column)) return true;
    return this.#mayBeMissing.mayHold(row.text, row.start(column), row.end(column)) &&
      this.missing.includes(row.cell(column));
  }

  code(row: Row, column: number): number {
    const start = row.start(column), end = row.end(column);
    const isPoint = (at: number) => row.text.charCodeAt(at) === POINT;
    const isFraction = this.#dropsPointZero && (isPoint(end - 2) || isPoint(end - 3));
    return isFraction ? this.ids.code(withoutPointZero(row.cell(column))) : this.ids.code(row.text, start, end);
  }
}
