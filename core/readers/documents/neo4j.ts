// Neo4j's exports of nodes together with their relationships. A node is called by its name, or else by its title.
import { scanRows } from "../../table/rows.ts";
import { isRecord } from "../../text/json.ts";
import type { Input } from "../reader.ts";
import { GraphDocument } from "./document.ts";
import type { JsonShape } from "./json_shapes.ts";
import { listValue } from "./values.ts";

type Fields = Record<string, unknown>;

/** What the start of such JSON has. */
const SIGNS = /"(?:labels"\s*:\s*\[|identity"|elementId"|type"\s*:\s*"(?:node|relationship)")/;

/**
 * The nodes and relationships in APOC's, the Browser's or a driver's JSON, wherever they stand in it. The records of a
 * query repeat them, so each id counts once.
 */
export function neo4jShape({ file, builder, options }: Input, root: unknown): JsonShape | undefined {
  if ((options.source ?? options.target) !== undefined || !SIGNS.test(file.head)) return;
  const nodes = new Map<string, Fields>(), relationships = new Map<unknown, Fields>();
  const byElementId = new Map<unknown, string>();
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    const item = value as Fields, id = idOf(item), { labels, type, properties } = item;
    if (id !== undefined && (Array.isArray(labels) || type === "node")) {
      // The ends of a relationship may be given without their properties.
      if (properties || !nodes.has(id)) builder.checkNodes(nodes.set(id, item).size);
      return void byElementId.set(item.elementId, id);
    }
    if (typeof type === "string" && (item.start ?? item.startNode ?? item.startNodeElementId) !== undefined) {
      // Other programs' edges may have a type and a time at which they start.
      if (!("source" in item || "from" in item) && (id ?? properties ?? item.label)) {
        relationships.set(id ?? item, item);
      }
    }
    for (const name in item) if (name !== "properties") visit(item[name]);
  };
  visit(root);
  if (relationships.size === 0) return;
  const endOf = (item: Fields, end: string) => {
    const elementId = item[`${end}NodeElementId`];
    return idOf(item[end] ?? item[`${end}Node`] ?? (elementId && byElementId.get(elementId)) ?? elementId);
  };
  return {
    title: "Neo4j",
    isDirected: true,
    nodes: Array.from(nodes, ([id, { labels, properties }]) => {
      const own = isRecord(properties) ? properties : {};
      return { id, labels, properties: { ...own, name: own.name ?? own.title } };
    }),
    edges: Array.from(relationships.values(), (item) => {
      const { type, label = type, properties } = item;
      return { source: endOf(item, "start"), target: endOf(item, "end"), type: label, properties };
    }),
  };
}

/** The id that a value is or has. The JavaScript driver writes a whole number as its two halves. */
function idOf(value: unknown): string | undefined {
  if (!isRecord(value)) return typeof value === "string" || typeof value === "number" ? `${value}` : undefined;
  const { low, high } = value;
  if (typeof low === "number" && typeof high === "number") return `${high * 2 ** 32 + (low >>> 0)}`;
  return idOf(value.identity ?? value.id ?? value.elementId);
}

/** Reads APOC's CSV of a whole graph: a node fills the columns before `_start`, and a relationship the others. */
export async function readApocCsv(input: Input): Promise<void> {
  const { file } = input, separator = /_id[" ]*([,;|\t])/i.exec(file.head)?.[1] ?? ",";
  let line = 0, names: string[] = [], start = -1;
  const graph = new GraphDocument(input, () => line);
  await scanRows(file, { separator, quotes: true }, (row) => {
    line = row.line;
    if (row.cell(0).toLowerCase() === "_id") {
      names = row.cells();
      return void (start = names.findIndex((name) => name.toLowerCase() === "_start"));
    }
    if (start < 0 || row.holds(0, "```")) return;
    const isNode = !row.isEmpty(0);
    if (isNode && !(row.isEmpty(start) && row.isEmpty(start + 1))) {
      throw graph.cursor.error("bad-value", "a row has either an _id, or a _start and an _end. Correct or delete it.");
    }
    const item = isNode
      ? graph.declare(row.cell(0))
      : graph.linkUnlessBlank(row.cell(start), row.cell(start + 1), true);
    if (isNode) graph.set(item, "labels", listValue(row.cell(1).split(":")));
    else graph.set(item, "type", row.cell(start + 2));
    let name = "";
    for (let at = isNode ? 2 : start + 3; at < Math.min(row.width, isNode ? start : names.length); at++) {
      if (row.isEmpty(at)) continue;
      const key = isNode ? names[at].toLowerCase() : "";
      if (key === "name" || (key === "title" && !name)) name = row.cell(at);
      if (key !== "name") graph.setText(item, names[at], row.cell(at));
    }
    if (name) graph.set(item, "name", name);
  });
  graph.finish();
}
