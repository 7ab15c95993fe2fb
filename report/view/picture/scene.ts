import type { Disc } from "../../report_data.ts";
import type { Theme } from "../theme.tsx";
import type { Point, Renderer } from "./renderers.ts";
import type { Focus, Picture } from "./picture.ts";

/** All that decides how a picture looks. A point of the drawing lands at `x`, `y` plus `k` times itself. */
export interface Scene {
  picture: Picture;
  ids: string[];
  focus: Focus;
  theme: Theme;
  width: number;
  height: number;
  camera: { x: number; y: number; k: number };
}

/** Past this zoom, nodes grow more slowly than the room between them, which the names can then use. */
const FULL_SIZE = 1.6;

/** A scene while it is being painted. */
export class ProjectedScene {
  readonly lit?: boolean[];
  /** Each item's centre and radius, in pixels. */
  readonly points: Point[];
  readonly radii: number[];

  constructor(readonly scene: Scene, readonly draw: Renderer) {
    const { picture, focus, camera: { k } } = scene, { discs } = picture.drawing;
    const scale = picture.isMap || k < FULL_SIZE ? k : FULL_SIZE * (k / FULL_SIZE) ** 0.4;
    this.lit = picture.lit(focus);
    this.points = discs.map((disc) => this.centreOf(disc));
    this.radii = discs.map(({ r }) => Math.max(r * scale, picture.isMap ? 0.5 : 1.5));
  }

  project([x, y]: Point): Point {
    const { camera } = this.scene;
    return [camera.x + camera.k * x, camera.y + camera.k * y];
  }

  centreOf({ x, y }: Disc): Point {
    return this.project([x, y]);
  }

  isInSight([x, y]: Point, r = 0): boolean {
    return x + r > 0 && y + r > 0 && x - r < this.scene.width && y - r < this.scene.height;
  }

  /** The items in sight. */
  items(): number[] {
    return [...this.points.keys()].filter((item) => this.isInSight(this.points[item], this.radii[item]));
  }

  isLit(item: number): boolean {
    return this.lit?.[item] ?? true;
  }

  colourOf(place: number): string {
    return colourOf(this.scene, place);
  }
}

export function colourOf({ picture, theme }: Pick<Scene, "picture" | "theme">, place: number): string {
  return theme.palette[picture.drawing.colours[place]] ?? theme.neutral;
}
