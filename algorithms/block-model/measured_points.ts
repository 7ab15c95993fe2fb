import { Dense } from "../../core/wasm/dense.ts";
import type { Observations } from "../shared/blocks/observations.ts";

/**
 * Each node's numbers as a point, with a gap at its column's mean. Since k-means goes by direction, all points get one
 * more coordinate, as long as the longest, from which angles look like distances. A node without numbers stays at 0.
 * Once the correlations are taken out, each column counts by its variance, which only gaps between clusters raise.
 */
export async function measuredPoints(
  { machine, nodes, measures, panels }: Observations,
  { isWhitened }: { isWhitened: boolean },
): Promise<Dense> {
  const points = new Dense(machine, nodes, measures + 1), isKnown = new Uint8Array(nodes);
  let first = 0, longest = 0;
  for (const { panel: { values, known }, whitening, variances } of panels) {
    const width = values.columns, part = values.alike();
    const turn = new Dense(machine, width, width).fill((column, axis) => {
      return isWhitened ? variances.at(axis, 0) * whitening[axis * width + column] : Number(axis === column);
    });
    await part.setProduct(values, turn);
    for (let node = 0; node < nodes; node++) {
      points.row(node).set(part.row(node), first);
      isKnown[node] ||= Number(known.row(node).includes(1));
    }
    machine.release(part.values, turn.values);
    first += width;
  }
  for (let node = 0; node < nodes; node++) {
    longest = Math.max(longest, points.row(node).reduce((sum, coordinate) => sum + coordinate ** 2, 0));
  }
  for (let node = 0; node < nodes; node++) points.row(node)[measures] = isKnown[node] * Math.sqrt(longest);
  return points;
}
