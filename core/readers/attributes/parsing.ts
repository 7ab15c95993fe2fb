import { option, phrase } from "../../text/message.ts";
import { ambiguousNumber, type DecimalMark, isNumber, parseNumber, provenDecimalMark } from "../../text/numbers.ts";
import type { Values } from "./values.ts";

/** Among numbers these stand for none, and among texts they are categories. */
export const NO_NUMBER = /^(?:unknown|missing|none|n\/?d|n\.d\.|not (?:available|applicable|known))$/i;
const INFINITE = /^[+\-−]?(?:inf|infinity|∞)$/i;
const YES = /^(?:true|t|yes|y|x|✓|✔|wahr|ja|vrai|oui|verdadero|sí|1[.,]0+)$/i;
const NO = /^(?:false|f|no|n|falsch|nein|faux|non|falso|0[.,]0+)$/i;
const UNIT = /^[A-Z]{3} (?=-?\d)|(?<=\d)(?: [\p{L}°²³/]{1,7}|[kcm]?[gm]|°[CF]?)$/u;
/** Up to this many different whole numbers, with texts among them, are the answers to one question. */
const MOST_CODES = 12;
export const OTHERWISE = phrase`or name the column in ${option("categories")} or ${option("dropColumns")}.`;
const REMEDY = phrase`Correct it, empty the cell, ${OTHERWISE}`;

export interface NumberStyle {
  /** As the user gave it. */
  decimal?: DecimalMark;
  /** As the first rows suggest. */
  likely?: DecimalMark;
  /** Whether 1.250 may be over a thousand, as it may between semicolons. */
  pointMayGroup: boolean;
}

/** Each cell as 1 or 0, if all are a yes or a no. */
export function asFlags(values: Values): Float64Array | undefined {
  const { texts, numbers } = values;
  if (!texts.every((text) => YES.test(text) || NO.test(text))) return;
  // Letters that are no pair, such as X and Y, are categories.
  const letters = [...new Set(texts.filter((text) => /^[a-z]$/i.test(text)).map((text) => text.toLowerCase()))];
  const arePair = ["", "ft", "ny", "t", "x", "y"].includes(letters.sort().join(""));
  if (!arePair && !(letters.length === 1 && texts.length > 1)) return;
  for (let at = 0; at < numbers.length; at++) if (numbers[at] > 1 || (numbers[at] < 1 && numbers[at] !== 0)) return;
  return values.withTextsAs(texts.map((text) => Number(YES.test(text))));
}

/**
 * Each cell as a number, with NaN for none, if two in three are numbers. A text among them is refused, unless they
 * repeat like codes: then this gives that text's place.
 */
export function asNumbers(values: Values, style: NumberStyle): Float64Array | { stray: number } | undefined {
  const { counts } = values, texts = undecorated(values), written: string[] = [];
  let strays = 0, gaps = 0;
  for (const [code, text] of texts.entries()) {
    if (NO_NUMBER.test(text)) gaps += counts[code];
    else if (isNumber(text) || INFINITE.test(text)) written.push(text);
    else if (3 * (strays += counts[code]) > values.codes.length) return;
  }
  const known = values.codes.length - gaps - strays;
  if (known === 0 || known < 2 * strays) return;
  const mark = style.decimal ?? provenDecimalMark(written) ?? style.likely;
  const parsed = texts.map((text) => INFINITE.test(text) ? Infinity : parseNumber(text, mark ?? "point"));
  const numbers = values.withTextsAs(parsed);
  const stray = texts.findIndex((text, code) => Number.isNaN(parsed[code]) && !NO_NUMBER.test(text));
  if (stray >= 0) {
    const distinct = [...new Set(numbers)].filter((number) => !Number.isNaN(number));
    if (distinct.length <= Math.min(MOST_CODES, known / 2) && distinct.every(Number.isInteger)) return { stray };
    const kind = isNumber(texts[stray]) ? `a number with a decimal ${mark}` : "a number";
    throw values.textError("bad-value", stray, phrase`is not ${kind}, as the others are. ${REMEDY}`);
  }
  const infinite = parsed.findIndex((number) => Math.abs(number) === Infinity);
  if (infinite >= 0) throw values.textError("bad-value", infinite, phrase`is infinite. ${REMEDY}`);
  const doubtful = !mark && written.find((text) => text.includes(",") || (style.pointMayGroup && text.includes(".")));
  if (!doubtful) return numbers;
  throw values.textError("ambiguous", texts.indexOf(doubtful), ambiguousNumber(doubtful));
}

/**
 * The texts without what spreadsheets put around amounts: brackets for a minus, K and M for thousands and millions, and
 * a currency's code or a unit, where all that have one have the same.
 */
function undecorated({ texts, codes }: Values): string[] {
  const units = new Set(texts.map((text) => UNIT.exec(text)?.[0].trim().replace(/(?<=...)s$/, "")).filter(Boolean));
  const [unit] = units, isPrefix = texts.some((text) => text.startsWith(`${unit} `));
  const hasUnit = units.size === 1 && (!isPrefix || Intl.supportedValuesOf("currency").includes(unit!));
  // Alone, 5K and 5M may be the names of classes.
  const isAbridged = codes.includes(-1) || texts.some((text) => /\.\d+[kKM]$/.test(text));
  return texts.map((text) => {
    const bare = (hasUnit ? text.replace(UNIT, "") : text).replace(/^(\p{Sc}?) ?\((\p{Sc}?)([\d.,]+)\)$/u, "-$3");
    return isAbridged ? bare.replace(/(?<=\d)[kK]$/, "e3").replace(/(?<=\d)M$/, "e6") : bare;
  });
}
