// How the numbers of a file become links. A weight that is not positive is none.
import type { Row } from "../../table/row.ts";
import type { Input, Place } from "../reader.ts";
import type { WeightColumn } from "../weights.ts";

/** The weight in a cell, or 1 if the line ends before it or weights are ignored. */
export function weightIn({ options }: Input, weights: WeightColumn, row: Row, column: number): number {
  return options.weights && column < row.width ? weights.read(row, column) : 1;
}

/** Adds an edge that a file lists. One that is no link stays, with the weight 0. */
export function addEntry(input: Input, source: number, target: number, weight: number, place: Place): void {
  input.builder.addEdge(source, target, source === target ? 1 : input.linkWeight(weight, place));
}

/** Adds a full matrix's cell unless it is 0, and says whether it did. */
export function addCell(input: Input, source: number, target: number, value: number, place: Place): boolean {
  if (value === 0) return false;
  const weight = source === target || !input.options.weights ? 1 : input.linkWeight(value, place);
  input.builder.addEdge(source, target, weight);
  return true;
}

export function warnOfRelations({ file }: Input): void {
  file.warn("several-relations", "The network has several relations, whose links were all read as one kind.");
}
