// @ts-types="npm:@types/d3-polygon@3.0.2"
import { polygonHull } from "npm:d3-polygon@3.0.2";
import type { Disc, Drawing } from "../../../algorithms/report/atlas.ts";
import type { Chart, Membership } from "../../../algorithms/report/chart.ts";
import { groupedBy } from "../../../core/indices.ts";
import type { Point } from "./pens.ts";

/**
 * A community's outline takes in the nodes that are strongest in it, and others that have this share of their strength
 * in it, as far as they lie within this many times the median distance from the middle. Where many nodes are in several
 * communities, such outlines would cover each other.
 */
const OUTLINED = { clear: { share: 0.2, reach: 6 }, tangled: { share: 1, reach: 2 } };
const OUTLINE_MARGIN = 5;
/** A pie shows this many communities, and the others as one slice. */
const MOST_SLICES = 8;

/** What the reader has picked: a node, a community, or the overlap of two. */
export interface Focus {
  node?: number;
  places: number[];
}

/** Where a community lies in a picture of nodes. */
export interface Outline {
  place: number;
  /** Whether it lies around other communities. */
  isAround: boolean;
  size: number;
  middle: Point;
  corners: Point[];
}

/** A drawing, with all that is worked out once to paint it. */
export class Picture {
  readonly isMap: boolean;
  /** For each node that is drawn, its pie. */
  readonly slices: Membership[][] = [];
  /** The edges, by the colour of the community that holds both ends, or −1. */
  readonly edges: Map<number, [number, number][]> = new Map();
  readonly edgeCount: number = 0;
  /** Largest first. */
  readonly outlines: Outline[] = [];

  constructor(readonly chart: Chart, readonly drawing: Drawing) {
    this.isMap = drawing.of === "communities";
    if (this.isMap) return;
    const { items, discs, colours } = drawing, edges = chart.edgesAmong(items);
    this.slices = items.map((node) => chart.membershipsOf(node).slice(0, MOST_SLICES));
    this.edgeCount = edges.length;
    this.edges = groupedBy(edges, ([a, b]) => {
      const [one, other] = [this.slices[a], this.slices[b]];
      const common = one.find(({ place }) => {
        const isTelling = chart.communities[place].kind !== "broad" || place === one[0].place ||
          place === other[0]?.place;
        return isTelling && other.some((slice) => slice.place === place);
      });
      return colours[common?.place ?? -1] ?? -1;
    });
    const isTangled = this.slices.filter(({ length }) => length > 1).length > Math.min(40, items.length / 4);
    const rule = OUTLINED[isTangled ? "tangled" : "clear"];
    const seats = this.slices.flatMap((slices, item) => {
      return slices.filter(({ share }, at) => at === 0 || share >= rule.share).map(({ place }) => ({ place, item }));
    });
    for (const [place, own] of groupedBy(seats, ({ place }) => place)) {
      // A broad community's own nodes lie scattered between the tight ones.
      const isAround = chart.communities[place].kind === "broad" &&
        chart.communities[place].members.length > 2 * own.length;
      this.outlines.push({ place, isAround, ...outlineOf(own.map(({ item }) => discs[item]), rule.reach) });
    }
    this.outlines.sort((a, b) => b.size - a.size);
  }

  /** Whether each item belongs to the focus. Nothing where all do. */
  lit({ node, places }: Focus): boolean[] | undefined {
    const { chart, drawing: { items } } = this;
    if (node === undefined && places.length === 0) return;
    const wanted = new Set(
      this.isMap
        ? places
        : node === undefined
        ? places.flatMap((place) => chart.communities[place].members)
        : [node, ...chart.neighboursOf(node)],
    );
    const lit = items.map((item) => wanted.has(item));
    return lit.includes(false) ? lit : undefined;
  }

  /** The corners of what is drawn, or of the items that are lit. */
  bounds(lit?: boolean[]): [Point, Point] {
    const { discs, regions = discs } = this.drawing,
      low: Point = [Infinity, Infinity],
      high: Point = [-Infinity, -Infinity];
    for (const { x, y, r } of lit ? discs.filter((_, item) => lit[item]) : regions) {
      low[0] = Math.min(low[0], x - r), low[1] = Math.min(low[1], y - r);
      high[0] = Math.max(high[0], x + r), high[1] = Math.max(high[1], y + r);
    }
    return low[0] <= high[0] ? [low, high] : [[0, 0], [0, 0]];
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
}

function outlineOf(discs: Disc[], medians: number): Pick<Outline, "size" | "middle" | "corners"> {
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  const [x, y] = [mean(discs.map(({ x }) => x)), mean(discs.map(({ y }) => y))];
  const distanceOf = (disc: Disc) => Math.hypot(disc.x - x, disc.y - y);
  const reach = medians * median(discs.map(distanceOf));
  const rims = discs.filter((disc) => distanceOf(disc) <= reach).flatMap(({ x, y, r }) => {
    return Array.from({ length: 24 }, (_, step): Point => {
      const angle = step * Math.PI / 12;
      return [x + (r + OUTLINE_MARGIN) * Math.cos(angle), y + (r + OUTLINE_MARGIN) * Math.sin(angle)];
    });
  });
  return { size: discs.length, middle: [x, y], corners: polygonHull(rims)! };
}
