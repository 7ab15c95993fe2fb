import { isId, listOf } from "../options/arguments.ts";
import { type InputCode, InputError, OptionError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { counted, quoted } from "../text/wording.ts";
import { LARGEST_MOTIF } from "../wasm/kernels.generated.ts";
import type { Graph } from "./graph.ts";
import type { NodeId } from "./graph_from_edges.ts";
import { compareIds } from "./id_table.ts";

type Refusal = (code: InputCode, problem: string) => InputError;

/** Finds a graph's nodes by id. */
export class NodeIndex {
  constructor(readonly graph: Pick<Graph, "ids">) {}

  /** The node's index, or −1. */
  find(id: NodeId): number {
    const { ids } = this.graph, text = `${id}`;
    // Most graphs number their nodes from 0 or from 1.
    const guess = Number(text) - Number(ids[0]);
    if (guess >= 0 && guess < ids.length && ids[guess] === text) return guess;
    for (let low = 0, high = ids.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (ids[middle] === text) return middle;
      if (compareIds(ids[middle], text) < 0) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  /** The index of a node that must be there. */
  of(id: NodeId, refuse: Refusal = (code, problem) => new InputError(code, problem)): number {
    const node = this.find(id);
    if (node < 0) throw refuse("not-found", this.describeUnknown(id));
    return node;
  }

  /** Says that an id is no node, and what may have been meant. */
  describeUnknown(id: NodeId): string {
    const { ids } = this.graph, wanted = loosely(`${id}`);
    const alike = wanted && ids.find((other) => loosely(other) === wanted);
    const sample = ids.length > 0 ? `Its ids are like ${quoted(ids[0])}.` : "It is empty.";
    return `${quoted(`${id}`)} is not a node of the graph. ${alike ? `Did you mean ${quoted(alike)}?` : sample}`;
  }

  /** The indices of a set to score: 2 to 6 different nodes, or `size` of them. */
  ofSet(set: readonly NodeId[], size: number | undefined, refuse: Refusal): number[] {
    const nodes = set.map((id) => this.of(id, refuse)), twice = set.find((_, at) => nodes.indexOf(nodes[at]) < at);
    if (twice !== undefined) {
      throw refuse("bad-value", `${quoted(`${twice}`)} is in the set twice. Name each node once.`);
    }
    if (nodes.length >= (size ?? 2) && nodes.length <= (size ?? LARGEST_MOTIF)) return nodes;
    const wanted = size ?? `2 to ${LARGEST_MOTIF}`;
    throw refuse("bad-value", `the set has ${counted(nodes.length, "node")}. Give it ${wanted}.`);
  }

  ofSets(sets: readonly (readonly NodeId[])[], size?: number): number[][] {
    if (!listOf(listOf(isId))(sets)) {
      throw new OptionError("bad-option", phrase`${option("sets")} must be a list of lists of ids.`);
    }
    return sets.map((set, at) => this.ofSet(set, size, (code, text) => new InputError(code, `Set ${at + 1}: ${text}`)));
  }
}

/** An id without what typing or a spreadsheet may change: case, outer punctuation, padding zeros and kinds of space. */
function loosely(id: string): string {
  const bare = id.toLowerCase().replace(/^[\p{P}\s]+|\.0+$|[\p{P}\s]+$/gu, "");
  return bare.replace(/^0+(?=\d)/, "").replace(/[\s_-]+/g, " ");
}

/** The pairs of ids, one from each list, that differ only in spelling. */
export function lookalikePairsOf(some: readonly string[], others: readonly string[]): [string, string][] {
  if (some.length === 0 || others.length === 0) return [];
  const spellings = new Map(others.map((id) => [loosely(id), id]));
  return some.filter((id) => spellings.has(loosely(id))).map((id) => [id, spellings.get(loosely(id))!]);
}
