import type { Wanted } from "../grid.ts";
import { option, phrase } from "../message.ts";
import { listedBriefly } from "../wording.ts";
import type { Archive } from "./archive.ts";
import { hasContent } from "./sheet.ts";

export interface Sheet {
  name: string;
  /** Absent for one that has no cells, such as a chart. */
  part?: string;
  isHidden: boolean;
}

/** The words by which a sheet's name says what it holds. */
const WORDS: Record<Wanted, RegExp> = {
  edges: /\b(?:edge|link|tie)(?:s|list)?\b/,
  nodes: /\b(?:node(?:s|list)?|vertex|vertices|attributes?)\b/,
  groups: /\b(?:groups?|community|communities|(?:ground)?truth)\b/,
  sets: /\b(?:sets|pairs|candidates)\b/,
};
const MOST_LISTED = 20;

/** The sheet that was asked for, or else the only one that can be meant. */
export async function chooseSheet(
  archive: Archive,
  sheets: Sheet[],
  asked?: string | number,
  wanted?: Wanted,
): Promise<Sheet> {
  const { file } = archive, namesOf = (some: Sheet[]) => listedBriefly(some.map(({ name }) => name), MOST_LISTED);
  if (asked !== undefined) {
    const named = typeof asked === "string" && sheets.find(({ name }) => folded(name) === folded(asked));
    const sheet = named || sheets[Number(asked) - 1];
    if (sheet) return sheet;
    const problem = `the workbook has no sheet ${listedBriefly([`${asked}`], 1)}, only ${namesOf(sheets)}`;
    throw file.error("not-found", phrase`${problem}. Give ${option("sheet")} one's name or number.`);
  }
  if (sheets.length === 1) return sheets[0];
  const filled: Sheet[] = [];
  for (const sheet of sheets) if (sheet.part && await hasContent(archive, sheet.part)) filled.push(sheet);
  if (filled.length === 0) throw file.error("empty", "every sheet of the workbook is empty. Check that it was saved.");
  const shown = filled.filter(({ isHidden }) => !isHidden), candidates = shown.length > 0 ? shown : filled;
  const fitting = candidates.filter(({ name }) =>
    candidates.length === 1 || (wanted && WORDS[wanted].test(words(name)))
  );
  if (fitting.length === 1) return fitting[0];
  const problem = `the workbook has the sheets ${namesOf(candidates)}`;
  throw file.error("ambiguous", phrase`${problem}. Say which to read with ${option("sheet")}.`);
}

function folded(name: string): string {
  return name.trim().normalize().toLowerCase();
}

/** "myEdges_2" as "my edges ". */
function words(name: string): string {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})|\P{L}+/gu, " ").toLowerCase();
}
