import type { ColumnReport } from "../core/graph/attributes.ts";
import type { Reading } from "../core/graph/graph.ts";
import { type GraphInfo, info } from "../core/graph/info.ts";
import { DIRECTED_OPTION } from "../core/readers/options.ts";
import { joinNodes } from "../algorithms/shared/blocks/node_join.ts";
import * as input from "./inputs.ts";
import { jsonAnswer, type Task } from "./task.ts";

/** How a table was read, what became of its columns, and how many nodes only it or only the graph has. */
export interface TableInfo extends ColumnReport {
  nodes: number;
  onlyInGraph: number;
  onlyInTable: number;
  reading: Reading;
}

/** What `info` answers. */
export type Inspection = GraphInfo & { attributes?: TableInfo };

export const INFO: Task<input.GraphFiles, input.InputOptions, input.Inputs & { facts: Inspection }> = {
  summary: "show how a file is read",
  files: input.GRAPH_FILES,
  sections: [input.ATTRIBUTES, { ...input.READING, options: { ...input.READING.options, directed: DIRECTED_OPTION } }],
  shape: { nodes: "integer", edges: "integer", components: "integer", reading: {}, attributes: {} },

  async run(files, options) {
    const inputs = await input.readInputs(files, options), facts = inspect(inputs);
    return { ...jsonAnswer(facts, input.readingNotes(inputs)), ...inputs, facts };
  },
};

export function inspect({ graph, attributes }: input.Inputs): Inspection {
  if (!attributes) return info(graph);
  const { ids, columns, reading } = attributes, { onlyInGraph, onlyInTable } = joinNodes(graph, attributes);
  const matches = { onlyInGraph: onlyInGraph.length, onlyInTable: onlyInTable.length };
  return { ...info(graph), attributes: { nodes: ids.length, ...columns, ...matches, reading } };
}
