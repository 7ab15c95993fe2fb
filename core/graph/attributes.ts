import { hasFields, isText, listOf, optional, shaped } from "../options/arguments.ts";
import type { Reading } from "./graph.ts";
import type { PropertyValue } from "./properties.ts";

/**
 * How a column is used. The features of a `number` or `date` are four soft quartiles. A `count` is how often something
 * occurs, a `flag` is yes or no, a `category` has one of some texts, and a `list` several of them.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type ColumnKind, readAttributes } from "@coterie/coterie";
 *
 * const kind: ColumnKind = "category", { columns } = await readAttributes("id,leaf\na,broad\nb,broad\nx,needle\n");
 * assert.deepEqual(columns.used[kind], ["leaf"]);
 * ```
 */
export type ColumnKind = "number" | "date" | "count" | "flag" | "category" | "list";

/**
 * Why a column is not used. `class` is the last column of a LINQS `.content` file, which holds the answer.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type LeftOutReason, readAttributes } from "@coterie/coterie";
 *
 * const { columns } = await readAttributes("id,leaf,kind\na,broad,tree\nb,broad,tree\nx,needle,tree\n");
 * assert.deepEqual(columns.leftOut["constant" satisfies LeftOutReason], ["kind"]);
 * ```
 */
export type LeftOutReason = "names" | "class" | "constant" | "empty" | "not chosen";

/**
 * The names of a table's columns, by what became of them.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type ColumnReport, readAttributes } from "@coterie/coterie";
 *
 * const { used }: ColumnReport = (await readAttributes("id,leaf\na,broad\nb,broad\nx,needle\n")).columns;
 * assert.deepEqual(used, { category: ["leaf"] });
 * ```
 */
export interface ColumnReport {
  used: Partial<Record<ColumnKind, string[]>>;
  leftOut: Partial<Record<LeftOutReason, string[]>>;
}

/**
 * One thing that a node can have.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Feature, readAttributes } from "@coterie/coterie";
 *
 * const first: Feature = (await readAttributes("id,leaf\na,broad\nb,broad\nx,needle\n")).features[0];
 * assert.deepEqual(first, { column: "leaf", value: "broad" });
 * ```
 */
export interface Feature {
  column: string;
  /** The category, `yes` or `no`, or a quartile's range. Absent where the column is the feature, as a word is. */
  value?: string;
  /** From 1, the lowest, to 4. */
  quartile?: number;
}

/** The cells of a column as they were written. Entry i belongs to the table's node `nodes[i]`. */
export interface WrittenColumn {
  name: string;
  nodes: Int32Array;
  /** Absent where each is 1. */
  values?: PropertyValue[] | Float64Array;
}

/** What a column says of the table's nodes, before it is made into features. A node without an entry has no value. */
export type Sample =
  & { name: string; kind: ColumnKind; nodes: Int32Array }
  & (
    // A date is its milliseconds since 1970.
    | { numbers: Float64Array }
    | { slots: ArrayLike<number>; texts: string[] }
    // Here `nodes` have something, and all others lack it, but for the `missing`. `saysNo` if cells state the lack.
    | { missing: Int32Array; saysNo: boolean }
  );

/**
 * A table about nodes, as a sparse matrix of nodes by features. The matrix does not depend on the order of the
 * table's rows or columns. Make one with `readAttributes`, and do not change it.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Attributes, readAttributes } from "@coterie/coterie";
 *
 * const { ids }: Attributes = await readAttributes("id,leaf\na,broad\nb,broad\nx,needle\n");
 * assert.deepEqual(ids, ["a", "b", "x"]);
 * ```
 */
export interface Attributes {
  /** The file's name, if one was given. */
  readonly name?: string;
  /** In the order of a graph's ids. */
  readonly ids: readonly string[];
  readonly features: readonly Feature[];
  /** Node i's entries in `indices` and `values` are `offsets[i]` to `offsets[i + 1]`. */
  readonly offsets: Int32Array;
  /** Each node's features, ascending. */
  readonly indices: Int32Array;
  /** Positive. Absent where each is 1. */
  readonly values?: Float32Array;
  readonly columns: ColumnReport;
  /** The columns in use, with their own numbers and their gaps, in the order of the features. */
  readonly samples: readonly Sample[];
  /** The columns that were read, in the table's order. Absent if they have more cells than a graph can keep. */
  readonly written?: readonly WrittenColumn[];
  readonly reading: Reading;
}

const records = listOf(hasFields);
const hasParts = shaped({
  ids: listOf(isText),
  features: records,
  offsets: ArrayBuffer.isView,
  indices: ArrayBuffer.isView,
  columns: hasFields,
  samples: records,
  written: optional(records),
  reading: hasFields,
});

export function isAttributes(value: unknown): value is Attributes {
  return hasParts(value);
}
