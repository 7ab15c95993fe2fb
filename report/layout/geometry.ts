import type { Disc } from "../report_data.ts";

export function rounded({ x, y, r }: Disc): Disc {
  const round = (value: number) => Math.round(10 * value) / 10 + 0;
  return { x: round(x), y: round(y), r: round(r) };
}

/** Never 0, so that it can be divided by. `Math.hypot` is several times slower. */
export function lengthOf(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy) + 1e-9;
}

/** The left, top, right and bottom of some discs, with a border around them. */
export function boundsOf(discs: Disc[], border = 0): [number, number, number, number] {
  const low = (axis: "x" | "y") => discs.reduce((low, disc) => Math.min(low, disc[axis] - disc.r), Infinity);
  const high = (axis: "x" | "y") => discs.reduce((high, disc) => Math.max(high, disc[axis] + disc.r), -Infinity);
  return [low("x") - border, low("y") - border, high("x") + border, high("y") + border];
}
