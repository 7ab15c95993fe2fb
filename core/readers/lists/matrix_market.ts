import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import { option, phrase } from "../../text/message.ts";
import { parseNumber, parsePlainNumber } from "../../text/numbers.ts";
import { quoted } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import {
  checkCount,
  checkMentioned,
  declaredCount,
  FROM_ONE,
  numberedIds,
  numberedNode,
  SPACED,
  TWO_MODE,
  twoModeIds,
} from "./numbering.ts";

const POINT = 46;

/**
 * Reads Matrix Market, as coordinates or as an array by columns. A matrix with negative or complex entries is not one
 * of weights, and only says which nodes are linked. One that is not square links its rows to its columns.
 */
export async function readMatrixMarket(input: Input): Promise<void> {
  const { file, builder, options } = input;
  const banner = /^\s*%.*/.exec(file.head)?.[0].toLowerCase() ?? "", isArray = banner.includes("array");
  const isSymmetric = /symmetric|hermitian/.test(banner), skipsDiagonal = Number(banner.includes("skew"));
  const hasValues = !/pattern|complex/.test(banner) && options.weights;
  let negativeLine = 0, rows = -1, columns = 0, declared = 0, found = 0, nextRow = skipsDiagonal, nextColumn = 0;

  const valueIn = (row: Row, column: number): number => {
    const plain = row.isEmpty(column) ? NaN : parsePlainNumber(row.text, row.start(column), row.end(column), POINT);
    const value = plain >= 0 ? plain : parseNumber(row.cell(column).replace(/d/i, "e"), "point");
    if (Number.isFinite(value)) return value;
    const remedy = phrase`Correct it, or use ${option("weights", false)}.`;
    throw file.error("bad-value", phrase`${quoted(row.cell(column))} is not a finite number. ${remedy}`, row.line);
  };
  const add = (source: number, target: number, value: number, line: number) => {
    const isLoop = rows === columns && source === target;
    if (value < 0 && !isLoop) negativeLine ||= line;
    builder.addEdge(source, rows === columns ? target : rows + target, isLoop ? 1 : Math.abs(value));
    if (isSymmetric) builder.markMutual();
  };
  await scanRows(file, SPACED, (row) => {
    if (row.text[row.start(0)] === "%") return;
    if (rows < 0) {
      [rows, columns] = [0, 1].map((column) => declaredCount(file, row, column, "nodes"));
      const triangle = rows * (rows + 1) / 2 - skipsDiagonal * rows;
      declared = !isArray ? declaredCount(file, row, 2, "edges") : isSymmetric ? triangle : rows * columns;
      return;
    }
    if (++found > declared) return;
    if (!isArray) {
      const value = hasValues ? valueIn(row, 2) : 1;
      return add(numberedNode(file, row, 0, rows) - 1, numberedNode(file, row, 1, columns) - 1, value, row.line);
    }
    const value = valueIn(row, 0) || (row.width > 1 ? valueIn(row, 1) : 0);
    if (value !== 0) add(nextRow, nextColumn, value, row.line);
    if (++nextRow < rows) return;
    nextColumn++;
    nextRow = isSymmetric ? nextColumn + skipsDiagonal : 0;
  });
  checkCount(file, declared, found, "entry", "entries");
  checkMentioned(input, rows === columns ? rows : rows + columns);
  builder.rename(rows === columns || rows < 0 ? numberedIds(columns) : twoModeIds(file, rows, columns));

  if (hasValues && negativeLine) {
    const problem = `The matrix has negative entries, as on line ${negativeLine}, so they are not weights`;
    file.warn("negative-weights", `${problem}. Each counts as one link.`);
  }
  file.decide("direction", isSymmetric ? "symmetric" : "general");
  if (rows === columns) file.decide("nodes", FROM_ONE);
  else file.decide("two-mode", TWO_MODE);
  if (hasValues && !negativeLine) file.decide("weights", "entries as weights");
  else builder.reweigh((_, weight) => Math.sign(weight));
}
