import { type Message, message, type Phrase, spell, type Spelling } from "./message.ts";

/** What can be wrong with data. The last three belong to a `LimitError`. */
export type InputCode =
  | "unreadable" // A file cannot be opened, read or written.
  | "bad-encoding"
  | "bad-syntax"
  | "bad-value" // A cell, a weight or an id cannot be what it has to be.
  | "ambiguous" // The file can be read in several ways.
  | "wrong-file" // It holds something other than what was asked for.
  | "not-found" // It lacks a column, a node or a level that was named.
  | "empty"
  | "unsuitable" // The data is sound, but the job cannot be done with it.
  | "too-large"
  | "too-much-memory"
  | "too-much-work";

export type OptionCode = "unknown-option" | "bad-option" | "missing-option" | "conflicting-options";

interface Place {
  file?: string;
  line?: number;
  lineName?: string;
}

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
export class InputError extends Error implements Message {
  /** The name of its class. */
  override readonly name: string = "InputError";
  /** The file at fault, where it has a name. */
  readonly file?: string;
  /** The line or the row at fault, counted from 1, where there is one. */
  readonly line?: number;
  /** What the message calls it, such as `sheet "Edges" row`, if it is no line of text. */
  readonly lineName?: string;
  /** The first option that it speaks of. */
  readonly option?: string;
  /** The message without the place, and with its options still to be spelled. */
  readonly phrase: Phrase;

  /** Puts the place, as in `edges.csv line 14: `, before the message. */
  constructor(readonly code: InputCode, text: string | Phrase, place?: Place) {
    const { file, line, lineName } = place ?? {};
    super(placed(spell(text), { file, line, lineName }));
    this.file = file;
    this.line = line;
    this.lineName = lineName;
    ({ option: this.option, phrase: this.phrase } = message(code, text));
  }

  /** The message without the place. */
  get reason(): string {
    return spell(this.phrase);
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

/** Runs `work`, and names this file in each `InputError` that names none. */
export async function aboutFile<T>(file: string | undefined, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError) || error.file) throw error;
    throw new (error.constructor as typeof InputError)(error.code, error.phrase, { ...error, file });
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
export class OptionError extends Error implements Message {
  /** The name of its class. */
  override readonly name = "OptionError";
  /** The first option that it speaks of. */
  readonly option?: string;
  /** The message, with its options still to be spelled. */
  readonly phrase: Phrase;

  /** Spells the options in `text` as the library does. */
  constructor(readonly code: OptionCode, text: string | Phrase) {
    super(spell(text));
    ({ option: this.option, phrase: this.phrase } = message(code, text));
  }
}

/** An error's whole message, as one interface spells it. */
export function spellError(error: Pick<Message, "phrase"> & Place, spelling: Spelling): string {
  return placed(spell(error.phrase, spelling), error);
}

function placed(text: string, { file, line, lineName = "line" }: Place): string {
  const place = [file, line && `${lineName} ${line}`].filter(Boolean).join(" ");
  return place ? `${place}: ${text}` : text;
}
