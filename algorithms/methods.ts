import type { GraphLike } from "../core/graph/graph_like.ts";
import type { Declarations } from "../core/options/options.ts";
import type { Result } from "../core/result/result.ts";
import { AGM_OPTIONS } from "./agm/options.ts";
import { PARTITION_OPTIONS } from "./shared/blocks/options.ts";
import { COMMUNITY_GAN_OPTIONS, type CommunityGanOptions } from "./community-gan/options.ts";
import { GCDNMF_OPTIONS, type GcdnmfOptions } from "./gcdnmf/options.ts";
import { LEIDEN_OPTIONS, type LeidenOptions } from "./leiden/options.ts";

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
  /** Whether it puts each node in one of exactly k communities, and takes `attributes`. */
  partitions?: boolean;
  /** Each method checks its options itself. */
  load(): Promise<(graph: GraphLike, options: object) => Promise<Result>>;
}

/** Every method. `detect`, the command's flags and the contract suite all go by this table. */
export const METHODS: Record<MethodName, Method> = {
  agm: { options: AGM_OPTIONS, load: async () => (await import("./agm/agm.ts")).agm },
  leiden: { options: LEIDEN_OPTIONS, load: async () => (await import("./leiden/leiden.ts")).leiden },
  "community-gan": {
    options: COMMUNITY_GAN_OPTIONS,
    load: async () => (await import("./community-gan/community_gan.ts")).communityGan,
  },
  "block-model": {
    options: PARTITION_OPTIONS,
    partitions: true,
    load: async () => (await import("./block-model/block_model.ts")).blockModel,
  },
  gcdnmf: { options: GCDNMF_OPTIONS, partitions: true, load: async () => (await import("./gcdnmf/gcdnmf.ts")).gcdnmf },
};
