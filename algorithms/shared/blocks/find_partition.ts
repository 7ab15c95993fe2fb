import { groupByKey, lookUp } from "../../../core/collections/indices.ts";
import type { Graph } from "../../../core/graph/graph.ts";
import { NodeIndex } from "../../../core/graph/node_index.ts";
import { runOnMachine, Steps } from "../../../core/options/run.ts";
import { coverOf, EMPTY_LEVEL } from "../../../core/result/cover.ts";
import { headOf, noEdgesWarning, type Recorded } from "../../../core/result/findings.ts";
import { placeOfLevel } from "../../../core/result/pick_level.ts";
import type { Result } from "../../../core/result/result.ts";
import { InputError } from "../../../core/text/errors.ts";
import { option, phrase } from "../../../core/text/message.ts";
import { counted, grouped } from "../../../core/text/wording.ts";
import type { Assignment } from "./assignment.ts";
import { describeLinks, tellingAttributes } from "./explanation.ts";
import { kindsOf } from "./kinds.ts";
import { joinNodes, type NodeJoin } from "./node_join.ts";
import {
  amountsKnown,
  type DataShape,
  loadObservations,
  observationBytes,
  type Observations,
  shapeOf,
} from "./observations.ts";
import { MOST_CHOSEN, type PartitionOptions } from "./options.ts";
import { tally } from "./tallies.ts";
import { fitWarnings, joinWarnings } from "./warnings.ts";

/** The time goes with k², and the result holds k² affinities. */
const MOST_COMMUNITIES = 1000;

/** What a method finds, and what its result says of how it got there. */
export type BlockFit = Assignment & Pick<Result, "evidence" | "lossCurve">;

/** A method that puts each node in one community. */
export interface PartitionMethod {
  name: string;
  /** The options that decide the result. */
  recorded: Recorded;
  steps: number;
  /** The bytes that it needs beside the observations. Here and in `fit`, k is the one given or the most to try. */
  bytes(shape: DataShape, k: number): number;
  fit(data: Observations, k: number, steps: Steps): Promise<BlockFit>;
}

/** Joins a graph and its attributes, runs a method on them with settled options, and explains what it finds. */
export async function findPartition(graph: Graph, options: PartitionOptions, method: PartitionMethod): Promise<Result> {
  const { attributes, directed, k, level, partition } = options, steps = new Steps(method.steps, options.onProgress);
  options.signal?.throwIfAborted();
  // There will be one level, so any other is refused before the fit.
  placeOfLevel([{ main: true }], level);
  const join = joinNodes(graph, attributes), shape = shapeOf(join, attributes, directed!);
  const unmatched = { onlyInGraph: join.onlyInGraph.length, onlyInTable: join.onlyInTable.length };
  const head = {
    ...headOf(graph, method.name, { ...method.recorded, level, partition }, directed),
    ...(attributes && { attributes: { ...structuredClone(attributes.columns), ...unmatched } }),
  };
  if (shape.nodes === 0) {
    steps.finish();
    return { ...head, warnings: [noEdgesWarning(graph.counts)], ...coverOf(join.ids, [EMPTY_LEVEL]) };
  }
  if (k !== undefined) checkK(k, graph, join);

  const most = k ?? Math.min(shape.nodes, MOST_CHOSEN, Math.max(2, Math.floor(shape.nodes / 3)));
  const working = method.bytes(shape, most);
  const need = {
    shared: 2 ** 21 + observationBytes(graph, attributes, shape) + working,
    perThread: 2 ** 21 + 8 * shape.features,
    values: shape.values,
    remedy: phrase`give a smaller ${option("k")}`,
  };
  const result = await runOnMachine(graph, need, options, async (machine): Promise<Result> => {
    const data = await loadObservations(machine, graph, attributes, join, shape);
    machine.reserve(working);
    const found = await method.fit(data, most, steps);
    const { evidence, lossCurve } = found, tallies = tally(data, found);
    const { levels, communities, unassigned, overlappingNodes } = coverOfAssignment(join, found, data);
    const index = new NodeIndex(join);
    const order = communities.map(({ members }) => found.labels[join.fitted.indexOf(index.find(members[0]))]);
    for (const [at, community] of data.attributes ? communities.entries() : []) {
      community.attributes = tellingAttributes(tallies[order[at]], data.frequencies, attributes!.features);
    }
    return {
      ...head,
      warnings: [...fitWarnings(data, found, tallies, k), ...joinWarnings(join, unassigned)],
      levels,
      overlappingNodes,
      ...(data.sides.length > 0 && describeLinks(data, tallies, order)),
      ...(evidence && { evidence }),
      ...(lossCurve && { lossCurve }),
      communities,
      unassigned,
    };
  });
  steps.finish();
  return result;
}

function checkK(k: number, graph: Graph, join: NodeJoin): void {
  const { ids, fitted } = join;
  const nodes = counted(fitted.length, "node") + (fitted.length < ids.length ? " with a link or an attribute" : "");
  const smaller = phrase`Give a smaller ${option("k")}`;
  if (k > fitted.length) {
    const text = phrase`k is ${grouped(k)}, more than the ${nodes}. ${smaller}, or none to have it chosen.`;
    throw new InputError("unsuitable", text);
  }
  if (k === 1 && kindsOf(graph, join)) {
    const cause = "k is 1, but this graph has two kinds of node, which this method never puts in one community.";
    throw new InputError("unsuitable", phrase`${cause} Give a ${option("k")} of 2 or more, or none to have it chosen.`);
  }
  if (k > MOST_COMMUNITIES) {
    const cause = `k is ${grouped(k)}, and this method finds at most ${grouped(MOST_COMMUNITIES)} communities.`;
    throw new InputError("unsuitable", phrase`${cause} ${smaller}, or use ${option("method", "agm")}.`);
  }
}

function coverOfAssignment(
  { ids, fitted }: NodeJoin,
  found: Assignment,
  data: Observations,
): ReturnType<typeof coverOf> {
  const { offsets, order } = groupByKey(found.labels, found.count), kinds = Array<"block">(found.count).fill("block");
  const nodes = lookUp(fitted, order), strengths = lookUp(found.strengths, order);
  // Most strengths are 1. Of such members, those of whom most is known come first.
  const tieBreakers = new Float32Array(ids.length);
  amountsKnown(data).forEach((amount, node) => tieBreakers[fitted[node]] = amount);
  return coverOf(ids, [{ main: true, fine: false, kinds, offsets, nodes, strengths, tieBreakers }]);
}
