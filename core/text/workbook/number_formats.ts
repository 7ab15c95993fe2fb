import { DAY_SECONDS, momentText, numberText } from "../cell_text.ts";
import type { Archive } from "./archive.ts";
import { scanPart } from "./parts.ts";

/** What a cell's format says that its number is: a day, a time of day, or a code with this many digits. */
export type NumberKind = "date" | "time" | number;

/** The formats that ECMA-376 (18.8.30) builds in, by the first and last id of each run. From 27 on they are Asian. */
const BUILT_IN: [first: number, last: number, kind: NumberKind][] = [
  [14, 17, "date"],
  [18, 21, "time"],
  [22, 22, "date"],
  [27, 31, "date"],
  [32, 35, "time"],
  [36, 36, "date"],
  [45, 45, "time"],
  [47, 47, "time"],
  [50, 58, "date"],
];
/** The number that 1 January 1970 has in each of Excel's calendars. */
const UNIX_DAY = { from1900: 25_569, from1904: 24_107 };
/** Excel's own limit is 255. */
const LONGEST_FORMAT = 256;

/** The kind of number for each style that a cell may name. */
export async function readNumberKinds(archive: Archive, part: string): Promise<NumberKind[]> {
  const own = new Map<number, NumberKind>(), ids: number[] = [];
  await scanPart(archive, part, {
    open(name, { numFmtId, formatCode = "" }, parent) {
      if (name === "numFmt" && parent === "numFmts") own.set(Number(numFmtId), kindOf(formatCode));
      if (name === "xf" && parent === "cellXfs") ids.push(Number(numFmtId));
      archive.file.checkCount(own.size + ids.length, archive.file.limits.nodes, "styles");
    },
  });
  return ids.map((id) => own.get(id) ?? BUILT_IN.find(([first, last]) => first <= id && id <= last)?.[2] ?? 0);
}

function kindOf(format: string): NumberKind {
  const code = format.slice(0, LONGEST_FORMAT).replace(/"[^"]*"|[\\_*]./g, " ");
  if (/^0+$/.test(code)) return code.length;
  // A duration, as in [h]:mm, is an amount.
  if (/\[(?:h+|m+|s+)\]/i.test(code)) return 0;
  const letters = code.replace(/\[[^\]]*\]|general/gi, "");
  return /[dy]/i.test(letters) ? "date" : /[hs]/i.test(letters) ? "time" : /m/i.test(letters) ? "date" : 0;
}

/** The text of a number as a sheet stores it. */
export function storedNumberText(stored: string, kind: NumberKind, isFrom1904: boolean): string {
  const isWhole = /^(?:0|[1-9]\d*)$/.test(stored);
  if (isWhole && typeof kind === "number") return stored.padStart(kind, "0");
  const number = Number(stored.trim() || NaN);
  if (Number.isNaN(number)) return stored;
  if (typeof kind === "number" || number < 0) return numberText(number);
  // Excel counts a 29 February 1900 that never was.
  const days = number - (isFrom1904 ? UNIX_DAY.from1904 : UNIX_DAY.from1900 - Number(number < 60));
  const milliseconds = Math.round(days * DAY_SECONDS * 1000), seconds = Math.floor(milliseconds / 1000);
  const part = kind === "time" && number < 1 ? "time" : milliseconds % (DAY_SECONDS * 1000) === 0 ? "date" : "both";
  return momentText(part, seconds, `${milliseconds - 1000 * seconds}`.padStart(3, "0")) || numberText(number);
}
