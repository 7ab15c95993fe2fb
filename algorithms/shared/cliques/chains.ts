import type { Random } from "../../../core/collections/random.ts";
import type { Adjacency } from "../../../core/graph/adjacency.ts";
import { InputError } from "../../../core/text/errors.ts";
import { option, phrase } from "../../../core/text/message.ts";
import type { Chains } from "../../../core/wasm/kernels.generated.ts";
import { inSmallChunks, type Machine } from "../../../core/wasm/machine.ts";
import type { SparseRows } from "../../../core/wasm/sparse_rows.ts";
import { loadLinks } from "../network.ts";
import { hubRows } from "./hub_rows.ts";

/** For each node, a sampler of the cliques that hold it. `links` has ascending rows. */
export async function startChains(machine: Machine, links: SparseRows, size: number): Promise<Chains> {
  const chains = { links, size, cliques: machine.ints(links.count * size), weights: machine.floats(links.count) };
  await machine.parallel("startChains", inSmallChunks(links.count), chains);
  return chains;
}

/** Whether a chain's root was found to be in a clique. */
export function hasClique({ cliques, size }: Chains, chain: number): boolean {
  return cliques[chain * size + 1] >= 0;
}

export function countCovered(chains: Chains): number {
  let covered = 0;
  for (let chain = 0; chain < chains.weights.length; chain++) if (hasClique(chains, chain)) covered++;
  return covered;
}

/** An unbiased estimate of how many cliques each node is in, with its variance, from about `growths` random ones. */
export function estimateCliques(
  machine: Machine,
  links: SparseRows,
  size: number,
  growths: number,
  random: Random,
): Promise<{ counts: Float64Array; variances: Float64Array }> {
  return machine.temporarily(async () => {
    const means = machine.doubles(links.count), variances = machine.doubles(links.count);
    const nodes = inSmallChunks(links.count), rate = growths / (links.capacity || 1);
    await machine.parallel(
      "weighGrowths",
      nodes,
      links,
      hubRows(machine, links),
      size,
      rate,
      random.seed(),
      means,
      variances,
    );
    // A clique can grow from its root in (size − 1)! orders.
    let orders = 1;
    for (let others = 2; others < size; others++) orders *= others;
    return { counts: means.map((mean) => mean / orders), variances: variances.map((each) => each / orders ** 2) };
  });
}

/** Refuses a size that the graph has no cliques of. */
export function requireCliques(machine: Machine, graph: Adjacency, size: number, name: string): Promise<void> {
  return machine.temporarily(async () => {
    const chains = await startChains(machine, await loadLinks(machine, graph), size);
    if (countCovered(chains) === 0) throw noCliquesError(size, name);
  });
}

/** `name` is that of the option that sets the size. */
export function noCliquesError(size: number, name: string): InputError {
  const remedy = phrase`Use a smaller ${option(name)}; counting its motifs shows which sizes it has.`;
  return new InputError("unsuitable", phrase`No clique of ${size} nodes was found in the graph. ${remedy}`);
}
