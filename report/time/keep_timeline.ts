import { withoutZeros } from "../../algorithms/shared/network.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { periodGraphs } from "../../core/graph/log.ts";
import { NodeIndex } from "../../core/graph/node_index.ts";
import type { Level, Period, Timeline } from "../../core/result/result.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { Hierarchy } from "../hierarchy.ts";
import { edgeDetailsOf } from "../kept_graph.ts";
import { canDraw } from "../layout/node_layout.ts";
import { overviewsOf } from "../layout/overviews.ts";
import { COLOURS, Ties } from "../layout/ties.ts";
import { type KeptPeriod, type KeptTimeline, packLinks, type ReportData } from "../report_data.ts";
import { packRuns } from "../run_lengths.ts";

/** A timeline with its periods' edges, for the report whose other data is `whole`. */
export async function keepTimeline(
  timeline: Timeline,
  log: Graph,
  whole: ReportData,
  signal?: AbortSignal,
): Promise<KeptTimeline> {
  const graphAt = periodGraphs(log, timeline), index = new NodeIndex(log), periods: KeptPeriod[] = [];
  if (!graphAt) {
    const remedy = phrase`Read the graph with ${option("time")}, or keep ${option("period", "whole")}.`;
    throw new OptionError(
      "missing-option",
      phrase`A report holds each period's edges, found by their times. ${remedy}`,
    );
  }
  for (const [place, period] of timeline.periods.entries()) {
    signal?.throwIfAborted();
    periods.push(await keepPeriod(period, graphAt(place), index, whole.facts.levels[0], signal));
  }
  return { ...timeline, periods, colours: lastingColours(timeline, whole) };
}

async function keepPeriod(
  period: Period,
  graph: Graph,
  whole: NodeIndex,
  level: Level,
  signal?: AbortSignal,
): Promise<KeptPeriod> {
  const own = new NodeIndex(graph), placesOf = (ids: string[]) => ids.map((id) => own.of(id));
  const communities = period.communities.map((one) => ({ ...one, members: placesOf(one.members) }));
  const links = withoutZeros(graph), isMap = !canDraw(graph.ids.length, links.neighbours.length / 2);
  return {
    ...period,
    flows: period.flows.flatMap(({ from, to, nodes }) => [from, to, nodes]),
    communities: communities.map((one) => ({ ...one, strengths: packRuns(one.strengths) })),
    unassigned: placesOf(period.unassigned),
    nodes: graph.ids.map((id) => whole.of(id)).map((node, at, all) => node - (all[at - 1] ?? 0)),
    links: packLinks(links),
    edgeDetails: edgeDetailsOf(graph),
    drawings: isMap ? await overviewsOf(new Hierarchy(links, communities, [level]), signal) : undefined,
  };
}

/**
 * A community of the whole log has its colour from there. Any other avoids the colours of those that it exchanges nodes
 * with, and of the largest that are there at the same time.
 */
function lastingColours({ periods }: Timeline, whole: ReportData): KeptTimeline["colours"] {
  const given = new Map(whole.communities.map(({ id }, place) => [id, whole.colours[place]]));
  const totals = new Map(given.keys().map((id) => [id, 0]));
  for (const { id, members } of periods.flatMap(({ communities }) => communities)) {
    totals.set(id, members.length + (totals.get(id) ?? 0));
  }
  const ids = [...totals.keys()].sort((a, b) => totals.get(b)! - totals.get(a)!);
  const ranks = new Map(ids.map((id, rank) => [id, rank])), ties = new Ties(ids.length);
  const tie = (a: number, b: number, weight: number) => ties.add(ranks.get(a) ?? -1, ranks.get(b) ?? -1, weight);
  for (const { flows, communities } of periods) {
    for (const { from, to, nodes } of flows) tie(from, to, periods.length * nodes);
    const largest = communities.toSorted((a, b) => b.members.length - a.members.length).slice(0, COLOURS);
    for (const a of largest) for (const b of largest) tie(a.id, b.id, 1);
  }
  const colours = ties.colours(ids.map((id) => given.get(id)), ids.map(() => undefined));
  return Object.fromEntries(ids.map((id, rank) => [id, colours[rank]]));
}
