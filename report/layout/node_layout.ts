import { Random } from "../../core/collections/random.ts";
import type { Level } from "../../core/result/result.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { MembershipIndex } from "../membership_index.ts";
import type { Disc, Drawing, Position } from "../report_data.ts";
import { placeDiscs } from "./disc_layout.ts";
import { Bodies, Cohesion, type Springs } from "./forces.ts";
import { lengthOf } from "./geometry.ts";
import { cohesionOf, type Grouping, groupingOf, tiesOf } from "./grouping.ts";

/** More than these cannot be told apart on a screen. */
export const MOST = { nodes: 6000, edges: 100_000 };
/** About this many of a node's edges place it as well as all of them would. */
const SPRINGS_PER_NODE = 5;
/** The share of its group's ground that nodes fill, with their padding. */
const FILLED = 0.72;

export function canDraw(nodes: number, edges: number): boolean {
  return nodes <= MOST.nodes && edges <= MOST.edges;
}

/** The room around each node. A small picture needs room for names, and a large one for its nodes. */
export function paddingFor(nodes: number): number {
  return 3.2 + 12 / (1 + nodes / 150);
}

/** One drawing of all nodes. */
export function drawingOfNodes(hierarchy: Hierarchy): Drawing {
  const items = [...hierarchy.links.offsets.subarray(1).keys()];
  return { of: "nodes", items, discs: layOutNodes(hierarchy, hierarchy.leading, items) };
}

/**
 * A disc for each node. Each community of the `leading` level, or each group that is given, gets a round ground, close
 * to those that it is tied to or shares a coarser community with. Its nodes spread over it as their edges and their
 * finer communities draw them, so one layout serves all levels. A shared node lies at the rim, toward its other grounds.
 */
export function layOutNodes(hierarchy: Hierarchy, leading: Level, nodes: number[], given?: Grouping): Disc[] {
  const index = hierarchy.indexOf(leading), edges = index.edgesAmong(nodes), degrees = new Int32Array(nodes.length);
  for (const edge of edges) {
    degrees[edge[0]]++;
    degrees[edge[1]]++;
  }
  const typical = 1 + 2 * edges.length / nodes.length;
  const radii = Float64Array.from(degrees, (degree) => Math.min(14, 2.8 + 2.6 * Math.sqrt(degree / typical)));
  const padding = paddingFor(nodes.length), rooms = radii.map((r) => r + padding);

  const grouping = given ?? groupingOf(index, nodes, edges), areas = grouping.places.map(() => 0);
  grouping.groups.forEach((group, item) => areas[group] += rooms[item] ** 2 / FILLED);
  const grounds = placeDiscs(areas.map(Math.sqrt), {
    ties: tiesOf(index, grouping, nodes, edges).strongest(5),
    margin: (r) => 0.6 * padding + 0.13 * r,
    families: familiesOf(hierarchy, leading, grouping),
  });

  const bodies = new Bodies(rooms, grounds, grouping.groups), springs = springsOf(edges, degrees, bodies);
  const finer = hierarchy.indexes().filter(({ level }) => level.level >= leading.level);
  const cohesions = finer.map((index) => cohesionOf(index, nodes)),
    bridges = bridgesOf(index, nodes, grouping, grounds);
  const steps = Math.round(Math.min(240, Math.max(36, 200_000 / nodes.length))), slack = 0.3 * padding;
  // Nodes pass through each other at first, and so do not get stuck.
  for (let step = 0; step < steps; step++) {
    const heat = 1 - step / steps;
    bodies.contract(springs, 0.7 * heat);
    cohesions.forEach((cohesion, at) => cohesion.pull(bodies, (at === 0 ? 0.04 : 0.35) * heat, 12 * padding));
    bodies.spread(step, Math.min(1, 1.3 * heat));
    bodies.confine(0.5);
    for (const { item, x, y, share } of bridges) bodies.attract(item, x, y, share * Math.sqrt(heat));
    if (heat < 0.5) bodies.separate(slack);
  }
  bodies.settle(slack, padding / 4);
  return bodies.discs(radii);
}

/** For each coarser level, the groups that lie in one of its communities. */
function familiesOf(hierarchy: Hierarchy, leading: Level, { places }: Grouping): Cohesion[] {
  return hierarchy.levels.filter(({ level }) => level < leading.level).map((level) => {
    const ancestors = places.map((place) => place < 0 ? undefined : hierarchy.ancestorOf(place, level));
    const groups = [...places.keys()].filter((group) => ancestors[group] !== undefined);
    return new Cohesion(groups, groups.map((group) => ancestors[group]!), groups.map(() => 1));
  });
}

/** An edge between two grounds only draws its ends toward the sides that face each other. */
function springsOf(edges: [number, number][], degrees: Int32Array, { grounds, groundOf }: Bodies): Springs {
  const random = new Random(0), springs: Springs = { ends: [], weights: [], reaches: [] };
  for (const edge of edges) {
    const a = edge[0], b = edge[1], isWithin = groundOf[a] === groundOf[b];
    if (Math.min(degrees[a], degrees[b]) * random.next() > SPRINGS_PER_NODE) continue;
    const reach = isWithin ? Infinity : Math.min(grounds[groundOf[a]].r, grounds[groundOf[b]].r);
    springs.ends.push(a, b);
    springs.weights.push(isWithin ? 1 : 0.3);
    springs.reaches.push(reach);
  }
  return springs;
}

/** For each shared node, the point of its ground's rim that faces its other communities, and how hard that draws it. */
function bridgesOf(
  index: MembershipIndex,
  nodes: number[],
  { places, groups }: Grouping,
  grounds: Disc[],
): (Position & { item: number; share: number })[] {
  const groundOf = new Map(places.map((place, group) => [place, grounds[group]])), random = new Random(0);
  return nodes.flatMap((node, item) => {
    if (index.placesOf(node).length < 2) return [];
    const home = grounds[groups[item]];
    let dx = 0, dy = 0;
    for (const { place, share } of index.membershipsOf(node)) {
      const { x, y } = groundOf.get(place) ?? home, distance = lengthOf(x - home.x, y - home.y);
      dx += share * (x - home.x) / distance;
      dy += share * (y - home.y) / distance;
    }
    // Many nodes may be shared by the same two communities, so they fan out along the rim.
    const angle = Math.atan2(dy, dx) + (random.next() - 0.5) * Math.min(1, home.r / 250),
      out = 1.05 * home.r + 2.5 * paddingFor(nodes.length);
    const share = Math.min(0.7, 2 * lengthOf(dx, dy));
    return { item, x: home.x + out * Math.cos(angle), y: home.y + out * Math.sin(angle), share };
  });
}
