import { Random } from "../../core/collections/random.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import { NodeIndex } from "../../core/graph/node_index.ts";
import { settleOptions } from "../../core/options/options.ts";
import { RUN_HOOKS, RUN_OPTIONS, runOnMachine, Steps } from "../../core/options/run.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { loadLinks, withoutZeros } from "../shared/network.ts";
import { binomial, type CliqueCount, countCliques } from "./counts.ts";
import { MOTIF_OPTIONS, type MotifOptions } from "./options.ts";
import { type CommunityMotifs, indexCommunities, mostInnerEdges, relateToCommunities } from "./within.ts";

export { type CommunityMotifs, MOST_SHARED, type SharedRow } from "./within.ts";

/**
 * A graph's cliques. The keys of each record are clique sizes, from "2" on.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { motifs, type Motifs, readGraph } from "@coterie/coterie";
 *
 * const { cliques }: Motifs = await motifs(await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"));
 * assert.equal(cliques[3], 2);
 * ```
 */
export interface Motifs {
  nodes: number;
  cliques: Record<string, number>;
  /** The nodes that are in some clique. */
  coveredNodes: Record<string, number>;
  /** The chance that nodes drawn from the whole graph form a clique. */
  randomChance: Record<string, number>;
  /** The sizes whose count is an estimate, and whose covered nodes are a lower bound. Empty where all are exact. */
  estimated: Record<string, { standardError: number }>;
  /** Present where communities were given. */
  communities?: CommunityMotifs;
}

/**
 * Counts a graph's cliques of each size, without listing them, and the nodes that they cover. A count that would take
 * too long is estimated, and listed in `estimated`. Given communities, it also tells how cliques go with them.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { motifs, readGraph } from "@coterie/coterie";
 *
 * const { cliques, coveredNodes } = await motifs(await readGraph("a b\nb c\nc a\nc d\n"), { size: 3 });
 * assert.deepEqual([cliques, coveredNodes], [{ 2: 4, 3: 1 }, { 2: 4, 3: 3 }]);
 * ```
 */
export async function motifs(network: GraphLike, given: MotifOptions = {}): Promise<Motifs> {
  const graph = asGraph(network);
  const options = settleOptions({ ...MOTIF_OPTIONS, ...RUN_OPTIONS }, given, [...RUN_HOOKS, "communities"]);
  if (options.level !== undefined && !options.communities) {
    const cause = phrase`${option("level")} picks a level of the communities.`;
    throw new OptionError("missing-option", phrase`${cause} Add ${option("communities")}, or leave it out.`);
  }
  const communities = options.communities && indexCommunities(new NodeIndex(graph), options.communities, options.level);
  const { nodes, edges } = graph.counts, memberships = communities?.nodes.length ?? 0, linked = withoutZeros(graph);
  const innerEdges = communities ? mostInnerEdges(linked, communities) : 0;
  const shared = 2 ** 22 + 90 * (nodes + memberships) + 22 * edges + 20 * innerEdges;
  const need = { shared, perThread: 2 ** 20 + 4 * (nodes + memberships) + edges / 2 };
  const steps = new Steps(communities ? 2 : 1, options.onProgress), random = new Random(options.seed!);
  const found = await runOnMachine(graph, need, options, async (machine): Promise<Motifs> => {
    steps.begin("counting cliques");
    const links = await loadLinks(machine, linked);
    const counts = await countCliques(machine, links, options.size!, options.effort!, random);
    const estimates = counts.filter(({ standardError }) => standardError !== undefined);
    const bySize = <T>(value: (count: CliqueCount) => T, those = counts) =>
      Object.fromEntries(those.map((count) => [count.size, value(count)]));
    if (communities) steps.begin("comparing with the communities");
    const within = communities && await relateToCommunities(machine, linked, links, communities, options, random);
    return {
      nodes,
      cliques: bySize(({ count }) => count),
      coveredNodes: bySize(({ covered }) => covered),
      randomChance: bySize(({ count, size }) => count && Math.min(1, count / binomial(nodes, size))),
      estimated: bySize(({ standardError }) => ({ standardError: standardError! }), estimates),
      ...within && { communities: within },
    };
  });
  steps.finish();
  return found;
}
