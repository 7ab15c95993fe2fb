/** The natural logarithm of four positive, normal floats, to about 2e-7. */
@inline
export function log4(x: v128): v128 {
  // x = 2^e m with m in [√½, √2), and log m = 2 artanh(s) = 2 (s + s³/3 + s⁵/5 + …) for s = (m − 1) / (m + 1).
  const exponent = i32x4.shr_s(i32x4.sub(x, i32x4.splat(0x3f3504f3)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const s = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)));
  const square = f32x4.mul(s, s);
  let series = f32x4.add(f32x4.mul(square, f32x4.splat(2.0 / 7)), f32x4.splat(2.0 / 5));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2.0 / 3));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2));
  return f32x4.add(f32x4.mul(s, series), f32x4.mul(f32x4.convert_i32x4_s(exponent), f32x4.splat(Mathf.LN2)));
}

/** log(1 + x / y) in each lane. */
@inline
export function logRatio4(x: v128, y: v128): v128 {
  return log4(f32x4.add(f32x4.splat(1), f32x4.div(x, y)));
}

/** sum + a b in each lane. */
@inline
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** The sum of four floats, in every lane. */
@inline
export function spreadSum(x: v128): v128 {
  const pairs = f32x4.add(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

@inline
export function sumInts(x: v128): i32 {
  const pairs = i32x4.add(x, i32x4.shuffle(x, x, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

/** Adds four floats to a running sum held as two doubles, which stays accurate over millions of terms. */
@inline
export function accumulate(sum: v128, x: v128): v128 {
  return f64x2.add(sum, f64x2.promote_low_f32x4(f32x4.add(x, f32x4.shuffle(x, x, 2, 3, 0, 1))));
}

@inline
export function accumulated(sum: v128): f64 {
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

/** y / (exp(y) − 1) of two rates, to within 1e-4, and far closer for y under 5. It is d log(1 − exp(−y)) / d log y. */
@inline
export function elasticity2(y: v128): v128 {
  // It equals x coth x − x for x = y / 2, and x coth x = 1 + x² / (3 + x² / (5 + … + x² / 17)), here as one fraction.
  const x = f64x2.pmin(f64x2.mul(y, f64x2.splat(0.5)), f64x2.splat(6.29)), s = f64x2.mul(x, x), ss = f64x2.mul(s, s);
  const high = f64x2.add(line(s, 945945, 13860), f64x2.mul(ss, f64x2.splat(45)));
  const above = f64x2.add(line(s, 34459425, 16216200), f64x2.mul(ss, high));
  const below = f64x2.add(line(s, 34459425, 4729725), f64x2.mul(ss, f64x2.add(line(s, 135135, 990), ss)));
  return f64x2.sub(f64x2.div(above, below), x);
}

@inline
function line(x: v128, offset: f64, slope: f64): v128 {
  return f64x2.add(f64x2.splat(offset), f64x2.mul(x, f64x2.splat(slope)));
}

@inline
export function elasticity(y: f64): f64 {
  return f64x2.extract_lane(elasticity2(f64x2.splat(y)), 0);
}

/** 1 − exp(−y), which stays accurate however small y is. */
@inline
export function linkChance(y: f64): f64 {
  return y / (y + elasticity(y));
}

/** The largest of four floats, in every lane. */
@inline
export function spreadMax(x: v128): v128 {
  const pairs = f32x4.pmax(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

/** exp of four floats of at most 0, to about 1e-5 of itself. It is 0 below −20, which keeps products normal. */
@inline
export function exp4(x: v128): v128 {
  // exp x = 2^n exp r, with n whole and |r| at most (log 2) / 2.
  const clamped = f32x4.pmax(x, f32x4.splat(-21)), n = f32x4.nearest(f32x4.mul(clamped, f32x4.splat(Mathf.LOG2E)));
  const r = f32x4.sub(clamped, f32x4.mul(n, f32x4.splat(Mathf.LN2)));
  let series = f32x4.add(f32x4.mul(r, f32x4.splat(1.0 / 120)), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  // Adding 2^23 + 2^22 leaves n in the lowest bits, and the shift drops the others.
  const power = i32x4.shl(f32x4.add(n, f32x4.splat(12582912)), 23);
  return v128.and(i32x4.add(series, power), f32x4.gt(x, f32x4.splat(-20)));
}

/** log Γ of four positive floats, to about 1e-3: Stirling's series for Γ(x + 2) = x (x + 1) Γ(x). */
@inline
export function logGamma4(x: v128): v128 {
  const y = f32x4.add(x, f32x4.splat(2)), tail = f32x4.add(f32x4.splat(0.9189385), f32x4.div(f32x4.splat(1.0 / 12), y));
  const shifted = f32x4.add(f32x4.sub(f32x4.mul(f32x4.sub(y, f32x4.splat(0.5)), log4(y)), y), tail);
  return f32x4.sub(shifted, log4(f32x4.mul(x, f32x4.add(x, f32x4.splat(1)))));
}
