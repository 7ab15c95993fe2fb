import type { Position } from "../../report_data.ts";
import type { Theme } from "../theme.tsx";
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
}

/** Past this zoom, nodes grow more slowly than the room between them, which the names can then use. */
const FULL_SIZE = 1.6;

/** A scene in pixels, while it is being painted. */
export interface Projection extends Scene {
  draw: Renderer;
  /** Whether each item is highlighted. Absent where all are. */
  lit?: boolean[];
  /** Each item's centre and radius. */
  points: Point[];
  radii: number[];
  /** The items in sight. */
  items: number[];
}

export function projectScene(scene: Scene, draw: Renderer): Projection {
  const { picture, focus, camera: { k } } = scene, { discs } = picture.drawing;
  const scale = picture.isMap || k < FULL_SIZE ? k : FULL_SIZE * (k / FULL_SIZE) ** 0.4;
  const points = discs.map((disc) => project(scene, disc));
  const radii = discs.map(({ r }) => Math.max(r * scale, picture.isMap ? 0.5 : 1.5));
  const items = [...points.keys()].filter((item) => isInSight(scene, points[item], radii[item]));
  return { ...scene, draw, lit: picture.lit(focus), points, radii, items };
}

export function project({ camera }: Scene, { x, y }: Position): Point {
  return [camera.x + camera.k * x, camera.y + camera.k * y];
}

export function isInSight({ width, height }: Scene, [x, y]: Point, r = 0): boolean {
  return x + r > 0 && y + r > 0 && x - r < width && y - r < height;
}

export function colourOf({ picture, theme }: Pick<Scene, "picture" | "theme">, place: number): string {
  return theme.palette[picture.drawing.colours[place]] ?? theme.neutral;
}
