import { NUMERAL } from "../graph/id_table.ts";
import { counted, quoted } from "../text/wording.ts";
import { MISSING_VALUE } from "../table/sample.ts";

/** Typing slips come in files that people type, and the search would slow the reading of larger ones. */
const MOST_IDS_COMPARED = 50_000;
/** More ids than this of the rarer kind are no accident. */
const MOST_STRAYS = 4;

/** Warnings about ids, in canonical order, that may be slips. They are never merged or dropped. */
export function warnOfSuspectIds(ids: readonly string[]): string[] {
  const names = ids.slice(numeralCount(ids));
  return [missingValue(names) ?? lookalikes(ids, names) ?? strays(ids, names)].filter((warning) =>
    warning !== undefined
  );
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

function missingValue(names: string[]): string | undefined {
  const name = names.find((name) => name.length <= 4 && MISSING_VALUE.test(name));
  return name && `${quoted(name)} was read as a node. If it stands for a missing value, delete its rows.`;
}

function lookalikes(ids: readonly string[], names: string[]): string | undefined {
  // A large file is still searched if it has numbers, which programs spell in more than one way.
  if (names.length === 0 || (names.length > MOST_IDS_COMPARED && names.length === ids.length)) return;
  const [first, ...rest] = lookalikePairs(ids),
    more = rest.length > 0 ? `, as are ${counted(rest.length, "more pair")}` : "";
  const pair = first?.map(quoted).join(" and ");
  return pair && `The ids ${pair} look alike but are different nodes${more}. If they are one, spell them the same.`;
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
function strays(ids: readonly string[], names: string[]): string | undefined {
  const numerals = ids.length - names.length, fewer = Math.min(numerals, names.length);
  if (fewer === 0 || fewer > MOST_STRAYS || 2 * fewer >= ids.length) return;
  const [stray, kind] = numerals === fewer ? [ids[0], "names"] : [names[0], "numbers"];
  return `${quoted(stray)} was read as a node, though most ids are ${kind}. If its row is not an edge, delete it.`;
}
