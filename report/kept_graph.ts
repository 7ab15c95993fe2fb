// The picture needs only a graph's links. A report keeps the rest of its edges too, for the formats that hold the graph.
import { type Adjacency, buildAdjacency, entryOf } from "../core/graph/adjacency.ts";
import type { Graph } from "../core/graph/graph.ts";
import { asProperties } from "./kept_columns.ts";
import { type EdgeDetails, type ReportData, unpackLinks } from "./report_data.ts";
import { packRuns, unpackRuns } from "./run_lengths.ts";
import { dataOfPeriod } from "./time/kept_timeline.ts";

export function edgeDetailsOf(graph: Graph): EdgeDetails {
  const weightless: number[] = [], weights: number[] = [];
  if (graph.weights) {
    forEachEdge(graph, (node, other, entry) => {
      weights.push(graph.weights![entry]);
      if (graph.weights![entry] === 0) weightless.push(node, other);
    });
  }
  return {
    ...graph.weights && { weightless, weights: packRuns(weights) },
    outWeights: graph.outWeights && packRuns(Array.from(graph.outWeights)),
  };
}

/** The graph that a report was made of, with no attributes but the describing columns. */
export function graphIn(data: ReportData): Graph {
  const { facts: { graph: counts }, reading, modes, edgeDetails: { weightless = [], weights, outWeights } = {} } = data;
  const ends = [...weightless];
  forEachEdge(unpackLinks(data), (node, other) => ends.push(node, other));
  const { offsets, neighbours } = buildAdjacency(counts.nodes, Int32Array.from(ends));
  const nodeProperties = data.columns && asProperties(data.columns, counts.nodes);
  const periods = data.timeline?.periods.map((own) => [own.label, () => graphIn(dataOfPeriod(data, own))] as const);
  return {
    ids: data.ids.slice(0, counts.nodes),
    offsets,
    neighbours,
    ...(weights && { weights: underBothEnds({ offsets, neighbours }, unpackRuns(weights)) }),
    ...(outWeights && { outWeights: Float64Array.from(unpackRuns(outWeights)) }),
    ...(modes && { modes: { names: modes.names, sides: Uint8Array.from(modes.sides, Number) } }),
    ...(nodeProperties && { nodeProperties }),
    counts,
    ...(reading && { reading }),
    ...(periods && { periods: new Map(periods) }),
  };
}

function underBothEnds(graph: Adjacency, ofEdges: number[]): Float64Array {
  const ofEntries = new Float64Array(graph.neighbours.length);
  let edge = 0;
  forEachEdge(
    graph,
    (node, other, entry) => ofEntries[entry] = ofEntries[entryOf(graph, other, node)] = ofEdges[edge++],
  );
  return ofEntries;
}

/** Visits each edge once, from its lower end. */
function forEachEdge(
  { offsets, neighbours }: Adjacency,
  visit: (node: number, other: number, entry: number) => void,
): void {
  for (let node = 0; node + 1 < offsets.length; node++) {
    for (let entry = offsets[node]; entry < offsets[node + 1]; entry++) {
      if (neighbours[entry] > node) visit(node, neighbours[entry], entry);
    }
  }
}
