import type { MembershipIndex } from "../membership_index.ts";
import { Cohesion } from "./forces.ts";
import { Ties } from "./ties.ts";

/** A node's weaker communities hardly move it. */
const MOST_PULLS = 4;
/** A node in no community joins a group that is at most this many edges away. */
const MOST_STEPS = 4;

/** A division of a picture's nodes, each part of which gets a ground of its own. Larger groups come first. */
export interface Grouping {
  /** Each group's community, or a negative number if it stands for none. */
  places: number[];
  /** Each node's group. */
  groups: Int32Array;
}

/** Groups nodes by a key each: a community's place, or a negative number. */
export function groupingBy(keys: number[]): Grouping {
  const sizes = new Map<number, number>();
  for (const key of keys) sizes.set(key, 1 + (sizes.get(key) ?? 0));
  const places = [...sizes.keys()].sort((a, b) => sizes.get(b)! - sizes.get(a)!);
  const groups = new Map(places.map((place, group) => [place, group]));
  return { places, groups: Int32Array.from(keys, (key) => groups.get(key)!) };
}

/** By their strongest communities. A node in none goes with a neighbour. `edges` are between places in `nodes`. */
export function groupingOf(index: MembershipIndex, nodes: number[], edges: [number, number][]): Grouping {
  let keys = nodes.map((node) => index.homes[node]);
  for (let step = 0; step < MOST_STEPS && keys.includes(-1); step++) {
    const next = keys.slice();
    for (const [a, b] of edges) {
      if (next[a] < 0) next[a] = keys[b];
      if (next[b] < 0) next[b] = keys[a];
    }
    keys = next;
  }
  return groupingBy(keys);
}

/** The edges and the shared nodes between groups. */
export function tiesOf(
  index: MembershipIndex,
  { places, groups }: Grouping,
  nodes: number[],
  edges: [number, number][],
): Ties {
  const ties = new Ties(places.length), groupOf = new Map(places.map((place, group) => [place, group]));
  for (const edge of edges) ties.add(groups[edge[0]], groups[edge[1]]);
  nodes.forEach((node, item) => {
    for (const place of index.placesOf(node)) ties.add(groups[item], groupOf.get(place) ?? -1, 4);
  });
  return ties;
}

/** What keeps each community's nodes together. A power keeps a node close to its strongest community. */
export function cohesionOf(index: MembershipIndex, nodes: number[]): Cohesion {
  const items: number[] = [], sets: number[] = [], shares: number[] = [];
  nodes.forEach((node, item) => {
    const own = index.membershipsOf(node).slice(0, MOST_PULLS);
    const total = own.reduce((sum, { share }) => sum + share ** 3, 0);
    for (const { place, share } of own) {
      items.push(item);
      sets.push(place);
      // A community that lies around tight ones pulls less.
      shares.push(share ** 3 / total * (index.isBroad(place) ? 0.1 : 1));
    }
  });
  return new Cohesion(items, sets, shares);
}
