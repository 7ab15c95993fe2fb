import { Dense, placeOfMax } from "../dense";
import { Scratch } from "../scratch";
import { addProduct, log4 } from "../simd";
import { Doubles, Floats, Ints } from "../vector";

/** Some columns of numbers. Each matrix has a row a node, with 0 for a gap. */
@unmanaged @final
export class NumberScores {
  values: Dense;
  /** Each value's square, plus the variance of what it could stand for. */
  squares: Dense;
  /** 1 where there is a value. */
  known: Dense;
}

/** A normal distribution of the columns for each community. */
@unmanaged @final
export class Normals {
  /** These two have a row for each column, and a column for each community. */
  means: Dense;
  variances: Dense;
  /** Between the columns, in all communities alike. */
  correlations: Dense;
}

/**
 * Sets these nodes' `residuals` to their distances from the means of their strongest community, in its standard
 * deviations, and `energies` to the expected squares of those.
 */
export function standardiseRows(
  lo: i32, hi: i32, scratch: Scratch, scores: NumberScores, normals: Normals, memberships: Dense, residuals: Dense,
  energies: Dense,
): void {
  for (let node = lo; node < hi; node++) {
    const own = placeOfMax(memberships.row(node), memberships.stride), known = scores.known.row(node);
    for (let column = 0; column < residuals.columns; column++) {
      const value = scores.values.row(node)[column], variance = normals.variances.row(column)[own];
      const residual = known[column] * (value - normals.means.row(column)[own]) / Mathf.sqrt(variance);
      const blur = max<f32>(scores.squares.row(node)[column] - value * value, 0);
      residuals.row(node)[column] = residual;
      energies.row(node)[column] = residual * residual + blur / variance;
    }
  }
}

/** The columns in which a node has values, and the Cholesky factor of their correlations. */
@unmanaged @final
class Pattern {
  count: i32;
  columns: Ints;
  factor: Floats;
  /** Room for four residuals in each column. */
  rests: Floats;

  static in(scratch: Scratch, width: i32): Pattern {
    const pattern = scratch.make<Pattern>();
    pattern.count = 0;
    pattern.columns = scratch.take<i32>(width);
    pattern.factor = scratch.take<f32>((width + 1) * width);
    pattern.factor.clear((width + 1) * width);
    pattern.rests = scratch.take<f32>(4 * (width + 1));
    return pattern;
  }

  /** The factor's rows stay as they are up to the first column in which this node differs from the one before. */
  follow(known: Floats, correlations: Dense): void {
    const width = correlations.rows, columns = this.columns;
    let count = 0, isSame = true;
    for (let column = 0; column < width; column++) {
      if (known[column] == 0) continue;
      isSame = isSame && count < this.count && columns[count] == column;
      columns[count] = column;
      const row = this.factor.from(count * width);
      for (let other = 0; !isSame && other <= count; other++) {
        const above = this.factor.from(other * width);
        let rest = correlations.row(column)[columns[other]];
        for (let at = 0; at < other; at++) rest -= row[at] * above[at];
        row[other] = other < count ? rest / above[other] : Mathf.sqrt(max<f32>(rest, 1e-6));
      }
      count++;
    }
    this.count = count;
  }

  /** Twice the negative log-density of the values under four normals, less a constant. Residuals are scaled first. */
  deviance(values: Floats, width: i32, means: Floats, variances: Floats, stride: i32, scale: v128): v128 {
    const count = this.count, rests = this.rests;
    let sum = f32x4.splat(0), product = f32x4.splat(1);
    for (let at = 0; at < count; at++) {
      const column = this.columns[at], variance = variances.lanes(column * stride);
      const residual = f32x4.mul(f32x4.sub(f32x4.splat(values[column]), means.lanes(column * stride)), scale);
      rests.setLanes(4 * at, f32x4.div(residual, f32x4.sqrt(variance)));
      // One logarithm does for four variances, whose product cannot overflow.
      product = f32x4.mul(product, variance);
      if ((at & 3) < 3 && at + 1 < count) continue;
      sum = f32x4.add(sum, log4(product));
      product = f32x4.splat(1);
    }
    // Forward substitution, for two rows at once. Past the last row, the second is never used.
    for (let at = 0; at < count; at += 2) {
      const row = this.factor.from(at * width), next = row.from(width);
      let first = rests.lanes(4 * at), second = rests.lanes(4 * at + 4);
      for (let other = 0; other < at; other++) {
        const whitened = rests.lanes(4 * other);
        first = f32x4.sub(first, f32x4.mul(v128.load32_splat(row.address(other)), whitened));
        second = f32x4.sub(second, f32x4.mul(v128.load32_splat(next.address(other)), whitened));
      }
      first = f32x4.div(first, f32x4.splat(row[at]));
      sum = addProduct(sum, first, first);
      if (at + 1 == count) break;
      second = f32x4.div(f32x4.sub(second, f32x4.mul(f32x4.splat(next[at]), first)), f32x4.splat(next[at + 1]));
      sum = addProduct(sum, second, second);
      rests.setLanes(4 * at, first);
      rests.setLanes(4 * at + 4, second);
    }
    return sum;
  }
}

/**
 * Adds the log-density of these nodes' values to their evidence for each community. A node is first taken out of the
 * means, which moves it further from them, so that it cannot vote for itself. `variances` are padded with ones.
 */
export function addNormalEvidence(
  lo: i32, hi: i32, scratch: Scratch, scores: NumberScores, normals: Normals, sizes: Floats, memberships: Dense,
  evidence: Dense,
): void {
  const width = scores.values.columns, stride = evidence.stride, pattern = Pattern.in(scratch, width);
  for (let node = lo; node < hi; node++) {
    pattern.follow(scores.known.row(node), normals.correlations);
    const row = evidence.row(node);
    for (let at = 0; at < stride; at += 4) {
      const size = f32x4.add(sizes.lanes(at), f32x4.splat(1));
      const scale = f32x4.div(size, f32x4.sub(size, memberships.row(node).lanes(at)));
      const means = normals.means.values.from(at), variances = normals.variances.values.from(at);
      const deviance = pattern.deviance(scores.values.row(node), width, means, variances, stride, scale);
      row.setLanes(at, addProduct(row.lanes(at), deviance, f32x4.splat(-0.5)));
    }
  }
}

/**
 * Adds to each of these nodes' `gains` its log-density half-way between two communities, less the mean of those in
 * each. `pairs` has the two for each node.
 */
export function addMidwayGains(
  lo: i32, hi: i32, scratch: Scratch, scores: NumberScores, normals: Normals, pairs: Ints, gains: Doubles,
): void {
  const width = scores.values.columns, pattern = Pattern.in(scratch, width);
  const means = scratch.take<f32>(4 * width), variances = scratch.take<f32>(4 * width);
  for (let node = lo; node < hi; node++) {
    pattern.follow(scores.known.row(node), normals.correlations);
    for (let column = 0; column < width; column++) {
      means.setLanes(4 * column, endsAndMiddle(normals.means.row(column), pairs.from(2 * node)));
      variances.setLanes(4 * column, endsAndMiddle(normals.variances.row(column), pairs.from(2 * node)));
    }
    const deviance = pattern.deviance(scores.values.row(node), width, means, variances, 4, f32x4.splat(1));
    const ends = f32x4.extract_lane(deviance, 0) + f32x4.extract_lane(deviance, 1);
    gains[node] += ends / 4 - f32x4.extract_lane(deviance, 2) / 2;
  }
}

@inline
function endsAndMiddle(row: Floats, pair: Ints): v128 {
  const a = row[pair[0]], b = row[pair[1]];
  return f32x4(a, b, (a + b) / 2, (a + b) / 2);
}
