import { indicesWhere } from "../../../core/collections/indices.ts";
import type { Random } from "../../../core/collections/random.ts";
import { type Adjacency, entryOf, keepEdges } from "../../../core/graph/adjacency.ts";
import { inSmallChunks, type Machine } from "../../../core/wasm/machine.ts";
import { loadLinks } from "../network.ts";
import { estimateCliques, hasClique, startChains } from "./chains.ts";
import { drawSet, missingLinks, NodeSets } from "./sets.ts";

const MOST_ROUNDS = 50;
/** Cliques drawn in a round, for each edge still to hide. */
const DRAWS_PER_EDGE = 2;
/** Moves of a chain before its clique is taken. */
const BURN_IN = 4;
const GROWTHS_PER_EDGE = 2;
/** Draws for each set that is no clique, on average, before the graph counts as too dense to have enough. */
const MOST_DRAWS = 100;

interface HoldoutPlan {
  size: number;
  /** The share of the edges to hide. */
  share: number;
  /** Whether hidden cliques must have no edge in common. */
  disjoint?: boolean;
}

interface Holdout {
  /** The graph without any edge of a hidden clique. */
  rest: Adjacency;
  hidden: NodeSets;
  hiddenEdges: number;
}

/**
 * Hides random cliques until they cover the share of the edges, or none is left. Each has an edge that those before it
 * have not. A round draws from what the rounds before have left, so that a few huge cliques cannot take every draw.
 * The graph has no edge of weight 0.
 */
export async function hideCliques(
  machine: Machine,
  graph: Adjacency,
  { size, share, disjoint }: HoldoutPlan,
  random: Random,
): Promise<Holdout> {
  const goal = Math.max(1, Math.round(share * graph.neighbours.length / 2)), hidden: number[] = [];
  let rest = graph, hiddenEdges = 0;
  for (let round = 0; round < MOST_ROUNDS && hiddenEdges < goal; round++) {
    const drawn = await drawCliques(machine, rest, size, 64 + DRAWS_PER_EDGE * (goal - hiddenEdges), random);
    if (drawn.count === 0) break;
    const isHidden = new Uint8Array(rest.neighbours.length), entries: number[] = [];
    for (let index = 0; index < drawn.count && hiddenEdges < goal; index++) {
      const clique = drawn.at(index);
      entries.length = 0;
      for (const a of clique) for (const b of clique) if (a !== b) entries.push(entryOf(rest, a, b));
      const fresh = entries.filter((entry) => !isHidden[entry]).length;
      if (fresh < (disjoint ? entries.length : 1)) continue;
      for (const entry of entries) isHidden[entry] = 1;
      hiddenEdges += fresh / 2;
      hidden.push(...clique);
    }
    rest = keepEdges(rest, (entry) => !isHidden[entry]);
  }
  return { rest, hidden: new NodeSets(size, Int32Array.from(hidden)), hiddenEdges };
}

/**
 * Random sets of nodes with edges that are not cliques: `count` of them, or fewer where nearly all sets are. With
 * `sides` they are pairs, and have a node of each.
 */
export function drawNonCliques(
  graph: Adjacency,
  size: number,
  count: number,
  random: Random,
  sides?: Uint8Array,
): NodeSets {
  const pool = indicesWhere(graph.offsets.length - 1, (node) => graph.offsets[node + 1] > graph.offsets[node]);
  const sets = new NodeSets(size, new Int32Array(size * count));
  const bySide = sides && [0, 1].map((side) => pool.filter((node) => sides[node] === side));
  let found = 0;
  for (let draws = 1000 + MOST_DRAWS * count; found < count && draws > 0 && pool.length >= size; draws--) {
    const set = sets.at(found);
    if (bySide) set.set(bySide.map((nodes) => nodes[random.below(nodes.length)]));
    else drawSet(pool, set, random);
    if (missingLinks(graph, set) > 0) found++;
  }
  return sets.slice(0, found);
}

/** Cliques drawn about uniformly, with repeats: a node by its estimated number of cliques, then one of those. */
function drawCliques(
  machine: Machine,
  graph: Adjacency,
  size: number,
  count: number,
  random: Random,
): Promise<NodeSets> {
  return machine.temporarily(async () => {
    const links = await loadLinks(machine, graph), everyNode = await startChains(machine, links, size);
    const growths = size === 2 ? 0 : GROWTHS_PER_EDGE * links.capacity / 2;
    const { counts } = await estimateCliques(machine, links, size, growths, random);
    const weights = counts.map((estimate, node) => hasClique(everyNode, node) ? Math.max(1, estimate) : 0);
    if (!weights.some((weight) => weight > 0)) return new NodeSets(size, new Int32Array(0));
    const chains = { links, size, cliques: machine.ints(count * size), weights: machine.floats(count) };
    const pick = random.picker(weights), firsts = new NodeSets(size, everyNode.cliques);
    for (let chain = 0; chain < count; chain++) chains.cliques.set(firsts.at(pick()), chain * size);
    await machine.parallel("drawCliques", inSmallChunks(count), chains, BURN_IN, random.seed(), 0, new Int32Array(0));
    return new NodeSets(size, chains.cliques.slice());
  });
}
