import type { Random } from "../../core/collections/random.ts";
import { Dense } from "../../core/wasm/dense.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { inverseCholesky } from "../shared/blocks/cholesky.ts";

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

/**
 * The points in their `rank` directions of greatest spread about the origin, each stretched by its variance to the
 * power `emphasis`. It releases them.
 */
export async function principalPart(points: Dense, rank: number, random: Random, emphasis = 0): Promise<Dense> {
  const { machine, rows, columns } = points;
  if (rank >= columns && emphasis === 0) return points;
  const products = await points.cross(points);
  const scale = Math.max(...products.filter((_, at) => at % (columns + 1) === 0)) || 1;
  const gram = new Dense(machine, columns, columns).fill((row, column) => products[row * columns + column] / scale);
  const width = Math.min(rank, columns), shape = { rows: columns, width, iterations: PRINCIPAL_ITERATIONS };
  const basis = await leadingSubspace(machine, shape, random, (basis, image) => image.setProduct(gram, basis));
  const image = basis.alike();
  await image.setProduct(gram, basis);
  const variances = await basis.cross(image);
  basis.fill((row, axis) => basis.at(row, axis) * Math.max(variances[axis * (width + 1)], 0) ** emphasis);
  const part = new Dense(machine, rows, width);
  await part.setProduct(points, basis);
  machine.release(points.values, gram.values, basis.values, image.values);
  return part;
}
