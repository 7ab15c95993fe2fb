import { loadScores } from "../../algorithms/block-model/number_scores.ts";
import { Normals } from "../../algorithms/shared/blocks/normals.ts";
import { Random } from "../../core/collections/random.ts";
import { assertClose } from "../support/assert.ts";
import { normal, range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { fromDense, matrix, toDense } from "./matrices.ts";
import { onMachine } from "./scenes.ts";

/** e' R⁻¹ e, by Gaussian elimination. */
function quadraticForm(correlations, residuals) {
  if (residuals.length === 0) return 0;
  const [[pivot, ...edge], ...rows] = correlations, [first, ...others] = residuals;
  const rest = rows.map((row, r) => row.slice(1).map((entry, c) => entry - edge[r] * edge[c] / pivot));
  return first ** 2 / pivot + quadraticForm(rest, others.map((own, at) => own - edge[at] * first / pivot));
}

Deno.test("standardiseRows, addNormalEvidence and addMidwayGains give plain normal densities of the known values", () =>
  forAll(fc.nat(), (seed) =>
    onMachine(async (machine) => {
      const random = new Random(seed), n = 80, width = 1 + random.below(6), k = 2 + random.below(6);
      const common = range(n).map(() => normal(random)), labels = range(n).map((node) => node % k);
      const samples = range(width).map(() => {
        const nodes = Int32Array.from(range(n).filter(() => random.next() < 0.85));
        return { nodes, numbers: Float64Array.from(nodes, (node) => common[node] + normal(random)) };
      });
      const scores = await loadScores(machine, n, samples, Int32Array.from(range(n)));
      const memberships = toDense(machine, matrix(n, k, (node, r) => Number(labels[node] === r)));
      const normals = await new Normals(scores, k).fit(memberships);
      const [y, squares, known] = [scores.values, scores.squares, scores.known].map(fromDense);
      const [means, variances, correlations] = [normals.means, normals.variances, normals.correlations].map(fromDense);

      const holders = (...columns) => range(n).filter((node) => columns.every((column) => known[node][column]));
      const own = (table, node, column) => table[column][labels[node]];
      assertClose(
        means,
        matrix(width, k, (column, r) => {
          const nodes = holders(column).filter((node) => labels[node] === r);
          return sum(nodes.map((node) => y[node][column])) / nodes.length;
        }),
      );
      const residual = (node, a) => (y[node][a] - own(means, node, a)) / Math.sqrt(own(variances, node, a));
      const energy = (node, a) =>
        residual(node, a) ** 2 + (squares[node][a] - y[node][a] ** 2) / own(variances, node, a);
      assertClose(
        correlations,
        matrix(width, width, (a, b) => {
          const total = (term) => sum(holders(a, b).map(term));
          const scale = Math.sqrt(total((node) => energy(node, a)) * total((node) => energy(node, b)));
          return a === b ? 1 : total((node) => residual(node, a) * residual(node, b)) / scale;
        }),
      );

      const logDensity = (node, blocks, scale = 1) => {
        const columns = range(width).filter((column) => known[node][column]);
        const of = (table, column) => sum(blocks.map((r) => table[column][r])) / blocks.length;
        const residuals = columns.map((a) => scale * (y[node][a] - of(means, a)) / Math.sqrt(of(variances, a)));
        const form = quadraticForm(columns.map((a) => columns.map((b) => correlations[a][b])), residuals);
        return -(form + sum(columns.map((a) => Math.log(of(variances, a))))) / 2;
      };
      const sizes = machine.floats(memberships.stride), evidence = memberships.alike(), rows = { to: n, grain: 7 };
      for (const label of labels) sizes[label]++;
      await machine.parallel("addNormalEvidence", rows, scores, normals, sizes, memberships, evidence);
      assertClose(
        fromDense(evidence),
        matrix(n, k, (node, r) => logDensity(node, [r], labels[node] === r ? 1 + 1 / sizes[r] : 1)),
      );

      const pairs = labels.map((label) => [label, (label + 1) % k]), gains = machine.doubles(n);
      await machine.parallel(
        "addMidwayGains",
        rows,
        scores,
        normals,
        machine.copy(Int32Array.from(pairs.flat())),
        gains,
      );
      assertClose(
        gains,
        pairs.map(([r, s], node) => logDensity(node, [r, s]) - (logDensity(node, [r]) + logDensity(node, [s])) / 2),
      );
    })));
