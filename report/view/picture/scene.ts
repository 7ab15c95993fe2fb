import type { Position } from "../../report_data.ts";
import type { Theme } from "../theme.tsx";
import type { Outline } from "./outlines.ts";
import type { Focus, Picture } from "./picture.ts";
import type { Point, Renderer } from "./renderers.ts";

/** What a figure shows. */
export interface Content {
  picture: Picture;
  focus: Focus;
  theme: Theme;
  /** The name that the reader gave a community, if any. */
  nameOf(place: number): string | undefined;
}

/** All that decides how a picture looks. A point of the drawing lands at `x`, `y` plus `k` times itself. */
export interface Scene extends Content {
  width: number;
  height: number;
  camera: { x: number; y: number; k: number };
  /** Whether the drawing, which is wide, has its axes swapped to fill a tall frame. */
  isUpright: boolean;
}

/** Past this zoom, nodes grow more slowly than the room between them, which the names can then use. */
const FULL_SIZE = 1.6;

/** How much shows of what is outside the focus. */
export const DIMMED = 0.16;

/** A scene in pixels. */
export interface Projection extends Scene {
  /** Whether each item is highlighted. Absent where all are. */
  lit?: boolean[];
  /** Each item's centre and radius. */
  points: Point[];
  radii: number[];
  /** The items in sight. */
  items: number[];
  /** Those of them that get a ring. */
  ringed: number[];
  outlines: Outline[];
}

/** A scene while it is being painted. */
export type Painting = Projection & { draw: Renderer };

export function projectScene(scene: Scene): Projection {
  const { picture, focus, camera: { k } } = scene, { discs } = picture.drawing;
  const scale = picture.isMap || k < FULL_SIZE ? k : FULL_SIZE * (k / FULL_SIZE) ** 0.4;
  const points = discs.map((disc) => project(scene, disc));
  const radii = discs.map(({ r }) => Math.max(r * scale, picture.isMap ? 0.5 : 1.5));
  const items = [...points.keys()].filter((item) => isInSight(scene, points[item], radii[item]));
  const lit = picture.lit(focus), rings = picture.ringedBy(focus);
  const ringed = picture.isMap ? [] : items.filter((item) => rings.has(picture.drawing.items[item]));
  const outlines = picture.outlines(focus).filter(({ place }) => !lit || focus.nodes || focus.places.includes(place));
  return { ...scene, lit, points, radii, items, ringed, outlines };
}

export function project({ camera, isUpright }: Scene, { x, y }: Position): Point {
  return [camera.x + camera.k * (isUpright ? y : x), camera.y + camera.k * (isUpright ? x : y)];
}

export function isInSight({ width, height }: Scene, [x, y]: Point, r = 0): boolean {
  return x + r > 0 && y + r > 0 && x - r < width && y - r < height;
}

export function colourOf({ picture, theme }: Pick<Scene, "picture" | "theme">, place: number): string {
  return theme.palette[picture.data.colours[place]] ?? theme.neutral;
}
