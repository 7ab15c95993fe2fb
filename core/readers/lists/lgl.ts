import { scanRows } from "../../table/rows.ts";
import { phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import { LINE_BREAK, type TextFile } from "../../text/text_file.ts";
import { type Input, useFormat } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { addEntry, weightIn } from "./entries.ts";
import { SPACED } from "./numbering.ts";

/** Under one heading, LGL repeats at most this share of its neighbours, and an edge list more of its sources. */
const MOST_REPEATS = 0.1;

/** The lines under one `# name`. */
interface Block {
  name: string;
  lines: string[][];
}

/** The blocks of a text, if each of its lines could be LGL. */
function blocksOf(text: string): Block[] | undefined {
  if (!/^\s*#/.test(text)) return;
  const blocks: Block[] = [];
  for (const line of text.split(LINE_BREAK)) {
    const words = line.match(/^\s*#|\S+/g);
    if (!words) continue;
    const isHeading = words[0].trim() === "#";
    if (isHeading && words.length === 2) blocks.push({ name: words[1], lines: [] });
    else if (isHeading || words.length > 2 || /[,;]/.test(words[0]) || !isNumber(words[1] ?? "1")) return;
    else blocks.at(-1)!.lines.push(words);
  }
  return blocks;
}

/**
 * Whether a file's `#` lines name nodes. An edge list under comments of one word looks the same line by line, but its
 * comments are not among its nodes, and its second column could be.
 */
export function isLgl(file: TextFile): boolean {
  const blocks = blocksOf(file.head) ?? [], filled = blocks.filter(({ lines }) => lines.length > 0);
  const lines = filled.flatMap((block) => block.lines), neighbours = new Set(lines.map(([name]) => name));
  const namesNodes = blocks.length > 1 && blocks.some(({ name }) => neighbours.has(name));
  const isWhole = (word: string) => /^\d+$/.test(word);
  if (lines.some(([, weight = ""]) => !isWhole(weight))) return namesNodes || filled.length > 1;
  if (filled.length < 2) return false;
  if (!lines.every(([name]) => isWhole(name))) {
    if (namesNodes || filled.length > 2) return true;
  } else {
    const distinct = ({ name, lines }: Block) => new Set([name, ...lines.map(([other]) => other)]).size - 1;
    const repeats = filled.reduce((left, block) => left - distinct(block), lines.length);
    if (repeats > MOST_REPEATS * lines.length || !blocks.some(({ name }) => isWhole(name))) return false;
    if (namesNodes) return true;
  }
  const [asNodes, asComments] = [useFormat("lgl"), useFormat("edges")];
  const problem = phrase`the lines with # may name nodes (${asNodes}) or be comments among edges (${asComments})`;
  throw file.error("ambiguous", phrase`${problem}. Say which.`);
}

/** Reads LGL: a line `# node`, then a line for each of its neighbours, with or without a weight. */
export async function readLgl(input: Input): Promise<void> {
  const { file, builder, options } = input, weights = new WeightColumn(file, 1, options.decimal);
  let node: number | undefined;
  await scanRows(file, SPACED, (row) => {
    const isHeading = row.text[row.start(0)] === "#", isSpaced = row.holds(0, "#");
    if (isHeading && row.width === (isSpaced ? 2 : 1)) {
      return builder.addNode(node = builder.ids.code(isSpaced ? row.cell(1) : row.cell(0).slice(1)));
    }
    if (isHeading || node === undefined || row.width > 2) {
      const layout = 'LGL has a line "# node", then a neighbour and its weight a line, with no space in a name';
      throw file.error("bad-syntax", `${layout}. Correct the line.`, row.line);
    }
    addEntry(input, node, input.nodeIn(row, 0), weightIn(input, weights, row, 1), row.line);
    builder.markMutual();
  });
  weights.finish();
  file.decide("direction", "undirected");
}
