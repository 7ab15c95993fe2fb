import { NUMERAL } from "../graph/id_table.ts";
import { MISSING_VALUE } from "../table/sample.ts";
import { type Message, message } from "../text/message.ts";
import type { TextFile } from "../text/text_file.ts";
import { counted, quoted } from "../text/wording.ts";

/** Typing slips come in files that people type, and the search would slow the reading of larger ones. */
const MOST_IDS_COMPARED = 50_000;
/** More ids than this of the rarer kind are no accident. */
const MOST_STRAYS = 4;

/** Warns of the first sign that ids, in canonical order, hold a slip. They are never merged or dropped. */
export function warnOfSuspectIds({ messages }: TextFile, ids: readonly string[]): void {
  const names = ids.slice(numeralCount(ids));
  const warning = missingValue(names) ?? lookalikes(ids, names) ?? strays(ids, names);
  if (warning) messages.warnings.push(warning);
}

function numeralCount(ids: readonly string[]): number {
  let low = 0, high = ids.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (NUMERAL.test(ids[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function missingValue(names: string[]): Message | undefined {
  const name = names.find((name) => name.length <= 4 && MISSING_VALUE.test(name));
  if (!name) return;
  return message(
    "missing-id",
    `${quoted(name)} was read as a node. If it stands for a missing value, delete its rows.`,
  );
}

function lookalikes(ids: readonly string[], names: string[]): Message | undefined {
  // A large file is still searched if it has numbers, which programs spell in more than one way.
  if (names.length === 0 || (names.length > MOST_IDS_COMPARED && names.length === ids.length)) return;
  const [first, ...rest] = lookalikePairs(ids);
  if (!first) return;
  const more = rest.length > 0 ? `, as are ${counted(rest.length, "more pair")}` : "";
  const problem = `The ids ${first.map(quoted).join(" and ")} look alike but are different nodes${more}`;
  return message("lookalike-ids", `${problem}. If they are one, spell them the same.`);
}

/** The texts that differ, but not once they are folded. */
export function lookalikePairs(texts: Iterable<string>): string[][] {
  const firsts = new Map<string, string>(), pairs: string[][] = [];
  for (const text of texts) {
    const key = folded(text);
    if (firsts.has(key)) pairs.push([firsts.get(key)!, text]);
    else firsts.set(key, text);
  }
  return pairs;
}

/** A text without its case, its spacing, a final full stop, its Unicode form and the spelling of a number. */
export function folded(text: string): string {
  if (/^[a-z\d_-]*$/.test(text)) return text;
  if (/^\d+(?:\.0+|(?:\.\d+)?e\+\d+)$/i.test(text)) return `${Number(text)}`;
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
}

/** A few names among numbers, or a few numbers among names, as a footer or a total leaves. */
function strays(ids: readonly string[], names: string[]): Message | undefined {
  const numerals = ids.length - names.length, fewer = Math.min(numerals, names.length);
  if (fewer === 0 || fewer > MOST_STRAYS || 2 * fewer >= ids.length) return;
  const [stray, kind] = numerals === fewer ? [ids[0], "names"] : [names[0], "numbers"];
  const problem = `${quoted(stray)} was read as a node, though most ids are ${kind}`;
  return message("stray-id", `${problem}. If its row is not an edge, delete it.`);
}
