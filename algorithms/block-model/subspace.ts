import type { Random } from "../../core/collections/random.ts";
import { Dense } from "../../core/wasm/dense.ts";
import type { Machine } from "../../core/wasm/machine.ts";

/** Keeps Cholesky's factor real where columns depend on each other: those then shrink to nothing. */
const RIDGE = 1e-5;
const PRINCIPAL_ITERATIONS = 16;

/**
 * An orthonormal basis of about the leading eigenvectors of a symmetric matrix with `rows` rows, by subspace iteration
 * from a random start. `multiply` sets its second argument to the matrix times its first, which it may overwrite.
 */
export async function leadingSubspace(
  machine: Machine,
  { rows, width, iterations }: { rows: number; width: number; iterations: number },
  random: Random,
  multiply: (basis: Dense, image: Dense) => Promise<void>,
): Promise<Dense> {
  if (width >= rows) return new Dense(machine, rows, rows).fill((row, column) => Number(row === column));
  const basis = new Dense(machine, rows, width), image = basis.alike(), inverse = new Dense(machine, width, width);
  await basis.draw(-1, random.seed());
  for (let round = 0; round < iterations; round++) {
    await multiply(basis, image);
    const factor = inverseCholesky(await image.cross(image), width);
    await basis.setProduct(image, inverse.fill((row, column) => factor[column * width + row]));
  }
  machine.release(image.values, inverse.values);
  return basis;
}

/** The points in their `rank` directions of greatest spread about the origin, up to a rotation. It releases them. */
export async function principalPart(points: Dense, rank: number, random: Random): Promise<Dense> {
  const { machine, rows, columns } = points;
  if (rank >= columns) return points;
  const products = await points.cross(points);
  const scale = Math.max(...products.filter((_, at) => at % (columns + 1) === 0)) || 1;
  const gram = new Dense(machine, columns, columns).fill((row, column) => products[row * columns + column] / scale);
  const shape = { rows: columns, width: rank, iterations: PRINCIPAL_ITERATIONS };
  const basis = await leadingSubspace(machine, shape, random, (basis, image) => image.setProduct(gram, basis));
  const part = new Dense(machine, rows, rank);
  await part.setProduct(points, basis);
  machine.release(points.values, gram.values, basis.values);
  return part;
}

/** The inverse of the lower triangular L with L L' = `gram`. Both are by rows, and `gram` is overwritten. */
function inverseCholesky(gram: Float64Array, size: number): Float64Array {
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
