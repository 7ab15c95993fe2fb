import type { TextFile } from "../../text/text_file.ts";
import { listed, quoted } from "../../wording.ts";
import type { ReadOptions } from "../options.ts";
import { bareName, namesRowNumber, namesWeight } from "./column_names.ts";
import type { Preamble } from "./header.ts";
import { columnOf, isNumeric, type SampleRow } from "./sample.ts";

/** Whole numbers from here up, filling a column that has no name, are times and not weights. */
const LEAST_TIMESTAMP = 1e8;
const MOST_COLUMNS_COMPARED = 12;

/** Which cell of a row holds what. */
export interface Columns {
  source: number;
  target: number;
  /** Absent if the table has no weights. */
  weight?: number;
}

/** Picks the columns: as the options say, or else by their names, or else by what they hold. */
export function chooseColumns(file: TextFile, preamble: Preamble, options: ReadOptions): Columns {
  const { names, width } = preamble, rows = preamble.body.filter(({ mark }) => mark !== "loose");
  const given = (flag: "source" | "target" | "weight") => locate(file, preamble, flag, options[flag]);
  const weight = given("weight"), picked = [given("source"), given("target")];
  const candidates = Array.from({ length: width }, (_, column) => column)
    .filter((column) => column !== weight && (width === 2 || rows.length === 0 || columnOf(rows, column).length > 0));
  if (
    candidates.length > 2 && names && namesRowNumber(names[candidates[0]] ?? "") &&
    isDistinct(columnOf(rows, candidates[0]))
  ) {
    candidates.shift();
  }
  const guessed = preamble.ends ? [preamble.ends.source, preamble.ends.target] : likelyEnds(candidates, rows);
  const source = picked[0] ?? (guessed[0] === picked[1] ? guessed[1] : guessed[0]) ?? 0;
  const target = picked[1] ?? (guessed[1] === source ? guessed[0] : guessed[1]) ?? source + 1;
  if (source === target || weight === source || weight === target) {
    throw file.error("--source, --target and --weight must be different columns.");
  }
  const others = candidates.filter((column) => column !== source && column !== target);
  return { source, target, weight: weight ?? likelyWeight(others, names, rows, Math.max(source, target)) };
}

/** A column as messages call it. */
export function columnLabel(names: readonly string[] | undefined, column: number): string {
  return names?.[column] ? quoted(names[column]) : `column ${column + 1}`;
}

function locate(file: TextFile, { names, width }: Preamble, flag: string, wanted?: string): number | undefined {
  if (wanted === undefined) return;
  const exact = names?.indexOf(wanted) ?? -1, alike = names?.map(bareName).indexOf(bareName(wanted)) ?? -1;
  if (exact >= 0 || alike >= 0) return exact >= 0 ? exact : alike;
  if (/^[1-9]\d*$/.test(wanted) && Number(wanted) <= width) return Number(wanted) - 1;
  const choices = names ? `${listed(names.filter(Boolean).slice(0, 20).map(quoted), "or")}, or ` : "";
  throw file.error(`there is no column ${quoted(wanted)}. Give --${flag} ${choices}a number from 1 to ${width}.`);
}

function isDistinct(cells: readonly string[]): boolean {
  return new Set(cells).size === cells.length;
}

/** The first two columns, unless they have nothing in common while two columns of text do, as in `a likes b`. */
function likelyEnds(candidates: number[], rows: SampleRow[]): number[] {
  const values = candidates.slice(0, MOST_COLUMNS_COMPARED).map((column) => new Set(columnOf(rows, column)));
  const shared = (a: number, b: number) => [...values[a]].filter((value) => values[b].has(value)).length;
  let ends = candidates.slice(0, 2), most = 0;
  if (candidates.length <= 2 || shared(0, 1) > 0) return ends;
  const texts = [...values.keys()].filter((at) => !isNumeric([...values[at]]));
  // A relation stands between its ends, and has few values.
  if (
    texts.includes(1) && values[1].size === 1 && Math.min(values[0].size, values[2].size) > 1 &&
    texts.includes(0) === texts.includes(2)
  ) {
    return [candidates[0], candidates[2]];
  }
  for (const a of texts) {
    for (const b of texts.filter((b) => b > a)) {
      if (shared(a, b) > most) [ends, most] = [[candidates[a], candidates[b]], shared(a, b)];
    }
  }
  return ends;
}

function likelyWeight(
  others: number[],
  names: string[] | undefined,
  rows: SampleRow[],
  lastEnd: number,
): number | undefined {
  if (names) {
    const named = (how: string) => others.filter((column) => namesWeight(names[column] ?? "") === how);
    // BioGRID's "Score" is no weight: most experiments give none, and have a dash there.
    const isFilled = (cells: string[]) => isNumeric(cells) && !cells.includes("-");
    return named("surely")[0] ?? named("perhaps").find((column) => isFilled(columnOf(rows, column)));
  }
  const column = others.find((column) => column > lastEnd), cells = column === undefined ? [] : columnOf(rows, column);
  if (cells.length > 0 && cells.every((cell) => cell.startsWith("{"))) return column;
  const areTimes = cells.every((cell) => /^\d+(?:\.0+)?$/.test(cell) && Number(cell) >= LEAST_TIMESTAMP);
  return isNumeric(cells) && !areTimes ? column : undefined;
}
