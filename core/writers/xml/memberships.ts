import { ascending } from "../../collections/indices.ts";
import type { NameTable } from "../../collections/name_table.ts";
import type { Modes } from "../../graph/graph.ts";
import { type Properties, PropertyList } from "../../graph/properties.ts";
import { communitiesOfLevel, leadingLevel } from "../../result/levels.ts";
import type { Community, Result } from "../../result/result.ts";
import { strongestOfEachNode } from "../../result/strongest.ts";

/** In a level of up to this many communities, each has a column of its own too. */
const MOST_OWN_COLUMNS = 100;

interface Numbered {
  communities: Community[];
  nodes: Int32Array[];
}

/**
 * A result as attributes of the nodes: all their memberships in the main level, their strongest community in each
 * level, their strength in each community of the smaller levels, and their kind if there are two. Of a timeline, it has their
 * community in each period. Members that `index` lacks are added to it.
 */
export function membershipsOf(result: Result, index: NameTable, modes?: Modes): Properties | undefined {
  const levels = result.levels.map((level) => {
    const communities = communitiesOfLevel(result, level);
    return { ...level, communities, nodes: communities.map(({ members }) => numbered(members, index)) };
  });
  const nodeCount = index.list.length, list = new PropertyList(Infinity);
  modes?.sides.forEach((side, node) => list.add(node, "kind", modes.names[side]));
  addAllMemberships(list, leadingLevel(levels), nodeCount);
  for (const level of levels) addStrongest(list, `level_${level.level}`, level, nodeCount);
  for (const level of levels) if (level.communities.length <= MOST_OWN_COLUMNS) addOwnColumns(list, level);
  for (const { label, communities } of result.timeline?.periods ?? []) {
    for (const { id, members } of communities) {
      for (const node of numbered(members, index)) list.add(node, `period_${label}`, id);
    }
  }
  return list.build(nodeCount, ascending(new Int32Array(nodeCount)));
}

function numbered(ids: string[], index: NameTable): Int32Array {
  return new Int32Array(ids.length).map((_, at) => index.indexOf(ids[at]));
}

function addAllMemberships(list: PropertyList, { communities, nodes }: Numbered, nodeCount: number): void {
  const held = new Array<{ id: number; community: Community; strength: number; confidence?: number }[] | undefined>(
    nodeCount,
  );
  communities.forEach((community, place) => {
    const { id, strengths, confidences } = community;
    nodes[place].forEach((node, at) => {
      (held[node] ??= []).push({ id, community, strength: strengths[at], confidence: confidences?.[at] });
    });
  });
  for (let node = 0; node < nodeCount; node++) {
    const own = held[node]?.sort((a, b) => b.strength - a.strength) ?? [];
    if (own.length > 0) {
      addCommunity(list, node, "community", own[0].community);
      list.add(node, "strength", own[0].strength);
      list.add(node, "communities", own.map(({ id }) => id).join(";"));
      list.add(node, "strengths", own.map(({ strength }) => strength).join(";"));
    }
    if (own[0]?.confidence !== undefined) {
      list.add(node, "stability", own[0].community.stability!);
      list.add(node, "confidence", own[0].confidence);
      list.add(node, "confidences", own.map(({ confidence }) => confidence).join(";"));
    }
    list.add(node, "memberships", own.length);
  }
}

function addStrongest(list: PropertyList, name: string, { communities, nodes }: Numbered, nodeCount: number): void {
  const strongest = strongestOfEachNode(nodes, communities.map(({ strengths }) => strengths), nodeCount);
  strongest.forEach((place, node) => place >= 0 && addCommunity(list, node, name, communities[place]));
  communities.forEach(({ stability, confidences }, place) => {
    confidences?.forEach((confidence, at) => {
      if (strongest[nodes[place][at]] !== place) return;
      list.add(nodes[place][at], `${name}_stability`, stability!);
      list.add(nodes[place][at], `${name}_confidence`, confidence);
    });
  });
}

/** A community's number in a column, and any name in the one beside it. */
function addCommunity(
  list: PropertyList,
  node: number,
  column: string,
  community: Pick<Community, "id" | "name">,
): void {
  list.add(node, column, community.id);
  if (community.name !== undefined) list.add(node, `${column}_name`, community.name);
}

function addOwnColumns(list: PropertyList, { communities, nodes }: Numbered): void {
  communities.forEach(({ id, strengths }, place) => {
    const name = `community_${id}`;
    nodes[place].forEach((node, at) => list.add(node, name, strengths[at]));
  });
}
