import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import type { Input } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { addCell, addEntry } from "./entries.ts";
import {
  checkCount,
  checkMentioned,
  declaredCount,
  FROM_ONE,
  nameTwoModes,
  numberedIds,
  numberedNode,
  SPACED,
} from "./numbering.ts";

/**
 * Reads Matrix Market, as coordinates or as an array by columns. A complex matrix only says which nodes are linked.
 * One that is not square links its rows to its columns.
 */
export async function readMatrixMarket(input: Input): Promise<void> {
  const { file, builder, options } = input, weights = new WeightColumn(file, 0, "point");
  const banner = /^\s*%.*/.exec(file.head)?.[0].toLowerCase() ?? "", isArray = banner.includes("array");
  const isSymmetric = /symmetric|hermitian/.test(banner), isSkew = banner.includes("skew");
  const hasValues = !/pattern|complex/.test(banner) && options.weights;
  let rows = -1, columns = 0, declared = 0, found = 0, nextRow = Number(isSkew), nextColumn = 0;

  // Fortran writes 1.5D+3.
  const valueIn = (row: Row, column: number): number =>
    row.end(column) - row.start(column) > 2 && /\dd[+-]?\d+$/i.test(row.cell(column))
      ? weights.readWritten(row.cell(column).replace(/d/i, "e"), row.line)
      : weights.read(row, column);
  const add = (row: number, column: number, value: number, line: number) => {
    const target = rows === columns ? column : rows + column;
    // A skew entry stands for its negative across the diagonal too, and the positive one of the two is the link.
    if (isSkew && hasValues && value !== 0) {
      input.noLinks.add(line);
      return value > 0 ? builder.addEdge(row, target, value) : builder.addEdge(target, row, -value);
    }
    if (!isArray) addEntry(input, row, target, value, line);
    else if (!addCell(input, row, target, value, line)) return;
    if (isSymmetric) builder.markMutual();
  };
  await scanRows(file, SPACED, (row) => {
    if (row.text[row.start(0)] === "%") return;
    if (rows < 0) {
      [rows, columns] = [0, 1].map((column) => declaredCount(file, row, column, "nodes"));
      const triangle = rows * (isSkew ? rows - 1 : rows + 1) / 2;
      declared = !isArray ? declaredCount(file, row, 2, "edges") : isSymmetric ? triangle : rows * columns;
      return;
    }
    if (++found > declared) return;
    if (!isArray) {
      const value = hasValues ? valueIn(row, 2) : 1;
      return add(numberedNode(file, row, 0, rows) - 1, numberedNode(file, row, 1, columns) - 1, value, row.line);
    }
    const value = valueIn(row, 0) || (row.width > 1 ? valueIn(row, 1) : 0);
    add(nextRow, nextColumn, hasValues ? value : Number(value !== 0), row.line);
    if (++nextRow < rows) return;
    nextColumn++;
    nextRow = isSymmetric ? nextColumn + Number(isSkew) : 0;
  });
  checkCount(file, declared, found, "entry", "entries");
  checkMentioned(input, rows === columns ? rows : rows + columns);
  file.decide("direction", isSymmetric ? "symmetric" : "general");
  if (rows === columns || rows < 0) {
    builder.rename(numberedIds(columns));
    file.decide("nodes", FROM_ONE);
  } else nameTwoModes(input, numberedIds(rows), numberedIds(columns));
  if (hasValues) file.decide("weights", "entries as weights");
}
