const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
/** What a spreadsheet would run as a formula, and the same behind apostrophes, so that guarding can be undone. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** An id as a CSV cell: quoted if need be, and behind an apostrophe if a spreadsheet would take it for a formula. */
export function toCell(id: string): string {
  if (!/^['=+\-@\s]|[",;\t\r\n]|\s$/.test(id)) return id;
  const guarded = apostrophized(id);
  return /^\s|[",;\t\r\n]|\s$/.test(guarded) ? inQuotes(guarded) : guarded;
}

/** An id behind an apostrophe, if a spreadsheet would take it for a formula. */
export function apostrophized(id: string): string {
  return FORMULA.test(id) && !NUMBER.test(id) ? `'${id}` : id;
}

export function inQuotes(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

/** Takes off the apostrophe that `toCell` put on. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
