import { indicesWhere, lookUp } from "../../collections/indices.ts";
import type { LeftOutReason } from "../../graph/attributes.ts";
import { isNumber } from "../../text/numbers.ts";
import { counted, quoted } from "../../text/wording.ts";
import { folded } from "../suspect_ids.ts";
import { itemsOf } from "../../table/lists.ts";
import { areLists, encodeCategories } from "./categories.ts";
import type { Cells } from "./cells.ts";
import { asDates } from "./dates.ts";
import { encodeCounts, type Encoded, encodeFlags, encodeQuartiles } from "./features.ts";
import { asFlags, asNumbers, type NumberStyle } from "./parsing.ts";
import type { ColumnChoice } from "./selection.ts";
import { Values } from "./values.ts";

/** In a table of more columns than this, numbers that most nodes lack are counts, as those of words are. */
export const MOST_NARROW_COLUMNS = 100;
/** Up to this many columns, a flag's "no" is a feature too. In a wider table, only "yes" is. */
const MOST_COLUMNS_WITH_NO = 20;
/** A column holds only names if over this share of its cells is distinct. A few nodes may share a name. */
const NAMING = 0.9;
/** The last word of a name under which whole numbers are codes, not amounts. */
const CODE_NAME =
  /(?:^|[^a-z])(?:id|code|class|type|group|category|cluster|community|zip|zipcode|postcode|label|name)$/;
const NONE = new Int32Array(0);

type ColumnOutcome = Encoded | LeftOutReason;

/** Decides what each column of a table is, and encodes it as that. */
export class ColumnReader {
  /** The texts that were taken as missing values, and how often. */
  readonly #missing = new Map<string, number>();
  /** How many columns became categories because of a text among their numbers, and the warning for the first. */
  #mixed = { count: 0, first: "" };
  /** Tables by node and by word, which are all zero between columns. */
  readonly #byNode: Int32Array;
  readonly #byWord: Int32Array;

  constructor(
    readonly cells: Cells,
    readonly ids: readonly string[],
    readonly columnCount: number,
    readonly style: NumberStyle,
  ) {
    this.#byNode = new Int32Array(ids.length);
    this.#byWord = new Int32Array(cells.words.length);
  }

  /** Records the missing values and the doubtful columns. */
  finish(): void {
    const { file } = this.cells, { count, first } = this.#mixed;
    for (const [text, cells] of [...this.#missing].sort()) {
      file.decide("missing-values", `${quoted(text)} taken as missing in ${counted(cells, "cell")}`);
    }
    const more = count > 1 ? ` The same holds for ${counted(count - 1, "more column")}.` : "";
    if (count > 0) file.warn("mixed-column", `${first} If that is a slip, correct it.${more}`);
  }

  /** `places` are the column's cells, and `zeros` the nodes with a 0 that is not among those. */
  read(choice: ColumnChoice, places: Int32Array, zeros: Int32Array = NONE): ColumnOutcome {
    const { cells } = this, { name, use } = choice;
    if (this.columnCount > MOST_COLUMNS_WITH_NO && use !== "category" && cells.areOnes(places)) {
      const nodes = lookUp(cells.nodes, places);
      return this.#flags(this.#firstPlaces(nodes) ? Int32Array.from(new Set(nodes)) : nodes, zeros);
    }
    const values = new Values(name, cells, places, zeros, this.#byWord);
    for (const [text, count] of values.missing) this.#missing.set(text, count + (this.#missing.get(text) ?? 0));
    if (values.nodes.length === 0) return "empty";
    if (use === "category") return this.#categories(values, choice);
    const flags = asFlags(values);
    if (flags) {
      const { nodes, numbers } = this.#onceEach(values, flags);
      const [no, yes] = [0, 1].map((flag) => lookUp(nodes, indicesWhere(nodes.length, (at) => numbers[at] === flag)));
      return this.#flags(yes, no);
    }
    const dates = asDates(values);
    if (dates) return this.#amounts("date", values, dates, choice);
    const areCodes = isCodeName(name) &&
      values.texts.some((text) => /^\d{16,}$/.test(text) || !(isNumber(text) || /^[+-]?inf/i.test(text)));
    const numbers = areCodes ? undefined : asNumbers(values, this.style);
    if (numbers instanceof Float64Array) return this.#amounts("number", values, numbers, choice);
    if (numbers && this.#mixed.count++ === 0) {
      const line = values.lineOf(values.codes.indexOf(numbers.stray));
      const stray = `${quoted(values.texts[numbers.stray])} ${this.cells.file.onLine(line)}`;
      this.#mixed.first = `Column ${quoted(name)} was taken as categories, since ${stray} is not a number.`;
    }
    return this.#categories(values, choice);
  }

  /** Where no cell says no, an empty one does. */
  #flags(yes: Int32Array, no: Int32Array = NONE): ColumnOutcome {
    const { length } = this.ids, isBroad = this.columnCount > MOST_COLUMNS_WITH_NO;
    if (yes.length === 0) return isBroad ? "empty" : "constant";
    if (yes.length === length) return "constant";
    const source = { yes, no };
    if (isBroad || no.length > 0) return { ...encodeFlags(yes, isBroad ? undefined : no), source };
    const isYes = new Uint8Array(length);
    for (const node of yes) isYes[node] = 1;
    return { ...encodeFlags(yes, indicesWhere(length, (node) => !isYes[node])), source };
  }

  #amounts(kind: "number" | "date", values: Values, amounts: Float64Array, choice: ColumnChoice): ColumnOutcome {
    const { nodes, numbers } = this.#onceEach(values, amounts), { length } = this.ids;
    let least = Infinity, most = -Infinity, filled = 0, nonzero = 0, areWhole = kind === "number", areOwnIds = areWhole;
    for (let at = 0; at < numbers.length; at++) {
      if (Number.isNaN(numbers[at])) continue;
      least = Math.min(least, numbers[at]);
      most = Math.max(most, numbers[at]);
      filled++;
      if (numbers[at] !== 0) nonzero++;
      areWhole &&= Number.isInteger(numbers[at]);
      areOwnIds &&= numbers[at] === Number(this.ids[nodes[at]]);
    }
    if (least === most && filled === length) return "constant";
    if (kind === "number" && least >= 0 && 2 * nonzero <= length && this.columnCount > MOST_NARROW_COLUMNS) {
      return nonzero > 0 ? { ...encodeCounts(nodes, numbers), source: { nodes, numbers } } : "empty";
    }
    if (choice.use === "found" && areOwnIds && filled === length) return "names";
    if (areWhole && isCodeName(choice.name)) return this.#categories(values, choice);
    return Object.assign(encodeQuartiles(kind, nodes, numbers), { source: { nodes, numbers } });
  }

  #categories(values: Values, { use }: ColumnChoice): ColumnOutcome {
    const { nodes } = values, { codes, texts } = values.asTexts(), firsts = this.#firstPlaces(nodes);
    const nodeCount = firsts ? indicesWhere(nodes.length, (at) => firsts[at] === at).length : nodes.length;
    const keys = firsts && texts.map(folded);
    const rivals = keys ? indicesWhere(nodes.length, (at) => keys[codes[at]] !== keys[codes[firsts[at]]]) : NONE;
    // In a long table, a node's list takes several rows. If few nodes have several, it is a slip.
    const several = new Set(lookUp(nodes, rivals)).size;
    const isSlip = several > 0 && (several < 2 || 10 * several < nodeCount);
    if (isSlip) throw this.#conflict(values, firsts![rivals[0]], rivals[0]);
    const isList = use !== "category" && areLists(texts);
    const areNames = (distinct: number, cells: number) =>
      use === "found" && !isList && cells > 1 && distinct > NAMING * cells;
    // So many texts are not worth comparing by their spelling.
    if (texts.length > 1000 && areNames(texts.length, nodes.length)) return "names";
    const items = texts.map((text) => isList ? this.cells.countItems(itemsOf(text)) : [text]);
    const encoded = encodeCategories(nodes, codes, items, this.#byNode);
    if (areNames(encoded.features.length, encoded.nodes.length)) return "names";
    if (encoded.features.length === 1 && nodeCount === this.ids.length) return "constant";
    return { kind: isList || several > 0 ? "list" : "category", ...encoded };
  }

  /** The values without the rows that repeat one. A node with two different ones is refused. */
  #onceEach(values: Values, numbers: Float64Array): { nodes: Int32Array; numbers: Float64Array } {
    const { nodes } = values, firsts = this.#firstPlaces(nodes);
    if (!firsts) return { nodes, numbers };
    const rival = firsts.findIndex((first, at) => !Object.is(numbers[first], numbers[at]));
    if (rival >= 0) throw this.#conflict(values, firsts[rival], rival);
    const isFirst = (_: number, at: number) => firsts[at] === at;
    return { nodes: nodes.filter(isFirst), numbers: numbers.filter(isFirst) };
  }

  /** If any node is repeated: for each cell, the first of its node. */
  #firstPlaces(nodes: Int32Array): Int32Array | undefined {
    const table = this.#byNode;
    let isRepeated = false;
    for (let at = 0; at < nodes.length; at++) {
      if (table[nodes[at]] > 0) isRepeated = true;
      else table[nodes[at]] = at + 1;
    }
    const firsts = isRepeated ? nodes.map((node) => table[node] - 1) : undefined;
    for (let at = 0; at < nodes.length; at++) table[nodes[at]] = 0;
    return firsts;
  }

  #conflict(values: Values, first: number, rival: number): Error {
    const node = quoted(this.ids[values.nodes[rival]]), line = values.lineOf(first);
    const problem = `node ${node} is repeated, with another value for ${quoted(values.name)} than ${
      this.cells.file.onLine(line)
    }`;
    return this.cells.file.error("bad-value", `${problem}. Keep one of the two rows.`, values.lineOf(rival));
  }
}

function isCodeName(name: string): boolean {
  return CODE_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase());
}
