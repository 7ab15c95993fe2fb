import { discard } from "../../collections/buffers.ts";
import { groupByKey, inverse } from "../../collections/indices.ts";
import type { Graph, Modes } from "../../graph/graph.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import { communitiesOfLevel, leadingLevel } from "../../result/levels.ts";
import { placeMembers } from "../../result/number_members.ts";
import { heldMembers, heldStrengths } from "../../result/packed_community.ts";
import type { Community, Result } from "../../result/result.ts";

/** In a level of up to this many communities, each has a column of its own too. */
const MOST_OWN_COLUMNS = 100;

type Add = (column: string, value: PropertyValue) => void;

/** Some columns, whose values are made when they are asked for: a list of all would be many times the result's size. */
export interface ColumnGroup {
  /** Their order, where that is not the order in which the nodes first have values in them. */
  names?: string[];
  /** A later value replaces an earlier one in the same column. An empty text is none. */
  addValues(node: number, add: Add): void;
}

/** Some communities by node. A node has the entries from `offsets[node]` on, in the order of the communities. */
class Memberships {
  readonly offsets: Int32Array;
  /**
   * By entry: the community's place, and what it has for the node. Here they lie in the order in which they are read.
   */
  readonly places: Int32Array;
  readonly #strengths: Float64Array;
  readonly #confidences?: (number | undefined)[];

  /** `nodes` has the members of one community after the other. */
  constructor(readonly communities: Community[], nodes: Int32Array, nodeCount: number) {
    const { offsets, order } = groupByKey(nodes, nodeCount), entries = inverse(order);
    this.offsets = offsets;
    this.places = order;
    this.#strengths = new Float64Array(nodes.length);
    this.#confidences = communities.some(({ confidences }) => confidences) ? new Array(nodes.length) : undefined;
    let next = 0;
    communities.forEach((community, place) => {
      const strengths = heldStrengths(community)!;
      for (let at = 0, { length } = heldMembers(community); at < length; at++) {
        const entry = entries[next++];
        this.places[entry] = place;
        this.#strengths[entry] = strengths[at];
        if (this.#confidences) this.#confidences[entry] = community.confidences?.[at];
      }
    });
    discard(entries);
  }

  community(entry: number): Community {
    return this.communities[this.places[entry]];
  }

  strength(entry: number): number {
    return this.#strengths[entry];
  }

  confidence(entry: number): number | undefined {
    return this.#confidences?.[entry];
  }

  /** A node's entries. Those of equal strength keep their order. */
  strongestFirst(node: number): number[] {
    const entries = [];
    for (let entry = this.offsets[node]; entry < this.offsets[node + 1]; entry++) entries.push(entry);
    return entries.length > 1 ? entries.sort((a, b) => this.strength(b) - this.strength(a)) : entries;
  }
}

/**
 * A result as attributes of the nodes: all their memberships in the main level, their strongest community in each
 * level, their strength in each community of the smaller levels, and their kind if there are two. Of a timeline, it has
 * their community in each period. The `ids` are the graph's, and then those that only a table of attributes had.
 */
export function membershipsOf(result: Result, graph: Graph): { ids: readonly string[]; groups: ColumnGroup[] } {
  const periods = result.timeline?.periods ?? [], ofPeriods = periods.flatMap(({ communities }) => communities);
  const sets = [...result.levels.map((level) => communitiesOfLevel(result, level)), ofPeriods];
  const { ids, all: nodes } = placeMembers(graph.ids, [result.unassigned, ...sets.flat().map(heldMembers)]);
  let end = result.unassigned.length;
  const all = sets.map((communities) => {
    const count = communities.reduce((sum, community) => sum + heldMembers(community).length, 0);
    return new Memberships(communities, nodes.subarray(end, end += count), ids.length);
  });
  discard(nodes);
  const levels = result.levels.map((level, at) => ({ ...level, own: all[at] }));
  const small = levels.filter(({ own }) => own.communities.length <= MOST_OWN_COLUMNS);
  const periodColumns = periods.flatMap(({ label, communities }) => communities.map(() => `period_${label}`));
  const groups = [
    ...graph.modes ? [kinds(graph.modes)] : [],
    allMemberships(leadingLevel(levels).own),
    ...levels.map(({ level, own }) => strongest(`level_${level}`, own)),
    ...small.map(({ own }) => {
      return byCommunity(own, own.communities.map(({ id }) => `community_${id}`), (entry) => own.strength(entry));
    }),
    byCommunity(all.at(-1)!, periodColumns, (entry) => all.at(-1)!.community(entry).id),
  ];
  return { ids, groups };
}

function kinds({ names, sides }: Modes): ColumnGroup {
  return { addValues: (node, add) => node < sides.length && add("kind", names[sides[node]]) };
}

function allMemberships(own: Memberships): ColumnGroup {
  const joined = (entries: number[], valueOf: (entry: number) => unknown) =>
    entries.length > 1 ? entries.map(valueOf).join(";") : `${valueOf(entries[0])}`;
  const idOf = (entry: number) => own.community(entry).id, strengthOf = (entry: number) => own.strength(entry);
  return {
    addValues(node, add) {
      const entries = own.strongestFirst(node);
      if (entries.length > 0) {
        const first = own.community(entries[0]);
        addCommunity(add, "community", first);
        add("strength", own.strength(entries[0]));
        add("communities", joined(entries, idOf));
        add("strengths", joined(entries, strengthOf));
        if (first.confidences) {
          add("stability", first.stability!);
          add("confidence", own.confidence(entries[0])!);
          add("confidences", entries.map((entry) => own.confidence(entry)).join(";"));
        }
      }
      add("memberships", entries.length);
    },
  };
}

function strongest(column: string, own: Memberships): ColumnGroup {
  const [stability, confidence] = [`${column}_stability`, `${column}_confidence`];
  return {
    names: [column, `${column}_name`],
    addValues(node, add) {
      let best = own.offsets[node];
      const end = own.offsets[node + 1];
      if (best === end) return;
      for (let entry = best + 1; entry < end; entry++) if (own.strength(entry) > own.strength(best)) best = entry;
      const community = own.community(best);
      addCommunity(add, column, community);
      if (!community.confidences) return;
      add(stability, community.stability!);
      add(confidence, own.confidence(best)!);
    },
  };
}

/** A community's number in a column, and any name in the one beside it. */
function addCommunity(add: Add, column: string, { id, name }: Community): void {
  add(column, id);
  if (name !== undefined) add(`${column}_name`, name);
}

/** A value for each membership, in the column that `names` gives its community. */
function byCommunity(
  { offsets, places }: Memberships,
  names: string[],
  valueOf: (entry: number) => number,
): ColumnGroup {
  return {
    names,
    addValues(node, add) {
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) add(names[places[entry]], valueOf(entry));
    },
  };
}
