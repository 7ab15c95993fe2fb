// A log's rows as periods, and each period as a graph.
import { groupByKey, indicesWhere, lookUp } from "../collections/indices.ts";
import { InputError, LimitError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { grouped } from "../text/wording.ts";
import { calendarFor, type Span } from "../time/calendar.ts";
import type { Every } from "../time/options.ts";
import { buildAdjacency } from "./adjacency.ts";
import { assembleGraph } from "./assemble_graph.ts";
import type { Graph, Log } from "./graph.ts";
import { project, sideNamed } from "./projection.ts";
import { mergeRepeats } from "./repeats.ts";
import { keepHeavyEdges } from "./thinning.ts";

/** The most periods that have rows. */
export const MOST_PERIODS = 1000;

/** The rows of one period. */
export interface Slice extends Span {
  /** The periods are numbered consecutively, the empty ones too. */
  number: number;
  rows: Int32Array;
}

/** A log in periods. */
export interface Cut {
  every: Every;
  /** Those that have rows, earliest first. */
  slices: Slice[];
  labelOf(number: number): string;
}

export function cutLog({ times }: Log, every: Every): Cut {
  const { values } = times, { periodOf, spanOf } = calendarFor(times, every);
  const places = new Map<number, number>(), keys = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    if (values[row] === values[row - 1]) {
      keys[row] = keys[row - 1];
      continue;
    }
    const period = periodOf(values[row]);
    if (!places.has(period)) places.set(period, places.size);
    keys[row] = places.get(period)!;
    if (places.size <= MOST_PERIODS) continue;
    const problem = phrase`with ${option("every", every)} this log has over ${grouped(MOST_PERIODS)} periods`;
    const remedy = phrase`Give ${option("every")} a longer period, or use a part of the log.`;
    throw new LimitError("too-large", phrase`${problem}, which is the most. ${remedy}`);
  }
  const { offsets, order } = groupByKey(keys, places.size);
  const slices = Array.from(places, ([number, key]) => {
    return { number, ...spanOf(number), rows: order.subarray(offsets[key], offsets[key + 1]) };
  });
  return { every, slices: slices.sort((a, b) => a.number - b.number), labelOf: (number) => spanOf(number).label };
}

/** The graph of some of a log's rows, made by the rules of the whole. Its nodes are those that the rows name. */
export function graphOfRows(log: Log, rows: Int32Array): Graph {
  const { nodes, ends } = renumberEnds(log, rows), { project: kind, minWeight, nearest } = log.shaping;
  const weights = log.weights && lookUp(log.weights, rows), { isMutual } = log;
  const mutual = isMutual && Array.from(indicesWhere(rows.length, (at) => isMutual[rows[at]] === 1));
  const { selfLoops, repeatedArcs, ...adjacency } = buildAdjacency(nodes.length, ends, weights);
  let graph = assembleGraph(
    {
      ids: Array.from(nodes, (node) => log.ids[node]),
      ...adjacency,
      ...mergeRepeats(adjacency, { ends, weights, mutual }, log.repeats, true),
      modes: log.modes && { names: log.modes.names, sides: Uint8Array.from(nodes, (node) => log.modes!.sides[node]) },
    },
    { selfLoops, repeatedEdges: mutual ? repeatedArcs : rows.length - selfLoops - adjacency.neighbours.length / 2 },
  );
  if (kind !== undefined) graph = project(graph, sideNamed(graph.modes!, kind), Infinity);
  return minWeight === undefined && nearest === undefined ? graph : keepHeavyEdges(graph, log.shaping);
}

/** The nodes that the rows name, ascending, and the rows' ends as places among those. */
function renumberEnds({ ids, ends: all }: Log, rows: Int32Array): { nodes: Int32Array; ends: Int32Array } {
  const places = new Int32Array(ids.length), ends = new Int32Array(2 * rows.length), met: number[] = [];
  for (let at = 0; at < ends.length; at++) {
    const node = ends[at] = all[2 * rows[at >> 1] + (at & 1)];
    if (places[node] === 0) places[node] = met.push(node);
  }
  const nodes = Int32Array.from(met).sort();
  nodes.forEach((node, place) => places[node] = place);
  return { nodes, ends: lookUp(places, ends) };
}

/** The periods of a result, as far as they tell which graphs are theirs. */
interface Periods {
  every: Every;
  periods: readonly (Span & { rows: number })[];
}

/** Makes a function that gives the graph of the period at a place, if `graph` has the times or the periods' edges. */
export function periodGraphs(graph: Graph, { every, periods }: Periods): ((place: number) => Graph) | undefined {
  const { log, periods: saved } = graph;
  if (!log && !saved) return;
  const slices = new Map(log && cutLog(log, every).slices.map((slice) => [slice.label, slice.rows]));
  const stranger = periods.find(({ label, rows }) => log ? slices.get(label)?.length !== rows : !saved!.has(label));
  if (stranger) {
    const problem = `The graph has other rows in the period ${stranger.label} than the result had`;
    throw new InputError("wrong-file", `${problem}. Give the same graph, read the same way.`);
  }
  return (place) => log ? graphOfRows(log, slices.get(periods[place].label)!) : saved!.get(periods[place].label)!();
}
