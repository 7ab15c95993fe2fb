import { counted, printable } from "../../../core/text/wording.ts";
import { fontOf, type Point } from "./renderers.ts";
import { colourOf, isInSight, project, type Projection } from "./scene.ts";

const NAME_SIZE = 11.5, NUMBER_SIZE = 11;
const MOST_NUMBERS = 70;
/** Nodes are named while no more than this many are in sight. Otherwise only those of the focus are. */
const NAMED_UP_TO = 130;

let ruler: CanvasRenderingContext2D | undefined;

interface Box {
  centre: Point;
  width: number;
  height: number;
}

/** The communities' numbers and the nodes' names: as many as find room, the most important first. */
export class LabelLayer {
  readonly #taken: Box[] = [];
  /** The nodes' discs, which a label keeps off where it can. */
  #discs: Box[] = [];

  constructor(readonly view: Projection) {}

  paint(): void {
    const { points, radii, items, picture, focus } = this.view;
    this.#numberRegions();
    if (picture.isMap) return this.#numberDiscs();
    const lit = items.filter((item) => this.view.lit?.[item] ?? true);
    this.#discs = lit.map((item) => ({ centre: points[item], width: 1.7 * radii[item], height: 1.7 * radii[item] }));
    const isPicked = (item: number) => picture.drawing.items[item] === focus.node;
    this.#name(lit.filter(isPicked), true);
    this.#numberOutlines();
    if (lit.length <= NAMED_UP_TO) {
      this.#name(lit.filter((item) => !isPicked(item)).sort((a, b) => radii[b] - radii[a]), false);
    }
  }

  /** The number of the community that holds a region stands on the region's rim. */
  #numberRegions(): void {
    const { regions = [] } = this.view.picture.drawing, { k } = this.view.camera;
    for (const region of regions.filter(({ r }) => k * r > 27).sort((a, b) => b.r - a.r)) {
      const [x, y] = project(this.view, region);
      if (region.holder !== undefined) this.#number(region.holder, [[x, y - k * region.r + 2]]);
    }
  }

  #numberDiscs(): void {
    const { draw, points, radii, items, picture: { drawing, index, data: { ids } }, theme } = this.view;
    const holders = new Set(drawing.regions?.map(({ holder }) => holder));
    const large = items.filter((item) => !drawing.regions || (radii[item] > 11 && !holders.has(drawing.items[item])));
    for (const item of large.sort((a, b) => radii[b] - radii[a]).slice(0, 2 * MOST_NUMBERS)) {
      const [x, y] = points[item];
      this.#number(drawing.items[item], [[x, y]]);
      if (radii[item] < 56) continue;
      const { members } = index.communities[drawing.items[item]];
      draw.style({ fill: theme.ink, stroke: theme.paper, width: 3 });
      draw.text([x, y - 22], counted(members.length, "node"), NAME_SIZE, true);
      members.slice(0, 2).forEach((node, at) => draw.text([x, y + 21 + 14 * at], printable(ids[node], 16), NAME_SIZE));
    }
  }

  /** A number stands on its community's outline, where it covers least, and if it can be on the outer side. */
  #numberOutlines(): void {
    const { view } = this, { picture, focus, camera } = view;
    const shown = picture.outlines.filter(({ place, size, middle }) => {
      const isLarge = (size > 2 && size * camera.k ** 2 > 1.5) || picture.outlines.length <= 30;
      return view.lit ? focus.places.includes(place) : isLarge && isInSight(view, project(view, middle));
    });
    for (const { place, corners } of shown.slice(0, MOST_NUMBERS)) {
      const outward = corners.toSorted((a, b) => Math.hypot(...b) - Math.hypot(...a));
      this.#number(place, outward.map(([x, y]) => project(view, { x, y })));
    }
  }

  #number(place: number, spots: Point[]): void {
    const { draw, picture, theme } = this.view, text = `${picture.index.communities[place].id}`;
    const width = Math.max(18, widthOf(text, NUMBER_SIZE, true) + 9), height = 18;
    const centre = this.#claim(spots.map((centre) => ({ centre, width, height })), Infinity);
    if (!centre) return;
    const corners = Array.from({ length: 26 }, (_, step): Point => {
      const side = step < 13 ? 1 : -1, angle = (step % 13) * Math.PI / 12;
      return [centre[0] + side * (width / 2 - 9 + 9 * Math.sin(angle)), centre[1] - side * 9 * Math.cos(angle)];
    });
    draw.style({ fill: theme.paper, stroke: colourOf(this.view, place), width: 1.8 });
    draw.polygon(corners);
    draw.style({ fill: theme.ink });
    draw.text(centre, text, NUMBER_SIZE, true);
  }

  #name(items: number[], isPicked: boolean): void {
    const { draw, points, radii, picture, theme } = this.view, { ids } = picture.data;
    draw.style({ fill: theme.ink, stroke: theme.paper, width: 3, alpha: 0.95 });
    for (const item of items) {
      const text = printable(ids[picture.drawing.items[item]], 26), [x, y] = points[item];
      const width = widthOf(text, NAME_SIZE, isPicked) + 4, height = NAME_SIZE + 1;
      const r = radii[item] + (isPicked ? 4 : 1), across = r + width / 2, down = r + height / 2;
      const spots: Point[] = [[x, y + down], [x, y - down], [x + across, y], [x - across, y]];
      const centre = this.#claim(spots.map((centre) => ({ centre, width, height })), isPicked ? Infinity : 0);
      if (centre) draw.text(centre, text, NAME_SIZE, isPicked);
    }
  }

  /** Takes the first of the free boxes that covers fewest discs, unless that is more than `most`. */
  #claim(boxes: Box[], most: number): Point | undefined {
    const { width, height } = this.view;
    let best: Box | undefined;
    for (const box of boxes) {
      const [x, y] = box.centre;
      const isInside = 2 * Math.min(x, width - x) >= box.width && 2 * Math.min(y, height - y) >= box.height;
      if (!isInside || this.#taken.some((other) => overlap(box, other))) continue;
      const covered = this.#discs.reduce((count, disc) => count + Number(overlap(box, disc)), 0);
      if (covered <= most) [best, most] = [box, covered - 1];
      if (covered === 0) break;
    }
    if (best) this.#taken.push(best);
    return best?.centre;
  }
}

function overlap(a: Box, b: Box): boolean {
  return 2 * Math.abs(a.centre[0] - b.centre[0]) < a.width + b.width &&
    2 * Math.abs(a.centre[1] - b.centre[1]) < a.height + b.height;
}

function widthOf(text: string, size: number, isBold: boolean): number {
  ruler ??= document.createElement("canvas").getContext("2d")!;
  ruler.font = fontOf(size, isBold);
  return ruler.measureText(text).width;
}
