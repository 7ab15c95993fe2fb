import type { Level } from "../../../core/result/result.ts";
import type { Hierarchy } from "../../hierarchy.ts";
import { type Focus, layOutSubject, type Subject } from "../../layout/subject.ts";
import type { Membership, MembershipIndex } from "../../membership_index.ts";
import { type Drawing, overviewOf, type ReportData } from "../../report_data.ts";
import { type Outline, outlinesOf } from "./outlines.ts";
import type { Point } from "./renderers.ts";

/** A pie shows this many communities, and the others as one slice. */
const MOST_SLICES = 8;

export type { Focus, Subject };

/** A drawing at one level, with all that is worked out once to paint it. */
export class Picture {
  readonly index: MembershipIndex;
  readonly drawing: Drawing;
  readonly isMap: boolean;
  /** For each node that is drawn, its pie. */
  readonly slices: Membership[][] = [];
  /** The edges, by the colour of the community that holds both ends, or −1. */
  readonly edges = new Map<number, [number, number][]>();
  readonly edgeCount: number = 0;
  /** Largest first. */
  readonly outlines: Outline[] = [];

  /** Without a `subject`, it shows the whole graph. A subject is laid out here, so keep the picture while it is shown. */
  constructor(readonly data: ReportData, readonly hierarchy: Hierarchy, level: Level, readonly subject?: Subject) {
    const overview = overviewOf(data, level), index = this.index = hierarchy.indexOf(level);
    const drawing = this.drawing = subject ? layOutSubject(hierarchy, level, subject, overview.colours) : overview;
    this.isMap = drawing.of === "communities";
    if (this.isMap) return;
    const { items, colours } = drawing, edges = index.edgesAmong(items);
    this.slices = items.map((node) => index.membershipsOf(node).slice(0, MOST_SLICES));
    this.edgeCount = edges.length;
    this.edges = Map.groupBy(edges, ([a, b]) => {
      const one = this.slices[a], other = this.slices[b];
      const common = one.find(({ place }) => {
        const isTelling = !index.isBroad(place) || place === one[0].place || place === other[0]?.place;
        return isTelling && other.some((slice) => slice.place === place);
      });
      return colours[common?.place ?? -1] ?? -1;
    });
    this.outlines = outlinesOf(index, drawing, this.slices);
  }

  /** Whether each item is highlighted by the focus. Undefined where all are. */
  lit({ node, nodes, places }: Focus): boolean[] | undefined {
    const { index, drawing: { items } } = this;
    if (node === undefined && !nodes && places.length === 0) return;
    const members = () => nodes ?? places.flatMap((place) => index.communities[place].members);
    const wanted = new Set(this.isMap ? places : node === undefined ? members() : [node, ...index.neighboursOf(node)]);
    const lit = items.map((item) => wanted.has(item));
    return lit.includes(false) ? lit : undefined;
  }

  /** The corners of what is drawn, or of the items that are lit. */
  bounds(lit?: boolean[]): [Point, Point] {
    const { discs, regions = discs } = this.drawing, shown = lit ? discs.filter((_, item) => lit[item]) : regions;
    if (shown.length === 0) return [[0, 0], [0, 0]];
    const low = (axis: "x" | "y") => shown.reduce((low, disc) => Math.min(low, disc[axis] - disc.r), Infinity);
    const high = (axis: "x" | "y") => shown.reduce((high, disc) => Math.max(high, disc[axis] + disc.r), -Infinity);
    return [[low("x"), low("y")], [high("x"), high("y")]];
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
