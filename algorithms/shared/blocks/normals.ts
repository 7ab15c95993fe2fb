import { Dense, rowsCosting, strideOf } from "../../../core/wasm/dense.ts";
import type { Normals as NormalsStruct, NumberScores as ScoresStruct } from "../../../core/wasm/kernels.generated.ts";
import { inverseCholesky } from "./cholesky.ts";

/** A community's variances are drawn toward those of all communities, as if by this many nodes. */
const PRIOR_NODES = 5;
/** Correlations that would leave a column less than this share of its variance to itself contradict each other. */
const LEAST_OWN_VARIANCE = 2e-5;
/** They are then shrunk by ever larger shares, the last time to 0. */
const MOST_SHRINKINGS = 10;

/** A node's work grows with the square of the columns, and their correlations can only be told from enough nodes. */
const COLUMNS = { most: 32, nodesForEach: 8 };

/** Columns of numbers as normal scores. kernels-as/block_model/normals.ts describes the parts. */
export interface NumberScores extends ScoresStruct {
  values: Dense;
  squares: Dense;
  known: Dense;
}

/** How many columns stand for this many in the model. */
export function modelledColumns(nodes: number, columns: number): number {
  return Math.min(columns, COLUMNS.most, Math.ceil(nodes / COLUMNS.nodesForEach));
}

/** The bytes that it takes to fit this many columns for k communities. */
export function normalBytes(nodes: number, columns: number, k: number): number {
  const width = strideOf(modelledColumns(nodes, columns));
  return width * (8 * nodes + 280 * Math.max(width, strideOf(k)));
}

/**
 * A normal distribution of the numbers for each of k communities. Each has its own means and variances. All share
 * the correlations, so columns that merely go together count once, and give no reason to divide the nodes.
 */
export class Normals implements NormalsStruct {
  readonly means: Dense;
  readonly variances: Dense;
  readonly correlations: Dense;
  /** Of the fit, less a constant. */
  logLikelihood = 0;
  /** What the means and variances cost to describe, in nats. */
  cost = 0;
  /** By rows: what turns a node's values into uncorrelated ones, of variance 1 in the average community. */
  whitening: Float64Array = new Float64Array(0);

  constructor(readonly scores: NumberScores, k: number) {
    const { machine, columns } = scores.values;
    this.means = new Dense(machine, columns, k);
    this.variances = this.means.alike();
    this.variances.values.fill(1);
    this.correlations = new Dense(machine, columns, columns);
  }

  async fit(memberships: Dense): Promise<this> {
    const { values, squares, known } = this.scores, width = values.columns, k = memberships.columns;
    const counts = await known.cross(memberships), sums = await values.cross(memberships);
    const energies = await squares.cross(memberships);
    const scatters = energies.map((sum, at) => sum - sums[at] ** 2 / (counts[at] + 1e-6));
    const total = (cells: Float64Array, column: number) =>
      cells.subarray(column * k, (column + 1) * k).reduce((sum, cell) => sum + cell);
    const pooled = Array.from({ length: width }, (_, at) => Math.max(total(scatters, at) / total(counts, at), 1e-4));
    this.means.set(sums.map((sum, at) => sum / (counts[at] + 1e-6)));
    const variances = scatters.map((scatter, at) => {
      return (Math.max(scatter, 0) + PRIOR_NODES * pooled[at / k | 0]) / (counts[at] + PRIOR_NODES);
    });
    this.variances.set(variances);
    const inverse = await this.#fitCorrelations(memberships);
    this.whitening = inverse.map((entry, at) => entry / Math.sqrt(pooled[at % width]));
    this.logLikelihood = counts.reduce((sum, count, at) => {
      const column = at / k | 0, spread = Math.log(variances[at]) / 2 - Math.log(inverse[column * (width + 1)]);
      return sum - count * spread - scatters[at] / variances[at] / 2;
    }, 0);
    // A mean may lie anywhere in its column. Correlations seem the stronger, the fewer nodes the means leave free.
    const spreads = pooled.map((_, column) => total(energies, column) / total(counts, column)), { rows } = values;
    this.cost = counts.reduce((sum, count, at) => {
      return sum + (1 + Math.log1p(count * spreads[at / k | 0] / variances[at]) + Math.log1p(count / PRIOR_NODES)) / 2;
    }, rows * width * (width - 1) / 4 / Math.max(rows - k - width, 1));
    return this;
  }

  /** Each is taken over the nodes that have both values. Returns the inverse of their Cholesky factor. */
  async #fitCorrelations(memberships: Dense): Promise<Float64Array> {
    const { scores } = this, { machine, rows, columns: width } = scores.values;
    let correlations = await machine.temporarily(async () => {
      const residuals = scores.values.alike(), energies = residuals.alike();
      const items = rowsCosting(rows, 20 * rows * width);
      await machine.parallel("standardiseRows", items, scores, this, memberships, residuals, energies);
      const scales = await energies.cross(scores.known);
      return (await residuals.cross(residuals)).map((product, at) => {
        const row = at / width | 0, column = at % width;
        return row === column ? 1 : product / Math.sqrt(scales[at] * scales[column * width + row] + 1e-12);
      });
    });
    for (let tries = 0;; tries++) {
      const inverse = inverseCholesky(correlations.slice(), width);
      if (
        tries === MOST_SHRINKINGS ||
        inverse.every((entry, at) => at % (width + 1) > 0 || entry ** -2 > LEAST_OWN_VARIANCE)
      ) {
        this.correlations.set(correlations);
        return inverse;
      }
      correlations = correlations.map((correlation, at) =>
        at % (width + 1) > 0 ? (1 - 2 ** (tries + 1 - MOST_SHRINKINGS)) * correlation : 1
      );
    }
  }
}

/** The normal distribution of all nodes as one community. */
export async function fitOverall(scores: NumberScores): Promise<Normals> {
  const { machine, rows } = scores.values, memberships = new Dense(machine, rows, 1).fill(() => 1);
  const normals = await new Normals(scores, 1).fit(memberships);
  memberships.release();
  return normals;
}
