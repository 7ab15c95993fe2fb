import { listed, printable } from "../../core/text/wording.ts";
import type { SavedKind } from "../engine/page_tasks.ts";
import { type FormValues, PAGE_CONFIG } from "./config.ts";

/** A table shapes the communities or describes them. These are its roles in `detect`. */
export type TableUse = "attributes" | "describe";

/** What a run is given. */
export interface Inputs {
  graph?: File;
  /** A table about the nodes. */
  attributes?: File;
  /** What the user has said that the table is for. */
  use?: TableUse;
  /** An earlier result, whose numbers the communities keep. */
  like?: File;
  values: FormValues;
}

export interface Saved {
  file: File;
  kind: SavedKind;
}

/** What the form holds. */
export interface Draft extends Inputs {
  /** A report or a result that is opened as it is, in place of a fit. */
  saved?: Saved;
  /** What was chosen for an earlier graph, and is not used for this one unless the user says so. */
  setAside?: Omit<Inputs, "graph">;
  /** Files of the last drop that found no place. */
  leftOut?: File[];
}

export const EMPTY: Draft = { values: {} };

/** Unless the user has said, a table shapes the fit if there is a fit and its method can take one. */
export function roleOfTable({ use, saved, values: { method, time } }: Draft): TableUse {
  if (saved) return "describe";
  // No method that takes attributes follows periods.
  if (time) return use ?? "describe";
  return use ?? (method === undefined || PAGE_CONFIG.attributeMethods.includes(method) ? "attributes" : "describe");
}

/** The graph and any table, by their roles in a task. */
export function filesOf(draft: Draft): Partial<Record<"graph" | TableUse, File>> {
  return { graph: draft.graph, [roleOfTable(draft)]: draft.attributes };
}

/** "the table nodes.csv, k = 7 and directed = true". */
export function describeInputs(inputs: Omit<Inputs, "graph">): string {
  const { attributes, like, values } = inputs, kind = roleOfTable(inputs) === "describe" ? "describing table" : "table";
  const files = [
    attributes && `the ${kind} ${printable(attributes.name)}`,
    like && `the numbers of ${printable(like.name)}`,
  ];
  const settings = Object.entries(values).map(([name, value]) => `${name} = ${printable(value)}`);
  return listed([...files.filter((text) => text !== undefined), ...settings], "and");
}
