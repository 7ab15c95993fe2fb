import type { GraphBuilder } from "../../graph/graph_builder.ts";
import type { PropertyValue } from "../../graph/properties.ts";

/** Where NetworkX, igraph, Neo4j and our own output say which kind a node is. */
const NAMES = ["bipartite", "type", "labels", "kind"];

/** Tells the builder of two kinds of node, if it has edges and each joins one of either kind. Says whether it did. */
export function setKinds(builder: GraphBuilder, sideOf: (node: number) => number, names?: [string, string]): boolean {
  const { ends } = builder;
  for (let at = 0; at < ends.length; at += 2) if (sideOf(ends[at]) + sideOf(ends[at + 1]) !== 1) return false;
  if (ends.length > 0) builder.kinds = { twoMode: true, names, isSecond: (node) => sideOf(node) === 1 };
  return ends.length > 0;
}

/** Finds an attribute of two values that divides the nodes into two kinds. */
export class NodeKinds {
  /** For each name that has no more than two values, those, and each node's place among them. */
  readonly #offers = new Map(NAMES.map((name) => [name, { values: [] as string[], places: [] as number[] }]));

  offer(node: number, name: string, value: PropertyValue): void {
    const offer = this.#offers.get(name), text = offer && `${value}`;
    if (!text) return;
    if (!offer.values.includes(text) && offer.values.push(text) > 2) this.#offers.delete(name);
    offer.places[node] = offer.values.indexOf(text);
  }

  apply(builder: GraphBuilder): boolean {
    return this.#offers.values().some(({ values, places }) => {
      const names = values.toSorted() as [string, string], first = values.indexOf(names[0]);
      const areFlags = /^(?:0,1|false,true)$/i.test(`${names}`);
      return setKinds(builder, (node) => Math.abs(places[node] - first), areFlags ? undefined : names);
    });
  }
}
