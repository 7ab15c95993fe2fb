import { repeated } from "../../collections/indices.ts";
import { isNumber } from "../../text/numbers.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, grouped, listedBriefly, quoted } from "../../text/wording.ts";
import type { Input, Report } from "../reader.ts";
import { commentMark, FOOTER, isNumeric } from "../../table/sample.ts";
import { folded } from "../suspect_ids.ts";
import { WeightColumn } from "../weights.ts";
import { isNoLink, MARK, matrixLayout, standsFor } from "./matrix_shape.ts";
import { numberedIds, TWO_MODE, twoModeIds } from "./numbering.ts";

const ZERO = 48;

/** Reads an adjacency matrix, with labels above it, beside it, both or neither. One that is not square is two-mode. */
export async function readMatrix(input: Input): Promise<Report> {
  const { file, builder, options } = input, sample = await input.sample();
  const { labels, hasHeads, body, columns: width } = matrixLayout(sample, options.header), first = Number(hasHeads);
  const entries = body.slice(0, 20).flatMap(({ cells }) => cells.slice(first));
  const weights = new WeightColumn(file, first, entries, sample.separator, options.decimal), heads: string[] = [];
  const isTotal = (label = "") => FOOTER.test(label) || label === "All",
    columns = width - Number(isTotal(labels?.at(-1)));
  const isTotalRow = (row: Row) => hasHeads && isTotal(row.cell(0)) && !labels?.slice(0, columns).includes(row.cell(0));

  // Until the labels are all known, the columns are the first nodes, and the rows those after them.
  await scanRows(file, sample.dialect, (row) => {
    if (
      row.line < (body[0]?.line ?? Infinity) || commentMark(row) === "loose" || isTotalRow(row)
    ) return;
    checkRow(file, row, first + width, hasHeads, !labels && sample.separator === "space");
    const source = columns + heads.push(hasHeads ? row.cell(0) : "") - 1, { text } = row;
    for (let column = first, end = Math.min(row.width, first + columns); column < end; column++) {
      const start = row.start(column), length = row.end(column) - start;
      if (length === 0 || (length === 1 && text.charCodeAt(start) === ZERO)) continue;
      const cell = row.cell(column);
      if (isNoLink(cell)) continue;
      const isMark = MARK.test(cell) || (!options.weights && isNumber(cell));
      builder.addEdge(source, column - first, isMark ? 1 : weights.read(row, column));
    }
  });
  weights.finish();
  const { ids, decision, warnings } = nameNodes(
    file,
    labels?.slice(0, columns),
    hasHeads ? heads : undefined,
    heads.length,
    columns,
  );
  builder.rename(ids);
  return {
    decisions: [
      `${sample.separator}-separated`,
      `${counted(heads.length, "row")} and ${counted(columns, "column")}`,
      decision,
    ],
    warnings,
    isMirrored: true,
  };
}

function checkRow(file: TextFile, row: Row, width: number, hasHead: boolean, isFull: boolean): void {
  if (hasHead && row.isEmpty(0)) throw file.error("the row has no label. Fill it in or delete the row.", row.line);
  if (row.width > width || (isFull && row.width < width)) {
    throw file.error(
      `the row has ${grouped(row.width)} cells where the matrix has ${grouped(width)}. Correct it.`,
      row.line,
    );
  }
}

/** The ids of the columns and then of the rows. */
function nameNodes(
  file: TextFile,
  labels: string[] | undefined,
  heads: string[] | undefined,
  rows: number,
  columns: number,
): { ids: string[]; decision: string; warnings: string[] } {
  for (const [names, kind] of [[labels, "columns"], [heads, "rows"]] as const) checkLabels(file, names ?? [], kind);
  const isSquare = rows === columns,
    numbers = (count: number, side: string) => numberedIds(count, isSquare ? "" : side);
  if (!labels && !heads && !isSquare) {
    const sides = twoModeIds(file, rows, columns);
    return { ids: sides.slice(rows).concat(sides.slice(0, rows)), decision: TWO_MODE, warnings: [] };
  }
  const isStandIn = isSquare && heads && labels?.every((label, at) => standsFor(label, heads[at], at));
  // In a square, a column takes its row's spelling, unless that would join two of them.
  const spellings = new Map(isSquare ? heads?.map((head) => [folded(head), head]) : []),
    respelled = labels?.map((label) => spellings.get(folded(label)) ?? label);
  const across = isStandIn
    ? heads
    : (respelled && repeated(respelled).length === 0 ? respelled : labels) ?? (isSquare ? heads : undefined) ??
      numbers(columns, "right:");
  const down = heads ?? (isSquare ? across : numbers(rows, "left:")), known = new Set(across);
  const shared = down.filter((id) => known.has(id)).length, ownRows = new Set(down);
  if (!isSquare && shared > 0 && isNumeric(down) && isNumeric(across)) {
    return {
      ids: [...across.map((id) => `right:${id}`), ...down.map((id) => `left:${id}`)],
      decision: TWO_MODE,
      warnings: [],
    };
  }
  const lone = 2 * shared > Math.max(rows, columns)
    ? [down.filter((id) => !known.has(id)), across.filter((id) => !ownRows.has(id))]
    : [];
  const warnings = lone[0]?.length && lone[1].length
    ? [
      `Among the matrix's labels, only the rows have ${listedBriefly(lone[0], 3)} and only the columns ${
        listedBriefly(lone[1], 3)
      }, ` +
      "which are taken as different nodes. If they are one, spell them the same.",
    ]
    : [];
  return {
    ids: across.concat(down),
    decision: shared === 0 ? "two-mode" : labels || heads ? "nodes from its labels" : "nodes numbered from 1",
    warnings,
  };
}

function checkLabels(file: TextFile, labels: string[], kind: string): void {
  const faulty = labels.includes("") ? "" : repeated(labels)[0];
  if (faulty === undefined) return;
  throw file.error(
    `${
      faulty ? `two ${kind} have the label ${quoted(faulty)}` : `one of the ${kind} has no label`
    }. Give each its own.`,
  );
}
