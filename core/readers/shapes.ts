import { findEnds } from "../table/column_names.ts";
import type { InputFormat } from "./formats.ts";
import { isAdjacencyList, isMarkedAsLists } from "./lists/adjacency_shape.ts";
import { isMatrix } from "./lists/matrix_shape.ts";
import { isMetis } from "./lists/metis_shape.ts";
import { isSif } from "./lists/sif_shape.ts";
import type { Input } from "./reader.ts";

/**
 * Tells apart the formats that are nothing but rows of cells. Where two readings are really possible, it names both.
 */
export async function formatByShape(input: Input): Promise<InputFormat> {
  const { file, options: { source, target, weight, header, separator } } = input;
  if ((source ?? target ?? weight) !== undefined || /^%\s*(?:bip|a?sym)\b/.test(file.head)) return "edges";
  if ((header ?? separator) === undefined && isMetis(file)) return "metis";
  const sample = await input.sample();
  if (sample.rows.every(({ cells, mark }) => mark || (cells.length === 2 && /^\w+ \w+$/.test(cells.join(" "))))) {
    return "edges";
  }
  if (isMarkedAsLists(file, sample)) return "adjacency-list";
  if (findEnds(sample.preamble.names ?? []).some(({ sure }) => sure)) return "edges";
  if (isMatrix(input, sample)) return "matrix";
  return isSif(sample) ? "sif" : isAdjacencyList(file, sample) ? "adjacency-list" : "edges";
}
