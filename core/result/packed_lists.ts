// A million members as texts and numbers take several times the room that they do in typed arrays, and make V8 enlarge
// its space for young objects. So readers pack their lists, and plain ones are made only for those who need them.
import { discard } from "../collections/buffers.ts";
import { inRuns } from "../collections/indices.ts";
import { DIRECT_LIMIT, IdTable, type Numbering } from "../graph/id_table.ts";

/** No id has this code. */
const UNCODED = DIRECT_LIMIT;

/** The ids of a file's lists, one list after the other. */
export class IdPool {
  /** Gives the ids their codes while they are read. */
  readonly table: IdTable = new IdTable();
  nodes: Int32Array = new Int32Array(0);
  /** Numbers that go with the ids, such as strengths. */
  amounts: Float64Array = new Float64Array(0);
  numbering!: Numbering;

  /** Ends the reading. The codes become the `nodes`. */
  number(codes: Int32Array): void {
    this.numbering = this.table.number(this.nodes = codes);
  }

  free(): void {
    [this.nodes, this.amounts].forEach(discard);
  }

  /** From now on an id is one text, however many lists it is in. */
  shareTexts(): void {
    const ids = lastingTexts(this.numbering.count, this.numbering.idOf);
    this.numbering = { count: ids.length, idOf: (node) => ids[node] };
  }
}

/** A list of ids, as a part of a pool. It has no fields of its own to be copied or written. */
export class PackedIds {
  readonly #pool: IdPool;
  readonly #start: number;
  readonly #length: number;

  constructor(pool: IdPool, start: number, length: number) {
    this.#pool = pool;
    this.#start = start;
    this.#length = length;
  }

  get pool(): IdPool {
    return this.#pool;
  }

  get start(): number {
    return this.#start;
  }

  get length(): number {
    return this.#length;
  }
}

/** A list's ids, for the moment. */
export function textsOf({ pool: { nodes, numbering: { idOf } }, start, length }: PackedIds): string[] {
  const texts = new Array<string>(length);
  for (let at = 0; at < length; at++) texts[at] = idOf(nodes[start + at]);
  return texts;
}

/** The same, to keep. */
export function lastingTextsOf({ pool: { nodes, numbering: { idOf } }, start, length }: PackedIds): string[] {
  return lastingTexts(length, (at) => idOf(nodes[start + at]));
}

/** V8 holds each short text that it parses once, and puts it among its old objects at once. */
function lastingTexts(count: number, textAt: (at: number) => string): string[] {
  const texts = new Array<string>(count);
  inRuns(count, (first, last) => {
    const run = [];
    for (let at = first; at < last; at++) run.push(textAt(at));
    JSON.parse(JSON.stringify(run)).forEach((text: string, at: number) => texts[first + at] = text);
  });
  return texts;
}

export function numbersOf(list: Int32Array | Float64Array): number[] {
  const numbers = new Array<number>(list.length);
  for (let at = 0; at < numbers.length; at++) numbers[at] = list[at];
  return numbers;
}

/** Makes a function like `table.codeAll` for packed lists. It looks each id of a pool up once. */
export function packedCoder(table: IdTable): Disposable & { (list: PackedIds, codes: Int32Array, to: number): void } {
  const byPool = new Map<IdPool, Int32Array>();
  function codeAll({ pool, start, length }: PackedIds, codes: Int32Array, to: number): void {
    const { nodes, numbering: { count, idOf } } = pool;
    if (!byPool.has(pool)) byPool.set(pool, new Int32Array(count).fill(UNCODED));
    const known = byPool.get(pool)!;
    for (let at = 0; at < length; at++) {
      const node = nodes[start + at];
      if (known[node] === UNCODED) known[node] = table.code(idOf(node));
      codes[to + at] = known[node];
    }
  }
  return Object.assign(codeAll, { [Symbol.dispose]: () => byPool.forEach(discard) });
}
