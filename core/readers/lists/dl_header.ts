import type { TextFile } from "../../text/text_file.ts";
import { quoted } from "../../text/wording.ts";
import { countIn } from "./numbering.ts";

/** A label or a number, which may be in quotes. */
export const WORD = /"[^"]*"|'[^']*'(?![^ ,])|[^ ,]+/g;

const PHRASE = new RegExp(
  [
    "(?<size>n[rcm]?)(?: ?= ?| (?=\\d))(?<count>[^ ,]+)",
    "format(?: ?= ?| )(?<format>\\w+)",
    "diagonal(?: ?= ?| )(?<diagonal>present|absent|yes|no)",
    "(?:(?<of>row|col|mat|lev)[a-z]{0,3} )?labels?(?<labels>[ :=]{1,3}embedded:?| ?:)",
    "(?<data>data ?:)",
    WORD.source,
  ].join("|"),
  "gi",
);

/** The formats, by their names and abbreviations. A 2 is for two modes. */
const FORMATS = {
  fullmatrix: /^f(?:m|ull(?:matrix)?)$/,
  upperhalf: /^u(?:h|pper(?:half)?)$/,
  lowerhalf: /^l(?:h|ower(?:half)?)$/,
  edgelist: /^(?:el|edgelist)[12]?$/,
  nodelist: /^(?:nl|nodelist)[12]?$/,
  nodelist1b: /^(?:nl|nodelist)1b$/,
};

export function unquoted(word: string): string {
  return /^(["']).*\1$/s.test(word) ? word.slice(1, -1).trim() : word;
}

/** The rows, the columns or the matrices of a DL file. */
export interface Axis {
  size: number;
  labels: string[];
  /** Whether the labels stand among the data. */
  isEmbedded: boolean;
}

/** What a DL file says before `data:`. */
export class DlHeader {
  readonly rows: Axis = { size: 0, labels: [], isEmbedded: false };
  readonly columns: Axis = { size: 0, labels: [], isEmbedded: false };
  readonly matrices: Axis = { size: 1, labels: [], isEmbedded: false };
  format: keyof typeof FORMATS = "fullmatrix";
  saysTwoMode = false;
  hasDiagonal = true;
  /** Those whose labels are being listed. */
  #listing: Axis[] = [];

  constructor(readonly file: TextFile) {}

  /** Takes a line whose words have one space between them. Of the header's last, it returns what follows `data:`. */
  read(text: string, line: number): string | undefined {
    const { file, rows, columns, matrices } = this;
    const axesOf = (letter?: string) => letter ? [{ r: rows, c: columns }[letter] ?? matrices] : [rows, columns];
    for (const { 0: word, index, groups } of text.matchAll(PHRASE)) {
      const { size, count, format, diagonal, of, labels, data } = groups!;
      if (data) {
        this.#check(line);
        return text.slice(index + word.length);
      }
      if (size) { for (const axis of axesOf(size.toLowerCase()[1])) axis.size = countIn(file, count, "nodes", line); }
      else if (format) this.#setFormat(format, line);
      else if (diagonal) this.hasDiagonal = /present|yes/i.test(diagonal);
      else if (labels) {
        const axes = axesOf(of?.toLowerCase()[0]);
        if (/embedded/i.test(labels)) axes.forEach((axis) => axis.isEmbedded = true);
        else (this.#listing = axes).forEach((axis) => axis.labels = []);
      } else if (this.#listing.length > 0) this.#addLabel(unquoted(word), line);
      else if (word.toLowerCase() !== "dl") {
        const known = "n, nr, nc, nm, format, diagonal and labels, and then data:";
        throw file.error("bad-syntax", `${quoted(word)} cannot stand here. DL's header has ${known}`, line);
      }
    }
  }

  #addLabel(label: string, line: number): void {
    for (const axis of this.#listing) {
      if (axis.labels.push(label) <= axis.size || (axis === this.matrices && axis.labels.pop())) continue;
      const remedy = "Give the count before them, and put a label with spaces in quotes.";
      throw this.file.error("bad-value", `there are more labels than the header declares. ${remedy}`, line);
    }
  }

  #setFormat(name: string, line: number): void {
    const [format] = Object.entries(FORMATS).find(([, spellings]) => spellings.test(name.toLowerCase())) ?? [];
    if (!format) {
      const remedy = "Export it as fullmatrix, edgelist1 or nodelist1.";
      throw this.file.error("unsuitable", `DL's format ${quoted(name)} is not read. ${remedy}`, line);
    }
    this.format = format as keyof typeof FORMATS;
    this.saysTwoMode = name.endsWith("2");
  }

  #check(line: number): void {
    const { file, rows, columns, matrices } = this;
    if (rows.size * columns.size * matrices.size === 0) {
      throw file.error("bad-syntax", "the header lacks a count. Give n, or nr and nc, above 0.", line);
    }
    if (rows.size !== columns.size && (this.format.endsWith("half") || !this.hasDiagonal)) {
      throw file.error("bad-syntax", "only a square matrix has halves and a diagonal. Correct the header.", line);
    }
  }
}
