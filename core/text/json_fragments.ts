// Long JSON is parsed in fragments, so that its text is never held whole. A fragment ends at a comma, where all that is
// open is marked and closed. The next one opens the same again, each as the first entry of the one around it.
import { discard } from "../collections/buffers.ts";

type Container = unknown[] | Record<string, unknown>;

/** A list or an object that has not ended, and where it stands. */
interface Open {
  container: Container;
  holder: Container;
  key: string | number;
  /** A list's later items. They are joined once, since a list that grows leaves several times its size as garbage. */
  batches: (unknown[] | Int32Array)[];
  isPacked?: boolean;
}

/** Unknown to whoever writes a file. No result depends on it. */
const END = `${Math.random()}${Math.random()}`, START = `${END}.`;

/**
 * The text that ends a fragment, and that which starts the next. Each open bracket, outermost first, is a list's or
 * not.
 */
export function seamOf(areLists: boolean[]): { end: string; start: string } {
  return {
    end: areLists.map((isList) => isList ? `,"${END}"]` : `,"${END}":0}`).reverse().join(""),
    start: `${areLists.map((isList) => isList ? "[" : `{"${START}":`).join("")}0`,
  };
}

/** Joins the values of fragments into those of the whole text. */
export class FragmentJoiner {
  readonly #whole: unknown[][] = [[]];
  readonly #open: Open[] = [{ container: [], holder: this.#whole, key: 0, batches: [] }];

  /** `packs` names the lists of counts, by the keys that lead to them, that become `Int32Array`s if they are long. */
  constructor(readonly packs: (keys: (string | number)[]) => boolean) {}

  /** The outermost values, once the last fragment is added. */
  get values(): unknown[] {
    return this.#whole[0];
  }

  add(values: unknown[], isLast: boolean): void {
    const open = this.#open, parts: Container[] = [values];
    if (!isLast) values.push(END);
    while (parts.length < open.length) parts.push(takeFirst(parts.at(-1)!) as Container);
    if (parts.length > 1) takeFirst(parts.at(-1)!);
    while (parts.length > 0 && !goesOn(parts.at(-1))) {
      const ended = open.pop()!, { container, holder, key, batches } = ended;
      append(ended, parts.pop()!);
      if (Array.isArray(container)) Reflect.set(holder, key, joined(container, batches));
    }
    parts.forEach((part, level) => append(open[level], unmarked(part)));
    for (let part = parts.at(-1); part;) {
      const own = part, isContinued = own === parts.at(-1) && !Array.isArray(own);
      const key = Array.isArray(own) ? own.length - 1 : Object.keys(own).find((name) => goesOn(own[name]));
      part = key === undefined ? undefined : Reflect.get(own, key);
      if (!goesOn(part)) return;
      open.push({
        container: unmarked(part),
        holder: isContinued ? open.at(-1)!.container : own,
        key: key!,
        batches: [],
        isPacked: this.packs([...open.slice(2).map(({ key }) => key), key!]),
      });
    }
  }
}

function goesOn(value: unknown): value is Container {
  return Array.isArray(value) ? value.at(-1) === END : typeof value === "object" && value !== null && END in value;
}

function unmarked(part: Container): Container {
  if (Array.isArray(part)) part.pop();
  else delete part[END];
  return part;
}

function takeFirst(part: Container): unknown {
  if (Array.isArray(part)) return part.shift();
  const first = part[START];
  delete part[START];
  return first;
}

function append({ container, batches, isPacked }: Open, part: Container): void {
  if (Array.isArray(part)) batches.push(isPacked ? packed(part) : part);
  // A field may be called `__proto__`, which an assignment would take for the prototype.
  else Object.defineProperties(container, Object.getOwnPropertyDescriptors(part));
}

/** A list that holds only counts, in half the room. */
function packed(items: unknown[]): unknown[] | Int32Array {
  const counts = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    if (typeof item !== "number" || (counts[at] = item & 0x7fffffff) !== item) return items;
  }
  return counts;
}

function joined(first: unknown[], batches: Open["batches"]): unknown[] | Int32Array {
  const all = [batches[0] instanceof Int32Array ? packed(first) : first, ...batches];
  if (all.some(Array.isArray)) {
    return first.concat(...batches.map((batch) => Array.isArray(batch) ? batch : [...batch]));
  }
  const counts = new Int32Array(all.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const batch of all as Int32Array[]) {
    counts.set(batch, end);
    end += batch.length;
    discard(batch);
  }
  return counts;
}
