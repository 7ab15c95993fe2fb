import { Dense, placeOfMax } from "../dense";
import { Stream } from "../random";
import { Scratch } from "../scratch";
import { addProduct, spreadSum } from "../simd";
import { multiplyTiles } from "../tiles";
import { Doubles, Floats, Ints } from "../vector";

/** Each new centre is the best of this many draws, which are the lanes of one vector. */
const DRAWS: i32 = 4;
/** The points that are compared with the centres at once. */
const BATCH: i32 = 64;

/** Several runs of k-means on the same points, each of length 1. */
@unmanaged @final
export class Clusterings {
  points: Dense;
  /** For each run, a column a centre: a row for each coordinate, then one of −|centre|² / 2. */
  centres: Dense;
  /** For each run, each point's centre. */
  labels: Ints;
  /** For each run, the sum over points of point · centre − |centre|² / 2. The highest is the tightest. */
  fits: Doubles;
  /** For each run, the points that the last step moved. */
  moves: Ints;

  @inline centresOf(run: i32): Floats {
    return this.centres.row(run * (this.points.columns + 1));
  }
}

/** Scales these rows to length 1, and labels them 0. A row that is as good as zero is labelled −1. */
export function normaliseRows(lo: i32, hi: i32, scratch: Scratch, points: Dense, labels: Ints): void {
  for (let row = lo; row < hi; row++) {
    const point = points.row(row);
    let squares = f32x4.splat(0);
    for (let at = 0; at < points.stride; at += 4) squares = addProduct(squares, point.lanes(at), point.lanes(at));
    const length = f32x4.sqrt(spreadSum(squares)), isZero = f32x4.extract_lane(length, 0) < 1e-12;
    labels[row] = isZero ? -1 : 0;
    for (let at = 0; !isZero && at < points.stride; at += 4) point.setLanes(at, f32x4.div(point.lanes(at), length));
  }
}

/** Greedy k-means++ for these runs: points are drawn by their squared distance from the centres so far. */
export function seedCentres(lo: i32, hi: i32, scratch: Scratch, runs: Clusterings, seed: u32): void {
  const points = runs.points, count = points.rows, width = points.columns, stride = runs.centres.stride;
  const random = Stream.in(scratch), drawn = scratch.take<f32>(DRAWS * width), totals = scratch.take<f32>(DRAWS);
  const gaps = scratch.take<f32>(count), trials = scratch.take<f32>(DRAWS * count);
  for (let run = lo; run < hi; run++) {
    const centres = runs.centresOf(run);
    random.begin(seed, run);
    for (let point = 0; point < count; point++) gaps[point] = 2;
    let total = <f32>count * 2;
    for (let centre = 0; centre < runs.centres.columns; centre++) {
      for (let draw = 0; draw < DRAWS; draw++) {
        let point = 0;
        let left = <f32>random.next() * total;
        while (point < count - 1 && (left -= gaps[point]) >= 0) point++;
        for (let at = 0; at < width; at++) drawn[DRAWS * at + draw] = points.row(point)[at];
      }
      multiplyTiles(points.values, count, points.stride, width, 1, drawn, DRAWS, trials, false);
      let sums = f32x4.splat(0);
      for (let point = 0; point < count; point++) {
        // Between points of length 1, half the squared distance is 1 less their product.
        const trial = trials.from(DRAWS * point);
        const gap = f32x4.pmax(f32x4.sub(f32x4.splat(1), trial.lanes(0)), f32x4.splat(0));
        trial.setLanes(0, f32x4.pmin(gap, f32x4.splat(gaps[point])));
        sums = f32x4.add(sums, trial.lanes(0));
      }
      totals.setLanes(0, f32x4.neg(sums));
      const best = centre == 0 ? 0 : placeOfMax(totals, DRAWS);
      total = -totals[best];
      for (let point = 0; point < count; point++) gaps[point] = trials[DRAWS * point + best];
      for (let at = 0; at < width; at++) centres[at * stride + centre] = drawn[DRAWS * at + best];
    }
    for (let centre = 0; centre < stride; centre++) {
      centres[width * stride + centre] = centre < runs.centres.columns ? -0.5 : -Infinity;
    }
    runs.moves[run] = count;
  }
}

/** One step of Lloyd's algorithm, for each run whose last step moved over `few` points. An empty cluster stays put. */
export function moveCentres(lo: i32, hi: i32, scratch: Scratch, runs: Clusterings, few: i32): void {
  const points = runs.points, width = points.columns, span = points.stride;
  const k = runs.centres.columns, stride = runs.centres.stride;
  const scores = scratch.take<f32>(BATCH * stride), nearest = scratch.take<i32>(points.rows);
  const sums = scratch.take<f32>(k * span), sizes = scratch.take<i32>(k);
  for (let run = lo; run < hi; run++) {
    if (runs.moves[run] <= few) continue;
    const centres = runs.centresOf(run), labels = runs.labels.from(run * points.rows);
    sums.clear(k * span);
    sizes.clear(k);
    runs.fits[run] = findNearest(points, 0, points.rows, centres, stride, scores, nearest);
    let moves = 0;
    for (let row = 0; row < points.rows; row++) {
      const point = points.row(row), centre = nearest[row], sum = sums.from(centre * span);
      for (let at = 0; at < span; at += 4) sum.setLanes(at, f32x4.add(sum.lanes(at), point.lanes(at)));
      sizes[centre] += 1;
      moves += <i32>(labels[row] != centre);
      labels[row] = centre;
    }
    runs.moves[run] = moves;
    for (let centre = 0; centre < k; centre++) {
      if (sizes[centre] == 0) continue;
      let squares: f32 = 0;
      for (let at = 0; at < width; at++) {
        const mean = sums[centre * span + at] / <f32>sizes[centre];
        centres[at * stride + centre] = mean;
        squares += mean * mean;
      }
      centres[width * stride + centre] = -squares / 2;
    }
  }
}

/** Labels each of these points with its nearest centre of one run, unless its label is −1. */
export function assignCentres(
  lo: i32, hi: i32, scratch: Scratch, points: Dense, runs: Clusterings, run: i32, labels: Ints,
): void {
  const stride = runs.centres.stride, scores = scratch.take<f32>(BATCH * stride), nearest = scratch.take<i32>(hi - lo);
  findNearest(points, lo, hi, runs.centresOf(run), stride, scores, nearest);
  for (let row = lo; row < hi; row++) if (labels[row] >= 0) labels[row] = nearest[row - lo];
}

/** Lists the nearest centre of each of these points, and returns the sum of their scores for it. */
function findNearest(
  points: Dense, lo: i32, hi: i32, centres: Floats, stride: i32, scores: Floats, nearest: Ints,
): f64 {
  const offsets = centres.from(points.columns * stride);
  let fit: f64 = 0;
  for (let first = lo; first < hi; first += BATCH) {
    const count = min(BATCH, hi - first);
    for (let row = 0; row < count; row++) {
      for (let at = 0; at < stride; at += 4) scores.setLanes(row * stride + at, offsets.lanes(at));
    }
    multiplyTiles(points.row(first), count, points.stride, points.columns, 1, centres, stride, scores, true);
    for (let row = 0; row < count; row++) {
      const centre = placeOfMax(scores.from(row * stride), stride);
      nearest[first - lo + row] = centre;
      fit += scores[row * stride + centre];
    }
  }
  return fit;
}
