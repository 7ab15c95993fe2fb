/**
 * The data cannot be used as it is. The message names the place, the cause and the remedy.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { InputError, readGraph } from "@coterie/coterie";
 *
 * await assert.rejects(readGraph("source,target\nalder,\n"), InputError);
 * ```
 */
export class InputError extends Error {
  /** The name of its class. */
  override readonly name: string = "InputError";
  /** The file at fault, where it has a name. */
  readonly file?: string;
  /** The line at fault, counted from 1, where there is one. */
  readonly line?: number;
  /** The message without the place. */
  readonly reason: string;

  /** Puts the place, as in `edges.csv line 14: `, before the message. */
  constructor(message: string, { file, line }: { file?: string; line?: number } = {}) {
    const place = [file, line && `line ${line}`].filter(Boolean).join(" ");
    super(place ? `${place}: ${message}` : message);
    this.file = file;
    this.line = line;
    this.reason = message;
  }
}

/**
 * An `InputError` for data that is sound, but larger than a limit allows.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { LimitError, readGraph } from "@coterie/coterie";
 *
 * await assert.rejects(readGraph("alder birch\n", { limits: { bytes: 8 } }), LimitError);
 * ```
 */
export class LimitError extends InputError {
  /** The name of its class. */
  override readonly name: string = "LimitError";
}

/** A `LimitError` for a job that would take too long. */
export class WorkError extends LimitError {}

/** Runs `work`. What it finds wrong with the data is said of this file, unless it names another. */
export async function aboutFile<T>(file: string | undefined, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError) || error.file) throw error;
    throw new (error.constructor as typeof InputError)(error.reason, { file, line: error.line });
  }
}

/**
 * An option is unknown, has an impossible value or contradicts another.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, graphFromEdges, OptionError } from "@coterie/coterie";
 *
 * await assert.rejects(detect(graphFromEdges([["a", "b"]]), { k: 0 }), OptionError);
 * ```
 */
export class OptionError extends Error {
  /** The name of its class. */
  override readonly name = "OptionError";
}
