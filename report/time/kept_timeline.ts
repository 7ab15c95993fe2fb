// How a report keeps the periods of a log. A period is unpacked only when it is opened or written out.
import { pickPeriod } from "../../core/result/periods.ts";
import type { Flow, Period, Timeline } from "../../core/result/result.ts";
import type { KeptPeriod, NodeColumn, ReportData } from "../report_data.ts";
import { unpackRuns } from "../run_lengths.ts";

export function flowsOf({ flows }: KeptPeriod): Flow[] {
  return Array.from({ length: flows.length / 3 }, (_, at) => {
    return { from: flows[3 * at], to: flows[3 * at + 1], nodes: flows[3 * at + 2] };
  });
}

/** The timeline that the report was made of. */
export function timelineIn(data: ReportData): Timeline {
  const { periods, colours: _, ...facts } = data.timeline!;
  return { ...facts, periods: periods.map((period) => unpackPeriod(data, period)) };
}

/** What a report of one period would hold, in the colours of the whole. It may still lack its drawing. */
export function dataOfPeriod(whole: ReportData, period: KeptPeriod): ReportData {
  const { unassigned, links, edgeDetails, drawings = [] } = period, nodes = nodesOf(period), { modes } = whole;
  return {
    facts: factsOf(whole, period.label, [unpackPeriod(whole, period)]),
    ids: nodes.map((node) => whole.ids[node]),
    communities: period.communities.map((one) => ({ ...one, strengths: unpackRuns(one.strengths) })),
    unassigned,
    links,
    edgeDetails,
    modes: modes && { names: modes.names, sides: nodes.map((node) => modes.sides[node]).join("") },
    columns: whole.columns && columnsAmong(whole.columns, nodes),
    colours: period.communities.map(({ id }) => whole.timeline!.colours[id]),
    drawings,
  };
}

/** What a report of the whole log as one graph would hold. */
export function dataOfWholeLog(whole: ReportData): ReportData {
  return { ...whole, facts: factsOf(whole, "whole", []), timeline: undefined };
}

function factsOf({ facts, timeline }: ReportData, label: string, periods: Period[]): ReportData["facts"] {
  const whole = { ...facts, communities: [], unassigned: [], timeline: { ...timeline!, periods } };
  const { communities: _, unassigned: __, ...own } = pickPeriod(whole, label).result;
  return own;
}

function columnsAmong(columns: NodeColumn[], nodes: number[]): NodeColumn[] {
  const places = new Map(nodes.map((node, place) => [node, place]));
  return columns.map(({ name, items, values }) => {
    const kept = [...items.keys()].filter((at) => places.has(items[at]));
    return { name, items: kept.map((at) => places.get(items[at])!), values: kept.map((at) => values[at]) };
  });
}

function unpackPeriod({ ids }: ReportData, period: KeptPeriod): Period {
  const { nodes: _, links: __, edgeDetails: ___, drawings: ____, ...facts } = period, nodes = nodesOf(period);
  const named = (places: number[]) => places.map((place) => ids[nodes[place]]);
  return {
    ...facts,
    flows: flowsOf(period),
    communities: period.communities.map((one) => {
      return { ...one, members: named(one.members), strengths: unpackRuns(one.strengths) };
    }),
    unassigned: named(period.unassigned),
  };
}

/** The places of a period's nodes among the report's `ids`. */
export function nodesOf({ nodes }: KeptPeriod): number[] {
  let node = 0;
  return nodes.map((step) => node += step);
}
