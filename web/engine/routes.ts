import { DETECT_SECTIONS } from "../../tasks/detection.ts";
import { EVALUATE_SECTIONS } from "../../tasks/evaluation.ts";
import { INFO_SECTIONS } from "../../tasks/inspection.ts";
import type { Sections } from "../../core/options/flags.ts";
import type { TaskName } from "./protocol.ts";

export interface Route {
  summary: string;
  /** The files that it takes, by name. The first is needed, and may be the whole body. */
  parts: Record<string, string>;
  sections: Sections;
}

const GRAPH = "A graph's file in any format that Coterie reads, gzipped or not.";
const INPUTS = { graph: GRAPH, attributes: "A table about the nodes, wide or long." };
const COVER = "any output of detect, a community a line, or a table of node and label.";

/** The engine reads requests by this table, and the OpenAPI document and the page's form are made from it. */
export const ROUTES: Record<TaskName, Route> = {
  detect: { summary: "Find the communities in a graph", parts: INPUTS, sections: DETECT_SECTIONS },
  info: { summary: "Show how a file is read", parts: INPUTS, sections: INFO_SECTIONS },
  evaluate: {
    summary: "Score communities against known ones, or by the graph",
    parts: { found: `The communities to score: ${COVER}`, truth: `The known ones: ${COVER}`, graph: GRAPH },
    sections: EVALUATE_SECTIONS,
  },
};
