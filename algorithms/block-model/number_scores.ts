import { Random } from "../../core/collections/random.ts";
import type { Sample } from "../../core/graph/attributes.ts";
import { Dense, strideOf } from "../../core/wasm/dense.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { modelledColumns, type NumberScores } from "../shared/blocks/normals.ts";
import { LEAST_BLUR, normalScores } from "./normal_scores.ts";
import { leadingSubspace } from "./subspace.ts";

const ITERATIONS = 8;

export type NumberSample = Extract<Sample, { numbers: Float64Array }>;

export function scoreBytes(nodes: number, columns: number): number {
  const width = modelledColumns(nodes, columns);
  return 12 * nodes * strideOf(width) + (columns > width ? 4 * (nodes + 48 * strideOf(width)) * strideOf(columns) : 0);
}

/**
 * The columns' normal scores or, if they are too many, the principal components of those. There a gap stands at its
 * column's mean. The table's node i is the fitted node `places[i]`.
 */
export async function loadScores(
  machine: Machine,
  nodes: number,
  samples: NumberSample[],
  places: Int32Array,
): Promise<NumberScores> {
  const values = new Dense(machine, nodes, modelledColumns(nodes, samples.length));
  const squares = values.alike(), known = values.alike(), isReduced = values.columns < samples.length;
  const all = isReduced ? new Dense(machine, nodes, samples.length) : values;
  for (const [column, sample] of samples.entries()) {
    const { scores, blurs } = normalScores(sample.numbers), marked = isReduced ? 0 : column;
    for (let at = 0; at < scores.length; at++) {
      const node = places[sample.nodes[at]];
      all.values[node * all.stride + column] = scores[at];
      squares.values[node * values.stride + marked] = scores[at] ** 2 + blurs[at];
      known.values[node * values.stride + marked] = 1;
    }
    await machine.turn();
  }
  if (isReduced) {
    await setComponents(values, all);
    all.release();
    known.fill((node) => known.at(node, 0));
    squares.fill((node, column) => known.at(node, 0) * (values.at(node, column) ** 2 + LEAST_BLUR));
  }
  return { values, squares, known };
}

async function setComponents(components: Dense, all: Dense): Promise<void> {
  const shape = { rows: all.columns, width: components.columns, iterations: ITERATIONS };
  const basis = await leadingSubspace(all.machine, shape, new Random(0), async (basis, image) => {
    await components.setProduct(all, basis);
    image.set(await all.cross(components));
  });
  await components.setProduct(all, basis);
  basis.release();
}
