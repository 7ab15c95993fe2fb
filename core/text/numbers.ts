import { option, type Phrase, phrase } from "./message.ts";

export type DecimalMark = "point" | "comma";

/** Spaces and apostrophes between thousands, and a currency sign at either end. */
const DECORATION = /(?<=\d)[ '’\u00a0\u202f](?=\d{3})|^\p{Sc}\s?|\s?\p{Sc}$/gu;
const FORMS: Record<DecimalMark, RegExp> = {
  point: /^[+-]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  comma: /^[+-]?(?:(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?|,\d+)(?:e[+-]?\d+)?$/i,
};
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));

/** A number as programs and spreadsheets write it (`1e-3`, `1,234.5`, `12%`), or NaN. */
export function parseNumber(text: string, mark: DecimalMark): number {
  const percent = text.endsWith("%");
  const bare = (percent ? text.slice(0, -1).trimEnd() : text).replace(DECORATION, "").replace("−", "-");
  if (!FORMS[mark].test(bare)) return NaN;
  const plain = mark === "point" ? bare.replaceAll(",", "") : bare.replaceAll(".", "").replace(",", ".");
  return percent ? Number(plain) / 100 : Number(plain);
}

/** The value of up to 15 digits with at most one mark (by its code) among them, or NaN. Exact, and makes no string. */
export function parsePlainNumber(text: string, start: number, end: number, markCode: number): number {
  let digits = 0, markAt = -1;
  if (end - start > 15) return NaN;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) digits = digits * 10 + code - 48;
    else if (code === markCode && markAt < 0 && at < end - 1) markAt = at;
    else return NaN;
  }
  return markAt >= 0 ? digits / POWERS_OF_TEN[end - 1 - markAt] : start < end ? digits : NaN;
}

export function isNumber(text: string): boolean {
  if (/^\d+$/.test(text)) return true;
  if (/^[a-z]/i.test(text)) return false;
  return !Number.isNaN(parseNumber(text, "point")) || !Number.isNaN(parseNumber(text, "comma"));
}

/** What to say of a number, such as 1,250, that has another value with each mark. */
export function ambiguousNumber(text: string): Phrase {
  const meaning = (mark: DecimalMark) => phrase`${parseNumber(text, mark)} (${option("decimal", mark)})`;
  return phrase`may mean ${meaning("point")} or ${meaning("comma")}. Say which.`;
}

/** The mark of the first of these cells that can be read in only one way. */
export function provenDecimalMark(cells: readonly string[]): DecimalMark | undefined {
  for (const cell of cells) {
    const point = Number.isNaN(parseNumber(cell, "point")), comma = Number.isNaN(parseNumber(cell, "comma"));
    if (point !== comma) return comma ? "point" : "comma";
  }
}
