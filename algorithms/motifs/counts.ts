import type { Random } from "../../core/collections/random.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type Census, takeCensus } from "../shared/cliques/census.ts";
import { countCovered, estimateCliques, startChains } from "../shared/cliques/chains.ts";
import { ownEdges } from "../shared/network.ts";

/** The steps that a census may take at an effort of 1, some seconds' worth, and as many more for each edge. */
const BUDGET = 2 ** 32;
const BUDGET_PER_EDGE = 1000;
const GROWTHS = 200_000;

export interface CliqueCount {
  size: number;
  count: number;
  covered: number;
  /** Present for an estimate, whose `covered` is a lower bound. */
  standardError?: number;
  /** A node's part of the count. It comes from cliques that hold the node. */
  partOf(node: number): number;
}

/** Counts the cliques of 2 to `largest` nodes: exactly as far as the effort allows, and larger ones by sampling. */
export function countCliques(
  machine: Machine,
  links: SparseRows,
  largest: number,
  effort: number,
  random: Random,
): Promise<CliqueCount[]> {
  return machine.temporarily(async () => {
    const { counts, covered, ownedBy } = await fullestCensus(machine, await ownEdges(machine, links), largest, effort);
    const found: CliqueCount[] = [];
    for (let size = 2; size < counts.length; size++) {
      const count = counts[size];
      // Past 2^53 each addition may round.
      const rounding = Math.ceil(count * Number.EPSILON * Math.sqrt(links.count));
      const standardError = Number.isSafeInteger(count) ? undefined : rounding;
      found.push({ size, count, covered: covered[size], standardError, partOf: (node) => ownedBy(node, size) });
    }
    for (let size = counts.length; size <= largest; size++) found.push(await estimate(machine, links, size, random));
    return found;
  });
}

/** The census up to `largest`, or up to the largest size that the effort allows. Edges are always counted. */
async function fullestCensus(machine: Machine, owned: SparseRows, largest: number, effort: number): Promise<Census> {
  const budget = effort * (BUDGET + BUDGET_PER_EDGE * owned.capacity);
  for (let size = largest; size > 2; size--) {
    const census = await takeCensus(machine, owned, size, budget);
    if (census) return census;
  }
  return (await takeCensus(machine, owned, 2))!;
}

async function estimate(machine: Machine, links: SparseRows, size: number, random: Random): Promise<CliqueCount> {
  const { counts, variances } = await estimateCliques(machine, links, size, GROWTHS, random);
  const covered = await machine.temporarily(async () => countCovered(await startChains(machine, links, size)));
  const sum = (numbers: Float64Array) => numbers.reduce((total, number) => total + number, 0);
  return {
    size,
    count: Math.max(Math.round(sum(counts) / size), Math.ceil(covered / size)),
    covered,
    standardError: Math.ceil(Math.sqrt(sum(variances)) / size),
    partOf: (node) => counts[node] / size,
  };
}

export function binomial(count: number, size: number): number {
  let sets = 1;
  for (let taken = 0; taken < size; taken++) sets = sets * Math.max(0, count - taken) / (taken + 1);
  return sets;
}
