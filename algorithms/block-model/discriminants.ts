import { Dense, rowsCosting } from "../../core/wasm/dense.ts";
import { inverseCholesky } from "../shared/blocks/cholesky.ts";

const ROUNDS = 24;
/** The fit ends sooner when a round moves no more than this of the average point. */
const SETTLED = 0.003;
/** This share of the mean variance within clusters is added in every direction. */
const RIDGE = 0.02;

/**
 * Improves clusters as a mixture of normals with one covariance. Unlike k-means, that discounts the directions in which
 * all clusters are spread out, and lets them differ in size. `discriminants` gets a column for each cluster: a weight
 * for each coordinate, and then an offset. A point belongs to the one for which its sum is highest.
 */
export async function fitDiscriminants(points: Dense, labels: Int32Array, discriminants: Dense): Promise<void> {
  const { machine, rows, columns: width } = points, k = discriminants.columns;
  const memberships = new Dense(machine, rows, k).fill((row, cluster) => Number(labels[row] === cluster));
  const scores = memberships.alike(), changes = machine.floats(rows), products = await points.cross(points);
  const weights = discriminants.slice(0, width), offsets = discriminants.slice(width, width + 1).values;
  const means = weights.alike(), whitened = weights.alike();
  const inverse = new Dense(machine, width, width), transposed = inverse.alike(), sums = new Dense(machine, k, width);
  for (let round = 0; round < ROUNDS; round++) {
    const sizes = await memberships.columnSums();
    sums.set(await memberships.cross(points));
    means.fill((axis, cluster) => sums.at(cluster, axis) / (sizes[cluster] + 1e-6));
    await inverse.setProduct(means, sums);
    const within = products.map((product, at) => (product - inverse.at(at / width | 0, at % width)) / rows);
    const variance = within.reduce((sum, entry, at) => at % (width + 1) ? sum : sum + entry / width, 0);
    for (let axis = 0; axis < width; axis++) within[axis * (width + 1)] += RIDGE * variance + 1e-5;
    inverse.set(inverseCholesky(within, width));
    await whitened.setProduct(inverse, means);
    await weights.setProduct(transposed.fill((row, column) => inverse.at(column, row)), whitened);
    for (let cluster = 0; cluster < k; cluster++) {
      offsets[cluster] = Math.log(sizes[cluster] + 1e-6);
      for (let axis = 0; axis < width; axis++) offsets[cluster] -= whitened.at(axis, cluster) ** 2 / 2;
    }
    await scores.setProduct(points, weights);
    await machine.parallel(
      "moveMemberships",
      rowsCosting(rows, 20 * rows * k),
      scores,
      1,
      offsets,
      memberships,
      changes,
    );
    if (changes.reduce((sum, change) => sum + change) < SETTLED * rows) return;
  }
}
