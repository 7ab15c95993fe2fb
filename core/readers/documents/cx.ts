import { isRecord } from "../../text/json.ts";
import type { JsonShape } from "./json_shapes.ts";
import { typedValue } from "./values.ts";

type Fields = Record<string, unknown>;

/** The short names that CX 1 gives a node's and an edge's own fields, and a position's. */
const OWN_FIELDS = Object.entries({ n: "name", r: "represents", i: "interaction", x: "x", y: "y", z: "z" });

/** The graph of Cytoscape's and NDEx's CX or CX2, which is a list of aspects, each in any number of fragments. */
export function cxShape(root: unknown): JsonShape | undefined {
  if (!Array.isArray(root) || !isRecord(root[0])) return;
  const isAspect = (part: unknown) => isRecord(part) && ("CXVersion" in part || Object.keys(part).length === 1);
  if (!root.every(isAspect) || !root.some(({ nodes }) => Array.isArray(nodes))) return;
  const aspect = (name: string): Fields[] => root.flatMap((fragment) => fragment[name] ?? []).filter(isRecord);
  const defaults: JsonShape["defaults"] = [];

  const [nodes, edges] = (["node", "edge"] as const).map((kind) => {
    const names = new Map<unknown, string>();
    for (const [name, about] of aspect("attributeDeclarations").flatMap((all) => entriesOf(all[`${kind}s`]))) {
      if (!isRecord(about)) continue;
      names.set(about.a, name);
      if (about.v !== undefined && about.v !== null) defaults.push([kind, name, about.v]);
    }
    const byId = new Map<string | undefined, Fields>();
    const items = aspect(`${kind}s`).map((item) => {
      const id = idOf(item["@id"] ?? item.id), attributes = withOwnFields(Object.create(null), item);
      for (const [name, value] of entriesOf(item.v)) attributes[names.get(name) ?? name] = value;
      if ("@id" in item) byId.set(id, attributes);
      return kind === "node" ? { id, attributes } : { source: idOf(item.s), target: idOf(item.t), attributes };
    });
    // CX 1 lists attributes and positions apart from their owners.
    for (const { po, n, v, d } of aspect(`${kind}Attributes`)) {
      const value = typeof v === "string" && typeof d === "string" ? typedValue(v, d) : v;
      for (const owner of [po].flat()) (byId.get(idOf(owner)) ?? {})[idOf(n) ?? ""] = value;
    }
    for (const place of aspect(kind === "node" ? "cartesianLayout" : "")) {
      withOwnFields(byId.get(idOf(place.node)) ?? {}, place);
    }
    return items;
  });
  return { title: "CXVersion" in root[0] ? "CX2" : "CX", nodes, edges, defaults };
}

function withOwnFields(attributes: Fields, item: Fields): Fields {
  for (const [short, name] of OWN_FIELDS) if (short in item) attributes[name] = item[short];
  return attributes;
}

function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : [];
}

function idOf(id: unknown): string | undefined {
  return id === null ? "" : typeof id === "number" || typeof id === "string" ? `${id}` : undefined;
}
