import { counted, quoted } from "../wording.ts";

/** Typing slips come in files that people type, and the search would slow the reading of larger ones. */
const MOST_IDS = 50_000;

/** A warning if some ids differ only in case, spacing, a final full stop or Unicode form. They are never merged. */
export function warnOfSimilarIds(ids: readonly string[]): string[] {
  if (ids.length > MOST_IDS) return [];
  const firsts = new Map<string, string>(), pairs: string[][] = [];
  for (const id of ids) {
    const folded = /^[a-z\d_-]*$/.test(id)
      ? id
      : id.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
    if (firsts.has(folded)) pairs.push([firsts.get(folded)!, id]);
    else firsts.set(folded, id);
  }
  if (pairs.length === 0) return [];
  const [a, b] = pairs[0].map(quoted),
    more = pairs.length > 1 ? `, as are ${counted(pairs.length - 1, "more pair")}` : "";
  return [`The ids ${a} and ${b} look alike but are different nodes${more}. If they are one, spell them the same.`];
}
