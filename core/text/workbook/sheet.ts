import type { Archive } from "./archive.ts";
import { type NumberKind, storedNumberText } from "./number_formats.ts";
import { scanPart, unescaped } from "./parts.ts";
import { SheetCells } from "./sheet_cells.ts";
import { isStringPiece } from "./strings.ts";

/** What the cells of a sheet refer to. */
export interface SheetContext {
  strings: string[];
  kinds: NumberKind[];
  isFrom1904: boolean;
  /** What stands before a row's number in a message. */
  lineName: string;
}

// Rows as Excel, LibreOffice and the usual libraries write them, with no formula and nothing escaped.
const PLAIN_ROW = /<row r="(\d+)"(?: [\w:]+="[^"<]*")*>/y;
const PLAIN_CELL =
  /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?(?:><v>([^<&\r]*)<\/v><\/c>|><is><t(?: xml:space="preserve")?>([^<&\r]*)<\/t><\/is><\/c>| ?\/>)/y;

/** Reads the cells of a worksheet. */
export async function readSheet(archive: Archive, part: string, context: SheetContext): Promise<SheetCells> {
  const { file } = archive, { strings, kinds, isFrom1904 } = context, cells = new SheetCells(file);
  // A row or a cell that does not say where it is follows the one before.
  let line = 0, column = -1, style = "", type = "", stored: string | undefined, isFormula = false;

  function add(column: number, stored: string | undefined, type = "", style = ""): void {
    const text = stored && textOf(stored, type, style);
    if (text) cells.add(line, column, text);
  }

  function textOf(stored: string, type: string, style: string): string {
    if (type === "" || type === "n") return storedNumberText(stored, kinds[Number(style)] ?? 0, isFrom1904);
    if (type === "b") return `${!/^\s*(?:0|false)\s*$/i.test(stored)}`;
    if (type === "e") return "";
    const text = type === "s" ? strings[Number(stored)] : unescaped(stored);
    if (text === undefined) throw file.damaged();
    return text;
  }

  function takeRows(text: string, at: number): number {
    for (let row; (PLAIN_ROW.lastIndex = at, row = PLAIN_ROW.exec(text));) {
      const found: RegExpExecArray[] = [];
      let end = PLAIN_CELL.lastIndex = PLAIN_ROW.lastIndex;
      for (let cell; (cell = PLAIN_CELL.exec(text)); end = PLAIN_CELL.lastIndex) found.push(cell);
      if (!text.startsWith("</row>", end)) break;
      line = Number(row[1]);
      for (const cell of found) add(columnOf(cell[1]), cell[4] ?? cell[5], cell[3], cell[2]);
      at = end + "</row>".length;
    }
    return at;
  }

  await scanPart(archive, part, {
    open(name, { r, s = "", t = "", ref = "" }, parent) {
      if (name === "c" && parent === "row") {
        column = r ? columnOf(r) : column + 1;
        [style, type, stored, isFormula] = [s, t, undefined, false];
      } else if (name === "is" && parent === "c") stored = "";
      else if (name === "row" && parent === "sheetData") [line, column] = [r ? Number(r) : line + 1, -1];
      else if (name === "mergeCell") {
        const [first, last] = ref.split(":").map((corner) => Number(corner.replace(/^\D+/, "")));
        cells.merge(Math.max(0, columnOf(ref)), first, last);
      }
    },
    close(name, text, around) {
      const parent = around.at(-1);
      if (isStringPiece(name, around)) stored = (stored ?? "") + text;
      else if (name === "v" && parent === "c") stored ??= text;
      else if (name === "f" && parent === "c") isFormula = true;
      else if (name === "c" && parent === "row") {
        if (!isFormula || stored || type === "str") return add(column, stored, type, style);
        const remedy = "Open the workbook in a spreadsheet program and save it, or write values in place of formulas.";
        throw file.error("bad-value", `a formula was saved without its result. ${remedy}`, line, context.lineName);
      }
    },
    shortcut: { element: "row", take: takeRows },
  });
  return cells;
}

/** Whether a worksheet has a cell that holds anything. It is read only as far as that. */
export async function hasContent(archive: Archive, part: string): Promise<boolean> {
  let isFound = false;
  await scanPart(archive, part, {
    close: (name, text) => isFound ||= text !== "" && (name === "v" || name === "t" || name === "f"),
    done: () => isFound,
  });
  return isFound;
}

/** The column of a reference such as AB12, from 0. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0, code; (code = reference.charCodeAt(at)) > 64; at++) column = 26 * column + (code & 31);
  return column - 1;
}
