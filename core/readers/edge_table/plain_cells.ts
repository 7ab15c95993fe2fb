import type { GraphBuilder } from "../../graph/graph_builder.ts";
import { DIRECT_LIMIT, type IdTable } from "../../graph/id_table.ts";
import { isBlank } from "../../table/row.ts";
import type { Block, Values } from "../../text/grid.ts";

/** The rows of one call. V8 optimises a function that is called often sooner than a loop that runs long. */
const BATCH = 512;
/** These stand for a value that has no code yet. No id has either as its code. */
const UNSEEN = DIRECT_LIMIT, WAITING = UNSEEN + 1;
const ZERO = 48, BACKSLASH = 92;
/** A longer id is left to the rows, whose text is counted against the limits. */
const LONGEST_ID = 1000;

/** Where the edges are in a grid. */
interface CellsLayout {
  source: number;
  target: number;
  weight?: number;
  firstLine: number;
  /** Whether an id may mean something else, as "Total" and "NULL" do. */
  isDoubtful(id: string): boolean;
}

/** The fast path for a grid that is stored by columns: rows of two plain ids and perhaps a positive number. */
export class PlainCells {
  /** How many rows it has taken in all. */
  lines = 0;
  readonly #ends = new Int32Array(2 * BATCH);
  readonly #weights = new Float64Array(BATCH);
  readonly #sources: NodeCodes;
  readonly #targets: NodeCodes;

  constructor(readonly builder: GraphBuilder, readonly layout: CellsLayout) {
    this.#sources = new NodeCodes(builder.ids, layout);
    this.#targets = new NodeCodes(builder.ids, layout);
  }

  /** A `BlockShortcut`. */
  readonly takeBlock = (block: Block, row: number): number => {
    const { source, target, weight, firstLine } = this.layout, { columns } = block;
    if (block.line + row < firstLine || (weight !== undefined && !columns[weight].values.numbers)) return row;
    this.#sources.turnTo(columns[source].values);
    this.#targets.turnTo(columns[target].values);
    for (let count = BATCH; count === BATCH && (count = this.#fill(block, row)) > 0; row += count) {
      const weights = weight === undefined ? undefined : this.#weights.subarray(0, count);
      this.builder.addEdges(this.#ends.subarray(0, 2 * count), weights);
      this.lines += count;
    }
    return row;
  };

  /** Fills the batch from the rows at `start`, and returns how many it took. */
  #fill({ columns, length }: Block, start: number): number {
    const { source, target, weight } = this.layout, sources = this.#sources, targets = this.#targets, ends = this.#ends;
    const from = columns[source].picks, to = columns[target].picks, weights = columns[weight ?? source].picks;
    const numbers = weight === undefined ? undefined : columns[weight].values.numbers;
    let count = 0;
    for (let row = start; count < BATCH && row < length; row++, count++) {
      if (from[row] < 0 || to[row] < 0 || weights[row] < 0) break;
      const amount = this.#weights[count] = numbers ? numbers[weights[row]] : 1;
      if (!(amount > 0 && amount < Infinity && sources.isPlain(from[row]) && targets.isPlain(to[row]))) break;
      sources.take(from[row]);
      targets.take(to[row]);
    }
    sources.putCodes(from.subarray(start, start + count), ends, 0);
    targets.putCodes(to.subarray(start, start + count), ends, 1);
    return count;
  }
}

/** The codes of the nodes that a column's values name. Each value of a dictionary is looked up once. */
class NodeCodes {
  #values?: Values;
  #codes = new Int32Array(0);
  /** The text of the value that was last found to be plain. */
  #id = "";
  /** The values that are taken and have no code yet, and their texts. Together they are looked up far sooner. */
  readonly #waiting: number[] = [];
  readonly #waitingIds: string[] = [];
  readonly #found = new Int32Array(BATCH);

  constructor(readonly ids: IdTable, readonly layout: CellsLayout) {}

  turnTo(values: Values): void {
    if (values === this.#values) return;
    const { numbers, length } = this.#values = values, codes = this.#codes = new Int32Array(length).fill(UNSEEN);
    for (let at = 0; numbers && at < length; at++) {
      if (numbers[at] >>> 0 === numbers[at] && numbers[at] < DIRECT_LIMIT) codes[at] = numbers[at];
    }
  }

  /** Whether no reader would trim or round a value, or take it for a comment or a missing one. */
  isPlain(index: number): boolean {
    if (this.#codes[index] !== UNSEEN) return true;
    const id = this.#id = this.#values!.text(index), first = id.charCodeAt(0), last = id.charCodeAt(id.length - 1);
    if (!(first >= ZERO) || first === BACKSLASH || isBlank(first) || isBlank(last) || id.length > LONGEST_ID) {
      return false;
    }
    return !(last === ZERO && /\.0+$/.test(id)) && !this.layout.isDoubtful(id);
  }

  /** Giving a name its code makes it a node, so this waits until its row is taken. */
  take(index: number): void {
    if (this.#codes[index] !== UNSEEN) return;
    this.#codes[index] = WAITING;
    this.#waiting.push(index);
    this.#waitingIds.push(this.#id);
  }

  /** Puts the codes of values that were taken at one `end` of each edge. */
  putCodes(picks: Int32Array, ends: Int32Array, end: number): void {
    const codes = this.#codes, found = this.#found;
    this.ids.codeAll(this.#waitingIds.splice(0), found, 0);
    this.#waiting.splice(0).forEach((index, at) => codes[index] = found[at]);
    for (let row = 0; row < picks.length; row++) ends[2 * row + end] = codes[picks[row]];
  }
}
