// What the command and the workers tell each other through Spark.
import type { Layout } from "../../algorithms/agm/sharded/batches.ts";
import type { Settings } from "../../algorithms/agm/sharded/shard.ts";

/** All that a worker knows besides its step and its rows. It stands at the top of the worker's file. */
export interface Plan {
  settings: Settings;
  layout: Layout;
  skipsMalformed: boolean;
}

/** The worker's first argument for the steps before and after those that have a number. */
export const READING = "read", LISTING = "list";

/**
 * A worker that refuses its input prints this, and then its message in base64, which the command finds in Spark's log.
 */
export const REFUSAL = "coterie-refusal:";
/** Starts the lines that the command's queries print. */
export const ANSWER = "coterie-answer:";

/** The error that a query raises if the output exists. */
export const OCCUPIED = "coterie-occupied";

/** Of skipped rows, so many are cited. */
export const CAUSES_SHOWN = 3;
export const SKIPPING = "With --skip-malformed such rows are counted and left out.";

export function toBase64(text: string): string {
  return new TextEncoder().encode(text).toBase64();
}

export function fromBase64(code: string): string {
  return new TextDecoder().decode(Uint8Array.fromBase64(code));
}
