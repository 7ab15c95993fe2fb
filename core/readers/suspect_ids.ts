import { counted, quoted } from "../wording.ts";
import { MISSING_VALUE } from "./sample.ts";

/** Typing slips come in files that people type, and the search would slow the reading of larger ones. */
const MOST_IDS_COMPARED = 50_000;
/** More ids than this of the rarer kind are no accident. */
const MOST_STRAYS = 4;
const NUMERAL = /^(?:0|[1-9]\d*)$/;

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

/** Ids that differ only in case, spacing, a final full stop, Unicode form or the spelling of a number. */
function lookalikes(ids: readonly string[], names: string[]): string | undefined {
  if (names.length === 0) return;
  const fold = (id: string) => {
    if (/^\d+(?:\.0+|(?:\.\d+)?e\+\d+)$/i.test(id)) return `${Number(id)}`;
    return /^[a-z\d_-]*$/.test(id) ? id : id.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
  };
  const firsts = new Map<string, string>(), pairs: string[][] = [];
  for (const id of names.length > MOST_IDS_COMPARED && names.length === ids.length ? [] : ids) {
    const folded = fold(id);
    if (firsts.has(folded)) pairs.push([firsts.get(folded)!, id]);
    else firsts.set(folded, id);
  }
  if (pairs.length === 0) return;
  const [a, b] = pairs[0].map(quoted),
    more = pairs.length > 1 ? `, as are ${counted(pairs.length - 1, "more pair")}` : "";
  return `The ids ${a} and ${b} look alike but are different nodes${more}. If they are one, spell them the same.`;
}

/** A few names among numbers, or a few numbers among names, as a footer or a total leaves. */
function strays(ids: readonly string[], names: string[]): string | undefined {
  const numerals = ids.length - names.length, fewer = Math.min(numerals, names.length);
  if (fewer === 0 || fewer > MOST_STRAYS || 2 * fewer >= ids.length) return;
  const [stray, kind] = numerals === fewer ? [ids[0], "names"] : [names[0], "numbers"];
  return `${quoted(stray)} was read as a node, though most ids are ${kind}. If its row is not an edge, delete it.`;
}
