import { Dense } from "../../core/wasm/dense.ts";
import type { KernelArguments, SparseRows } from "../../core/wasm/kernels.generated.ts";
import { type Items, Machine } from "../../core/wasm/machine.ts";
import { detect, type DetectOptions, readGraph } from "../../mod.ts";
import type { DataSet } from "./data_sets.ts";
import type { Bench } from "./measure.ts";

type Name = keyof KernelArguments;

/** A kernel's work on one item: the bytes that it must read or write, or for a dense product its operations. */
type Costs = { [Kernel in Name]?: (item: number, ...values: KernelArguments[Kernel]) => number };

const lengthOf = ({ starts, ends }: SparseRows, row: number) => ends[row] - starts[row];

function sumOver(from: number, to: number, term: (item: number) => number): number {
  let sum = 0;
  for (let item = from; item < to; item++) sum += term(item);
  return sum;
}

const overRow = (rows: SparseRows, row: number, term: (index: number) => number) =>
  sumOver(rows.starts[row], rows.ends[row], (at) => term(rows.indices[at]));

/**
 * A member's number, strength, degree, scale and row, and for each edge that it owns the other end, its place and rate.
 */
const subgraph = (owned: SparseRows, communities: SparseRows, community: number) =>
  overRow(communities, community, (node) => 28 + 12 * lengthOf(owned, node));

const BYTES: Costs = {
  draftSweep: (block, { network }, { pool, places }, { starts, ends }) =>
    sumOver(
      starts[block],
      ends[block],
      (node) => 32 + overRow(network.links, node, (other) => 16 + 8 * pool.indices[places[other]]),
    ),
  draftMoves: (block, { links }, { starts, ends }, { pending }) =>
    sumOver(starts[block], ends[block], (node) => 5 + pending[node] * (20 + 24 * lengthOf(links, node))),
  tryMerges: (pair, { owned }, communities, pairs) =>
    sumOver(2 * pair, 2 * pair + 2, (at) => subgraph(owned, communities, pairs[at])),
  proposeBirths: (item, { network }, first, stride) => 12 + 16 * lengthOf(network.links, first + item * stride),
  explainEdges: (node, { owned }, { rows }, stale) =>
    4 + Number(stale[node] !== 0) * overRow(owned, node, (other) => 16 + 8 * lengthOf(rows, other)),
  generateSets: (root, { links }, { perRoot, size }) =>
    4 * perRoot * size + 12 * perRoot * (size - 1) * lengthOf(links, root),
  multiplySparse: (row, a, { stride }) => 8 + 4 * stride + (4 + 4 * stride) * lengthOf(a, row),
};
const OPERATIONS: Costs = {
  multiplyDense: (_, a, b) => 2 * a.columns * b.stride,
  updateFactor: (_, { stride }) => 4 * stride * stride,
};
const FITS: DetectOptions[] = [
  { method: "community-gan", epochs: 2 },
  { method: "block-model", k: 10 },
  { method: "gcdnmf", k: 10 },
];

/** Holds the busiest kernels of all methods against what this machine can stream and compute. */
export async function benchKernels(sets: DataSet[], { threads }: Bench): Promise<void> {
  const peaks = await measurePeaks(threads);
  console.log(
    `Streaming: ${(peaks.bytes / 1e9).toFixed(1)} GB/s. A dense product: ${
      (peaks.operations / 1e9).toFixed(1)
    } GFLOP/s.`,
  );
  console.log("\n| graph | kernel | seconds | rate | share of the peak |\n|---|---|--:|--:|--:|");
  for (const set of sets) {
    const graph = await readGraph(await Deno.readFile((await set.prepare()).edges));
    const totals = await metered(() => Array.fromAsync(FITS, (options) => detect(graph, { ...options, threads })));
    for (const [name, { seconds, work }] of totals) {
      const [unit, peak] = name in BYTES ? ["GB/s", peaks.bytes] : ["GFLOP/s", peaks.operations], rate = work / seconds;
      console.log(
        `| ${set.name} | ${name} | ${seconds.toFixed(2)} | ${(rate / 1e9).toFixed(1)} ${unit} | ${
          (100 * rate / peak).toFixed(0)
        }% |`,
      );
    }
  }
}

/** The time and the work of each kernel that has a cost, while `run` runs. */
async function metered(run: () => Promise<unknown>): Promise<Map<Name, { seconds: number; work: number }>> {
  const totals = new Map<Name, { seconds: number; work: number }>(), { parallel } = Machine.prototype;
  Machine.prototype.parallel = async function (this: Machine, name: Name, items: Items, ...values: never[]) {
    const cost = (BYTES[name] ?? OPERATIONS[name]) as ((item: number, ...values: never[]) => number) | undefined;
    const work = cost ? sumOver(items.from ?? 0, items.to, (item) => cost(item, ...values)) : 0,
      start = performance.now();
    await Reflect.apply(parallel, this, [name, items, ...values]);
    const total = totals.get(name) ?? { seconds: 0, work: 0 };
    if (cost) {
      totals.set(name, { seconds: total.seconds + (performance.now() - start) / 1000, work: total.work + work });
    }
  } as typeof parallel;
  try {
    await run();
  } finally {
    Machine.prototype.parallel = parallel;
  }
  return totals;
}

/**
 * Per second: the bytes of a sum of two matrices far larger than the cache, and the operations of a product within it.
 */
function measurePeaks(threads: number): Promise<{ bytes: number; operations: number }> {
  return Machine.run({ threads, maxMemory: 1024 }, async (machine) => {
    const drawn = async (rows: number, columns: number) => {
      const matrix = new Dense(machine, rows, columns);
      await matrix.draw(0.5, 1);
      return matrix;
    };
    const [a, b, sum] = [await drawn(2 ** 20, 64), await drawn(2 ** 20, 64), await drawn(2 ** 20, 64)];
    const [left, right, product] = [await drawn(8192, 64), await drawn(64, 64), await drawn(8192, 64)];
    return {
      bytes: 3 * sum.values.byteLength / await leastSeconds(() => sum.setBlend(undefined, a, 1, b)),
      operations: 2 * 8192 * 64 * 64 / await leastSeconds(() => product.setProduct(left, right)),
    };
  });
}

async function leastSeconds(work: () => Promise<void>): Promise<number> {
  let least = Infinity;
  for (let run = 0; run < 20; run++) {
    const start = performance.now();
    await work();
    least = Math.min(least, (performance.now() - start) / 1000);
  }
  return least;
}
