// The default method for a graph that is spread over shards, which exchange messages. steps.ts lists what they do in turn.
export { listRows } from "./cover.ts";
export { sendBatch } from "./intake.ts";
export { type Counts, joined, pack, type ShardMessage, type Tag, unpack } from "./messages.ts";
export { type Post, type Settings, Shard } from "./shard.ts";
export { FINAL, fittingSteps, INTAKE, LASTING } from "./steps.ts";
