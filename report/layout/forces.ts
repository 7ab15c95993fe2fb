// The moves that layouts are made of. Each takes time in proportion to the bodies or the springs.
import { groupByKey } from "../../core/collections/indices.ts";
import type { Disc, Position } from "../report_data.ts";
import { lengthOf, rounded } from "./geometry.ts";

/** The angle by which points on a spiral spread most evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** How far from the middle, along any line, each quantile of a disc of radius 1 lies. */
const QUANTILES = Float64Array.from({ length: 1024 }, (_, turn) => onSpiral(turn, Math.sqrt((turn + 0.5) / 1024)).x)
  .sort();

/** Bodies that are pushed a little further than they overlap come to rest in fewer rounds. */
const OVERSHOOT = 1.4;

/** Spring i joins `ends[2i]` and `ends[2i + 1]`. Stretched further than its reach, it pulls no harder. */
export interface Springs {
  ends: number[];
  weights: number[];
  reaches: number[];
}

/** Discs that are being laid out, each within one of some `grounds`. */
export class Bodies {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The sum of the squared radii in each ground. */
  readonly #areas: Float64Array;
  readonly #keys: Int32Array;
  readonly #pulls: Float64Array;
  readonly #typical: number;

  /** The bodies start on a spiral in their ground, in order from its middle. */
  constructor(readonly radii: Float64Array, readonly grounds: Disc[], readonly groundOf: Int32Array) {
    const count = radii.length, turns = new Int32Array(grounds.length), areas = new Float64Array(grounds.length);
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.#keys = new Int32Array(count);
    this.#pulls = new Float64Array(3 * count);
    this.#areas = new Float64Array(grounds.length);
    radii.forEach((r, body) => this.#areas[groundOf[body]] += r * r);
    this.#typical = Math.sqrt(this.#areas.reduce((sum, area) => sum + area, 0) / count);
    groundOf.forEach((ground, body) => {
      const { x, y, r } = grounds[ground];
      const spot = onSpiral(turns[ground]++, r * Math.sqrt(areas[ground] / this.#areas[ground]));
      areas[ground] += radii[body] ** 2;
      this.x[body] = x + spot.x;
      this.y[body] = y + spot.y;
    });
  }

  /** Moves a body this share of the way to a point, as if that were no further than `reach`. */
  attract(body: number, x: number, y: number, share: number, reach = Infinity): void {
    const dx = x - this.x[body], dy = y - this.y[body], step = share * Math.min(1, reach / lengthOf(dx, dy));
    this.x[body] += step * dx;
    this.y[body] += step * dy;
  }

  /** Moves each body this share of the way to the weighted mean of where it would touch those that it is tied to. */
  contract({ ends, weights, reaches }: Springs, share: number): void {
    const { x, y, radii } = this, pulls = this.#pulls.fill(0);
    for (let at = 0; at < weights.length; at++) {
      const a = ends[2 * at], b = ends[2 * at + 1], weight = weights[at];
      const dx = x[b] - x[a], dy = y[b] - y[a], length = lengthOf(dx, dy), stretch = length - radii[a] - radii[b];
      const pull = stretch < 0 ? 0 : weight * (stretch < reaches[at] ? stretch : reaches[at]) / length;
      pulls[3 * a] += pull * dx;
      pulls[3 * a + 1] += pull * dy;
      pulls[3 * a + 2] += weight;
      pulls[3 * b] -= pull * dx;
      pulls[3 * b + 1] -= pull * dy;
      pulls[3 * b + 2] += weight;
    }
    for (let body = 0; body < x.length; body++) {
      if (pulls[3 * body + 2] === 0) continue;
      x[body] += share * pulls[3 * body] / pulls[3 * body + 2];
      y[body] += share * pulls[3 * body + 1] / pulls[3 * body + 2];
    }
  }

  /**
   * Moves the bodies this share of the way toward filling their grounds evenly, and keeps their order. It takes the
   * place of repulsion between all pairs: along two lines, which turn with each `step`, a body is moved to the quantile
   * of the ground that its rank gives it (sliced optimal transport). `squash` widens each ground to an ellipse.
   */
  spread(step: number, share: number, squash = 1): void {
    const cos = Math.cos(step * GOLDEN_ANGLE), sin = Math.sin(step * GOLDEN_ANGLE);
    this.#spreadAlong(cos, sin, share, Math.sqrt(squash));
    this.#spreadAlong(-sin, cos, share, Math.sqrt(squash));
  }

  /** Moves each body that has left its ground this share of the way back. */
  confine(share: number): void {
    for (let body = 0; body < this.x.length; body++) {
      const { x, y, r } = this.grounds[this.groundOf[body]];
      const beyond = lengthOf(this.x[body] - x, this.y[body] - y) + this.radii[body] - r;
      if (beyond > 0) this.attract(body, x, y, share, beyond);
    }
  }

  /**
   * Pushes apart the bodies that overlap once `slack` is taken from each radius; the smaller one gives way more. Returns
   * the deepest overlap that it met.
   */
  separate(slack = 0): number {
    const { x, y, radii } = this, { offsets, order, left, top, side, columns, rows } = this.#grid();
    let deepest = 0;
    for (let a = 0; a < x.length; a++) {
      // The larger of two bodies finds the smaller, which is then within twice its radius.
      const r = radii[a] - slack, column = (x[a] - left) / side, row = (y[a] - top) / side, span = 2 * r / side;
      const first = Math.max(0, Math.floor(column - span)), last = Math.min(columns - 1, Math.floor(column + span));
      for (let line = Math.max(0, Math.floor(row - span)); line < rows && line <= row + span && first <= last; line++) {
        for (let at = offsets[line * columns + first], end = offsets[line * columns + last + 1]; at < end; at++) {
          const b = order[at], other = radii[b] - slack, dy = y[b] - y[a], dx = x[b] - x[a] || 1e-3;
          if (dx * dx + dy * dy >= (r + other) * (r + other) || other > r || (other === r && b >= a)) continue;
          const length = lengthOf(dx, dy),
            depth = r + other - length,
            push = OVERSHOOT * depth / length / (r * r + other * other);
          x[a] -= push * other * other * dx;
          y[a] -= push * other * other * dy;
          x[b] += push * r * r * dx;
          y[b] += push * r * r * dy;
          deepest = Math.max(deepest, depth);
        }
      }
    }
    return deepest;
  }

  /** Separates the bodies until none overlaps another by more than `tolerance`, or for as long as that may take. */
  settle(slack: number, tolerance: number): void {
    for (let round = 0; round < 200; round++) if (this.separate(slack) <= tolerance) return;
  }

  /** Turns the bodies about the origin, so that they can be shown largest in a frame this much wider than high. */
  turnToFit(squash: number): void {
    const { x, y, radii } = this;
    const extent = (angle: number) => {
      const cos = Math.cos(angle), sin = Math.sin(angle);
      let low = Infinity, high = -Infinity;
      for (let at = 0; at < x.length; at++) {
        low = Math.min(low, cos * x[at] + sin * y[at] - radii[at]);
        high = Math.max(high, cos * x[at] + sin * y[at] + radii[at]);
      }
      return high - low;
    };
    const angles = Array.from({ length: 60 }, (_, step) => step * Math.PI / 60);
    // The height counts twice, so that a row of discs lies level and not along the diagonal.
    const sizes = angles.map((angle) => {
      const height = squash * extent(angle + Math.PI / 2);
      return height + Math.max(height, extent(angle));
    });
    const angle = angles[sizes.indexOf(Math.min(...sizes))], cos = Math.cos(angle), sin = Math.sin(angle);
    for (let at = 0; at < x.length; at++) [x[at], y[at]] = [cos * x[at] + sin * y[at], cos * y[at] - sin * x[at]];
  }

  /** Where the bodies are, as discs of these radii. */
  discs(radii: ArrayLike<number>): Disc[] {
    return Array.from(radii, (r, body) => rounded({ x: this.x[body], y: this.y[body], r }));
  }

  #spreadAlong(cos: number, sin: number, share: number, wide: number): void {
    const { x, y, radii, grounds, groundOf } = this, keys = this.#keys, along = this.#pulls, bins = 64 + 2 * x.length;
    for (let body = 0; body < x.length; body++) {
      const ground = grounds[groundOf[body]];
      const t = along[body] = (cos * (x[body] - ground.x) / wide + sin * (y[body] - ground.y) * wide) / ground.r;
      keys[body] = bins * (0.5 + 0.5 * t / (1 + Math.abs(t)));
    }
    const { order } = groupByKey(keys, bins), areas = this.#areas, passed = new Float64Array(grounds.length);
    for (let at = 0; at < order.length; at++) {
      const body = order[at], ground = groundOf[body], area = radii[body] * radii[body] / areas[ground];
      const quantile = QUANTILES[Math.floor(QUANTILES.length * (passed[ground] + area / 2))];
      const move = share * grounds[ground].r * (quantile - along[body]);
      passed[ground] += area;
      x[body] += move * cos * wide;
      y[body] += move * sin / wide;
    }
  }

  /** The bodies by the square cell that each is in, row by row. */
  #grid(): ReturnType<typeof groupByKey> & Record<"left" | "top" | "side" | "columns" | "rows", number> {
    const { x, y } = this, keys = this.#keys, side = 2 * this.#typical;
    let left = x[0], right = left, top = y[0], bottom = top;
    for (let body = 1; body < x.length; body++) {
      left = Math.min(left, x[body]);
      right = Math.max(right, x[body]);
      top = Math.min(top, y[body]);
      bottom = Math.max(bottom, y[body]);
    }
    const columns = 1 + Math.floor((right - left) / side), rows = 1 + Math.floor((bottom - top) / side);
    for (let body = 0; body < x.length; body++) {
      keys[body] = columns * Math.floor((y[body] - top) / side) + Math.floor((x[body] - left) / side);
    }
    return { ...groupByKey(keys, columns * rows || 0), left, top, side, columns, rows };
  }
}

/** Sets of bodies that belong together. Entry i puts `bodies[i]` in `sets[i]`, with a share of `shares[i]`. */
export class Cohesion {
  readonly #sums: Float64Array;

  constructor(readonly bodies: number[], readonly sets: number[], readonly shares: number[]) {
    this.#sums = new Float64Array(3 + 3 * sets.reduce((most, set) => Math.max(most, set), 0));
  }

  /** Moves each body toward the middles of its sets. */
  pull(all: Bodies, share: number, reach: number): void {
    const { bodies, sets, shares } = this, sums = this.#sums.fill(0);
    for (let at = 0; at < bodies.length; at++) {
      const body = bodies[at], mass = shares[at] * all.radii[body] * all.radii[body];
      sums[3 * sets[at]] += mass * all.x[body];
      sums[3 * sets[at] + 1] += mass * all.y[body];
      sums[3 * sets[at] + 2] += mass;
    }
    for (let at = 0; at < bodies.length; at++) {
      const set = 3 * sets[at];
      all.attract(bodies[at], sums[set] / sums[set + 2], sums[set + 1] / sums[set + 2], share * shares[at], reach);
    }
  }
}

function onSpiral(turn: number, distance: number): Position {
  return { x: distance * Math.cos(turn * GOLDEN_ANGLE), y: distance * Math.sin(turn * GOLDEN_ANGLE) };
}
