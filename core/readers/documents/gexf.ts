import { plainValue, type PropertyValue } from "../../graph/properties.ts";
import type { Input } from "../reader.ts";
import { GraphDocument, MOST_DEFAULTS } from "./document.ts";
import { typedValue, type XmlAttributes, XmlScanner } from "./xml.ts";

interface DeclaredAttribute {
  name: string;
  type?: string;
}

interface GexfSchema {
  columns: Map<string, DeclaredAttribute>;
  defaults: [string, PropertyValue][];
}

/** GEXF's `viz` elements, with the names that Gephi gives their values in GraphML. */
const LOOKS = new Map<string, Record<string, string>>([
  ["position", { x: "x", y: "y", z: "z" }],
  ["size", { value: "size" }],
  ["color", { r: "r", g: "g", b: "b", hex: "color" }],
]);

/** Reads GEXF 1.1 to 1.3, with nested nodes. Of values at several times it keeps the last, or an edge's greatest. */
export async function readGexf(input: Input): Promise<void> {
  const xml = new XmlScanner(input.file), graph = new GraphDocument(input, () => xml.line);
  const ofNodes: GexfSchema = { columns: new Map(), defaults: [] },
    ofEdges: GexfSchema = { columns: new Map(), defaults: [] };
  /** The nodes and edges that are open, innermost last. An edge is the complement of its row. */
  const open: number[] = [], greatest = new Map<string, number>();
  let declaring = ofNodes, column: DeclaredAttribute | undefined, usualType = "undirected", isDynamic = false;

  const set = (name: string, value: PropertyValue | undefined) => {
    const item = open.at(-1);
    if (item === undefined || value === undefined) return;
    if (item >= 0) graph.setOfNode(item, name, value);
    else graph.setOfEdge(~item, name, value);
  };
  const openItem = (isNode: boolean, { id, source, target, type = usualType, label, weight, kind }: XmlAttributes) => {
    if (greatest.size > 0) greatest.clear();
    open.push(isNode ? graph.declare(id) : ~graph.linkIds(source, target, type === "directed"));
    for (const [name, value] of (isNode ? ofNodes : ofEdges).defaults) set(name, value);
    set("label", label);
    set("weight", weight && plainValue(weight));
    set("kind", kind);
  };
  await xml.scan({
    open(name, attributes) {
      if (name === "attvalue") {
        const key = attributes.for ?? attributes.id ?? "", { columns } = open.at(-1)! >= 0 ? ofNodes : ofEdges;
        const known = columns.get(key);
        const value = attributes.value && typedValue(attributes.value, known?.type);
        // An edge's values at several times are like repeated edges, of which the heaviest counts.
        if (open.at(-1)! < 0 && typeof value === "number") {
          if (value <= greatest.get(key)!) return;
          greatest.set(key, value);
        }
        set(known?.name ?? key, value);
      } else if (name === "node" || name === "edge") openItem(name === "node", attributes);
      else if (name === "attributes") declaring = attributes.class === "edge" ? ofEdges : ofNodes;
      else if (name === "attribute") {
        const { id = "", title = id, type } = attributes;
        declaring.columns.set(id, column = { name: title, type });
      } else if (name === "graph") {
        usualType = attributes.defaultedgetype ?? usualType;
        isDynamic = attributes.mode === "dynamic";
      } else if (open.at(-1)! >= 0) {
        for (const [own, property] of Object.entries(LOOKS.get(name) ?? {})) {
          set(property, attributes[own] && plainValue(attributes[own]));
        }
      }
    },
    close(name, text) {
      if (name === "node" || name === "edge") open.pop();
      if (name === "default" && column && declaring.defaults.length < MOST_DEFAULTS) {
        declaring.defaults.push([column.name, typedValue(text, column.type)]);
      }
    },
  });
  if (isDynamic) input.file.decide("layout", "all times together");
  graph.finish();
}
