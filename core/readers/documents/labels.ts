import { repeated } from "../../collections/indices.ts";
import { detached } from "../../collections/name_table.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, quoted } from "../../text/wording.ts";

/** Ids that a program counted off, such as 7, 7.0, n7, yEd's n2::n0 and Neo4j's 4:UUID:7. */
const SERIAL = /^(?:n|\d:[\da-f-]{36}:)?\d+(?:\.0)?(?:::n\d+)*$/;
/** A longer text describes a node, and does not name it. */
const LONGEST_LABEL = 500;

/** Names nodes by their `label` or, where their ids are only serial numbers, by their `name`. */
export class NodeLabels {
  readonly #offers = { label: { from: "", texts: [] as string[] }, name: { from: "", texts: [] as string[] } };

  /** If at most this share of the labels is distinct, they are classes and not names. */
  constructor(readonly leastDistinct: number) {}

  offer(node: number, name: string, value: PropertyValue): void {
    const kind = name.length <= 5 ? name.toLowerCase() : "";
    if (kind !== "label" && kind !== "name") return;
    const offer = this.#offers[kind];
    offer.from ||= name;
    if (offer.from === name && `${value}`.length <= LONGEST_LABEL) offer.texts[node] = detached(`${value}`);
  }

  /** Each node's name, unless those are the ids. */
  choose(file: TextFile, ids: readonly string[]): { from: string; names: string[] } | undefined {
    const { label, name } = this.#offers;
    const areSerial = ids.every((id, node) => name.texts[node] === undefined || SERIAL.test(id));
    for (const { from, texts } of areSerial ? [label, name] : [label]) {
      if (!from) continue;
      const tidy = ids.map((id, node) => texts[node] === id ? id : texts[node]?.replace(/\s+/g, " ").trim());
      const labelled = tidy.filter(Boolean), names = tidy.map((text, node) => text || ids[node]);
      if (labelled.length > 0 && names.every((own, node) => own === ids[node])) return;
      if (labelled.length === 0 || new Set(labelled).size <= this.leastDistinct * labelled.length) continue;
      return { from, names: distinguished(file, names, ids) };
    }
  }
}

/** The names, of which any that several nodes share has each one's id after it. */
export function distinguished(file: TextFile, names: string[], ids: readonly string[]): string[] {
  const shared = new Set(repeated(names));
  if (shared.size === 0) return names;
  const taken = new Set(names);
  const distinct = names.map((name, node) => {
    if (!shared.has(name)) return name;
    while (taken.has(name)) name += ` (${ids[node]})`;
    taken.add(name);
    return name;
  });
  const example = distinct.find((name, node) => name !== names[node])!;
  const problem = `${counted(shared.size, "label is", "labels are")} shared by several nodes`;
  file.warn("shared-labels", `${problem}, which got their ids too, as in ${quoted(example)}.`);
  return distinct;
}
