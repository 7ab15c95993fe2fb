import { Random } from "../../core/collections/random.ts";
import type { Level } from "../../core/result/result.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { Drawing, Position } from "../report_data.ts";
import { colourLevel } from "./colouring.ts";
import { attract, type Body, onSpiral, placeDiscs, relax, rounded, type Spring, turnLengthwise } from "./forces.ts";
import { type Grouping, groupingsOf } from "./grouping.ts";

/** More than these cannot be told apart on a screen. */
const MOST = { nodes: 6000, edges: 100_000 };
/** The room that a node gets, as a radius. */
const ROOM = 11;
/** About this many of a node's edges place it as well as all of them would. */
const SPRINGS_PER_NODE = 8;
const COHESION = 0.17;
/** The level that is shown first shapes the picture as much as this many others. */
const LEAD = 2;

/** `weight` is a level's part in the forces. Those of all levels add up to 1. */
type Weighted = Grouping & { weight: number };

export function canDraw(nodes: number, edges: number): boolean {
  return nodes <= MOST.nodes && edges <= MOST.edges;
}

/**
 * Places the communities first, and then each node where its edges and its strengths draw it: one that is in several
 * communities comes to lie between them. All levels draw it at once, so that one layout serves them all.
 */
export function layOutNodes(hierarchy: Hierarchy, leading: Level, nodes: ArrayLike<number>): Drawing {
  const { levels, communities } = hierarchy, items = Array.from(nodes);
  const edges = hierarchy.indexOf(leading).edgesAmong(items), degrees = items.map(() => 0);
  for (const edge of edges) for (const end of edge) degrees[end]++;
  const groupings = groupingsOf(hierarchy.indexes(), items, edges).map((grouping, at): Weighted => {
    return { ...grouping, weight: (levels[at] === leading ? LEAD : 1) / (LEAD + levels.length - 1) };
  });
  const typical = 1 + 2 * edges.length / items.length;
  const bodies = startingSpots(groupings).map((spot, item): Body => {
    const isPie = groupings.some(({ pulls }) => pulls[item].length > 1);
    return { ...spot, r: Math.min(11, 2.8 + 2 * Math.sqrt(degrees[item] / typical)) * (isPie ? 1.15 : 1) };
  });
  relax(bodies, {
    springs: springsOf(edges, degrees, groupings),
    // A small picture needs room for names, and a large one for its nodes.
    charge: () => 14 + 42 / (1 + (items.length / 150) ** 2),
    gravity: 0.045 + 0.16 / (1 + items.length / 100),
    gap: 3,
    heat: 0.6,
    steps: Math.round(Math.min(240, Math.max(50, 120_000 / items.length))),
    own: (heat) => groupings.forEach((grouping) => cohere(bodies, grouping, heat)),
  });
  turnLengthwise(bodies);
  const colours = communities.map(() => -1);
  for (const { places, ties } of groupings) colourLevel(colours, hierarchy, places, ties);
  return { of: "nodes", items, discs: bodies.map(rounded), colours };
}

/** Level by level, places each group near where the level above has put its nodes, and its nodes on a spiral in it. */
function startingSpots(groupings: Grouping[]): Position[] {
  let spots: Position[] | undefined;
  for (const grouping of groupings) {
    const { pulls, sizes, ties } = grouping, anchors = spots && middlesOf(spots, grouping);
    const centres = placeDiscs(sizes.map((size) => ROOM * Math.sqrt(size)), ties.strongest(5), ROOM, anchors);
    const placed = sizes.map(() => 0);
    spots = pulls.map((own) => {
      const turn = placed[own[0].group]++;
      const spot = onSpiral(turn, own[0].share * ROOM * Math.sqrt(turn + 0.5));
      for (const { group, share } of own) {
        spot.x += share * centres[group].x;
        spot.y += share * centres[group].y;
      }
      return spot;
    });
  }
  return spots!;
}

/** An edge pulls as far as its ends are in the same communities. */
function springsOf(edges: [number, number][], degrees: number[], groupings: Weighted[]): Spring[] {
  const random = new Random(0), springs: Spring[] = [];
  for (const [source, target] of edges) {
    const least = Math.min(degrees[source], degrees[target]);
    if (least * random.next() > SPRINGS_PER_NODE) continue;
    let alike = 0;
    for (const { pulls, weight } of groupings) {
      for (const a of pulls[source]) {
        for (const b of pulls[target]) if (a.group === b.group) alike += weight * Math.sqrt(a.share * b.share);
      }
    }
    const strength = (0.03 + 0.6 * alike) / Math.min(least, SPRINGS_PER_NODE);
    springs.push({ source, target, length: ROOM * (4.4 - 2.2 * alike), strength });
  }
  return springs;
}

/** Draws each node toward the middles of its communities in one level. */
function cohere(bodies: Body[], grouping: Weighted, heat: number): void {
  const middles = middlesOf(bodies, grouping), strength = COHESION * grouping.weight * heat;
  bodies.forEach((body, item) => {
    for (const { group, share } of grouping.pulls[item]) attract(body, middles[group], strength * share);
  });
}

/** The mean of each group's nodes, by their shares in it. */
function middlesOf(spots: Position[], { pulls, sizes }: Grouping): Position[] {
  const middles = sizes.map(() => ({ x: 0, y: 0 }));
  spots.forEach(({ x, y }, item) => {
    for (const { group, share } of pulls[item]) {
      middles[group].x += x * share / sizes[group];
      middles[group].y += y * share / sizes[group];
    }
  });
  return middles;
}
