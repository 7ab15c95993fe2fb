import type { Graph } from "../graph/graph.ts";
import { periodGraphs } from "../graph/log.ts";
import { NodeIndex } from "../graph/node_index.ts";
import { byColumn, type Properties, type PropertyValue } from "../graph/properties.ts";
import { LONGEST_DOCUMENT } from "../options/limits.ts";
import type { Result, Timeline } from "../result/result.ts";
import { edgeSources, edgeWeights, listEdges } from "./edges.ts";
import { finiteProperties } from "./finite_properties.ts";
import { inPieces } from "./pieces.ts";
import { COMMA, TextBuffer } from "./text_buffer.ts";

const ITEMS_PER_PIECE = 8192;

interface SavedJson {
  /** Whether it is short enough to be read back. */
  isReadable: boolean;
  /** The graph that is saved with it. */
  graph?: Graph;
  pieces: Iterable<string>;
}

/** A result as `json`, with the first of these graphs that has room. It may take half of what can be read back. */
export function saveAsJson(result: Result, graphs: Graph[]): SavedJson {
  const room = LONGEST_DOCUMENT - lengthOfResult(result);
  const graph = graphs.find((graph) => lengthOfGraph(graph, result) < Math.min(room, LONGEST_DOCUMENT / 2));
  return { isReadable: room > 0, graph, pieces: inPieces(writeJson(result, graph)) };
}

/** A line for each field and each community, and then the graph as `network`. */
function* writeJson(result: Result, graph?: Graph): Generator<string> {
  const { communities, unassigned, modes, timeline, ...facts } = result;
  // This may refuse the graph, so it comes before any text.
  const periods = graph && timeline && periodGraphs(graph, timeline);
  yield "{\n";
  for (const [name, value] of Object.entries(facts)) yield `  ${JSON.stringify(name)}: ${JSON.stringify(value)},\n`;
  yield '  "communities": [';
  for (const [index, community] of communities.entries()) {
    yield `${index > 0 ? "," : ""}\n    ${JSON.stringify(community)}`;
  }
  yield `\n  ],\n  "unassigned": ${JSON.stringify(unassigned)}`;
  if (modes) yield `,\n  "modes": ${JSON.stringify(modes)}`;
  if (timeline) yield* writeTimeline(timeline);
  if (graph) yield* writeNetwork(graph, periods && writePeriodEdges(graph, timeline.periods.length, periods));
  yield "\n}\n";
}

/** A line for each period. */
function* writeTimeline({ periods, ...facts }: Timeline): Generator<string> {
  yield `,\n  "timeline": ${JSON.stringify(facts).slice(0, -1)},"periods":[`;
  for (const [place, period] of periods.entries()) yield `${place > 0 ? "," : ""}\n    ${JSON.stringify(period)}`;
  yield "\n  ]}";
}

function* writePeriodEdges(whole: Graph, count: number, graphAt: (place: number) => Graph): Generator<string> {
  const index = new NodeIndex(whole);
  yield ',\n    "periods": [';
  for (let place = 0; place < count; place++) {
    const graph = graphAt(place), { sources, targets, weights } = listEdges(graph);
    const edges = { sources: [...sources], targets: [...targets], weights: weights && [...weights] };
    yield `${place > 0 ? "," : ""}\n      ${JSON.stringify({ nodes: graph.ids.map((id) => index.of(id)), ...edges })}`;
  }
  yield "\n    ]";
}

function* writeNetwork(graph: Graph, periods: Iterable<string> = []): Generator<string> {
  const { ids, neighbours, edgeProperties } = graph, weights = edgeWeights(graph), text = new TextBuffer();
  yield `,\n  "network": {\n    "directed": ${graph.outWeights !== undefined},\n    "nodes": [`;
  for (let at = 0; at < ids.length; at += ITEMS_PER_PIECE) {
    yield (at > 0 ? "," : "") + JSON.stringify(ids.slice(at, at + ITEMS_PER_PIECE)).slice(1, -1);
  }
  yield "]";
  const lists = { sources: undefined, targets: neighbours, ...(weights && { weights }) };
  for (const [name, byEntry] of Object.entries(lists)) {
    const sourceOf = edgeSources(graph);
    let count = 0;
    yield `,\n    "${name}": [`;
    yield* text.piecesOf(neighbours.length, (entry) => {
      const source = sourceOf(entry);
      if (source >= 0) (count++ > 0 ? text.put(COMMA) : text).number(byEntry ? byEntry[entry] : source);
    });
    yield "]";
  }
  yield* writeProperties("nodeProperties", finiteProperties(graph.nodeProperties));
  yield* writeProperties(
    "edgeProperties",
    finiteProperties(edgeProperties),
    edgeProperties && listEdges(graph).entries,
  );
  yield* periods;
  yield "\n  }";
}

function* writeProperties(field: string, properties?: Properties, places?: Int32Array): Generator<string> {
  if (!properties) return;
  const columns = byColumn(properties, places);
  yield `,\n    "${field}": [`;
  for (const [index, column] of columns.entries()) yield `${index > 0 ? "," : ""}\n      ${JSON.stringify(column)}`;
  yield "\n    ]";
}

function lengthOfResult(result: Pick<Result, "communities" | "unassigned" | "modes" | "timeline">): number {
  const { communities, unassigned, modes = [], timeline } = result;
  const ofCommunities = communities.reduce((sum, { members }) => sum + 100 + lengthOf(members), 0);
  const ofPeriods = timeline?.periods.reduce(
    (sum, period) => sum + 40 * period.flows.length + lengthOfResult(period),
    0,
  );
  return modes.reduce(
    (sum, { nodes }) => sum + 100 + lengthOf(nodes),
    ofCommunities + lengthOf(unassigned) + (ofPeriods ?? 0),
  );
}

function lengthOfGraph(graph: Graph, { timeline }: Result): number {
  const { ids, counts, weights, outWeights, nodeProperties, edgeProperties } = graph;
  const count = timeline?.periods.reduce((sum, { graph }) => sum + graph.edges + graph.nodes / 2, 0) ?? 0;
  const edges = (counts.edges + count) * (outWeights ? 2 : 1) * (2 * `${ids.length},`.length + (weights ? 20 : 0));
  return edges + lengthOf(ids) + lengthOf(nodeProperties?.values) + lengthOf(edgeProperties?.values);
}

/** Each value counts with its quotes, its comma and a number that goes with it: its strength or its place. */
function lengthOf(values: readonly PropertyValue[] = []): number {
  return values.reduce<number>((sum, value) => sum + 12 + (typeof value === "string" ? value.length : 18), 0);
}
