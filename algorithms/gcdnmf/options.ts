import type { Declarations } from "../../core/options/options.ts";
import { PARTITION_OPTIONS, type PartitionOptions } from "../shared/blocks/options.ts";

/**
 * The options of `gcdnmf`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { gcdnmf, type GcdnmfOptions, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const options: GcdnmfOptions = { k: 2, rounds: 1 };
 * assert.equal((await gcdnmf(graph, options)).lossCurve?.length, 2);
 * ```
 */
export interface GcdnmfOptions extends PartitionOptions {
  /** The weight of the attributes. 1 by default. */
  alpha?: number;
  /** The weight of the tie between the links' S and the attributes' V'V. 1 by default. */
  beta?: number;
  /** The most rounds of updates. 100 by default. */
  rounds?: number;
  /** The paper's `k-rank-d`, by default, or `random`. */
  start?: "k-rank-d" | "random";
  /** Where communities are read from: the links' `u`, as in the paper, or the attributes' `v`, the default if any. */
  factor?: "u" | "v";
}

export const GCDNMF_OPTIONS: Declarations<Omit<GcdnmfOptions, keyof PartitionOptions>> & typeof PARTITION_OPTIONS = {
  ...PARTITION_OPTIONS,
  alpha: { type: "number", min: 0, max: 10_000, default: 1, help: "the weight of the attributes" },
  beta: { type: "number", min: 0, max: 10_000, default: 1, help: "the weight of the tie between links and attributes" },
  rounds: { type: "integer", min: 0, max: 100_000, default: 100, help: "the most rounds of updates" },
  start: { type: "choice", choices: ["k-rank-d", "random"], default: "k-rank-d", help: "what the factors start from" },
  factor: {
    type: "choice",
    choices: ["u", "v"],
    help: "the factor to read: the paper's is u (default: v with attributes)",
  },
};
