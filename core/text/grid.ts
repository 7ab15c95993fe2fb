/** The rows of a table that is not text: a workbook's sheet, a Parquet file or the attributes of a graph's nodes. */
export interface Grid {
  /** What it is, in a few words, such as `sheet "Edges" of a workbook`. */
  title: string;
  /** Whether its first row is known to name the columns. */
  isNamed: boolean;
  /** What stands before a row's number in a message, if not just "row". */
  lineName?: string;
  /** What a message calls a row, where its number would mean nothing to the user. */
  nameOfRow?(line: number): string;
  /**
   * Visits the rows from the first on, until `done`, each with its number from 1. An empty cell is "", and a number is
   * written as JavaScript writes it, but a whole one without an exponent. It may be called more than once. A grid that
   * is stored by columns visits only the rows that the shortcut leaves.
   */
  scan(visit: CellsVisitor, done?: () => boolean, shortcut?: BlockShortcut): Promise<void>;
}

export type CellsVisitor = (cells: string[], line: number) => void;

/** What a table is read for. It tells a workbook's sheets apart. */
export type Wanted = "edges" | "nodes" | "groups" | "sets";

/** Takes the rows that it can from `row` on, and returns the first that it did not take. */
export type BlockShortcut = (block: Block, row: number) => number;

/** A run of rows, by columns. Its row 0 has the number `line`. */
export interface Block {
  line: number;
  length: number;
  columns: Cells[];
}

/** A column's cells: each row picks one of the values, or is empty with −1. */
export interface Cells {
  values: Values;
  picks: Int32Array;
}

/** Values whose texts are made on demand. Blocks that pick from one dictionary share this object. */
export interface Values {
  length: number;
  text(index: number): string;
  /** The same values, if all are numbers that a double holds. NaN is empty. */
  numbers?: Float64Array;
}
