import { type Adjacency, buildAdjacency } from "../core/graph/adjacency.ts";
import type { Reading } from "../core/graph/graph.ts";
import type { byColumn } from "../core/graph/properties.ts";
import type { Community, Level, Period, Result, Timeline } from "../core/result/result.ts";
import { packRuns, unpackRuns } from "./run_lengths.ts";

export const DATA_ID = "data";
const OPENING = `<script type="application/json" id="${DATA_ID}">`, CLOSING = "</script>";

/** A community whose members are indices of `ids`. */
export type IndexedCommunity = Omit<Community, "members"> & { members: number[] };

/** A column of the describing table, with the nodes that have a value in it. */
export type NodeColumn = ReturnType<typeof byColumn>[number];

export type Position = Record<"x" | "y", number>;

export interface Disc extends Position {
  r: number;
}

/** Two items, and how strongly they are tied. */
export type Tie = [a: number, b: number, weight: number];

/** Where things are drawn. Communities are known by their place in the list. */
export interface Drawing {
  of: "nodes" | "communities";
  /** The nodes or the communities that are drawn, each as a disc. */
  items: number[];
  discs: Disc[];
  /** In a map of many: the discs around communities that lie close in the graph, and any that they lie in. */
  regions?: (Disc & { holder?: number })[];
  /** In a map: the strongest ties between its regions or, without those, its communities. */
  ties?: Tie[];
}

/** What the links of a report do not say of its graph. Weights are run-length coded. */
export interface EdgeDetails {
  /** The ends of the edges of weight 0, which are no links. */
  weightless?: number[];
  /** For each edge, in the order of their lower ends. */
  weights?: number[];
  /** For each entry of the graph. */
  outWeights?: number[];
}

/** A period of a log. Its nodes are known by their places in its own graph, and its strengths are run-length coded. */
export interface KeptPeriod
  extends
    Omit<Period, "flows" | "communities" | "unassigned">,
    Pick<ReportData, "communities" | "unassigned" | "links" | "edgeDetails"> {
  /** For each of its nodes, the step from the one before among the report's `ids`. */
  nodes: number[];
  /** Three numbers each: from, to and nodes. */
  flows: number[];
  /** Only if it is too large to show its nodes, which the view lays out itself. */
  drawings?: Drawing[];
}

export interface KeptTimeline extends Omit<Timeline, "periods"> {
  periods: KeptPeriod[];
  /** By the communities' numbers. */
  colours: Record<number, number>;
}

/**
 * All that a report shows. Its colours and drawings are read only by the script of the same report. The page reads the
 * result and the graph from a report of any release, so keep those fields as they are.
 */
export interface ReportData {
  title?: string;
  /** Its `modes` list no nodes, as the `modes` below say the same in less room. */
  facts: Omit<Result, "communities" | "unassigned" | "timeline">;
  reading?: Reading;
  ids: string[];
  communities: IndexedCommunity[];
  unassigned: number[];
  /** For each node, the gaps between it and its higher neighbours in order, and then a 0. */
  links: number[];
  edgeDetails?: EdgeDetails;
  /** For a two-mode graph: what its kinds of node are called, and for each node its kind as a digit. */
  modes?: { names: readonly [string, string]; sides: string };
  columns?: NodeColumn[];
  /** The colour of each community, as its place in a theme's palette. */
  colours: number[];
  /** Either one drawing of the nodes, which all levels share, or a map for each level. */
  drawings: Drawing[];
  /** For a log. All other fields are about the whole of it. */
  timeline?: KeptTimeline;
}

/** What a level shows until a community is opened. */
export function overviewOf({ drawings, facts: { levels } }: ReportData, level: Level): Drawing {
  return drawings[0].of === "nodes" ? drawings[0] : drawings[levels.indexOf(level)];
}

/** Only a "<" could end the element early. */
export function dataElement(data: ReportData): string {
  const communities = data.communities.map((one) => recoded(one, packRuns));
  return `${OPENING}${JSON.stringify({ ...data, communities }).replaceAll("<", "\\u003c")}${CLOSING}`;
}

export function parseData(text: string): ReportData {
  const data: ReportData = JSON.parse(text);
  return { ...data, communities: data.communities.map((one) => recoded(one, unpackRuns)) };
}

function recoded(community: IndexedCommunity, code: (values: number[]) => number[]): IndexedCommunity {
  const { strengths, confidences } = community;
  return { ...community, strengths: code(strengths), ...confidences && { confidences: code(confidences) } };
}

export function isReport(text: string): boolean {
  return text.includes(OPENING);
}

export function dataInReport(report: string): ReportData {
  const start = report.indexOf(OPENING) + OPENING.length;
  return parseData(report.slice(start, report.indexOf("<", start)));
}

/** A report with its data replaced. */
export function withData(report: string, data: ReportData): string {
  const start = report.indexOf(OPENING), end = report.indexOf(CLOSING, start) + CLOSING.length;
  return report.slice(0, start) + dataElement(data) + report.slice(end);
}

export function packLinks({ offsets, neighbours }: Adjacency): number[] {
  const steps: number[] = [];
  for (let node = 0; node + 1 < offsets.length; node++) {
    for (let at = offsets[node], last = node; at < offsets[node + 1]; at++) {
      if (neighbours[at] <= last) continue;
      steps.push(neighbours[at] - last);
      last = neighbours[at];
    }
    steps.push(0);
  }
  return steps;
}

export function unpackLinks({ ids, links }: ReportData): Adjacency {
  const ends = new Int32Array(2 * (links.length - ids.length));
  for (let at = 0, to = 0, node = 0, last = 0; at < links.length; at++) {
    last = links[at] === 0 ? ++node : last + links[at];
    if (links[at] === 0) continue;
    ends[to++] = node;
    ends[to++] = last;
  }
  return buildAdjacency(ids.length, ends);
}

/** The `modes` of the result. */
export function kindsIn({ facts, ids, modes }: ReportData): Result["modes"] {
  return facts.modes?.map(({ name }, side) => ({ name, nodes: ids.filter((_, at) => modes!.sides[at] === `${side}`) }));
}
