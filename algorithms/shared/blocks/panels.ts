import type { Sample } from "../../../core/graph/attributes.ts";
import { Dense, strideOf } from "../../../core/wasm/dense.ts";
import type { Panel as PanelStruct } from "../../../core/wasm/kernels.generated.ts";
import type { Machine } from "../../../core/wasm/machine.ts";
import { normalScores } from "./normal_scores.ts";

/** A node's work grows with the square of a panel's width, so no more columns than this are taken together. */
export const WIDEST_PANEL = 32;
/** The correlations of a panel's columns can only be told from this many nodes for each column. */
const NODES_PER_COLUMN = 8;

/** Columns of numbers, as normal scores, whose correlations are modelled. kernels-as/block_model/normals.ts has more. */
export interface Panel extends PanelStruct {
  values: Dense;
  squares: Dense;
  known: Dense;
}

export type NumberSample = Extract<Sample, { numbers: Float64Array }>;

/** The widths of the panels that this many columns make. */
export function panelWidths(nodes: number, columns: number): number[] {
  const count = Math.ceil(columns / Math.min(WIDEST_PANEL, Math.ceil(nodes / NODES_PER_COLUMN)));
  return Array.from({ length: count }, (_, panel) => Math.floor((columns + panel) / count));
}

export function panelBytes(nodes: number, columns: number): number {
  return panelWidths(nodes, columns).reduce((bytes, width) => bytes + 12 * nodes * strideOf(width), 0);
}

/** The table's node i is the fitted node `places[i]`. */
export async function loadPanels(
  machine: Machine,
  nodes: number,
  samples: NumberSample[],
  places: Int32Array,
): Promise<Panel[]> {
  const panels: Panel[] = [], waiting = samples.values();
  for (const width of panelWidths(nodes, samples.length)) {
    const values = new Dense(machine, nodes, width), squares = values.alike(), known = values.alike();
    for (let column = 0; column < width; column++) {
      const sample = waiting.next().value!, { scores, blurs } = normalScores(sample.numbers);
      for (let at = 0; at < scores.length; at++) {
        const cell = places[sample.nodes[at]] * values.stride + column;
        values.values[cell] = scores[at];
        squares.values[cell] = scores[at] ** 2 + blurs[at];
        known.values[cell] = 1;
      }
      await machine.turn();
    }
    panels.push({ values, squares, known });
  }
  return panels;
}
