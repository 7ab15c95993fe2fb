import { MB, MOST_ID_TEXT } from "../options/limits.ts";
import { LimitError } from "../text/errors.ts";
import { enlarged } from "./buffers.ts";
import { halves, setHalves, sortRecords } from "./name_records.ts";

/** Names of more characters than this together are looked up one by one, so that they need no more room. */
const MOST_BATCHED = 1 << 20;

/**
 * Numbers distinct texts as they come. A `Map` would need a string for each lookup, and making those takes most of the
 * time that a file of names does.
 */
export class NameTable {
  readonly list: string[] = [];
  /** Open addressing, with a name's hash beside where its record starts in the pool. */
  #slots = new Int32Array(64);
  /** The names' records, one after the other. */
  #pool = new Uint16Array(256);
  #used = 1;
  #units = new Uint16Array(64);
  /** Unknown to whoever writes a file, so that names cannot be made to collide. No result depends on it. */
  readonly #seed = Math.random() * 2 ** 32 | 0;

  /** The place in `list` of what stands from `start` to `end` in `text`. */
  indexOf(text: string, start = 0, end: number = text.length): number {
    const length = end - start;
    if (length > this.#units.length) this.#units = new Uint16Array(2 * length);
    const units = this.#units;
    for (let at = 0; at < length; at++) units[at] = text.charCodeAt(start + at);
    const hash = hashOf(units, 0, length, this.#seed), index = this.#find(units, 0, length, hash);
    return index >= 0 ? index : this.#add(text.slice(start, end), ~index, hash);
  }

  /** The same for many names, whose starts and ends are in `bounds`. `units` are the text's code units. */
  indicesOf(text: string, units: Uint16Array, bounds: Int32Array, indices: Int32Array): void {
    this.#findAll(units, bounds, indices, (at) => text.slice(bounds[2 * at], bounds[2 * at + 1]));
  }

  /** The same for a few hundred texts. */
  indicesOfTexts(names: readonly string[]): Int32Array {
    const length = names.reduce((sum, name) => sum + name.length, 0);
    if (length > MOST_BATCHED) return Int32Array.from(names, (name) => this.indexOf(name));
    if (length > this.#units.length) this.#units = new Uint16Array(2 * length);
    const units = this.#units, bounds = new Int32Array(3 * names.length), indices = bounds.subarray(2 * names.length);
    for (let at = 0, end = 0; at < names.length; at++) {
      bounds[2 * at] = end;
      for (let i = 0, name = names[at]; i < name.length; i++) units[end++] = name.charCodeAt(i);
      bounds[2 * at + 1] = end;
    }
    this.#findAll(units, bounds, indices, (at) => names[at]);
    return indices;
  }

  #findAll(units: Uint16Array, bounds: Int32Array, indices: Int32Array, nameAt: (at: number) => string): void {
    const slots = this.#slots, pool = this.#pool, mask = slots.length - 2, { length } = indices;
    for (let at = 0; at < length; at++) indices[at] = hashOf(units, bounds[2 * at], bounds[2 * at + 1], this.#seed);
    // These reads wait on no branch, so their cache misses overlap. The pool's first unit belongs to no name.
    let sum = 0;
    for (let at = 0; at < length; at++) sum |= slots[indices[at] & mask];
    for (let at = 0; at < length; at++) sum |= pool[slots[(indices[at] & mask) + 1]];
    pool[0] = sum;
    for (let at = 0; at < length; at++) {
      const start = bounds[2 * at], end = bounds[2 * at + 1], index = this.#find(units, start, end, indices[at]);
      indices[at] = index >= 0 ? index : this.#add(nameAt(at), ~index, indices[at]);
    }
  }

  /** The places in `list`, in the order of the names' code units. */
  sorted(): Int32Array {
    const records = new Int32Array(this.list.length), pool = this.#pool;
    for (let name = 0, at = 1; name < records.length; at += 4 + halves(pool, at + 2)) records[name++] = at;
    sortRecords(pool, records);
    return records.map((record) => halves(pool, record));
  }

  /** A name's index, or else the complement of the slot for it. */
  #find(units: Uint16Array, start: number, end: number, hash: number): number {
    const slots = this.#slots, pool = this.#pool, mask = slots.length - 2;
    for (let slot = hash & mask;; slot = (slot + 2) & mask) {
      const record = slots[slot + 1];
      if (record === 0) return ~slot;
      if (slots[slot] !== hash || halves(pool, record + 2) !== end - start) continue;
      let at = start;
      for (let own = record + 4; at < end && pool[own] === units[at]; own++) at++;
      if (at === end) return halves(pool, record);
    }
  }

  #add(name: string, slot: number, hash: number): number {
    const index = this.list.push(detached(name)) - 1, record = this.#used, { length } = name;
    this.#used += 4 + length;
    if (this.#used - 4 * index > MOST_ID_TEXT) {
      const problem = `The ids come to over ${MOST_ID_TEXT / MB} MB of text, the most that is held`;
      throw new LimitError("too-large", `${problem}. Use shorter ones.`);
    }
    if (this.#used > this.#pool.length) this.#pool = enlarged(this.#pool, 2 * this.#used);
    const pool = this.#pool;
    setHalves(pool, record, index);
    setHalves(pool, record + 2, length);
    for (let at = 0; at < length; at++) pool[record + 4 + at] = name.charCodeAt(at);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = record;
    if (4 * index > this.#slots.length) this.#spread();
    return index;
  }

  #spread(): void {
    const old = this.#slots, slots = this.#slots = new Int32Array(2 * old.length), mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

function hashOf(units: Uint16Array, start: number, end: number, seed: number): number {
  let hash = seed ^ (end - start), at = start;
  for (; at + 1 < end; at += 2) hash = mixed(hash ^ halves(units, at));
  return mixed(at < end ? mixed(hash ^ units[at]) : hash);
}

function mixed(hash: number): number {
  const product = Math.imul(hash, 0x9e3779b1);
  return product ^ product >>> 15;
}

/** A slice that does not keep its whole text alive, as V8's do from 13 characters on. */
export function detached(slice: string): string {
  return slice.length < 13 ? slice : ` ${slice}`.slice(1);
}
