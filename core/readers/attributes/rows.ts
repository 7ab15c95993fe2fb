import { smallNumber } from "../../graph/id_table.ts";
import { NodeIndex } from "../../graph/node_index.ts";
import { columnLabel } from "../../table/column_names.ts";
import type { Row } from "../../table/row.ts";
import { columnOf, commentMark, FOOTER, isNumeric, NO_VALUE, unmarked } from "../../table/sample.ts";
import { type SeparatorName, SEPARATORS } from "../../table/separator.ts";
import { isNumber } from "../../text/numbers.ts";
import type { Cells } from "./cells.ts";
import type { TableLayout } from "./layout.ts";
import type { SettledOptions } from "./options.ts";
import type { RowParser } from "./tables.ts";

const FOOTNOTE = /^(?:\*+ ?\p{L}|(?:sources?|notes?|quelle|n\.?b\.?): )/iu;

/** Hands a table the rows that are about a node, and refuses those that are broken. */
export class NodeRows {
  readonly #skipped: number[] = [];
  readonly #doubtful: Row[] = [];
  readonly #firstLine: number;
  readonly #idsAreNumbers: boolean;
  readonly #index?: NodeIndex;

  constructor(
    readonly cells: Cells,
    readonly table: RowParser,
    readonly layout: TableLayout,
    readonly separator: SeparatorName,
    { graph }: SettledOptions,
  ) {
    const { headerLine, body, node } = layout;
    this.#firstLine = headerLine === undefined ? body[0].line : headerLine + 1;
    this.#idsAreNumbers = isNumeric(columnOf(unmarked(body), node));
    this.#index = graph && new NodeIndex(graph);
  }

  /** The lines of units, totals and footnotes. */
  get skipped(): number[] {
    return [...this.#skipped, ...this.#doubtful.map(({ line }) => line)];
  }

  read(row: Row): void {
    const { names, width, node } = this.layout, mark = commentMark(row);
    // An id may start with a mark, as a hashtag does, but not among numbers.
    const isComment = mark === "loose" || (mark && (this.#idsAreNumbers || row.width === 1 || row.width > width));
    if (row.line < this.#firstLine || isComment) return;
    const code = row.isEmpty(node) ? -1 : smallNumber(row.text, row.start(node), row.end(node));
    if (code < 0) {
      // Files that were joined end to end repeat their header.
      if (names && row.holds(node, names[node]) && `${row.cells()}` === `${names}`) return;
      if (this.#isAside(row)) {
        // Where ids are words, "total" may be one. It is skipped only if no node follows it.
        const isWord = !this.#idsAreNumbers && /^[a-z]+$/.test(row.cell(node));
        return void (isWord ? this.#doubtful.push(row.copy()) : this.#skipped.push(row.line));
      }
      if (row.isEmpty(node) || NO_VALUE.test(row.cell(node))) throw this.#missingNode(row);
    }
    if (this.#doubtful.length > 0) this.#doubtful.splice(0).forEach((earlier) => this.#take(earlier, -1));
    this.#take(row, code);
  }

  #take(row: Row, code: number): void {
    const { cells, layout: { width, node } } = this;
    if (row.width > width) throw this.#tooWide(row);
    this.table.read(row, code >= 0 ? code : cells.codeIn(cells.ids, row, node));
  }

  /** Whether a row holds the units under the header, a total or a footnote. */
  #isAside(row: Row): boolean {
    const { names, body, node } = this.layout, id = row.cell(node);
    if (names && row.line === body[0]?.line && /^-?$/.test(id) && !row.cells().some(isNumber)) return true;
    const isNote = row.width === 1 && (this.#idsAreNumbers ? row.cell(0).includes(" ") : FOOTNOTE.test(row.cell(0)));
    return (isNote || FOOTER.test(id || row.cell(0))) && (this.#index?.find(id) ?? -1) < 0;
  }

  #missingNode(row: Row): Error {
    const { names, node } = this.layout;
    const problem = `the node (${columnLabel(names, node)}) is missing from ${row.cite(SEPARATORS[this.separator])}`;
    return this.cells.file.error("bad-value", `${problem}. Fill it in or delete the row.`, row.line);
  }

  #tooWide(row: Row): Error {
    const { names, width } = this.layout;
    const problem = `the row has ${row.width} cells where ${names ? "the header has" : "those above have"} ${width}`;
    const remedy = `Put a text that holds a ${this.separator} in quotes, and give each column a name.`;
    return this.cells.file.error("bad-syntax", `${problem}. ${remedy}`, row.line);
  }
}
