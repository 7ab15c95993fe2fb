/** Keeps Cholesky's factor real where columns depend on each other: those then shrink to nothing. */
const RIDGE = 1e-5;

/** The inverse of the lower triangular L with L L' = `gram`. Both are by rows, and `gram` is overwritten. */
export function inverseCholesky(gram: Float64Array, size: number): Float64Array {
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    const row = i * size, ridge = RIDGE * gram[row + i] + 1e-24;
    for (let j = 0; j <= i; j++) {
      let rest = gram[row + j];
      for (let l = 0; l < j; l++) rest -= gram[row + l] * gram[j * size + l];
      gram[row + j] = j < i ? rest / gram[j * size + j] : Math.sqrt(Math.max(rest, 0) + ridge);
    }
    inverse[row + i] = 1;
    for (let j = 0; j < i; j++) for (let l = 0; l <= j; l++) inverse[row + l] -= gram[row + j] * inverse[j * size + l];
    for (let l = 0; l <= i; l++) inverse[row + l] /= gram[row + i];
  }
  return inverse;
}
