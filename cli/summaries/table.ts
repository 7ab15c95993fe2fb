/** Rows as indented lines, each column aligned to the right. */
export function table(rows: string[][]): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const lineOf = (row: string[]) => row.map((cell, column) => cell.padStart(widths[column])).join("  ").trimEnd();
  return rows.map((row) => `  ${lineOf(row)}\n`).join("");
}
