import { option, phrase } from "../text/message.ts";
import type { TextFile } from "../text/text_file.ts";
import { listedBriefly, quoted } from "../text/wording.ts";

/** Words for an edge's first end and for its second. Those of one entry go together. */
const END_WORDS: [sources: string, targets: string][] = [
  ["source src", "target tgt trg dst dest destination sink cible"],
  [
    "sender caller orig origin origine origen origem fuente desde quelle subject bait follower citing ego regulator tf",
    "receiver recipient callee destination dest destinazione destino hasta ziel object prey followee followed cited " +
    "alter target",
  ],
];

/** Pairs that also name spans of time and much else, and so are tried last. */
const VAGUE_ENDS = "from/to start/end von/nach de/para van/naar parent/child home/away winner/loser".split(" ");
const HEAD_AND_TAIL = "head tail";
const ANY_END_WORD = new RegExp([...END_WORDS.flat(), ...VAGUE_ENDS, HEAD_AND_TAIL].join("|").replace(/[ /]/g, "|"));

/** Words for people, and for what people belong to, make or use. */
const PERSON = "person|people|user|member|actor|character|hero|author|student|employee|player|participant|customer|" +
  "patient|director|voter|visitor";
const THING =
  "team|company|paper|tag|item|product|movie|film|group|club|event|course|book|song|project|board|meeting|" +
  "business|order|article|venue|place|invoice|track|artist|category";
/** Words for what a node is. Two such, or one with 1 and 2 or A and B after it, name an edge's ends. */
const NOUN = `(?:${PERSON}|${THING}|nodes?|vertex|id|name|label|v|var|col|column|friend|contact|partner|coauthor|` +
  "country|city|station|airport|page|word|gene|protein|interactor|symbol|species|drug|disease|entity|account|neighbou?r)";
const KIND = new RegExp(`^(?:${PERSON}|(${THING}))s?(?:id|no|nr|number|key|code)?$`);
const NOUN_PHRASE = new RegExp(`^${NOUN}+$`), ENDS_IN_NOUN = new RegExp(`(?:^${NOUN}|(?=...)${NOUN})$`);

/** What a column holds, if that is not nodes. A `likely weight` needs numbers under it. */
export type Role = "weight" | "likely weight" | "time" | "row number" | "other number";

/** Each role with the names for it. The first that matches decides. */
const ROLES: [Role, RegExp][] = [
  ["weight", /^(?:edge|link)?(?:weights?|gewicht|peso|poids)$/],
  ["likely weight", /^(?:w|wt|weight.*|(?!originalweight$).*weight|value|(?:combined)?score|strength|count|n)$/],
  [
    "likely weight",
    /^(?:freq|frequency|similarity|confidence|amount|rating|sign|rho|corr?|correlation|estimate|quantity)$/,
  ],
  ["time", /^(?:t|ts|.*time|timestamp|.*date|year|season|month|week|day|hour|minute|since|onset|terminus)$/],
  ["time", /^(?:created|updated)/],
  ["row number", /^(?:|index|no|nr|edge|edgeid|unnamed\d+)$/],
  // A larger one of these is no closer tie.
  ["other number", /latency|delay|^(?:mean|median|avg)?ms$/],
  [
    "other number",
    /distance|^(?:dist|km|miles|cost|length|p|[pq]val(?:ue)?|padj|fdr|rank|age|lo?ng)$|(?:lat|lon|l[a-z]+itude)$/,
  ],
];
const LONGEST_NAME = 60;

/** What the top of a table says of its columns. */
export interface Heading {
  names?: string[];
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

export function noSuchColumn(file: TextFile, { names, width }: Heading, given: string, wanted: string): Error {
  const columns = names ? listedBriefly(names.filter(Boolean), 20) : `${width}, with no header`;
  const problem = `there is no column ${quoted(wanted)}; its columns are ${columns}`;
  return file.error("not-found", phrase`${problem}. Correct ${option(given)}, or leave it out.`);
}

/** Where a header names the two ends. */
interface NamedEnds {
  source: number;
  target: number;
  /** True where no node would be called so. */
  sure: boolean;
}

/** Each pair of columns that these cells may name as the two ends, the likeliest first. */
export function findEnds(cells: readonly string[]): NamedEnds[] {
  // Neo4j writes the kind of node in brackets, as in :START_ID(Person).
  const names = cells.map((cell) => cell.length <= LONGEST_NAME ? bareName(cell.replace(/(?<=_ID)\(.*/, "")) : "");
  const mentions = names.filter((name) => ANY_END_WORD.test(name));
  const columnOf = (word: string) => {
    const name = mentions.includes(word) ? word : mentions.find((name) => isQualified(name, word));
    return name ? names.indexOf(name) : -1;
  };
  const pairsOf = ([sources, targets]: string[], sure: boolean): NamedEnds[] => {
    const [firsts, seconds] = [sources, targets].map((words) => words.split(" ").map(columnOf).filter((at) => at >= 0));
    return firsts.flatMap((source) => seconds.map((target) => ({ source, target, sure })));
  };
  const numbered = names.flatMap((name, source) => {
    const twin = ENDS_IN_NOUN.test(name.slice(0, -1)) && twinOf(name), target = twin ? names.indexOf(twin) : -1;
    return target < 0 ? [] : [{ source, target, sure: false }];
  });
  // BioGRID has five such pairs, of which only the official symbols are always there and readable.
  const symbols = numbered.filter(({ source }) => names[source].startsWith("officialsymbol"));
  // Programs disagree on whether an edge runs from its head or from its tail, but all write its source first.
  const headAndTail = pairsOf([HEAD_AND_TAIL, HEAD_AND_TAIL], false).filter(({ source, target }) => source < target);
  return [
    ...END_WORDS.flatMap((words, rank) => pairsOf(words, rank === 0)),
    ...symbols.length > 0 ? symbols : numbered,
    ...VAGUE_ENDS.flatMap((pair, rank) => pairsOf(pair.split("/"), rank === 0)),
    ...headAndTail,
  ];
}

/** What two names share, if they differ only as `plantA` and `plantB` or `node1` and `node2` do. */
export function sharedStem(first: string, second: string): string | undefined {
  return twinOf(bareName(first)) === bareName(second) ? bareName(first).slice(0, -1) : undefined;
}

function twinOf(name: string): string | undefined {
  const next = { 0: "1", 1: "2", a: "b", x: "y" }[name.slice(-1)];
  return /\d\d$/.test(name) ? undefined : next && name.slice(0, -1) + next;
}

function isQualified(name: string, word: string): boolean {
  return (name.startsWith(word) && NOUN_PHRASE.test(name.slice(word.length))) ||
    (name.endsWith(word) && NOUN_PHRASE.test(name.slice(0, -word.length)));
}

/** Whether a cell is a word for a kind of node, as in the header `Person,Friend`. */
export function namesKindOfNode(cell: string): boolean {
  return cell.length > 1 && cell.length <= LONGEST_NAME && NOUN_PHRASE.test(bareName(cell));
}

/** The words and numbers of a name, in small letters. */
export function wordsOf(name: string): string[] {
  return name.slice(0, LONGEST_NAME).match(/\p{Lu}+(?!\p{Ll})|\p{L}[\p{Ll}\p{Lo}]*|\d+/gu)?.map(bareName) ?? [];
}

/** Whether a name says that its column holds ids, of nodes or of anything else. */
export function namesIds(cell: string): boolean {
  const words = wordsOf(cell).filter((word) => /^\D./.test(word));
  // "Paid" and "valid" end so too.
  return /(?:(?<![abl])id|\b(?:key|code))s?\b|. (?:no|nr|num|number)$/.test(words.join(" ")) ||
    [cell, words.at(-1) ?? ""].some(namesKindOfNode);
}

/** Whether two columns are named for different kinds of node, as `userId` and `movieId` are. People are one kind. */
export function nameTwoKinds(names: readonly string[]): boolean {
  const kindOf = (name: string) => /_ID\((.+)\)$/.exec(name) ?? KIND.exec(bareName(name));
  const [first, second] = names.map(kindOf);
  return first !== null && second !== null && first[1] !== second[1];
}

export function roleOf(cell: string): Role | undefined {
  const name = bareName(cell);
  return ROLES.find(([, names]) => names.test(name))?.[0];
}
