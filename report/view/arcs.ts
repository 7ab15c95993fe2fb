import { entryOf } from "../../core/graph/adjacency.ts";
import { graphIn } from "../kept_graph.ts";
import type { ReportData } from "../report_data.ts";

/** The arcs of a directed graph whose weight is not 0. */
export interface Arcs {
  count: number;
  has(from: number, to: number): boolean;
}

const unpacked = new WeakMap<ReportData, Arcs>();

/** Undefined unless the fit used direction. */
export function arcsIn(data: ReportData): Arcs | undefined {
  if (data.facts.treatment.direction !== "used" || !data.edgeDetails?.outWeights) return;
  if (!unpacked.has(data)) {
    const graph = graphIn(data), weights = graph.outWeights!;
    const count = weights.reduce((count, weight) => count + Number(weight > 0), 0);
    unpacked.set(data, { count, has: (from, to) => weights[entryOf(graph, from, to)] > 0 });
  }
  return unpacked.get(data);
}
