import { Dense } from "../../core/wasm/dense.ts";
import type { Normals } from "../shared/blocks/normals.ts";

/**
 * Each node's numbers as a point, with a gap at its column's mean. Since k-means goes by direction, all points get one
 * more coordinate, as long as the longest, from which angles look like distances. A node without numbers stays at 0.
 * Once the correlations are taken out, each column counts by its variance, which only gaps between clusters raise.
 */
export async function numberPoints(overall: Normals, { isWhitened }: { isWhitened: boolean }): Promise<Dense> {
  const { scores: { values, known }, whitening, variances } = overall, { machine, rows, columns: width } = values;
  const points = new Dense(machine, rows, width + 1), turn = new Dense(machine, width, width + 1);
  turn.fill((column, axis) => {
    return isWhitened && axis < width
      ? variances.at(axis, 0) * whitening[axis * width + column]
      : Number(axis === column);
  });
  await points.setProduct(values, turn);
  turn.release();
  let longest = 0;
  for (let node = 0; node < rows; node++) {
    longest = Math.max(longest, points.row(node).reduce((sum, coordinate) => sum + coordinate ** 2, 0));
  }
  for (let node = 0; node < rows; node++) {
    points.row(node)[width] = known.row(node).includes(1) ? Math.sqrt(longest) : 0;
  }
  return points;
}
