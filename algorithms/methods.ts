import type { Graph, GraphCounts } from "../core/graph/graph.ts";
import type { GraphLike } from "../core/graph/graph_like.ts";
import type { NumberedCover } from "../core/metrics/overlaps.ts";
import type { Declarations } from "../core/options/options.ts";
import type { Cost } from "../core/options/run.ts";
import type { Result } from "../core/result/result.ts";
import { AGM_OPTIONS } from "./agm/options.ts";
import { gameCost } from "./community-gan/cost.ts";
import { COMMUNITY_GAN_OPTIONS, type CommunityGanOptions } from "./community-gan/options.ts";
import { GCDNMF_OPTIONS, type GcdnmfOptions } from "./gcdnmf/options.ts";
import { LEIDEN_OPTIONS, type LeidenOptions } from "./leiden/options.ts";
import { PARTITION_OPTIONS } from "./shared/blocks/options.ts";

/**
 * The name of a method.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, type MethodName, readGraph } from "@coterie/coterie";
 *
 * const method: MethodName = "community-gan";
 * assert.equal((await detect(await readGraph("a b\nb c\nc a\n"), { method })).method, method);
 * ```
 */
export type MethodName = "agm" | "leiden" | "community-gan" | "block-model" | "gcdnmf";

/** The options of any method. */
export type MethodOptions = Omit<CommunityGanOptions & GcdnmfOptions & LeidenOptions, "start"> & {
  start?: CommunityGanOptions["start"] | GcdnmfOptions["start"];
};

export interface Method {
  /** Its own options, beside those that every method takes. */
  options: Declarations;
  usesAttributes?: true;
  usesDirection?: true;
  /** `k` is the number of its communities, and not only their most. */
  findsExactlyK?: true;
  /** A node may be in several communities of one level. */
  overlaps?: true;
  /** The work of a fit, where that can be foreseen. */
  cost?(counts: GraphCounts, options: object): Cost;
  /** Each method checks its options itself. */
  load(): Promise<(graph: GraphLike, options: object) => Promise<Result>>;
  /** A quicker fit for `resample`, which gives only the nodes of each community. */
  refit?(graph: Graph, options: object): Promise<NumberedCover>;
}

/** Every method. `detect`, the command's flags and the contract suite all go by this table. */
export const METHODS: Record<MethodName, Method> = {
  agm: {
    options: AGM_OPTIONS,
    overlaps: true,
    load: async () => (await import("./agm/agm.ts")).agm,
    refit: async (graph, options) => (await import("./agm/agm.ts")).refitAgm(graph, options),
  },
  leiden: { options: LEIDEN_OPTIONS, load: async () => (await import("./leiden/leiden.ts")).leiden },
  "community-gan": {
    options: COMMUNITY_GAN_OPTIONS,
    overlaps: true,
    cost: gameCost,
    load: async () => (await import("./community-gan/community_gan.ts")).communityGan,
  },
  "block-model": {
    options: PARTITION_OPTIONS,
    usesAttributes: true,
    usesDirection: true,
    findsExactlyK: true,
    overlaps: true,
    load: async () => (await import("./block-model/block_model.ts")).blockModel,
  },
  gcdnmf: {
    options: GCDNMF_OPTIONS,
    usesAttributes: true,
    usesDirection: true,
    findsExactlyK: true,
    load: async () => (await import("./gcdnmf/gcdnmf.ts")).gcdnmf,
  },
};

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** Whether a method takes an option of `detect` that not all of them take. */
export function takesOption(method: MethodName, name: string): boolean {
  const { options, usesAttributes = false, usesDirection = false } = METHODS[method];
  if (name === "attributes") return usesAttributes;
  return name === "directed" ? usesDirection : Object.hasOwn(options, name);
}
