// The marks that a picture and its legend share.
import { lengthOf } from "../../layout/geometry.ts";
import { boxAt, type Point } from "./renderers.ts";
import type { Painting } from "./scene.ts";

/** Half the side of a square that looks as large as a disc of radius 1. */
const HALF_SIDE = 0.9;

type Painter = Pick<Painting, "draw" | "theme">;

export interface NodeShape {
  centre: Point;
  r: number;
  isSquare?: boolean;
}

/** Hollow without slices, and a pie with several. What their shares leave of 1 is grey. */
export function paintNode(
  { draw, theme }: Painter,
  { centre, r, isSquare }: NodeShape,
  slices: { colour: string; share: number }[],
  alpha = 1,
): void {
  const rim = { stroke: r > 2.5 ? theme.paper : undefined, width: Math.min(1, r / 7), alpha }, half = HALF_SIDE * r;
  if (slices.length < 2) {
    const hollow = { fill: theme.paper, stroke: theme.neutral, width: Math.min(1, r / 3), alpha };
    draw.style(slices.length === 0 ? hollow : { fill: slices[0].colour, ...rim });
    if (isSquare) draw.polygon(boxAt([centre[0] - half, centre[1] - half], 2 * half, 2 * half));
    else draw.disc(centre, r);
    return;
  }
  let turn = 0;
  for (const { colour, share } of [...slices, { colour: theme.neutral, share: 1 }]) {
    if (turn > 0.999) break;
    const end = Math.min(1, turn + share);
    draw.style({ fill: colour, ...rim, width: rim.width / 2 });
    if (isSquare) draw.polygon(sliceOfSquare(centre, half, turn, end));
    else draw.wedge(centre, r, turn, end);
    turn = end;
  }
}

/** A hole in a node whose membership is in doubt. */
export function paintHole({ draw, theme }: Painter, { centre, r }: NodeShape): void {
  draw.style({ fill: theme.paper });
  draw.disc(centre, 0.38 * r);
}

/** The rings of many nodes are thin and tight, so that they keep apart. */
export function paintRing({ draw, theme }: Painter, { centre, r, isSquare }: NodeShape, isOneOfMany = false): void {
  draw.style({ stroke: theme.ink, width: isOneOfMany ? 0.7 : 1.6 });
  draw.disc(centre, (isSquare ? Math.SQRT2 * HALF_SIDE : 1) * r + (isOneOfMany ? 0.5 : 2.2));
}

/** In the current style, with its tip on the rim of a disc at `to`. */
export function paintArrowhead(draw: Painter["draw"], from: Point, to: Point, r: number, size: number): void {
  const length = lengthOf(to[0] - from[0], to[1] - from[1]);
  const dx = (to[0] - from[0]) / length, dy = (to[1] - from[1]) / length;
  const at = (back: number, aside: number): Point => [to[0] - back * dx + aside * dy, to[1] - back * dy - aside * dx];
  draw.polygon([at(r, 0), at(r + size, 0.3 * size), at(r + size, -0.3 * size)]);
}

/** The part of a square between two turns, clockwise from the top. */
function sliceOfSquare([x, y]: Point, half: number, from: number, to: number): Point[] {
  const corners = [1 / 8, 3 / 8, 5 / 8, 7 / 8].filter((turn) => from < turn && turn < to);
  const rim = [from, ...corners, to].map((turn): Point => {
    const dx = Math.sin(2 * Math.PI * turn), dy = -Math.cos(2 * Math.PI * turn);
    const out = half / Math.max(Math.abs(dx), Math.abs(dy));
    return [x + out * dx, y + out * dy];
  });
  return [[x, y], ...rim];
}
