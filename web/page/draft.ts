import { listed, printable } from "../../core/text/wording.ts";
import type { SavedKind } from "../engine/page_tasks.ts";
import type { FormValues } from "./config.ts";

/** What a run is given. */
export interface Inputs {
  graph?: File;
  attributes?: File;
  values: FormValues;
}

/** What the form holds. */
export interface Draft extends Inputs {
  /** A report or a result that is opened as it is, in place of a fit. */
  saved?: { file: File; kind: SavedKind };
  /** What was chosen for an earlier graph, and is not used for this one unless the user says so. */
  setAside?: Omit<Inputs, "graph">;
  /** Files of the last drop that found no place. */
  leftOut?: File[];
}

export const EMPTY: Draft = { values: {} };

/** "the table nodes.csv, k = 7 and directed = true". */
export function describeInputs({ attributes, values }: Omit<Inputs, "graph">): string {
  const settings = Object.entries(values).map(([name, value]) => `${name} = ${printable(value)}`);
  return listed([...attributes ? [`the table ${printable(attributes.name)}`] : [], ...settings], "and");
}
