import type { Level } from "../../core/result/result.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { Drawing } from "../report_data.ts";
import { mapInside } from "./community_map.ts";
import { groupingBy } from "./grouping.ts";
import { canDraw, layOutNodes, MOST } from "./node_layout.ts";

/** More members than this would leave no room to read a community by. */
const MOST_MEMBERS = 1200;

/** What the reader has picked: a node with its communities, a community, the overlap of two, or a set of nodes. */
export interface Focus {
  node?: number;
  nodes?: number[];
  places: number[];
}

/**
 * What a picture shows in place of the whole graph. The `inside` of a community is divided by the level that is shown:
 * its nodes or, if they are too many, a map of the communities that lie in it. A focus is shown as nodes: a node with
 * its neighbours, a set of nodes, or the members of its communities.
 */
export type Subject = { inside: number } | Focus;

/** The same subject always gets the same drawing. */
export function layOutSubject(hierarchy: Hierarchy, level: Level, subject: Subject): Drawing {
  const index = hierarchy.indexOf(level), focus: Focus = "inside" in subject ? { places: [subject.inside] } : subject;
  if ("inside" in subject && index.sizeOf(subject.inside) > MOST_MEMBERS) {
    const within = hierarchy.descendantsOf(subject.inside, level);
    if (within.length > 1) return mapInside(index, within);
  }
  if (focus.node !== undefined || focus.nodes) {
    const others = focus.node === undefined ? focus.nodes! : [...index.neighboursOf(focus.node)];
    const busiest = others.toSorted((a, b) => index.degreeOf(b) - index.degreeOf(a));
    const items = drawable(hierarchy, [[focus.node ?? [], busiest].flat()], MOST.nodes);
    return { of: "nodes", items, discs: layOutNodes(hierarchy, level, items) };
  }
  const lists = focus.places.map((place) => index.communities[place].members),
    sets = lists.map((list) => new Set(list));
  // Of two communities, those in both matter most.
  if (lists.length === 2) lists.push(lists[0].filter((member) => sets[1].has(member)));
  const items = drawable(hierarchy, lists, MOST_MEMBERS);
  if ("inside" in subject) return { of: "nodes", items, discs: layOutNodes(hierarchy, level, items) };
  // The nodes that two communities share get a ground of their own.
  const zones = groupingBy(items.map((node) => sets.reduce((key, set, at) => key - (Number(set.has(node)) << at), -1)));
  return { of: "nodes", items, discs: layOutNodes(hierarchy, hierarchy.levelOf(focus.places[0]), items, zones) };
}

/** All nodes of the lists or, if they are too many to draw, as many of the first of each as can be. */
function drawable(hierarchy: Hierarchy, lists: number[][], mostNodes: number): number[] {
  const index = hierarchy.indexOf(hierarchy.leading), isWhole = new Set(lists.flat()).size <= mostNodes;
  for (let most = isWhole ? mostNodes : mostNodes / lists.length;; most *= 0.8) {
    const nodes = [...new Set(lists.flatMap((list) => list.slice(0, most)))];
    if (canDraw(nodes.length, index.edgesAmong(nodes).length)) return nodes;
  }
}
