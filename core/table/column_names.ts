import { option, phrase } from "../text/message.ts";
import type { TextFile } from "../text/text_file.ts";
import { listedBriefly, quoted } from "../text/wording.ts";

/** Words for an edge's first end and for its second. Those of one entry go together. */
const END_WORDS: [sources: string, targets: string][] = [
  ["source src", "target tgt trg dst dest destination sink cible"],
  [
    "sender caller origin origine origen origem fuente desde quelle subject bait follower citing ego regulator tf",
    "receiver recipient callee destination dest destinazione destino hasta ziel object prey followee followed cited " +
    "alter target",
  ],
];

/** Pairs that also name spans of time and much else, and so are tried last. */
const VAGUE_ENDS = "from/to start/end von/nach de/para van/naar head/tail parent/child".split(" ");

/** Words for what a node is. Two such, or one with 1 and 2 or A and B after it, name an edge's ends. */
const NOUN = "(?:nodes?|vertex|id|name|label|v|var|col|column|person|people|user|member|friend|contact|partner|actor|" +
  "character|hero|author|coauthor|student|employee|player|team|company|country|city|station|airport|page|paper|word|tag|" +
  "item|product|movie|group|gene|participant|protein|interactor|symbol|species|drug|disease|entity|account|customer|neighbou?r)";
const NOUN_PHRASE = new RegExp(`^${NOUN}+$`), ENDS_IN_NOUN = new RegExp(`(?:^${NOUN}|(?=...)${NOUN})$`);

const WEIGHT = /^(?:edge|link)?(?:weights?|gewicht|peso|poids)$/;
const WEIGHT_LIKE =
  /^(?:w|wt|weight.*|(?!originalweight$).*weight|value|(?:combined)?score|strength|count|n|freq|frequency|similarity|confidence)$/;
const TIME = /^(?:t|ts|.*time|timestamp|.*date|year|month|day|since|created.*|updated.*)$/;
const ROW_NUMBER = /^(?:|index|no|nr|edge|edgeid|unnamed\d+)$/;
const LONGEST_NAME = 60;

/** What the top of a table says of its columns. */
export interface Heading {
  names?: string[];
  headerLine?: number;
  /** The number of cells in a full row. */
  width: number;
}

/** A column's name without case, spaces or punctuation. */
export function bareName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** A column as messages call it. */
export function columnLabel(names: readonly string[] | undefined, column: number): string {
  return names?.[column] ? quoted(names[column]) : `column ${column + 1}`;
}

/** The column of this name, spelled exactly so or else nearly, or −1. */
export function findColumn(names: readonly string[], wanted: string): number {
  return names.includes(wanted) ? names.indexOf(wanted) : names.map(bareName).indexOf(bareName(wanted));
}

/** The column of this number, counted from 1, or −1. */
export function numberedColumn(wanted: string, width: number): number {
  return /^[1-9]\d*$/.test(wanted) && Number(wanted) <= width ? Number(wanted) - 1 : -1;
}

/** The column that the option `given` names or numbers, if it is set. */
export function locateColumn(file: TextFile, heading: Heading, given: string, wanted?: string): number | undefined {
  if (wanted === undefined) return;
  const numbered = numberedColumn(wanted, heading.width);
  const at = numbered < 0 ? findColumn(heading.names ?? [], wanted) : numbered;
  if (at < 0) throw noSuchColumn(file, heading, given, wanted);
  return at;
}

export function noSuchColumn(file: TextFile, { names, width }: Heading, given: string, wanted: string): Error {
  const columns = names ? listedBriefly(names.filter(Boolean), 20) : `${width}, with no header`;
  const problem = `there is no column ${quoted(wanted)}; its columns are ${columns}`;
  return file.error("not-found", phrase`${problem}. Correct ${option(given)}, or leave it out.`);
}

/** Where a header names the two ends. `stem` is what both names share, if they differ only as 1 and 2 do. */
export interface NamedEnds {
  source: number;
  target: number;
  /** True where no node would be called so. */
  sure: boolean;
  stem?: string;
}

/** Each pair of columns that these cells may name as the two ends, the likeliest first. */
export function findEnds(cells: readonly string[]): NamedEnds[] {
  const names = cells.map((cell) => cell.length <= LONGEST_NAME ? bareName(cell) : "");
  const columnOf = (word: string) => {
    return names.includes(word) ? names.indexOf(word) : names.findIndex((name) => isQualified(name, word));
  };
  const pairsOf = ([sources, targets]: string[], sure: boolean): NamedEnds[] => {
    const [firsts, seconds] = [sources, targets].map((words) => words.split(" ").map(columnOf).filter((at) => at >= 0));
    return firsts.flatMap((source) => seconds.map((target) => ({ source, target, sure })));
  };
  const numbered = names.flatMap((name, source) => {
    const stem = name.slice(0, -1), next = { 0: "1", 1: "2", a: "b", x: "y" }[name.slice(-1)];
    const target = next && ENDS_IN_NOUN.test(stem) ? names.indexOf(stem + next) : -1;
    return target < 0 ? [] : [{ source, target, sure: false, stem }];
  });
  // BioGRID has five such pairs, of which only the official symbols are always there and readable.
  const symbols = numbered.filter(({ stem }) => stem.startsWith("officialsymbol"));
  return [
    ...END_WORDS.flatMap((words, rank) => pairsOf(words, rank === 0)),
    ...symbols.length > 0 ? symbols : numbered,
    ...VAGUE_ENDS.flatMap((pair, rank) => pairsOf(pair.split("/"), rank === 0)),
  ];
}

function isQualified(name: string, word: string): boolean {
  return (name.startsWith(word) && NOUN_PHRASE.test(name.slice(word.length))) ||
    (name.endsWith(word) && NOUN_PHRASE.test(name.slice(0, -word.length)));
}

/** Whether a cell is a word for a kind of node, as in the header `Person,Friend`. */
export function namesKindOfNode(cell: string): boolean {
  return cell.length > 1 && cell.length <= LONGEST_NAME && NOUN_PHRASE.test(bareName(cell));
}

/** What a column holds, by its name, if that is not nodes. A `likely weight` needs numbers under it. */
export function roleOf(cell: string): "weight" | "likely weight" | "time" | "row number" | undefined {
  const name = bareName(cell);
  if (WEIGHT.test(name)) return "weight";
  if (WEIGHT_LIKE.test(name)) return "likely weight";
  return TIME.test(name) ? "time" : ROW_NUMBER.test(name) ? "row number" : undefined;
}
