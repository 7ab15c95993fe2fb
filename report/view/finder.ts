// What a search finds. Case, accents and what joins the words play no part.
import { inQuotes, unguarded } from "../../core/table/spreadsheet_cells.ts";
import type { ReportData } from "../report_data.ts";
import type { Names } from "./names.ts";

export interface NodeMatches {
  /** Best first, or in the order of a list. */
  nodes: number[];
  /** Whether the first one has just this name. */
  isExact: boolean;
  /** If the query is a list: its items that name no node. */
  missing?: string[];
}

/** An item in quotes, as a spreadsheet writes it, or else what stands between separators. */
const ITEM = /\s*"((?:[^"]|"")*)"\s*(?=[,;]|$)|[^,;]+/g;

export class Finder {
  #names?: string[];

  constructor(readonly data: Pick<ReportData, "ids" | "communities">) {}

  /** The community of this number, as in "12" or "community 12", and then those whose names hold the query. */
  communities(query: string, nameOf: Names["nameOf"]): number[] {
    const { communities } = this.data, wanted = plain(query), number = /^(?:community ?|#)?(\d+)$/.exec(wanted)?.[1];
    const numbered = communities.findIndex(({ id }) => id === Number(number));
    const named = ranked(communities.map((_, place) => plain(nameOf(place) ?? "")), wanted);
    return [...new Set(numbered < 0 ? named : [numbered, ...named])];
  }

  /** The nodes whose names hold the query or, if there are none and it is a list, those that it names. */
  nodes(query: string): NodeMatches {
    const { ids } = this.data, names = this.#names ??= ids.map(plain), exact = ids.indexOf(query);
    const found = ranked(names, plain(query)), nodes = exact < 0 ? found : [...new Set([exact, ...found])];
    if (nodes.length > 0) return { nodes, isExact: names[nodes[0]] === plain(query) };
    if (/[,;"]/.test(query)) return this.#findListed(itemsOf(query));
    // Words are a list only if most of them are nodes, or else each name that is mistyped would be one.
    const words = query.split(/\s+/), listed = this.#findListed(words);
    return words.length > 1 && 2 * listed.missing!.length < words.length ? listed : { nodes, isExact: false };
  }

  /** An item names the node of just that id or, if there is none, those that differ from it in case or accents. */
  #findListed(items: string[]): NodeMatches {
    const { ids } = this.data, wanted = new Set(items.flatMap((item) => [plain(item), plain(unguarded(item))]));
    const names = this.#names!, candidates = [...names.keys()].filter((node) => wanted.has(names[node]));
    const byName = Map.groupBy(candidates, (node) => names[node]);
    const found = items.map((item) => {
      const alike = byName.get(plain(item)) ?? byName.get(plain(unguarded(item))) ?? [];
      const exact = alike.filter((node) => ids[node] === item);
      return exact.length > 0 ? exact : alike;
    });
    const missing = items.filter((_, at) => found[at].length === 0);
    return { nodes: [...new Set(found.flat())], isExact: false, missing: [...new Set(missing)] };
  }
}

/** Lines or cells that were pasted, as a query of one line. Nothing if the text is on one line already. */
export function listOnOneLine(pasted: string): string | undefined {
  const cells = pasted.split(/[\r\n\t]+/).map((cell) => cell.trim()).filter(Boolean);
  if (cells.length < 2) return;
  const isList = (cell: string) => /[,;]$/.test(cell) || /^".*"$/.test(cell);
  return cells.map((cell) => isList(cell) || !/[,;"]/.test(cell) ? cell.replace(/[,;]$/, "") : inQuotes(cell)).join(
    ", ",
  );
}

function itemsOf(list: string): string[] {
  return Array.from(list.matchAll(ITEM), ([bare, quoted]) => quoted?.replaceAll('""', '"') ?? bare.trim())
    .filter(Boolean);
}

/** The places of the names that equal what is wanted, then of those that start with it, then of those that hold it. */
function ranked(names: string[], wanted: string): number[] {
  const ranks: number[][] = [[], [], []];
  names.forEach((name, place) => {
    const at = wanted ? name.indexOf(wanted) : -1;
    if (at >= 0) ranks[name === wanted ? 0 : at === 0 ? 1 : 2].push(place);
  });
  return ranks.flat();
}

function plain(text: string): string {
  return text && text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[\s_-]+/g, " ").toLowerCase();
}
