import type { Input } from "../reader.ts";
import { GraphDocument, type Item } from "./document.ts";
import { typedValue } from "./values.ts";
import { XmlScanner } from "./xml.ts";

interface Key {
  name: string;
  type: string;
  domain?: string;
}

/** Reads GraphML, with the nodes of nested graphs, the defaults of keys, and yEd's labels. */
export async function readGraphml(input: Input): Promise<void> {
  const xml = new XmlScanner(input.file), graph = new GraphDocument(input, () => xml.line);
  const keys = new Map<string, Key>();
  /** The nodes, edges and graphs that are open, innermost last. A graph has no item. */
  const open: { item?: Item; isDirected?: boolean; hasLabel?: boolean }[] = [];
  let key: Key | undefined, inData = 0, graphs = 0;

  await xml.scan({
    open(name, attributes) {
      if (inData > 0) return void inData++;
      if (name === "data") {
        inData = 1;
        key = keys.get(attributes.key ?? "") ?? { name: attributes.key ?? "data", type: "string" };
      } else if (name === "node") open.push({ item: graph.declare(attributes.id) });
      else if (name === "edge") {
        const { source, target, directed } = attributes;
        const byDefault = open.findLast(({ item }) => item === undefined)?.isDirected ?? false;
        open.push({ item: graph.linkIds(source, target, directed ? /^(?:true|1)$/.test(directed) : byDefault) });
      } else if (name === "graph") {
        if (open.push({ isDirected: attributes.edgedefault !== "undirected" }) === 1) graphs++;
      } else if (name === "key") {
        const { id = "", for: domain } = attributes;
        keys.set(id, key = { name: attributes["attr.name"] ?? id, type: attributes["attr.type"] ?? "string", domain });
      } else if (name === "hyperedge") {
        const remedy = "Write it as edges between pairs, or as a node of its own.";
        throw graph.cursor.error("unsuitable", `a hyperedge joins any number of nodes. ${remedy}`);
      }
    },
    close(name, text, isLeaf) {
      if (inData > 0) {
        const owner = open.at(-1);
        inData--;
        if (inData === 0 && isLeaf) graph.setText(owner?.item, key!.name, text, key!.type);
        if ((name === "nodelabel" || name === "label.text") && owner && !owner.hasLabel && text.trim()) {
          owner.hasLabel = true;
          graph.set(owner.item, "label", text);
        }
      } else if (name === "node" || name === "edge" || name === "graph") open.pop();
      else if (name === "default" && key && isLeaf) {
        for (const kind of ["node", "edge"] as const) {
          if ([kind, "all", undefined].includes(key.domain)) {
            graph.setDefault(kind, key.name, typedValue(text, key.type));
          }
        }
      }
    },
  });
  if (graphs > 1) input.file.warn("several-graphs", `The file holds ${graphs} graphs, which were read as one.`);
  graph.finish();
}
