// Tells the titles and the header of a table from the rows below them.
import { isNumber } from "../text/numbers.ts";
import { bareName, findEnds, type Heading, namesKindOfNode, roleOf, sharedStem } from "./column_names.ts";
import {
  columnOf,
  countsRows,
  holdsDates,
  isNumeric,
  MISSING_VALUE,
  overlap,
  type SampleRow,
  uncommented,
  unmarked,
  usualWidth,
  widest,
} from "./sample.ts";

const MOST_ROWS_ABOVE = 30;
const MOST_COLUMNS_COMPARED = 12;
/** A row is a header if rows of data would be spelled as oddly less often than this. */
const ODD_SPELLING = 0.02;

/** What a reader knows of a table before it has seen it. */
export interface Expectation {
  /** What the user has said: whether there is a header, and the names or numbers of some columns. */
  header?: boolean;
  wanted?: (string | undefined)[];
  /** Whether cells are this reader's own names for columns, which no row of data would hold. */
  namesColumns?(cells: string[]): boolean;
  /** Whether a first row of new words above these is a header, though nothing else shows it. */
  presumesHeader?(cells: string[], below: SampleRow[]): boolean;
  /** Whether a cell names a node of the graph that the table is about. */
  isNode?(cell: string): boolean;
  /** Whether rows may have any number of cells. */
  isRagged?: boolean;
}

/** What stands above a table's first row of data. */
export interface Top extends Heading {
  headerLine?: number;
  /** The number of rows that are neither comments nor the header. */
  titles: number;
  firstLine: number;
}

export function findTop(rows: SampleRow[], expected: Expectation): Top {
  const width = usualWidth(rows.some(({ mark }) => !mark) ? unmarked(rows) : uncommented(rows)) || 1;
  const top = rows.slice(0, MOST_ROWS_ABOVE), row = (at: number) => new TopRow(rows, at, width, expected);
  const first = top.findIndex(({ mark }, at) => (!mark || mark === "tight") && !row(at).isTitle());
  const titlesAbove = (at: number) => unmarked(top.slice(0, at));

  let at = expected.header === false ? -1 : findHeader(top.length, row);
  if (at < 0 && expected.header) at = top.findIndex(({ mark }, at) => at >= first && !mark);
  if (at < 0) {
    const titles = titlesAbove(Math.max(first, 0));
    return { width, titles: titles.length, firstLine: (titles.at(-1)?.line ?? 0) + 1 };
  }
  const header = row(at), { line } = rows[at], names = header.lacksFirstName() ? ["", ...header.cells] : header.cells;
  return { names, width: names.length, headerLine: line, titles: titlesAbove(at).length, firstLine: line + 1 };
}

/** The header's place among the first `count` rows, or −1. Known names count wherever only titles precede them. */
function findHeader(count: number, rowAt: (at: number) => TopRow): number {
  const fullRows: TopRow[] = [];
  let found = -1;
  for (let at = 0; at < count; at++) {
    const row = rowAt(at);
    if (row.isComment()) continue;
    if (row.hasKnownNames()) return at;
    if (!row.row.mark && row.isData()) break;
    if (row.row.mark ? !row.namesTwins() : !row.isFull()) continue;
    // A title may have as many cells as the header, so a later row that looks like one takes its place.
    const isFirst = fullRows.length === 0, mayLead = isFirst || (fullRows.length === 1 && fullRows[0].mayBeTitle());
    if (mayLead ? row.isHeader(isFirst) : found < 0 && row.standsOverNumbers()) found = at;
    fullRows.push(row);
  }
  return found;
}

/** One of a file's first rows, beside those below it. */
class TopRow {
  readonly row: SampleRow;
  /** Without the mark of a comment. */
  readonly cells: string[];
  #below?: SampleRow[];

  constructor(readonly rows: SampleRow[], readonly at: number, readonly width: number, readonly expected: Expectation) {
    const { cells, mark } = this.row = rows[at], first = mark ? cells[0].replace(/^[#%/]+\s*/, "") : cells[0];
    this.cells = mark === "loose" && first === "" && cells.length > 2 ? cells.slice(1) : cells.with(0, first);
  }

  /** The later rows, without comments and copies of this one. */
  get below(): SampleRow[] {
    const isCopy = ({ cells }: SampleRow) => cells.every((cell, at) => cell === this.cells[at]);
    return this.#below ??= uncommented(this.rows.slice(this.at + 1)).filter((row) => !isCopy(row));
  }

  /** A comment names the columns only if it has a word for each and the table follows at once. */
  isComment(): boolean {
    const { mark } = this.row, isFollowed = mark === "loose" && this.rows[this.at + 1]?.mark === "loose";
    return mark !== undefined && (this.cells.length !== this.width || isFollowed);
  }

  hasKnownNames(): boolean {
    const { cells, expected: { wanted = [], namesColumns } } = this, names = cells.map(bareName);
    const given = wanted.filter((name) => name !== undefined && !/^\d+$/.test(name)) as string[];
    if (given.length > 0 && given.every((name) => names.includes(bareName(name))) && cells.length > 1) return true;
    return 2 * cells.length > this.width && namesColumns?.(cells) === true && (this.at === 0 || !this.#isId(0));
  }

  /** Whether it starts with a node, or is a full row of numbers. */
  isData(): boolean {
    if (this.#numbersItsColumns()) return false;
    if (this.cells.every(isNumber)) return this.cells.length === this.width;
    return this.cells.length >= this.width && !isNumber(this.cells[0]) && this.#isId(0);
  }

  /** Whether it has a cell for each column. The rows below may leave their last cells empty. */
  isFull(): boolean {
    const { length } = this.cells;
    if (length === this.width || this.lacksFirstName()) return true;
    if (this.expected.isRagged) return length === widest(this.below);
    return length > this.width && this.below.some(({ span }) => span >= length);
  }

  /** Whether it is a cell short because the rows start with their names, as R writes tables. */
  lacksFirstName(): boolean {
    const { below, cells, row } = this, rowNames = columnOf(below, 0);
    const longer = below.filter((other) => other.cells.length > cells.length);
    if (row.span > cells.length || widest(below) !== cells.length + 1 || 2 * longer.length < below.length) return false;
    if (new Set(rowNames).size < below.length) return false;
    return countsRows(rowNames) ? row.opensQuoted || !cells.some(isNumber) : row.opensQuoted && below[0].opensQuoted;
  }

  /** Whether a full row that is not plainly data differs from those below it as a header does. */
  isHeader(mayPresume: boolean): boolean {
    const { cells, below, expected } = this, ids = columnOf(below, 0);
    const isPresumed = mayPresume && expected.presumesHeader?.(cells, below) === true;
    if (this.lacksFirstName() || this.#numbersItsColumns() || this.namesTwins()) return true;
    const isNew = !cells.some((cell, at) => !isNumber(cell) && this.#isId(at));
    if (cells[0] === "" && ids.length > 0 && new Set(ids).size === below.length) return isNew || isPresumed;
    if (isNumber(cells[0])) return false;
    if (below.length === 0) return cells.every(namesKindOfNode);
    if (this.standsOverNumbers() || (isPresumed && namesKindOfNode(cells[0]))) return true;
    if (!isNew) return false;
    // Columns may be named by numbers that rise, such as years.
    const rises = cells.length > 2 && cells.slice(2).every((cell, at) => Number(cell) > Number(cells[at + 1]));
    if (cells.some(isNumber)) return isPresumed && rises && (isNumeric(ids) || ids.every(this.#isNode));
    return isPresumed || this.#namesKinds() || this.#isOddlySpelled() || this.#isWordy();
  }

  /** Whether it has no numbers, and a word above a column of numbers or dates. */
  standsOverNumbers(): boolean {
    return !this.cells.some(isNumber) && this.cells.some((name, column) => {
      if (!/^\p{L}/u.test(name) || MISSING_VALUE.test(name) || /^inf(?:inity)?$/i.test(name)) return false;
      const cells = columnOf(this.below, column);
      return /\d/.test(cells[0]) && (isNumeric(cells) || holdsDates(cells));
    });
  }

  /** Whether it has names such as `tail,head` or `plantA,plantB`, and the nodes are not named in that way too. */
  namesTwins(): boolean {
    const { cells } = this, hasLongStem = (at: number) => (sharedStem(cells[at], cells[at + 1]) ?? "").length > 2;
    const sources = [...cells.slice(1, MOST_COLUMNS_COMPARED).keys()].filter(hasLongStem);
    const twins = sources.map((source) => ({ source, target: source + 1 }));
    return [...findEnds(cells), ...twins].some(({ source, target }) => {
      const ids = [source, target].flatMap((column) => columnOf(this.below, column));
      const stem = sharedStem(cells[source], cells[target]);
      const isAlike = (id: string) => bareName(id).replace(/(?:\d+|.)$/, "") === stem;
      const isId = (name: string) => ids.includes(name) || this.#isNode(name);
      return !isId(cells[source]) && !isId(cells[target]) && !ids.some(isAlike) && !this.#isId(0);
    });
  }

  /** Whether a full row reads as a title: it has several words in a cell, or an empty line after it. */
  mayBeTitle(): boolean {
    const isSetApart = this.rows[this.at + 1]?.line > this.row.line + 1;
    return (isSetApart || this.cells.some((cell) => cell.includes(" "))) && !this.namesTwins() &&
      !this.cells.some((cell) => namesKindOfNode(cell) || isNumber(cell)) && !this.standsOverNumbers();
  }

  /** Whether it is a title and not a faulty row: words above numbers, or more words than any id has. */
  isTitle(): boolean {
    const { cells, width, row, expected: { isRagged, isNode } } = this, words = cells.join(" ").trim().split(" ");
    if (cells[0].startsWith("sep=")) return true;
    if (cells.length === width || this.below.length === 0 || cells.every(isNumber) || this.#isId(0)) return false;
    const ids = [0, 1].flatMap((column) => columnOf(unmarked(this.below), column));
    if (isNumeric(columnOf(this.below, 0)) && !isNumber(cells[0])) return isNumeric(ids) || cells.length === 1;
    const parts = words.flatMap((word) => word.split(/[,;|]/)).filter((part) => !isNumber(part));
    if (parts.some((part) => ids.includes(part) || this.#isNode(part))) return false;
    if (isNode && columnOf(this.below, 0).some(isNode) && cells.length === 1) return true;
    if (words.length === 1) return this.below[0].line > row.line + 1 && this.rows[this.at + 1].mark === undefined;
    const mayBePhrase = cells.length === 1 || (cells.length > width && (!isRagged || isNode !== undefined));
    return mayBePhrase && ids.every((id) => id.split(" ").length < words.length);
  }

  readonly #isNode = (cell: string): boolean => this.expected.isNode?.(cell) ?? false;

  /** Whether a cell is a node's id, or occurs again: in its own column, or in one that shares values with that. */
  #isId(column: number): boolean {
    const { below } = this, cell = this.cells[column];
    if (column === 0 && this.#isNode(cell)) return true;
    if (cell === "") return false;
    if (below.some(({ cells }) => cells[column] === cell)) return true;
    if (column >= MOST_COLUMNS_COMPARED) return false;
    const other = below.find(({ cells }) => cells.includes(cell))?.cells.indexOf(cell);
    if (other === undefined) return false;
    const areFirstTwo = other + column === 1;
    return areFirstTwo || this.expected.isRagged || overlap(columnOf(below, column), columnOf(below, other)) > 0;
  }

  /** Whether it is what pandas writes for columns without names: 0, 1, 2, perhaps after an empty cell. */
  #numbersItsColumns(): boolean {
    const { cells, below, expected } = this, hasIndex = cells[0] === "";
    if (cells.length < 2 || !cells.slice(Number(hasIndex)).every((cell, at) => cell === `${at}`)) return false;
    const isWide = cells.length > 3 && expected.presumesHeader?.(cells, below) === true;
    return hasIndex || isWide || (below.length > 0 && !columnOf(below, 0).some(isNumber));
  }

  /** Whether its first cells are words for kinds of node. One will do if the nodes below mostly occur more than once. */
  #namesKinds(): boolean {
    const first = this.cells.filter(Boolean).slice(0, 2), ids = [0, 1].flatMap((at) => columnOf(this.below, at));
    const isKnown = (name: string) => namesKindOfNode(name) || (name.length > 2 && roleOf(name) !== undefined);
    return first.every(namesKindOfNode) ||
      (this.cells.some(isKnown) && new Set(ids).size < 0.75 * ids.length && !ids.some(namesKindOfNode));
  }

  /**
   * Whether its words are spelled as none in their columns is, as `lender` is above `Anna` or `u17`. Past the nodes, in
   * a column of a few labels, any new word is as odd.
   */
  #isOddlySpelled(): boolean {
    if (this.cells.some((cell) => /\d/.test(cell))) return false;
    const chances = this.cells.slice(0, MOST_COLUMNS_COMPARED).map((cell, column) => {
      if (cell === "") return 1;
      const cells = columnOf(this.below, column);
      return Math.min(chanceOf(shapeOf(cell), cells.map(shapeOf)), column < 2 ? 1 : chanceOf(cell, cells));
    }).filter((chance) => chance < 0.5);
    return chances.length > 1 && chances.reduce((product, chance) => product * chance) < ODD_SPELLING;
  }

  /** Whether a cell has at least two words more than any below it, as a survey's question has. */
  #isWordy(): boolean {
    const wordsIn = (cell: string) => cell.split(" ").length;
    return this.cells.slice(0, 2).some((cell, column) => {
      const most = Math.max(1, ...columnOf(this.below, column).map(wordsIn));
      return wordsIn(cell) > most + 1;
    });
  }
}

/** 1 for a value among those seen. A new one is as likely as those that were seen once, by Good and Turing. */
function chanceOf(value: string, seen: string[]): number {
  const groups = Map.groupBy(seen, (other) => other), once = [...groups.values()].filter(({ length }) => length === 1);
  return groups.has(value) ? 1 : (once.length + 1) / (seen.length + 1);
}

/** A text with each run of capitals, of small letters, of other letters and of digits as one character. */
export function shapeOf(text: string): string {
  return text.replace(/(\p{Lu}+)|(\p{Ll}+)|(\p{L}+)|\d+/gu, (_, upper, lower, other) => {
    return upper ? "A" : lower ? "a" : other ? "x" : "9";
  });
}
