// Gives each file that the user brings its role, by what is in it.
import type { Inspection } from "../../tasks/info.ts";
import type { SavedKind } from "../engine/page_tasks.ts";
import { among, type FormValues, PAGE_CONFIG } from "./config.ts";
import type { Draft, Saved } from "./draft.ts";
import { asEarlier } from "./earlier.ts";
import { ask } from "./run_task.ts";

/** Every pair of so many files is tried as a graph and its table. */
const MOST_TRIED = 4;
/** A file that was not given as a table is taken for one from this share of nodes in common. */
const LEAST_SHARE = 0.5;
/** A corrected graph may match its table a little less well than before. */
const NEARLY = 0.95;

export type Zone = "graph" | "attributes" | "like";

interface Match {
  /** The nodes in both files, over those in either. */
  share: number;
  /** Whether the table has a row for each node. An edge list can pass only for a long table. */
  isWide: boolean;
}

/** The draft with these files in it. `zone` is where they were put, unless that was nowhere in particular. */
export async function placeFiles(draft: Draft, given: File[], zone?: Zone): Promise<Draft> {
  const kinds: (SavedKind | undefined)[] = [];
  for (const file of given) kinds.push((await ask<SavedKind>({ task: "identify", files: { file } })).value);
  const at = kinds.findIndex(Boolean), others = given.filter((_, place) => !kinds[place]);
  // What is put in the place of an earlier result is taken for one, and the run says if it is not.
  if (zone === "like" && at < 0) return { ...draft, like: given[0], leftOut: given.slice(1) };
  const saved = at < 0 ? undefined : { file: given[at], kind: kinds[at]! };
  const opened = saved && zone !== "like" ? await withSaved(draft, saved, others) : undefined;
  const placed = opened ?? await withGraphFiles(draft, others, zone === "like" ? undefined : zone, saved);
  const used = [placed.graph, placed.attributes, saved?.file];
  return { ...placed, leftOut: given.filter((file) => !used.includes(file)) };
}

/** The draft that opens a saved result, with any table to describe it. None if another graph has come with it. */
async function withSaved(draft: Draft, saved: Saved, others: File[]): Promise<Draft | undefined> {
  const [other] = others;
  if (saved.kind === "result without graph") {
    return other ? { saved, graph: other, values: {} } : { saved, graph: draft.graph, values: draft.values };
  }
  if (!other) return { saved, values: {} };
  const isTable = saved.kind === "result" && others.length === 1 && await isTableOf(saved.file, other);
  return isTable ? { saved, attributes: other, values: {} } : undefined;
}

/** An earlier result stays whatever the graph, as it is meant for another. */
async function withGraphFiles(draft: Draft, files: File[], zone?: Zone, earlier?: Saved): Promise<Draft> {
  if (earlier) draft = { ...draft, saved: undefined };
  const like = earlier ? await asEarlier(earlier) : draft.like;
  const placed = files.length > 1
    ? await withPair(draft, files)
    : files[0]
    ? await withOne(draft, files[0], zone)
    : draft;
  return { ...placed, like, use: placed.attributes && draft.use };
}

async function isTableOf(graph: File, table: File, values?: FormValues): Promise<boolean> {
  const { share, isWide } = await matchOf(graph, table, values);
  return isWide && share >= LEAST_SHARE;
}

/** Where no pair can be read, as when an option is needed first, the larger file is the likelier graph. */
async function withPair(draft: Draft, given: File[]): Promise<Draft> {
  const files = given.toSorted((a, b) => b.size - a.size).slice(0, MOST_TRIED);
  let best = { graph: files[0], attributes: files[1], score: 0 };
  for (const graph of files) {
    for (const attributes of files.filter((file) => file !== graph)) {
      const { share, isWide } = await matchOf(graph, attributes), score = isWide ? share : NEARLY * share;
      if (score > best.score) best = { graph, attributes, score };
    }
  }
  return { ...await withGraph({ ...draft, attributes: undefined }, best.graph), attributes: best.attributes };
}

async function withOne(draft: Draft, file: File, zone?: Zone): Promise<Draft> {
  const { graph, attributes, values, saved } = draft;
  if (saved?.kind === "result without graph") return { saved, graph: file, values };
  const isOther = graph !== undefined && !await areAlike(graph, file);
  if (zone === "attributes" || (!zone && isOther && await isTableOf(graph, file, values))) {
    return { ...draft, saved: undefined, attributes: file };
  }
  // A table that came first was taken for the graph.
  const isFirstTable = isOther && !attributes && await isTableOf(file, graph) && !await isTableOf(graph, file);
  return isFirstTable ? { graph: file, attributes: graph, values } : await withGraph(draft, file);
}

/** Another graph starts without the options of the last, and without its table unless that suits the new one as well. */
async function withGraph(draft: Draft, graph: File): Promise<Draft> {
  const { graph: last, attributes, values, setAside } = draft;
  if (!last || await areAlike(last, graph)) return { graph, attributes, values, setAside };
  const [before, now] = attributes ? [await matchOf(last, attributes, values), await matchOf(graph, attributes)] : [];
  const staysIn = now !== undefined && now.share >= NEARLY * before!.share;
  const aside = { attributes: staysIn ? undefined : attributes, values };
  const isAny = aside.attributes || Object.keys(values).length > 0;
  return { graph, attributes: staysIn ? attributes : undefined, values: {}, setAside: isAny ? aside : setAside };
}

async function matchOf(graph: File, attributes: File, values: FormValues = {}): Promise<Match> {
  const reading = among(PAGE_CONFIG.graphOptions, values);
  const { value: facts } = await ask<Inspection>({ task: "info", files: { graph, attributes }, values: reading });
  if (!facts?.attributes) return { share: 0, isWide: false };
  const { nodes, attributes: { onlyInGraph, onlyInTable, reading: { format } } } = facts;
  return { share: (nodes - onlyInGraph) / (nodes + onlyInTable), isWide: format === "wide" };
}

/** Whether two files have the same bytes. One that has changed since it was chosen cannot be read, and has not. */
async function areAlike(a: File, b: File): Promise<boolean> {
  const step = 2 ** 22;
  try {
    for (let at = 0; a.size === b.size && at < a.size; at += step) {
      const [one, other] = await Promise.all([a, b].map((file) => file.slice(at, at + step).arrayBuffer()));
      if (indexedDB.cmp(one, other) !== 0) return false;
    }
    return a.size === b.size;
  } catch {
    return false;
  }
}
