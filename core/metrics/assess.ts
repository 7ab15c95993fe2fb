import { sumOf } from "../collections/indices.ts";
import { median } from "../collections/median.ts";
import type { Graph } from "../graph/graph.ts";
import { asGraph, type GraphLike } from "../graph/graph_like.ts";
import { NodeIndex } from "../graph/node_index.ts";
import { settleOptions } from "../options/options.ts";
import { asCover, type CoverLike, labelOf } from "../result/given_cover.ts";
import { leadingLevel, type LevelLabel } from "../result/levels.ts";
import { InputError } from "../text/errors.ts";
import { EVALUATE_OPTIONS, type EvaluateOptions } from "./evaluate.ts";
import type { Lists, NodeLists } from "./node_lists.ts";
import { numberLevels } from "./sides.ts";
import { checkSteps } from "./steps.ts";

/**
 * Some numbers in brief. All are 0 if there are none.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { assess, readGraph, type Spread } from "@coterie/coterie";
 *
 * const sizes: Spread = assess([["a"], ["a", "b", "c"]], await readGraph("a b\nb c\nc a\n")).sizes;
 * assert.deepEqual(sizes, { min: 1, median: 2, mean: 2, max: 3 });
 * ```
 */
export interface Spread {
  min: number;
  median: number;
  mean: number;
  max: number;
}

/**
 * How well the communities of one level fit a graph: the main level, or the first if none is named so. Edges count by
 * their weight, without their direction.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { assess, type Quality, readGraph } from "@coterie/coterie";
 *
 * const { coverage }: Quality = assess([["a", "b", "c"]], await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n"));
 * assert.deepEqual(coverage, 0.5);
 * ```
 */
export interface Quality {
  communities: number;
  sizes: Spread;
  /** The share of the graph's nodes that are in some community. */
  coverage: number;
  /** The share of its edges whose ends have a community in common. */
  edgeCoverage: number;
  /** The share of its nodes that are in more than one. */
  overlap: number;
  /** The mean number of communities of the nodes that have any. */
  meanMemberships: number;
  /** The edges that leave a community, over the degrees in it or, if those are less, outside it. Lower is better. */
  conductance: Spread;
  /** The overlapping modularity of Shen, Cheng, Cai and Hu (2009). For a partition it is Newman's. */
  modularity: number;
  /** Members that are not in the graph. They count in the sizes alone. */
  unknownNodes: number;
  /** Where the communities have several levels: the same for each, coarsest first. */
  levels?: LevelQuality[];
}

/**
 * How well one of several levels fits a graph.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { assess, type LevelQuality, readGraph } from "@coterie/coterie";
 *
 * const communities = [{ level: 1, members: ["a", "b", "c", "d"] }, { level: 2, members: ["a", "b"] }];
 * const second: LevelQuality = assess({ communities }, await readGraph("a b\nb c\nc d\n")).levels![1];
 * assert.deepEqual([second.level, second.coverage, second.overlap], [2, 0.5, 0]);
 * ```
 */
export interface LevelQuality extends LevelLabel, Omit<Quality, "levels"> {}

/**
 * Says how well communities fit a graph, where there is no truth to compare them with.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { assess, readGraph } from "@coterie/coterie";
 *
 * const { modularity, conductance } = assess([["a", "b"], ["x", "y"]], await readGraph("a b\nx y\n"));
 * assert.deepEqual([modularity, conductance.max], [0.5, 0]);
 * ```
 */
export function assess(found: CoverLike, network: GraphLike, options: EvaluateOptions = {}): Quality {
  const graph = asGraph(network), { ids, offsets } = graph;
  const { minSize, maxSteps } = settleOptions({ minSize: EVALUATE_OPTIONS.minSize }, options, ["maxSteps"]);
  // Members that the graph lacks are numbered after its nodes.
  const { ids: allIds, levels: given } = numberLevels(asCover(found), ids, minSize!);
  const listsByLevel = given.map(({ members }) => members);
  const isKnown = (node: number) => node < ids.length;
  const first = listsByLevel.find(({ length }) => length > 0);
  if (first && !listsByLevel.some((lists) => lists.map((members) => members.some(isKnown)).includes(true))) {
    const hint = new NodeIndex(graph).describeUnknown(allIds[first.at(0)[0]]);
    throw new InputError("not-found", `No member is in the graph: ${hint} Use the same ids.`);
  }
  checkSteps(listsByLevel, (node) => isKnown(node) ? offsets[node + 1] - offsets[node] : 0, maxSteps);
  const qualities = listsByLevel.map((lists) => qualityOf(lists, graph));
  const levels = given.map((level, at) => ({ ...labelOf(level), ...qualities[at] }));
  return { ...qualities[given.indexOf(leadingLevel(given))], ...(levels.length > 1 && { levels }) };
}

function qualityOf(lists: NodeLists, { ids, offsets, neighbours, weights, modes }: Graph): Quality {
  const unknown = new Set<number>(), held = new Int32Array(ids.length);
  lists.forEach((members) => members.forEach((node) => node < ids.length || unknown.add(node)));
  const cover: Lists = unknown.size === 0 ? lists : lists.map((members) => members.filter((node) => node < ids.length));
  cover.forEach((members) => members.forEach((node) => held[node]++));

  // Weights may be of any size, so they are taken over the largest.
  const unit = weights?.reduce((most, weight) => Math.max(most, weight), 0) || 1;
  const weightAt = (entry: number) => weights ? weights[entry] / unit : 1;
  const isCovered = new Uint8Array(neighbours.length), latest = new Int32Array(ids.length).fill(-1);
  const conductances: number[] = [];
  let volume = 0, covered = 0, modularity = 0;
  for (let entry = 0; entry < neighbours.length; entry++) volume += weightAt(entry);
  cover.forEach((members, community) => {
    let degrees = 0, cut = 0, sharedDegrees = 0, lean = 0, sharedInside = 0;
    for (const node of members) latest[node] = community;
    for (const node of members) {
      for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
        const weight = weightAt(entry), other = neighbours[entry];
        degrees += weight;
        sharedDegrees += weight / held[node];
        if (modes) lean += (modes.sides[node] ? weight : -weight) / held[node];
        if (latest[other] !== community) cut += weight;
        else {
          sharedInside += weight / (held[node] * held[other]);
          if (!isCovered[entry]) covered += weight;
          isCovered[entry] = 1;
        }
      }
    }
    // With two kinds of node, chance links only across (Barber, 2007).
    if (degrees > 0) modularity += (sharedInside - (sharedDegrees ** 2 - lean ** 2) / volume) / volume;
    conductances.push(cut && Math.min(1, cut / Math.max(cut, Math.min(degrees, volume - degrees))));
  });
  const nodesIn = (least: number) => held.reduce((count, own) => count + Number(own >= least), 0), placed = nodesIn(1);
  return {
    communities: lists.length,
    sizes: spreadOf(lists.map(({ length }) => length)),
    coverage: placed && placed / ids.length,
    edgeCoverage: covered && Math.min(1, covered / volume),
    overlap: placed && nodesIn(2) / ids.length,
    meanMemberships: placed && sumOf(held) / placed,
    conductance: spreadOf(conductances),
    modularity,
    unknownNodes: unknown.size,
  };
}

function spreadOf(numbers: number[]): Spread {
  const sorted = Float64Array.from(numbers.length > 0 ? numbers : [0]).sort(), { length } = sorted;
  return { min: sorted[0], median: median(sorted.slice()), mean: sumOf(sorted) / length, max: sorted[length - 1] };
}
