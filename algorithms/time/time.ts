// The communities of each period of a log, at the scale of the whole log's.
import { indicesWhere, lookUp } from "../../core/collections/indices.ts";
import { Random } from "../../core/collections/random.ts";
import { type Adjacency, isLinked } from "../../core/graph/adjacency.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { type Cut, graphOfRows, type Slice } from "../../core/graph/log.ts";
import { pick, settleOptions } from "../../core/options/options.ts";
import { RUN_OPTIONS, runOnMachine, type RunOptions, Steps } from "../../core/options/run.ts";
import { coverOf } from "../../core/result/cover.ts";
import { headOf } from "../../core/result/findings.ts";
import type { Period, Result } from "../../core/result/result.ts";
import { strongestOfEachNode } from "../../core/result/strongest.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { leidenMemory, levelOf, withMeanWeightOne } from "../leiden/leiden.ts";
import { loadNetwork } from "../shared/network.ts";
import { temperWeights } from "../shared/temper.ts";
import type { Partition } from "../shared/partition.ts";
import { dividePeriod } from "./divide_period.ts";
import { type Gap, notesOnPeriods } from "./notes.ts";
import { type Scale, scaleOf } from "./scale.ts";
import { Tracker } from "./tracker.ts";

/** A period whose communities are not yet numbered, with each one's group in its division. */
type Draft = Omit<Period, "changes" | "flows"> & { number: number; groups: number[] };

/** Adds the periods to the result of a whole log, which has one level. */
export async function addTimeline(whole: Result, graph: Graph, cut: Cut, options: RunOptions): Promise<Result> {
  const run = { ...options, ...settleOptions(RUN_OPTIONS, pick(options, RUN_OPTIONS)) };
  const steps = new Steps(cut.slices.length, run.onProgress), random = new Random(run.seed!);
  const weigh = whole.method === "leiden" ? withMeanWeightOne : temperWeights;
  const index = new Map(graph.ids.map((id, node) => [id, node]));
  const tracker = new Tracker(partitionOf(whole, index)), drafts: Draft[] = [], groupOf = new Int32Array(index.size);

  async function divide(machine: Machine, { rows, ...span }: Slice, scale: Scale): Promise<void> {
    const own = graphOfRows(graph.log!, rows), linked = indicesWhere(own.ids.length, (node) => isLinked(own, node));
    if (linked.length === 0) return;
    const sides = own.modes && Uint8Array.from(linked, (node) => own.modes!.sides[node]);
    const network = loadNetwork(machine, withNodes(weigh(own), linked), sides);
    const nodes = linked.map((node) => index.get(own.ids[node])!);
    const division = await dividePeriod(machine, network, tracker.expected(nodes), scale, random);
    tracker.add(nodes, division, (place) => network.links.length(place) > 1);
    const level = await levelOf(machine, network, division);
    const { communities, unassigned } = coverOf(own.ids, [{ ...level, nodes: lookUp(linked, level.nodes) }]);
    nodes.forEach((node, at) => groupOf[node] = division.groups[at]);
    const groups = communities.map(({ members }) => groupOf[index.get(members[0])!]);
    const { treatment } = headOf(own, whole.method, {});
    drafts.push({ ...span, rows: rows.length, graph: own.counts, treatment, communities, unassigned, groups });
  }

  const given = whole.options.resolution as number | undefined,
    hasEdges = graph.counts.isolatedNodes < graph.ids.length;
  const resolution = !hasEdges ? given ?? 1 : await runOnMachine(graph, leidenMemory(graph), run, async (machine) => {
    const scale = await machine.temporarily(() => {
      return scaleOf(machine, loadNetwork(machine, weigh(graph), graph.modes?.sides), tracker.whole, random, given);
    });
    for (const slice of cut.slices) {
      steps.begin(`period ${slice.label}`);
      await machine.temporarily(() => divide(machine, slice, scale));
    }
    return scale.resolution;
  });

  const ids = whole.communities.map(({ id }) => id), [{ level }] = whole.levels;
  const traced = tracker.finish(ids, ids.reduce((a, b) => Math.max(a, b), whole.comparison?.lastNumber ?? 0));
  const periods = drafts.map(({ number: _, groups, communities, unassigned, ...facts }, place): Period => {
    const { numbers, changes, flows } = traced[place];
    const numbered = communities.map((community, at) => ({ ...community, id: numbers[groups[at]], level }));
    return { ...facts, changes, flows, communities: numbered.sort((a, b) => a.id - b.id), unassigned };
  });
  const gaps = gapsBetween(drafts, cut), emptyPeriods = gaps.reduce((sum, { count }) => sum + count, 0);
  const timeline = { every: cut.every, resolution, emptyPeriods, periods };
  steps.finish();
  const warnings = [...whole.warnings, ...notesOnPeriods(timeline, gaps)];
  return { ...whole, options: { ...whole.options, every: cut.every }, warnings, timeline };
}

/** Each node in its strongest community, by that one's place. Each other node is a further group. */
function partitionOf({ communities }: Result, index: Map<string, number>): Partition {
  const members = communities.map(({ members }) => members.map((id) => index.get(id)!));
  const strongest = strongestOfEachNode(members, communities.map(({ strengths }) => strengths), index.size);
  let count = communities.length;
  const groups = strongest.map((place) => place < 0 ? count++ : place);
  return { groups, count };
}

/** A graph with only these nodes, which are all that have an edge. */
function withNodes({ offsets, neighbours, weights }: Adjacency, kept: Int32Array): Adjacency {
  const places = new Int32Array(offsets.length), starts = new Int32Array(kept.length + 1);
  kept.forEach((node, place) => {
    places[node] = place;
    starts[place + 1] = offsets[node + 1];
  });
  return { offsets: starts, neighbours: lookUp(places, neighbours), weights };
}

/** The runs of periods without edges, from the log's first row to its last. */
function gapsBetween(periods: Draft[], { slices, labelOf }: Cut): Gap[] {
  if (slices.length === 0) return [];
  const bounds = [slices[0].number - 1, ...periods.map(({ number }) => number), slices.at(-1)!.number + 1];
  return bounds.slice(1).flatMap((next, at) => {
    const count = next - bounds[at] - 1;
    return count > 0 ? { first: labelOf(bounds[at] + 1), last: labelOf(next - 1), count } : [];
  });
}
