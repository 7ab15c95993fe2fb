import { groupByKey } from "../../collections/indices.ts";
import type { NameTable } from "../../collections/name_table.ts";
import type { Modes } from "../../graph/graph.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import { communitiesOfLevel, leadingLevel } from "../../result/levels.ts";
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

/** A node's communities, in their order, each with the node's place among its members. */
type Lookup<Group = Community> = (node: number) => { community: Group; at: number }[];

/**
 * A result as attributes of the nodes: all their memberships in the main level, their strongest community in each
 * level, their strength in each community of the smaller levels, and their kind if there are two. Of a timeline, it has
 * their community in each period. Members that `index` lacks are added to it.
 */
export function membershipsOf(result: Result, index: NameTable, modes?: Modes): ColumnGroup[] {
  const levels = result.levels.map((level) => {
    const communities = communitiesOfLevel(result, level);
    return { ...level, communities, lookup: byNode(communities, index) };
  });
  return [
    ...modes ? [kinds(modes)] : [],
    allMemberships(leadingLevel(levels).lookup),
    ...levels.map(({ level, lookup }) => strongest(`level_${level}`, lookup)),
    ...levels.filter(({ communities }) => communities.length <= MOST_OWN_COLUMNS).map(ownColumns),
    periods(result, index),
  ];
}

function byNode<Group extends { members: string[] }>(communities: Group[], index: NameTable): Lookup<Group> {
  const nodes = new Int32Array(communities.reduce((count, { members }) => count + members.length, 0));
  const places = new Int32Array(nodes.length), starts = new Int32Array(communities.length);
  let entry = 0;
  communities.forEach(({ members }, place) => {
    starts[place] = entry;
    for (const id of members) {
      nodes[entry] = index.indexOf(id);
      places[entry++] = place;
    }
  });
  const { offsets, order } = groupByKey(nodes, index.list.length);
  return (node) => {
    const found = [];
    for (let next = offsets[node]; next < offsets[node + 1]; next++) {
      const place = places[order[next]];
      found.push({ community: communities[place], at: order[next] - starts[place] });
    }
    return found;
  };
}

function strongestFirst(lookup: Lookup, node: number): ReturnType<Lookup> {
  return lookup(node).sort((a, b) => b.community.strengths[b.at] - a.community.strengths[a.at]);
}

function kinds({ names, sides }: Modes): ColumnGroup {
  return { addValues: (node, add) => node < sides.length && add("kind", names[sides[node]]) };
}

function allMemberships(lookup: Lookup): ColumnGroup {
  return {
    addValues(node, add) {
      const own = strongestFirst(lookup, node);
      if (own.length > 0) {
        const [{ community: first, at: atFirst }] = own;
        addCommunity(add, "community", first);
        add("strength", first.strengths[atFirst]);
        add("communities", own.map(({ community }) => community.id).join(";"));
        add("strengths", own.map(({ community, at }) => community.strengths[at]).join(";"));
        if (first.confidences) {
          add("stability", first.stability!);
          add("confidence", first.confidences[atFirst]);
          add("confidences", own.map(({ community, at }) => community.confidences?.[at]).join(";"));
        }
      }
      add("memberships", own.length);
    },
  };
}

function strongest(column: string, lookup: Lookup): ColumnGroup {
  const [stability, confidence] = [`${column}_stability`, `${column}_confidence`];
  return {
    names: [column, `${column}_name`],
    addValues(node, add) {
      const [first] = strongestFirst(lookup, node);
      if (!first) return;
      addCommunity(add, column, first.community);
      if (!first.community.confidences) return;
      add(stability, first.community.stability!);
      add(confidence, first.community.confidences[first.at]);
    },
  };
}

/** A community's number in a column, and any name in the one beside it. */
function addCommunity(add: Add, column: string, { id, name }: Community): void {
  add(column, id);
  if (name !== undefined) add(`${column}_name`, name);
}

function ownColumns({ communities, lookup }: { communities: Community[]; lookup: Lookup }): ColumnGroup {
  const names = new Map(communities.map((community) => [community, `community_${community.id}`]));
  return {
    names: [...names.values()],
    addValues(node, add) {
      for (const { community, at } of lookup(node)) add(names.get(community)!, community.strengths[at]);
    },
  };
}

function periods({ timeline }: Result, index: NameTable): ColumnGroup {
  const all = (timeline?.periods ?? []).flatMap(({ label, communities }) => {
    const column = `period_${label}`;
    return communities.map(({ id, members }) => ({ column, id, members }));
  });
  const lookup = byNode(all, index);
  return {
    names: all.map(({ column }) => column),
    addValues(node, add) {
      for (const { community: { column, id } } of lookup(node)) add(column, id);
    },
  };
}
