// A graph's ids are made into text when they are first read. A fit does not read them, and they take as much memory as
// the edges do, beside the room that V8 adds for young objects when so many survive.
import type { Graph } from "./graph.ts";
import { listIds, type Numbering } from "./id_table.ts";

const SOURCE = Symbol("ids");

type WithSource = { [SOURCE]?: () => readonly string[] };

/** All graphs share this getter, so that they have one shape. */
const IDS: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: WithSource) {
    return this[SOURCE]!();
  },
};

/** Makes a source that lists the ids once, and lets go of the numbering then. */
export function idsOnDemand(numbering: Numbering | undefined): () => string[] {
  let ids: string[];
  return () => {
    if (numbering) [ids, numbering] = [listIds(numbering), undefined];
    return ids;
  };
}

/** A graph of these parts, whose `ids` are what `source` gives each time. */
export function withIds(source: () => readonly string[], parts: Omit<Graph, "ids">): Graph {
  return Object.assign(Object.defineProperties({}, { ids: IDS, [SOURCE]: { value: source } }), parts) as Graph;
}

export function hasDeferredIds(graph: object): boolean {
  return SOURCE in graph;
}
