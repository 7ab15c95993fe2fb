import type { Level } from "../../../core/result/result.ts";
import type { Hierarchy } from "../../hierarchy.ts";
import { boundsOf } from "../../layout/geometry.ts";
import { type Focus, layOutSubject, type Subject } from "../../layout/subject.ts";
import type { Membership, MembershipIndex } from "../../membership_index.ts";
import { type Drawing, overviewOf, type ReportData } from "../../report_data.ts";
import { type Arcs, arcsIn } from "../arcs.ts";
import { type Outline, outlineOf, type Role } from "./outlines.ts";
import type { Point } from "./renderers.ts";

export type { Focus, Subject };

/** A pie shows this many communities, and the others as one slice. */
const MOST_SLICES = 8;
/** Up to `few` communities all have outlines. Of more, those with `least` nodes have, up to the `most` largest. */
const OUTLINES = { few: 12, least: 3, most: 100 };
/** Where more nodes than this are pies, outlines that took them in would cover each other. */
const MOST_GUESTS = 40;

/** A node is marked if its confidence in its strongest community is under this. */
const LEAST_CONFIDENCE = 0.5;

/** A drawing at one level, with all that is worked out once to paint it. */
export class Picture {
  readonly index: MembershipIndex;
  readonly drawing: Drawing;
  readonly isMap: boolean;
  /** For each node that is drawn, its pie. */
  readonly slices: Membership[][] = [];
  /** The edges, by the colour of the community that holds both ends, or −1. */
  readonly edges = new Map<number, [number, number][]>();
  /** For each node that is drawn, how many of its edges are. */
  readonly degrees: number[] = [];
  readonly edgeCount: number = 0;
  /** The communities that are drawn, or that a node is drawn in. Those that fill most of the picture come first. */
  readonly places: number[];
  /** In a picture of nodes whose fit used direction. */
  readonly arcs?: Arcs;
  readonly #wholeOutlines = new Map<number, Outline>();
  #outlines?: Outline[];

  /** Without a `subject`, it shows the whole graph. A subject is laid out here, so keep the picture while it is shown. */
  constructor(readonly data: ReportData, readonly hierarchy: Hierarchy, level: Level, readonly subject?: Subject) {
    const index = this.index = hierarchy.indexOf(level);
    this.drawing = subject ? layOutSubject(hierarchy, level, subject) : overviewOf(data, level);
    this.isMap = this.drawing.of === "communities";
    const { items } = this.drawing;
    this.places = items;
    if (this.isMap) return;
    const edges = index.edgesAmong(items), filled = new Map<number, number>();
    this.slices = items.map((node) => index.membershipsOf(node).slice(0, MOST_SLICES));
    for (const { place, share } of this.slices.flat()) filled.set(place, share + (filled.get(place) ?? 0));
    this.places = [...filled.keys()].sort((a, b) => filled.get(b)! - filled.get(a)!);
    this.degrees = items.map(() => 0);
    for (const edge of edges) for (const end of edge) this.degrees[end]++;
    this.edgeCount = edges.length;
    this.edges = Map.groupBy(edges, ([a, b]) => {
      const one = this.slices[a], other = this.slices[b];
      const common = one.find(({ place }) => {
        const isTelling = !index.isBroad(place) || place === one[0].place || place === other[0]?.place;
        return isTelling && other.some((slice) => slice.place === place);
      });
      return common ? data.colours[common.place] : -1;
    });
    this.arcs = arcsIn(data);
  }

  /** Whether an arc runs from one item to another that it has an edge with. */
  hasArc(from: number, to: number): boolean {
    const { items } = this.drawing;
    return this.arcs?.has(items[from], items[to]) ?? false;
  }

  /** Whether an item is a node of a two-mode graph's second kind. */
  isSquare(item: number): boolean {
    return this.data.modes?.sides[this.drawing.items[item]] === "1";
  }

  /** Whether most refits left an item out of its strongest community. */
  isUnsure(item: number): boolean {
    return (this.slices[item][0]?.confidence ?? 1) < LEAST_CONFIDENCE;
  }

  /** The nodes that a focus highlights, whether or not they are drawn. */
  nodesOf({ node, nodes, places }: Focus): Set<number> {
    const { index } = this;
    if (node !== undefined) return new Set([node, ...index.neighboursOf(node)]);
    return new Set(nodes ?? places.flatMap((place) => index.communities[place].members));
  }

  /** The nodes that a focus rings, whether or not they are drawn: those that were picked, or those of an overlap. */
  ringedBy({ node, nodes, places }: Focus): Set<number> {
    if (node !== undefined || nodes) return new Set(node === undefined ? nodes : [node]);
    const [one, other] = places.map((place) => new Set(this.index.communities[place].members));
    return other ? one.intersection(other) : new Set();
  }

  /** Whether each item is highlighted by the focus. Undefined where all are, or none. */
  lit(focus: Focus): boolean[] | undefined {
    const wanted = this.isMap ? new Set(focus.places) : this.nodesOf(focus);
    const lit = this.drawing.items.map((item) => wanted.has(item));
    return lit.includes(false) && lit.includes(true) ? lit : undefined;
  }

  /**
   * Largest first. No outline has a node in it that is not of its community. That of a community that was picked has all
   * its members, and any other has all those whose strongest community it is.
   */
  outlines(focus: Focus): Outline[] {
    if (this.isMap) return [];
    const picked = pickedPlaces(focus).flatMap((place) => this.#wholeOutline(place) ?? []);
    return picked.length > 0 ? picked : this.#outlines ??= this.#usualOutlines();
  }

  /** The corners of what is drawn, or of the items that are lit. */
  bounds(lit?: boolean[]): [Point, Point] {
    const { discs, regions = discs } = this.drawing, shown = lit ? discs.filter((_, item) => lit[item]) : regions;
    const [left, top, right, bottom] = shown.length === 0 ? [0, 0, 0, 0] : boundsOf(shown, this.isMap ? 0 : 12);
    return [[left, top], [right, bottom]];
  }

  /** The node or community whose disc is nearest to a point, if it is within `slack` of it. */
  itemAt([x, y]: Point, slack: number): number | undefined {
    const { discs, items } = this.drawing;
    let nearest: number | undefined;
    for (let item = 0; item < discs.length; item++) {
      const distance = Math.hypot(discs[item].x - x, discs[item].y - y) - discs[item].r;
      // A disc that lies on another comes after it.
      if (distance < 0 || distance < slack) [nearest, slack] = [items[item], distance];
    }
    return nearest;
  }

  #wholeOutline(place: number): Outline | undefined {
    const { index, drawing: { items, discs } } = this, members = new Set(index.communities[place].members);
    if (!this.#wholeOutlines.has(place) && items.some((node) => members.has(node))) {
      const roleOf = (node: number): Role =>
        !members.has(node) ? "stranger" : index.homes[node] === place ? "host" : "guest";
      this.#wholeOutlines.set(place, outlineOf(place, discs, items.map(roleOf), true));
    }
    return this.#wholeOutlines.get(place);
  }

  #usualOutlines(): Outline[] {
    const { index, slices, drawing: { items, discs } } = this;
    const takesGuests = slices.filter(({ length }) => length > 1).length <= Math.min(MOST_GUESTS, items.length / 4);
    const homes = Map.groupBy(items.filter((node) => index.homes[node] >= 0), (node) => index.homes[node]);
    const least = homes.size <= OUTLINES.few ? 1 : OUTLINES.least;
    const outlined = this.places.filter((place) => (homes.get(place)?.length ?? 0) >= least).slice(0, OUTLINES.most);
    return outlined.map((place) => {
      const guests = new Set(takesGuests ? index.communities[place].members : []);
      const roleOf = (node: number): Role =>
        index.homes[node] === place ? "host" : guests.has(node) ? "guest" : "stranger";
      return outlineOf(place, discs, items.map(roleOf), false);
    });
  }
}

/** The communities that were picked themselves, and not for a node that is in them. */
export function pickedPlaces({ node, nodes, places }: Focus): number[] {
  return node === undefined && !nodes ? places : [];
}
