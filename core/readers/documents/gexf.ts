import type { Input } from "../reader.ts";
import { GraphDocument, type Item } from "./document.ts";
import { typedValue } from "./values.ts";
import { XmlScanner } from "./xml.ts";

interface DeclaredAttribute {
  name: string;
  type: string;
}

/** GEXF's `viz` elements, with the names that Gephi gives their values in GraphML. */
const LOOKS = new Map(Object.entries({
  position: Object.entries({ x: "x", y: "y", z: "z" }),
  size: Object.entries({ value: "size" }),
  thickness: Object.entries({ value: "thickness" }),
  color: Object.entries({ r: "r", g: "g", b: "b", a: "alpha", alpha: "alpha", hex: "color" }),
}));

/** Reads GEXF 1.1 to 1.3, with nested nodes. Of values at several times it keeps the last, or an edge's greatest. */
export async function readGexf(input: Input): Promise<void> {
  const xml = new XmlScanner(input.file), graph = new GraphDocument(input, () => xml.line);
  const columns = { node: new Map<string, DeclaredAttribute>(), edge: new Map<string, DeclaredAttribute>() };
  /** The nodes and edges that are open, innermost last. */
  const open: Item[] = [], greatest = new Map<string, number>();
  let declaring: "node" | "edge" = "node", column: DeclaredAttribute | undefined, usualType = "undirected";

  await xml.scan({
    open(name, attributes) {
      const owner = open.at(-1), isOfEdge = owner! < 0;
      if (name === "attvalue") {
        const key = attributes.for ?? attributes.id ?? "", { value } = attributes;
        const { name = key, type = "string" } = columns[isOfEdge ? "edge" : "node"].get(key) ?? {};
        const amount = isOfEdge && value && typedValue(value, type);
        if (typeof amount === "number") {
          if (amount <= greatest.get(key)!) return;
          greatest.set(key, amount);
        }
        graph.setText(owner, name, value, type);
      } else if (name === "node" || name === "edge") {
        const { id, source, target, type = usualType, label, weight, kind } = attributes;
        const item = name === "node" ? graph.declare(id) : graph.linkIds(source, target, type === "directed");
        if (greatest.size > 0) greatest.clear();
        open.push(item);
        graph.set(item, "label", label);
        graph.setText(item, "weight", weight);
        graph.set(item, "kind", kind);
        // GEXF has its own attributes for when an edge exists.
        const { time } = input.options;
        if (name === "edge" && (time === "start" || time === "end")) graph.set(item, time, attributes[time]);
      } else if (name === "attributes") declaring = attributes.class === "edge" ? "edge" : "node";
      else if (name === "attribute") {
        const { id = "", title = id, type = "string" } = attributes;
        columns[declaring].set(id, column = { name: title, type });
      } else if (name === "graph") {
        usualType = attributes.defaultedgetype ?? usualType;
        if (attributes.mode === "dynamic") input.file.decide("layout", "all times together");
      } else for (const [own, property] of LOOKS.get(name) ?? []) graph.setText(owner, property, attributes[own]);
    },
    close(name, text) {
      if (name === "node" || name === "edge") open.pop();
      if (name === "default" && column) graph.setDefault(declaring, column.name, typedValue(text, column.type));
    },
  });
  graph.finish();
}
