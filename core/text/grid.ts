/** The rows of a table that is not text: a workbook's sheet, a Parquet file or the attributes of a graph's nodes. */
export interface Grid {
  /** What it is, in a few words, such as `sheet "Edges" of a workbook`. */
  title: string;
  /** Whether its first row is known to name the columns. */
  isNamed: boolean;
  /**
   * Visits the rows from the first on, until `done`, each with its number from 1. An empty cell is "", and a number is
   * written as JavaScript writes it. It may be called more than once.
   */
  scan(visit: (cells: string[], line: number) => void, done?: () => boolean): Promise<void>;
}
