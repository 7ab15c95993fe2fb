import type { ColumnReport } from "../core/graph/attributes.ts";
import type { Sections } from "../core/options/flags.ts";
import type { Reading } from "../core/graph/graph.ts";
import { type GraphInfo, info } from "../core/graph/info.ts";
import { DIRECTED_OPTION, READ_OPTIONS } from "../core/readers/options.ts";
import { joinNodes } from "../algorithms/shared/blocks/roster.ts";
import { ATTRIBUTES_HEADING, type Inputs, TABLE_FLAGS } from "./inputs.ts";
import { READING_HEADING } from "./task.ts";

export const INFO_SECTIONS: Sections = {
  [ATTRIBUTES_HEADING]: TABLE_FLAGS,
  [READING_HEADING]: { ...READ_OPTIONS, directed: DIRECTED_OPTION },
};

/** How a table was read, what became of its columns, and how many nodes only it or only the graph has. */
export interface TableInfo extends ColumnReport {
  nodes: number;
  onlyInGraph: number;
  onlyInTable: number;
  reading: Reading;
}

/** What `info` answers. */
export type Inspection = GraphInfo & { attributes?: TableInfo };

export function inspect({ graph, attributes }: Inputs): Inspection {
  if (!attributes) return info(graph);
  const { ids, columns, reading } = attributes, { onlyInGraph, onlyInTable } = joinNodes(graph, attributes);
  const matches = { onlyInGraph: onlyInGraph.length, onlyInTable: onlyInTable.length };
  return { ...info(graph), attributes: { nodes: ids.length, ...columns, ...matches, reading } };
}
