// What Coterie tells its users, as data. Each interface turns it into text, and spells the options in it its own way.

/**
 * An option that a message names, by the library's name, and perhaps a value for it.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type OptionMention, readGraph } from "@coterie/coterie";
 *
 * const mention: OptionMention = (await readGraph("a b 1e999").catch((error) => error)).phrase.at(-2);
 * assert.deepEqual(mention, { option: "weights", value: false });
 * ```
 */
export interface OptionMention {
  option: string;
  value?: string | number | boolean;
}

/**
 * Text in which options are not spelled yet.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Phrase, readGraph } from "@coterie/coterie";
 *
 * const phrase: Phrase = (await readGraph("a;b")).reading!.messages.decisions[1].phrase;
 * assert.deepEqual(phrase, ["semicolon-separated"]);
 * ```
 */
export type Phrase = (string | OptionMention)[];

/**
 * An error, a note or a decision.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Message, readGraph } from "@coterie/coterie";
 *
 * const { code, option }: Message = await readGraph("a b 1e999").catch((error) => error);
 * assert.deepEqual([code, option], ["bad-value", "weight"]);
 * ```
 */
export interface Message<Code extends string = string> {
  /** What kind of message it is. Programs go by this, since the wording may change. */
  readonly code: Code;
  /** The first option that it speaks of. */
  readonly option?: string;
  readonly phrase: Phrase;
}

/** How one interface writes an option. */
export type Spelling = (mention: OptionMention) => string;

/** The library's spelling: `weight`, `weights: false` or `method: "agm"`. */
export const AS_PROPERTY: Spelling = ({ option, value }) =>
  `\`${option}${value === undefined ? "" : `: ${JSON.stringify(value)}`}\``;

export function option(name: string, value?: OptionMention["value"]): Phrase {
  return [value === undefined ? { option: name } : { option: name, value }];
}

/** A tag for templates that hold options or phrases. Any other value, such as a user's text, stays text. */
export function phrase(texts: TemplateStringsArray, ...values: (string | number | Phrase)[]): Phrase {
  return texts.flatMap((text, at) => [text, values[at] ?? ""].flat()).map(asPart).filter((part) => part !== "");
}

export function message<Code extends string>(code: Code, text: string | Phrase): Message<Code> {
  const parts = partsOf(text), first = parts.find((part) => typeof part !== "string");
  return { code, ...(first && { option: first.option }), phrase: parts };
}

export function spell(text: string | Phrase, spelling: Spelling = AS_PROPERTY): string {
  return partsOf(text).map((part) => typeof part === "string" ? part : spelling(part)).join("");
}

/** The errors are exported, so a program may make one without a text. */
function partsOf(text: string | Phrase): Phrase {
  return [text].flat().filter((part) => typeof part === "string" || part?.option !== undefined);
}

function asPart(part: string | number | OptionMention): string | OptionMention {
  return typeof part === "number" ? `${part}` : part;
}
