import { groupByKey, lastPlaceOf, lookUp } from "../../../core/collections/indices.ts";
import type { Graph } from "../../../core/graph/graph.ts";
import { NodeIndex } from "../../../core/graph/node_index.ts";
import { runOnMachine, Steps } from "../../../core/options/run.ts";
import { coverOf, EMPTY_LEVEL } from "../../../core/result/cover.ts";
import { headOf, noEdgesWarning, type Recorded } from "../../../core/result/findings.ts";
import { pickLevel, placeOfLevel } from "../../../core/result/pick_level.ts";
import type { Community, Result, Warning } from "../../../core/result/result.ts";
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
import type { PartitionOptions } from "./options.ts";
import { tally } from "./tallies.ts";
import { fitWarnings, joinWarnings, mostTriedWarning } from "./warnings.ts";

/** The time goes with k², and the result holds k² affinities. */
const MOST_COMMUNITIES = 1000;
/** Without a k, this many are tried in any graph, and more while nodes × k² and attributes × k stay within bounds. */
const TRIED = { always: 30, work: 1e8, counts: 2 ** 22 };

/** What a method finds, and what its result says of how it got there. */
export interface BlockFit extends Assignment, Pick<Result, "evidence" | "lossCurve"> {
  /** The view of the observations that was fitted, if it is not all of them as they are. */
  view?: Observations;
  /** Nodes that are in a second community too: that one, and their strength in it. */
  seconds?: { nodes: Int32Array; labels: Int32Array; strengths: Float32Array };
  /** The columns that were not fitted. */
  leftOut?: Set<string>;
  warnings?: Warning[];
}

/** A method that finds blocks. */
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

  const affordable = Math.min(Math.sqrt(TRIED.work / shape.nodes), TRIED.counts / shape.features);
  const bound = Math.max(TRIED.always, 10 * Math.floor(affordable / 10));
  const most = k ?? Math.min(shape.nodes, bound, Math.max(2, Math.floor(shape.nodes / 3)));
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
    const { levels, communities, unassigned, overlappingNodes } = coverOfFit(join, found, data);
    const order = labelsOf(communities, join, found);
    for (const [at, community] of data.attributes ? communities.entries() : []) {
      community.attributes = tellingAttributes(tallies[order[at]], data.frequencies, attributes!.features)
        .filter(({ column }) => !found.leftOut?.has(column));
    }
    return {
      ...head,
      warnings: [
        ...await fitWarnings(found.view ?? data, found, k),
        ...(k === undefined && found.count === bound ? [mostTriedWarning(bound)] : []),
        ...found.warnings ?? [],
        ...joinWarnings(join, unassigned),
      ],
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
  return pickLevel(result, options);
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

function coverOfFit({ ids, fitted }: NodeJoin, found: BlockFit, data: Observations): ReturnType<typeof coverOf> {
  const { seconds, count } = found, kinds = Array<"block">(count).fill("block");
  const { offsets, order } = groupByKey(joined(found.labels, seconds?.labels), count);
  const nodes = lookUp(joined(fitted, seconds && lookUp(fitted, seconds.nodes)), order);
  const strengths = lookUp(joined(found.strengths, seconds?.strengths), order);
  // Many strengths are 1. Of such members, those of whom most is known come first.
  const tieBreakers = new Float32Array(ids.length);
  amountsKnown(data).forEach((amount, node) => tieBreakers[fitted[node]] = amount);
  return coverOf(ids, [{ main: true, fine: false, kinds, offsets, nodes, strengths, tieBreakers }]);
}

function joined<Items extends Int32Array | Float32Array>(first: Items, second?: Items): Items {
  if (!second) return first;
  const both = new (first.constructor as new (length: number) => Items)(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** The label of each community, which is that of its strongest member: no second strength is as high as a first. */
function labelsOf(communities: Community[], join: NodeJoin, { labels }: BlockFit): number[] {
  const index = new NodeIndex(join), { fitted } = join;
  return communities.map(({ members }) => labels[lastPlaceOf(fitted, fitted.length, index.find(members[0]))]);
}
