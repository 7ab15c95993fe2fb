import { Random } from "../../core/random.ts";
import type { Drawing } from "./atlas.ts";
import type { Chart, Membership } from "./chart.ts";
import { type Body, onSpiral, placeDiscs, relax, rounded, type Spring } from "./forces.ts";
import { Ties } from "./ties.ts";

/** More than these cannot be told apart on a screen. */
const MOST = { nodes: 6000, edges: 100_000 };
/** A community that is opened is laid out while the reader waits. */
const MOST_OPENED = 1200;
/** The room that a node gets, as a radius. */
const ROOM = 11;
/** About this many of a node's edges place it as well as all of them would. */
const SPRINGS_PER_NODE = 8;
/** A node's weaker communities hardly move it. */
const MOST_PULLS = 6;
const COHESION = 0.17;

export function canDraw(nodes: number, edges: number): boolean {
  return nodes <= MOST.nodes && edges <= MOST.edges;
}

/** The members of some communities or, if they are too many to draw, the strongest; and a node with its neighbours. */
export function layOutCommunities(chart: Chart, places: number[], node?: number): Drawing {
  const lists = places.map((place) => chart.communities[place].members);
  if (node !== undefined && lists.length === 0) lists.push([...chart.neighboursOf(node)]);
  // Of two communities, those in both matter most.
  if (lists.length === 2) lists.push(lists[0].filter((member) => chart.placesOf(member).includes(places[1])));
  const isWhole = new Set(lists.flat()).size <= MOST_OPENED;
  for (let most = isWhole ? MOST_OPENED : MOST_OPENED / lists.length;; most *= 0.8) {
    const nodes = [...new Set([node ?? [], ...lists.map((list) => list.slice(0, most))].flat())];
    if (canDraw(nodes.length, chart.edgesAmong(nodes).length)) return layOutNodes(chart, nodes);
  }
}

/**
 * Places the communities first, and then each node where its edges and its strengths draw it: one that is in several
 * communities comes to lie between them.
 */
export function layOutNodes(chart: Chart, nodes: ArrayLike<number>): Drawing {
  const items = Array.from(nodes), edges = chart.edgesAmong(items), { places, pulls } = groupsOf(chart, items);
  const ties = new Ties(places.length), sizes = places.map(() => 0), degrees = items.map(() => 0);
  for (const [a, b] of edges) {
    ties.add(pulls[a][0].place, pulls[b][0].place);
    degrees[a]++, degrees[b]++;
  }
  for (const own of pulls) {
    for (const { place, share } of own) sizes[place] += share, ties.add(own[0].place, place, 4 * share);
  }
  const centres = placeDiscs(sizes.map((size) => ROOM * Math.sqrt(size)), ties.strongest(5), ROOM);

  const typical = 1 + 2 * edges.length / items.length, seated = places.map(() => 0);
  const bodies = pulls.map((own, item): Body => {
    const seat = seated[own[0].place]++, body = onSpiral(seat, own[0].share * ROOM * Math.sqrt(seat + 0.5));
    for (const { place, share } of own) body.x += share * centres[place].x, body.y += share * centres[place].y;
    return { ...body, r: Math.min(11, 2.8 + 2 * Math.sqrt(degrees[item] / typical)) * (own.length > 1 ? 1.15 : 1) };
  });
  relax(bodies, {
    springs: springsOf(edges, degrees, pulls),
    // A small picture needs room for names, and a large one for its nodes.
    charge: () => 14 + 42 / (1 + (items.length / 150) ** 2),
    gravity: 0.045 + 0.16 / (1 + items.length / 100),
    gap: 3,
    heat: 0.6,
    steps: Math.round(Math.min(240, Math.max(50, 120_000 / items.length))),
    own: cohesion(bodies, pulls, sizes),
  });
  const colours = chart.communities.map(() => -1);
  ties.colours().forEach((colour, group) => places[group] >= 0 && (colours[places[group]] = colour));
  return { of: "nodes", items, discs: bodies.map(rounded), colours };
}

/**
 * The communities that are in the picture, those that fill most of it first, and each node's shares in them by their
 * place in that list. The nodes in none are a last group, −1.
 */
function groupsOf(chart: Chart, nodes: number[]): { places: number[]; pulls: Membership[][] } {
  const held = nodes.map((node) => chart.membershipsOf(node).slice(0, MOST_PULLS)), filled = new Map<number, number>();
  for (const own of held) {
    if (own.length === 0) own.push({ place: -1, strength: 1, share: 1 });
    // A power keeps a node close to its strongest community. A broad one lies around the tight ones, and pulls less.
    for (const one of own) one.share = one.share ** 3 * (chart.communities[one.place]?.kind === "broad" ? 0.1 : 1);
    const total = own.sort((a, b) => b.share - a.share).reduce((sum, { share }) => sum + share, 0);
    for (const one of own) filled.set(one.place, (one.share /= total) + (filled.get(one.place) ?? 0));
  }
  const places = [...filled.keys()].sort((a, b) => Number(a < 0) - Number(b < 0) || filled.get(b)! - filled.get(a)!);
  const groups = new Map(places.map((place, group) => [place, group]));
  return { places, pulls: held.map((own) => own.map((one) => ({ ...one, place: groups.get(one.place)! }))) };
}

/** An edge pulls as far as its ends are in the same communities. */
function springsOf(edges: [number, number][], degrees: number[], pulls: Membership[][]): Spring[] {
  const random = new Random(0), springs: Spring[] = [];
  for (const [source, target] of edges) {
    const least = Math.min(degrees[source], degrees[target]);
    if (least * random.next() > SPRINGS_PER_NODE) continue;
    let alike = 0;
    for (const a of pulls[source]) {
      for (const b of pulls[target]) if (a.place === b.place) alike += Math.sqrt(a.share * b.share);
    }
    const strength = (0.03 + 0.6 * alike) / Math.min(least, SPRINGS_PER_NODE);
    springs.push({ source, target, length: ROOM * (4.4 - 2.2 * alike), strength });
  }
  return springs;
}

/** The force that draws each node toward the middles of its communities. */
function cohesion(bodies: Body[], pulls: Membership[][], sizes: number[]): (heat: number) => void {
  const xs = new Float64Array(sizes.length), ys = new Float64Array(sizes.length);
  return (heat) => {
    xs.fill(0), ys.fill(0);
    bodies.forEach(({ x, y }, item) => {
      for (const { place, share } of pulls[item]) {
        xs[place] += x * share / sizes[place], ys[place] += y * share / sizes[place];
      }
    });
    bodies.forEach((body, item) => {
      for (const { place, share } of pulls[item]) {
        body.vx! += COHESION * heat * share * (xs[place] - body.x);
        body.vy! += COHESION * heat * share * (ys[place] - body.y);
      }
    });
  };
}
