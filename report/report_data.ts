import { type Adjacency, buildAdjacency, entryOf } from "../core/graph/adjacency.ts";
import type { Graph, Reading } from "../core/graph/graph.ts";
import type { Community, Level, Result } from "../core/result/result.ts";
import { packRuns, unpackRuns } from "./run_lengths.ts";

export const DATA_ID = "data";
const OPENING = `<script type="application/json" id="${DATA_ID}">`;

/** A community whose members are indices of `ids`. */
export type IndexedCommunity = Omit<Community, "members"> & { members: number[] };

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

/** All that a report shows. Only the script of the same report reads it, so it is no stored format. */
export interface ReportData {
  title?: string;
  facts: Omit<Result, "communities" | "unassigned">;
  reading?: Reading;
  ids: string[];
  communities: IndexedCommunity[];
  unassigned: number[];
  /** For each node, the gaps between it and its higher neighbours in order, and then a 0. */
  links: number[];
  /** If the fit used direction: a digit for each edge of `links`, which `ARC` explains. */
  arcs?: string;
  /** For a two-mode graph: what its kinds of node are called, and for each node its kind as a digit. */
  modes?: { names: readonly [string, string]; sides: string };
  /** The colour of each community, as its place in a theme's palette. */
  colours: number[];
  /** Either one drawing of the nodes, which all levels share, or a map for each level. */
  drawings: Drawing[];
}

/** The bits of a digit of `arcs`: whether an arc runs from the edge's lower node up to its higher one, and back down. */
const ARC = { up: 1, down: 2 };

/** What a level shows until a community is opened. */
export function overviewOf({ drawings, facts: { levels } }: ReportData, level: Level): Drawing {
  return drawings[0].of === "nodes" ? drawings[0] : drawings[levels.indexOf(level)];
}

/** Only a "<" could end the element early. */
export function dataElement(data: ReportData): string {
  const communities = data.communities.map((one) => ({ ...one, strengths: packRuns(one.strengths) }));
  return `${OPENING}${JSON.stringify({ ...data, communities }).replaceAll("<", "\\u003c")}</script>`;
}

export function parseData(text: string): ReportData {
  const data: ReportData = JSON.parse(text);
  for (const community of data.communities) community.strengths = unpackRuns(community.strengths);
  return data;
}

export function dataInReport(report: string): ReportData {
  const start = report.indexOf(OPENING) + OPENING.length;
  return parseData(report.slice(start, report.indexOf("<", start)));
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

/** The edges of weight 0 are left out, as they are from `links`. */
export function packArcs(graph: Graph, outWeights: Float64Array): string {
  const { offsets, neighbours, weights } = graph, digits: number[] = [];
  for (let node = 0; node + 1 < offsets.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      if (neighbours[at] < node || weights?.[at] === 0) continue;
      const back = outWeights[entryOf(graph, neighbours[at], node)];
      digits.push((outWeights[at] > 0 ? ARC.up : 0) + (back > 0 ? ARC.down : 0));
    }
  }
  return digits.join("");
}

/** For each entry of `links`, 1 if an arc runs from its node to that neighbour. */
export function unpackArcs(arcs: string, links: Adjacency): Uint8Array {
  const { offsets, neighbours } = links, leaves = new Uint8Array(neighbours.length);
  for (let node = 0, edge = 0; node + 1 < offsets.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      if (neighbours[at] < node) continue;
      const digit = Number(arcs[edge++]);
      if (digit & ARC.up) leaves[at] = 1;
      if (digit & ARC.down) leaves[entryOf(links, neighbours[at], node)] = 1;
    }
  }
  return leaves;
}

/** The result that the data was made of. */
export function resultOf({ facts, ids, communities, unassigned }: ReportData): Result {
  const named = (nodes: number[]) => nodes.map((node) => ids[node]);
  return {
    ...facts,
    communities: communities.map((community) => ({ ...community, members: named(community.members) })),
    unassigned: named(unassigned),
  };
}
