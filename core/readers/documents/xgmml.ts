import type { Input } from "../reader.ts";
import { GraphDocument, type Item } from "./document.ts";
import { listValue } from "./values.ts";
import { type XmlAttributes, XmlScanner } from "./xml.ts";

/** An element that is open. */
interface Element {
  /** The node or the edge that it is, if it is one. */
  item?: Item;
  /** Of an attribute that is a list, its name and its values so far. */
  list?: { name: string; values: string[] };
}

/** Reads XGMML as Cytoscape writes it, with lists, positions, colours and the nodes of groups. */
export async function readXgmml(input: Input): Promise<void> {
  const xml = new XmlScanner(input.file), graph = new GraphDocument(input, () => xml.line), open: Element[] = [];
  let usualDirection: string | undefined;

  const begin = (element: string, attributes: XmlAttributes, { item: owner, list }: Element): Element => {
    const { id, label, name, value, type = "string" } = attributes;
    // A link stands for a node or an edge that is written elsewhere.
    if ((element === "node" || element === "edge") && !attributes["xlink:href"]) {
      const { source, target, weight, "cy:directed": direction = usualDirection } = attributes;
      const isDirected = direction === undefined ? undefined : /^(?:1|true)$/.test(direction);
      const item = element === "node" ? graph.declare(id ?? label) : graph.linkIds(source, target, isDirected);
      graph.set(item, "label", label);
      graph.setText(item, "weight", weight);
      return { item };
    }
    if (element === "graph" && open.length === 0) usualDirection = attributes.directed;
    else if (element === "graphics") {
      graph.setText(owner, "x", attributes.x);
      graph.setText(owner, "y", attributes.y);
      graph.set(owner, "color", attributes.fill);
    } else if (element === "att") {
      if (list) list.values.push(value ?? "");
      else if (name && type === "list") return { list: { name, values: [] } };
      else if (name) graph.setText(owner, name, value, attributes["cy:type"]?.toLowerCase() ?? type);
    }
    return {};
  };
  await xml.scan({
    open: (element, attributes) => open.push(begin(element, attributes, open.at(-1) ?? {})),
    close() {
      const { list } = open.pop()!;
      if (list) graph.set(open.at(-1)?.item, list.name, listValue(list.values));
    },
  });
  graph.finish();
}
