import type { MembershipIndex } from "../membership_index.ts";
import { Ties } from "./ties.ts";

/** A node's weaker communities hardly move it. */
const MOST_PULLS = 6;

/** The share of a node that one group draws toward itself. */
interface Pull {
  group: number;
  share: number;
}

/** How one level divides the nodes of a picture. The groups that fill most of the picture come first. */
export interface Grouping {
  /** Each group's community, or a negative number for nodes that are in none. */
  places: number[];
  /** For each node, strongest first. Its shares add up to 1. */
  pulls: Pull[][];
  /** The sum of each group's shares. */
  sizes: number[];
  ties: Ties;
}

/** A grouping for each index, coarsest first. `edges` are between places in `nodes`. */
export function groupingsOf(indexes: MembershipIndex[], nodes: number[], edges: [number, number][]): Grouping[] {
  const groupings: Grouping[] = [];
  for (const index of indexes) {
    const { places, pulls } = groupsOf(index, nodes, groupings.at(-1));
    const ties = new Ties(places.length), sizes = places.map(() => 0);
    for (const [a, b] of edges) ties.add(pulls[a][0].group, pulls[b][0].group);
    for (const own of pulls) {
      for (const { group, share } of own) {
        sizes[group] += share;
        ties.add(own[0].group, group, 4 * share);
      }
    }
    groupings.push({ places, pulls, sizes, ties });
  }
  return groupings;
}

/** The nodes in no community make the last groups: one for each group that they have in the level above. */
function groupsOf(index: MembershipIndex, nodes: number[], above?: Grouping): Pick<Grouping, "places" | "pulls"> {
  const held = nodes.map((node, item) => {
    const shares = sharesOf(index, node);
    return shares.length > 0 ? shares : [{ place: -1 - (above?.pulls[item][0].group ?? 0), share: 1 }];
  });
  const filled = new Map<number, number>();
  for (const { place, share } of held.flat()) filled.set(place, share + (filled.get(place) ?? 0));
  const places = [...filled.keys()].sort((a, b) => Number(a < 0) - Number(b < 0) || filled.get(b)! - filled.get(a)!);
  const groups = new Map(places.map((place, group) => [place, group]));
  return { places, pulls: held.map((own) => own.map(({ place, share }) => ({ group: groups.get(place)!, share }))) };
}

/** A power keeps a node close to its strongest community. One that lies around tight ones pulls less. */
function sharesOf(index: MembershipIndex, node: number): { place: number; share: number }[] {
  const weighted = index.membershipsOf(node).slice(0, MOST_PULLS).map(({ place, share }) => {
    return { place, weight: share ** 3 * (index.isBroad(place) ? 0.1 : 1) };
  });
  weighted.sort((a, b) => b.weight - a.weight);
  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  return weighted.map(({ place, weight }) => ({ place, share: weight / total }));
}
