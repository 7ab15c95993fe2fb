import type { GraphLike } from "../core/graph/graph_like.ts";
import { settleOptions } from "../core/options/options.ts";
import { checkResult } from "../core/result/check_result.ts";
import type { Result } from "../core/result/result.ts";
import { graphOf } from "../core/writers/write_result.ts";
import { checkReportSize, REPORT_OPTIONS, type ReportOptions } from "./options.ts";

/**
 * A result as one HTML file that works offline: a picture of the graph, laid out by community, to search and explore.
 * It holds the graph's ids and edges.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, writeReport } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\n");
 * assert.match(await writeReport(await detect(graph), graph), /^<!doctype html>/);
 * ```
 */
export async function writeReport(result: Result, network: GraphLike, options: ReportOptions = {}): Promise<string> {
  checkResult(result);
  const settled = settleOptions(REPORT_OPTIONS, options, ["signal"]), graph = graphOf(result, network);
  checkReportSize(graph.counts);
  const { reportOf } = await import("./report.ts");
  return await reportOf(result, graph, settled);
}
