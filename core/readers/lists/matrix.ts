import { repeated } from "../../collections/indices.ts";
import { TOTAL } from "../../table/asides.ts";
import type { Row } from "../../table/row.ts";
import { isNumeric } from "../../table/sample.ts";
import { Table } from "../../table/table.ts";
import { isNumber, provenDecimalMark } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, grouped, listedBriefly, quoted } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { folded } from "../suspect_ids.ts";
import { WeightColumn } from "../weights.ts";
import { isNoLink, MARK, matrixLayout, standsFor } from "./matrix_shape.ts";
import { FROM_ONE, nameTwoModes, numberedIds } from "./numbering.ts";

const ZERO = 48;

/** Reads an adjacency matrix, with labels above it, beside it, both or neither. One that is not square is two-mode. */
export async function readMatrix(input: Input): Promise<void> {
  const { file, builder, options } = input, sample = await input.sample();
  const { labels, hasHeads, hasIndex, body, columns: width } = matrixLayout(sample, options.header);
  const head = hasIndex ? 1 : 0, first = head + Number(hasHeads);
  const entries = body.slice(0, 20).flatMap(({ cells }) => cells.slice(first - head));
  const weights = new WeightColumn(file, first, options.decimal ?? provenDecimalMark(entries), sample.separator);
  const isTotal = (label = "") => TOTAL.test(label) || label === "All";
  const columns = width - Number(isTotal(labels?.at(-1))), heads: string[] = [];
  const across = labels?.slice(0, columns), known = new Set(across);
  const table = new Table(sample, { header: false, isRagged: true, isNode: (cell) => known.has(cell) });

  // Until the labels are all known, the columns are the first nodes, and the rows those after them.
  await table.scan([head], (row) => {
    if (row.line < (body[0]?.line ?? Infinity) || (row.holds(head, "All") && columns < width)) return;
    checkRow(file, row, first + width, hasHeads && row.isEmpty(head), !labels && sample.separator === "space");
    const source = columns + heads.push(hasHeads ? row.cell(head) : "") - 1, { text } = row;
    for (let column = first, end = Math.min(row.width, first + columns); column < end; column++) {
      const start = row.start(column), length = row.end(column) - start;
      if (length === 0 || (length === 1 && text.charCodeAt(start) === ZERO)) continue;
      const cell = row.cell(column);
      if (isNoLink(cell)) continue;
      const isMark = MARK.test(cell) || (!options.weights && isNumber(cell));
      const weight = isMark ? 1 : input.linkWeight(weights.read(row, column), row.line);
      builder.addEdge(source, column - first, weight);
    }
  });
  weights.finish();
  table.describe("");
  file.decide("layout", `${counted(heads.length, "row")} and ${counted(columns, "column")}`);
  nameNodes(input, heads.length, columns, hasHeads ? heads : undefined, across);
  input.isMirrored = true;
}

function checkRow(file: TextFile, row: Row, width: number, lacksLabel: boolean, isFull: boolean): void {
  if (lacksLabel) throw file.error("bad-value", "the row has no label. Fill it in or delete the row.", row.line);
  if (row.width > width || (isFull && row.width < width)) {
    const problem = `the row has ${grouped(row.width)} cells where the matrix has ${grouped(width)}`;
    throw file.error("bad-syntax", `${problem}. Correct it.`, row.line);
  }
}

/** Names the columns and then the rows. `heads` are the rows' labels, and `labels` the columns'. */
function nameNodes(input: Input, rows: number, columns: number, heads?: string[], labels?: string[]): void {
  const { file, builder, options: { twoMode } } = input, isSquare = rows === columns && !twoMode;
  checkLabels(file, "columns", labels);
  checkLabels(file, "rows", heads);
  const across = (isSquare && heads ? respelled(labels, heads) : labels) ??
    numberedIds(columns, isSquare || !heads ? "" : "right:");
  const down = heads ?? (isSquare ? across : numberedIds(rows, labels && "left:"));
  const inColumns = new Set(across), inRows = new Set(down);
  const onlyRows = down.filter((id) => !inColumns.has(id)), onlyColumns = across.filter((id) => !inRows.has(id));
  const shared = down.length - onlyRows.length;
  const isTwoMode = twoMode ?? (shared === 0 || (!isSquare && isNumeric(down) && isNumeric(across)));
  if (isTwoMode) return nameTwoModes(input, down, across, true);
  if (2 * shared > Math.max(rows, columns) && onlyRows.length > 0 && onlyColumns.length > 0) {
    const [ofRows, ofColumns] = [onlyRows, onlyColumns].map((ids) => listedBriefly(ids, 3));
    const lone = `only the rows have ${ofRows} and only the columns ${ofColumns}`;
    const problem = `Among the matrix's labels, ${lone}, which are taken as different nodes`;
    file.warn("lookalike-ids", `${problem}. If they are one, spell them the same.`);
  }
  file.decide("nodes", labels || heads ? "nodes from its labels" : FROM_ONE);
  builder.rename(across.concat(down));
}

/** In a square matrix, a column takes its row's spelling, unless that would join two columns. */
function respelled(labels: string[] | undefined, heads: string[]): string[] {
  if (!labels || labels.every((label, at) => standsFor(label, heads[at], at))) return heads;
  const spellings = new Map(heads.map((head) => [folded(head), head]));
  const names = labels.map((label) => spellings.get(folded(label)) ?? label);
  return repeated(names).length === 0 ? names : labels;
}

function checkLabels(file: TextFile, kind: string, labels: string[] = []): void {
  const faulty = labels.includes("") ? "" : repeated(labels)[0];
  if (faulty === undefined) return;
  const problem = faulty ? `two ${kind} have the label ${quoted(faulty)}` : `one of the ${kind} has no label`;
  throw file.error("bad-value", `${problem}. Give each its own.`);
}
