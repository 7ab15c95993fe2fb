/** With fewer edges than this, a first row that happens to count them is no surprise. */
const LEAST_EDGES = 5;

/**
 * Whether a first row reads "nodes", "edges", "nodes edges" or "nodes nodes edges", given what the rows below it hold.
 * It is `ambiguous` if it fits that and is a likely edge as well.
 */
export function isCountRow(cells: string[], rows: number, width: number, largestId: number): boolean | "ambiguous" {
  if (rows < LEAST_EDGES || cells.length > 3 || !cells.every((cell) => /^\d+$/.test(cell))) return false;
  const numbers = cells.map(Number), nodes = numbers[0], countsNodes = nodes === largestId || nodes === largestId + 1;
  if (numbers.length === 1) return countsNodes || nodes === rows;
  if (numbers.at(-1) !== rows || Math.max(nodes, numbers.at(-2)!) < largestId) return false;
  if (numbers.length !== width || (numbers.length === 2 ? rows > nodes : nodes === numbers[1])) return true;
  return countsNodes && "ambiguous";
}
