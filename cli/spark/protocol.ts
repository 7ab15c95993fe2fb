// What the command and the workers tell each other through Spark.
import type { Counts, Settings } from "../../algorithms/agm/sharded/sharded.ts";
import { InputError } from "../../core/text/errors.ts";
import { type Phrase, phrase, spell } from "../../core/text/message.ts";
import { AS_FLAG } from "../spelling.ts";
import type { Layout, Place } from "./batches.ts";

/** All that a worker knows besides its step and its rows. It stands at the top of the worker's file. */
export interface Plan {
  layout: Layout;
  /** These are not known yet while the workers are `SCANNING`. */
  settings?: Settings;
  skipsMalformed?: boolean;
}

/** A part of the summary, from a shard or from a batch. */
export interface Report extends Counts {
  rowsRead?: number;
  negativeTies?: number;
  /** How many rows made no link for either reason, and the first of them. */
  noLinks?: Place & { count: number };
  blankEnds?: Place & { count: number };
  skippedRows?: number;
  /** What was wrong with the first few of those. */
  causes?: (Place & { text: string })[];
}

/** The worker's first argument for the steps that have no number. */
export const SCANNING = "scan", READING = "read", LISTING = "list";

/** A worker that refuses its input prints this, and then the error's code and phrase as JSON in base64. */
export const REFUSAL = "coterie-refusal:";
/** Starts the lines that the command's queries print. */
export const ANSWER = "coterie-answer:";

/** The error that a query raises if the output exists. */
export const OCCUPIED = "coterie-occupied";

/** Of skipped rows, so many are cited. */
export const CAUSES_SHOWN = 3;

/** Refuses a malformed row, or where such rows are skipped says what is wrong with it. */
export function malformedRow(place: string, cause: string | Phrase, isSkipped: boolean): string {
  const text = phrase`${place}: ${cause}`;
  if (isSkipped) return spell(text, AS_FLAG);
  throw new InputError("bad-value", phrase`${text} With --skip-malformed such rows are counted and left out.`);
}

export function toBase64(text: string): string {
  return new TextEncoder().encode(text).toBase64();
}

export function fromBase64(code: string): string {
  return new TextDecoder().decode(Uint8Array.fromBase64(code));
}
