import { LINE_BREAK } from "../text/text_file.ts";

/** In order of preference: a tab is seldom part of a name, and a space often. */
const USUAL = { tab: "\t", semicolon: ";", comma: ",", pipe: "|", space: " " } as const;
export const SEPARATORS = { ...USUAL, "double-colon": "::" } as const;

export type SeparatorName = keyof typeof SEPARATORS;

const MOST_TITLE_LINES = 10;
const NUMBER = /^[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i;
const COMMENT_LINE = /^[ \t]*(?:[#%]+[ \t]|\/\/[ \t]|sep=.$|```).*[\r\n]*/gm;
/** Quoted cells, and the tuples and dictionaries that Python prints, whose commas separate nothing. */
const ENCLOSED = /(?<![^\s;,|])"[^"]*"(?:"[^"]*")*|\([^()\t;\n]{0,80}\)|\{[^{}\n]{0,400}\}/g;

/** The separator that splits the lines at the start of a text most evenly into two or more cells. */
export function guessSeparator(head: string): SeparatorName {
  if (head === "") return "tab";
  const start = head.replace(COMMENT_LINE, "").split(LINE_BREAK, 1000).join("\n");
  const all = start.replace(ENCLOSED, "x").split("\n").filter((line) => /[^\s;,|]/.test(line)).slice(0, 200);
  const unmarked = all.filter((line) => !/^[#%]/.test(line)), lines = unmarked.length > 1 ? unmarked : all;
  // MovieLens has it after a number. Elsewhere it is part of names, such as std::vector.
  if (lines.length > 1 && lines.slice(1).every((line) => /^\d+::[^:]/.test(line))) return "double-colon";
  let best: SeparatorName = "space", bestShare = 0, bestWidth = 0, bestTitles = 0;
  for (const [name, separator] of Object.entries(USUAL) as [SeparatorName, string][]) {
    if (name === "comma" && commasAreDecimal(lines)) continue;
    const rows = lines.map((line) => name === "space" ? words(line) : line.split(separator));
    const widths = rows.map(({ length }) => length), titles = widths.findIndex((width) => width > 1);
    if (titles < 0 || titles > MOST_TITLE_LINES || titles > lines.length * 2 / 3) continue;
    const body = widths.slice(titles), width = commonest(body.filter((width) => width > 1));
    // Rows of another width count in part, or uneven rows would favour a rarer separator. So does a line of one cell
    // that other rows hold too, as a node without neighbours is in an adjacency list.
    const cells = new Set(name !== "space" && body.includes(1) ? rows.filter(({ length }) => length > 1).flat() : []);
    const share = body.reduce(
      (sum, other, at) => sum + (other === width ? 1 : other > 1 || cells.has(lines[titles + at]) ? 0.75 : 0),
      0,
    ) / body.length;
    // A line that the best separator so far skips as a title may be this one's header.
    const findsHeader = titles < bestTitles && !lines[titles].includes(`${separator} `);
    const wins = name === "space"
      ? spacesSeparate(lines.slice(titles), SEPARATORS[best], bestShare, width > bestWidth && share >= bestShare)
      : share > bestShare || (share === 1 && findsHeader);
    if (wins) {
      [best, bestShare, bestWidth, bestTitles] = [name, share, width, titles];
    }
  }
  return best;
}

/** Whether nearly every comma is a number's decimal mark, in cells that another separator makes. */
function commasAreDecimal(lines: string[]): boolean {
  const marked = lines.filter((line) => line.includes(","));
  // A header such as `node,groups` shows that `1,2|3` is a node and a list.
  if (/^[^\s,;|]+(?:,[^\s,;|]+)+$/.test(lines[0])) return false;
  return ["\t", ";", "|"].some((separator) => {
    const areDecimal = (line: string) =>
      line.split(separator).every((cell) => !cell.includes(",") || NUMBER.test(cell.trim()));
    return marked.filter((line) => line.includes(separator) && areDecimal(line)).length > 0.9 * marked.length;
  });
}

/** Spaces win where the rival is missing from many lines, or only stands in for a space or a decimal mark. */
function spacesSeparate(lines: string[], rival: string, rivalShare: number, givesMoreCells: boolean): boolean {
  if (rivalShare < 0.5) return true;
  const rows = lines.slice(lines.length > 2 ? 1 : 0).map(words);
  if (rival === "\t") {
    const mixed = rivalShare < 1 && lines.every((line) => words(line).length === words(lines[0]).length);
    return mixed || (givesMoreCells && rows.every((cells) => cells.every((cell) => NUMBER.test(cell))));
  }
  return givesMoreCells &&
    rows.every((cells) => cells.every((cell, at) => at < 2 ? !cell.includes(rival) : NUMBER.test(cell)));
}

function words(line: string): string[] {
  return line.trim().split(/[ \t]+/);
}

/** The value that occurs most often; of several, the one that occurs last, since titles come first. */
export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  let best = 0, most = 0;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count >= most) [best, most] = [value, count];
  }
  return best;
}
