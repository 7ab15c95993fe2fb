import type { GraphCounts } from "../core/graph/graph.ts";
import type { Declarations } from "../core/options/options.ts";
import { LimitError } from "../core/text/errors.ts";
import { grouped } from "../core/text/wording.ts";

/** A report of more would be over 150 MB, which a browser does not open in good time. */
const LARGEST = { nodes: 2_000_000, edges: 10_000_000 };

/**
 * The options of `writeReport`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, graphFromEdges, type ReportOptions, writeReport } from "@coterie/coterie";
 *
 * const graph = graphFromEdges([["oak", "elm"]]), options: ReportOptions = { title: "Trees" };
 * assert.match(await writeReport(await detect(graph), graph, options), /<title>Trees</);
 * ```
 */
export interface ReportOptions {
  /** The heading. */
  title?: string;
  /** Cancels the layout, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export const REPORT_OPTIONS: Declarations<Pick<ReportOptions, "title">> = {
  title: { type: "text", placeholder: "TEXT", help: "the heading of an html report" },
};

export function checkReportSize({ nodes, edges }: GraphCounts): void {
  if (nodes <= LARGEST.nodes && edges <= LARGEST.edges) return;
  throw new LimitError(
    "too-large",
    `A report holds up to ${grouped(LARGEST.nodes)} nodes and ${grouped(LARGEST.edges)} edges. ` +
      "Write another format, or use a part of the graph.",
  );
}
