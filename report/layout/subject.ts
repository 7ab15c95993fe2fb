import type { Level } from "../../core/result/result.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { Drawing } from "../report_data.ts";
import { mapInside } from "./community_map.ts";
import { canDraw, layOutNodes } from "./node_layout.ts";

/** What is opened is laid out while the reader waits. */
const MOST_OPENED = 1200;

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

/** The same subject always gets the same drawing. `colours` are those of the overview. */
export function layOutSubject(hierarchy: Hierarchy, level: Level, subject: Subject, colours: number[]): Drawing {
  const focus = "inside" in subject ? { places: [subject.inside] } : subject;
  if ("inside" in subject && hierarchy.communities[subject.inside].members.length > MOST_OPENED) {
    const within = hierarchy.descendantsOf(subject.inside, level);
    if (within.length > 1) return mapInside(hierarchy, level, within, colours);
  }
  const lists = listsOf(hierarchy, focus), isWhole = new Set(lists.flat()).size <= MOST_OPENED;
  for (let most = isWhole ? MOST_OPENED : MOST_OPENED / lists.length;; most *= 0.8) {
    const nodes = [...new Set(lists.flatMap((list) => list.slice(0, most)))];
    if (!canDraw(nodes.length, hierarchy.indexOf(level).edgesAmong(nodes).length)) continue;
    return { ...layOutNodes(hierarchy, level, nodes), colours };
  }
}

/** The nodes of a focus, in lists that each have the most important first. */
function listsOf(hierarchy: Hierarchy, { node, nodes, places }: Focus): number[][] {
  if (node !== undefined) return [[node, ...hierarchy.indexOf(hierarchy.leading).neighboursOf(node)]];
  if (nodes) return [nodes];
  const lists = places.map((place) => hierarchy.communities[place].members), second = new Set(lists[1]);
  return lists.length === 2 ? [...lists, lists[0].filter((member) => second.has(member))] : lists;
}
