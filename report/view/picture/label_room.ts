import type { Point } from "./renderers.ts";

/** The side in pixels of the cells in which the ink under labels is counted. */
const CELL = 3;

export interface Box {
  centre: Point;
  width: number;
  height: number;
}

/** A box that a label could have, and what taking it costs apart from what it would cover. */
export type Spot = Box & { cost?: number };

/** The room for labels in a frame: they keep off each other, and off the discs where they can. */
export class LabelRoom {
  readonly #taken: Box[] = [];
  readonly #ink: Float32Array;
  readonly #columns: number;

  constructor(readonly width: number, readonly height: number) {
    this.#columns = Math.ceil(width / CELL) + 1;
    this.#ink = new Float32Array(this.#columns * (Math.ceil(height / CELL) + 1));
  }

  /** Makes it cost this much to cover all of a disc. */
  guard(centre: Point, r: number, cost: number): void {
    const cells = this.#cellsOf({ centre, width: 1.6 * r, height: 1.6 * r });
    for (const cell of cells) this.#ink[cell] += cost / cells.length;
  }

  /** The cost of what a box covers. */
  covered(box: Box): number {
    return this.#cellsOf(box).reduce((sum, cell) => sum + this.#ink[cell], 0);
  }

  /** Takes the first of the cheapest spots that are free and in the frame, unless it costs more than `most`. */
  claim<Own extends Spot>(spots: Own[], most = Infinity): Own | undefined {
    let best: Own | undefined, least = Infinity;
    for (const spot of spots) {
      const [x, y] = spot.centre;
      if (2 * Math.min(x, this.width - x) < spot.width || 2 * Math.min(y, this.height - y) < spot.height) continue;
      if ((spot.cost ?? 0) >= least || this.#taken.some((other) => overlap(spot, other))) continue;
      const cost = (spot.cost ?? 0) + this.covered(spot);
      if (cost <= most && cost < least) [best, least] = [spot, cost];
    }
    if (best) this.#taken.push(best);
    return best;
  }

  #cellsOf({ centre: [x, y], width, height }: Box): number[] {
    const cellAt = (pixel: number, most: number) => Math.floor(Math.max(0, Math.min(most, pixel)) / CELL);
    const first = cellAt(x - width / 2, this.width), last = cellAt(x + width / 2, this.width), cells: number[] = [];
    for (let row = cellAt(y - height / 2, this.height); row <= cellAt(y + height / 2, this.height); row++) {
      for (let column = first; column <= last; column++) cells.push(row * this.#columns + column);
    }
    return cells;
  }
}

function overlap(a: Box, b: Box): boolean {
  return 2 * Math.abs(a.centre[0] - b.centre[0]) < a.width + b.width &&
    2 * Math.abs(a.centre[1] - b.centre[1]) < a.height + b.height;
}
