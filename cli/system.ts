// Files, streams and signals, from Deno itself or else from Node. `node:fs` would serve both, but Deno takes 20 ms to
// load it.
import { nodeSystem, type System } from "./node_system.ts";

export type { FileInfo, OpenFile } from "./node_system.ts";

export const IS_DENO: boolean = "Deno" in globalThis;

export const system: System = IS_DENO ? Deno : nodeSystem();

/** Whether Deno was not given a permission. */
export function lacksPermission(error: unknown): error is Error {
  return IS_DENO && error instanceof Deno.errors.NotCapable;
}
