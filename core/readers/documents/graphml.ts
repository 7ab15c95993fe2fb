import type { PropertyValue } from "../../graph/properties.ts";
import type { Input } from "../reader.ts";
import { GraphDocument, MOST_DEFAULTS } from "./document.ts";
import { typedValue, type XmlAttributes, XmlScanner } from "./xml.ts";

interface Key {
  name: string;
  type?: string;
  domain?: string;
}

/** Reads GraphML, with the nodes of nested graphs, the defaults of keys, and yEd's labels. */
export async function readGraphml(input: Input): Promise<void> {
  const xml = new XmlScanner(input.file), graph = new GraphDocument(input, () => xml.line);
  const keys = new Map<string, Key>();
  const defaults = { node: [] as [string, PropertyValue][], edge: [] as [string, PropertyValue][] };
  /** The nodes, edges and graphs that are open, innermost last. For a graph, `item` is 1 if it is directed. */
  const open: { kind: string; item: number; hasLabel?: boolean }[] = [];
  let key: Key | undefined, inData = 0, graphs = 0;

  const set = (name: string, value: PropertyValue) => {
    const owner = open.at(-1);
    if (owner?.kind === "node") graph.setOfNode(owner.item, name, value);
    else if (owner?.kind === "edge") graph.setOfEdge(owner.item, name, value);
  };
  const openItem = (kind: string, { id, source, target, directed, edgedefault }: XmlAttributes): number => {
    if (kind === "node") return graph.declare(id);
    if (kind === "graph") return Number(edgedefault !== "undirected");
    const byDefault = open.findLast((outer) => outer.kind === "graph")?.item === 1;
    return graph.linkIds(source, target, directed === undefined ? byDefault : directed === "true" || directed === "1");
  };
  await xml.scan({
    open(name, attributes) {
      if (inData > 0) return void inData++;
      if (name === "data") {
        inData = 1;
        key = keys.get(attributes.key ?? "") ?? { name: attributes.key ?? "data" };
      } else if (name === "node" || name === "edge" || name === "graph") {
        if (name === "graph" && open.length === 0) graphs++;
        open.push({ kind: name, item: openItem(name, attributes) });
        if (name !== "graph") { for (const [property, value] of defaults[name]) set(property, value); }
      } else if (name === "key") {
        const { id = "", for: domain } = attributes;
        keys.set(id, key = { name: attributes["attr.name"] ?? id, type: attributes["attr.type"], domain });
      } else if (name === "hyperedge") {
        const remedy = "Write it as edges between pairs, or as a node of its own.";
        throw graph.error("unsuitable", `a hyperedge joins any number of nodes. ${remedy}`);
      }
    },
    close(name, text, isLeaf) {
      if (inData > 0) {
        const owner = open.at(-1);
        inData--;
        if (inData === 0 && isLeaf) set(key!.name, typedValue(text, key!.type));
        if ((name === "nodelabel" || name === "label.text") && owner && !owner.hasLabel && text.trim()) {
          owner.hasLabel = true;
          set("label", text);
        }
      } else if (name === "node" || name === "edge" || name === "graph") open.pop();
      else if (name === "default" && key && isLeaf) {
        for (const kind of ["node", "edge"] as const) {
          const applies = [kind, "all", undefined].includes(key.domain) && defaults[kind].length < MOST_DEFAULTS;
          if (applies) defaults[kind].push([key.name, typedValue(text, key.type)]);
        }
      }
    },
  });
  if (graphs > 1) input.file.warn("several-graphs", `The file holds ${graphs} graphs, which were read as one.`);
  graph.finish();
}
