import { groupByKey, lookUp, pickRows } from "../collections/indices.ts";
import { detached } from "../collections/name_table.ts";
import { MOST_PROPERTIES } from "../options/limits.ts";

/**
 * What a file can say of a node or an edge.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type PropertyValue, readGraph } from "@coterie/coterie";
 *
 * const leaf: PropertyValue = (await readGraph("graph { oak [leaf=broad] }")).nodeProperties!.values[0];
 * assert.deepEqual(leaf, "broad");
 * ```
 */
export type PropertyValue = string | number | boolean;

/**
 * What a file says of its nodes, or of its edges. Item i has the entries `offsets[i]` to `offsets[i + 1]`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { type Properties, readGraph } from "@coterie/coterie";
 *
 * const { names, values }: Properties = (await readGraph("graph { oak [height=25] }")).nodeProperties!;
 * assert.deepEqual([names, values], [["height"], [25]]);
 * ```
 */
export interface Properties {
  readonly names: readonly string[];
  readonly offsets: Int32Array;
  /** Each entry's place in `names`. An item has each name at most once. */
  readonly keys: Int32Array;
  readonly values: readonly PropertyValue[];
}

/** A number as programs write one, short enough to be held exactly. With padding zeros, or as 12e3, it is a code. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+(?:e[+-]?[12]?\d\d?)?|e[+-][12]?\d\d?)?$/i;

/** A text from a format that has no types, as a number if it plainly is one. */
export function plainValue(text: string): PropertyValue {
  return text.charCodeAt(0) <= 57 && PLAIN_NUMBER.test(text) ? Number(text) : text;
}

/** Each item's value of one property. */
export function valuesNamed({ names, offsets, keys, values }: Properties, name: string): (PropertyValue | undefined)[] {
  const key = names.indexOf(name), found = new Array<PropertyValue | undefined>(offsets.length - 1).fill(undefined);
  for (let item = 0; item < found.length; item++) {
    for (let at = offsets[item]; at < offsets[item + 1]; at++) if (keys[at] === key) found[item] = values[at];
  }
  return found;
}

/** A column for each name, with the items that have a value in it. `places` are the items' own in the properties. */
export function byColumn(
  { names, offsets, keys, values }: Properties,
  places?: Int32Array,
): { name: string; items: number[]; values: PropertyValue[] }[] {
  const columns = names.map((name) => ({ name, items: [] as number[], values: [] as PropertyValue[] }));
  for (let item = 0; item < (places?.length ?? offsets.length - 1); item++) {
    const place = places?.[item] ?? item;
    for (let at = offsets[place]; at < offsets[place + 1]; at++) {
      columns[keys[at]].items.push(item);
      columns[keys[at]].values.push(values[at]);
    }
  }
  return columns;
}

/** The properties of these items alone, or nothing if they have none. */
export function pickProperties(all: Properties, items: Int32Array): Properties | undefined {
  const { offsets, places } = pickRows(all.offsets, items), keys = lookUp(all.keys, places);
  if (keys.length === 0) return;
  const used = [...new Set(keys)].sort((a, b) => a - b), renumbered = new Int32Array(all.names.length);
  used.forEach((key, place) => renumbered[key] = place);
  const values = Array.from(places, (at) => all.values[at]);
  return { names: used.map((key) => all.names[key]), offsets, keys: lookUp(renumbered, keys), values };
}

/** Collects properties in any order. Past the limits it keeps none. */
export class PropertyList {
  isOverfull = false;
  readonly #keyOfName = new Map<string, number>();
  /** For each name, its latest text. */
  readonly #texts: string[] = [];
  #characters = 0;
  #omitted?: number;
  #items: number[] = [];
  #keys: number[] = [];
  #values: PropertyValue[] = [];

  constructor(readonly mostValues: number = MOST_PROPERTIES.values) {}

  get isEmpty(): boolean {
    return this.#values.length === 0;
  }

  has(name: string): boolean {
    return this.#keyOfName.has(name);
  }

  /** A later value replaces an earlier one of the same name. An empty text is none. */
  add(item: number, name: string, value: PropertyValue): void {
    if (this.isOverfull || value === "") return;
    let key = this.#keyOfName.get(name);
    if (key === undefined) this.#keyOfName.set(name, key = this.#keyOfName.size);
    this.#items.push(item);
    this.#keys.push(key);
    this.#values.push(typeof value === "string" ? this.#shared(key, value) : value);
    this.isOverfull = this.#values.length > this.mostValues || key >= MOST_PROPERTIES.names ||
      this.#characters > MOST_PROPERTIES.characters;
    if (this.isOverfull) [this.#items, this.#keys, this.#values] = [[], [], []];
  }

  /** Leaves out the one property that became the nodes' names or the edges' weights. */
  omit(name: string): void {
    this.#omitted = this.#keyOfName.get(name);
  }

  /** The properties of `count` items, where `places` says what each given one becomes, or −1. */
  build(count: number, places: Int32Array): Properties | undefined {
    const given = this.#keys;
    const owners = new Int32Array(given.length), isUsed = new Uint8Array(this.#keyOfName.size);
    for (let at = 0; at < given.length; at++) {
      const place = given[at] === this.#omitted ? -1 : places[this.#items[at]];
      owners[at] = place < 0 ? count : place;
      if (place >= 0) isUsed[given[at]] = 1;
    }
    const names: string[] = [];
    const renumbered = Array.from(this.#keyOfName.keys(), (name, key) => isUsed[key] && names.push(name) - 1);
    if (names.length === 0) return;

    const { offsets: starts, order } = groupByKey(owners, count + 1), latest = new Int32Array(names.length).fill(-1);
    const offsets = new Int32Array(count + 1), keys = new Int32Array(starts[count]), values: PropertyValue[] = [];
    for (let item = 0; item < count; item++) {
      for (let at = starts[item]; at < starts[item + 1]; at++) {
        const key = renumbered[given[order[at]]];
        if (latest[key] < offsets[item]) latest[key] = values.length;
        keys[latest[key]] = key;
        values[latest[key]] = this.#values[order[at]];
      }
      offsets[item + 1] = values.length;
    }
    return { names, offsets, keys: keys.slice(0, values.length), values };
  }

  /** A copy that keeps no block of the file alive. A text that repeats the last one shares its string. */
  #shared(key: number, text: string): string {
    if (this.#texts[key] === text) return this.#texts[key];
    this.#characters += text.length;
    return this.#texts[key] = detached(text);
  }
}
