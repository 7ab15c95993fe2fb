import { SEED_OPTION } from "../../core/collections/random.ts";
import type { Declarations } from "../../core/options/options.ts";

/**
 * The options of `generate`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, type GenerateOptions } from "@coterie/coterie";
 *
 * const options: GenerateOptions = { nodes: 200, seed: 1 };
 * assert.equal(generate(options).nodes, 200);
 * ```
 */
export interface GenerateOptions {
  /** The number of nodes. 1,000 unless `edges` is given. */
  nodes?: number;
  /** About how many edges, in place of `nodes`. */
  edges?: number;
  /** β of both power laws: of a node's memberships and of a community's size. 2.5 by default. */
  exponent?: number;
  /** The fewest communities that a node is in. 1 by default. */
  minMemberships?: number;
  /** The most. 30 by default. */
  maxMemberships?: number;
  /** The fewest members that a community has. 10 by default. */
  minSize?: number;
  /** The most. 200 by default. */
  maxSize?: number;
  /** A community of size z links each pair of its members with probability α / z^γ. 1.5 by default. */
  alpha?: number;
  /** 0.5 by default. */
  gamma?: number;
  /** Edges between any two nodes, as a share of those that communities give. 0.05 by default. */
  noise?: number;
  /** The same options and seed give the same graph. 0 by default. */
  seed?: number;
}

export const MOST_EDGES = 1_000_000_000;

export const GENERATE_OPTIONS: Declarations<GenerateOptions> = {
  nodes: { type: "integer", min: 2, max: 50_000_000, help: "the number of nodes (default: 1000)" },
  edges: { type: "integer", min: 10, max: MOST_EDGES, help: "about how many edges, in place of a number of nodes" },
  exponent: { type: "number", min: 0, max: 10, default: 2.5, help: "of the power laws of memberships and sizes" },
  minMemberships: { type: "integer", min: 1, max: 10_000, default: 1, help: "the fewest communities of a node" },
  maxMemberships: { type: "integer", min: 1, max: 10_000, help: "the most (default: 30)" },
  minSize: { type: "integer", min: 2, max: 1_000_000, help: "the fewest members of a community (default: 10)" },
  maxSize: { type: "integer", min: 2, max: 1_000_000, help: "the most (default: 200)" },
  alpha: { type: "number", min: 0.001, max: 1000, default: 1.5, help: "members link with chance alpha / size^gamma" },
  gamma: { type: "number", min: 0, max: 2, default: 0.5, help: "see alpha" },
  noise: { type: "number", min: 0, max: 100, default: 0.05, help: "random edges, as a share of the others" },
  seed: SEED_OPTION,
};
