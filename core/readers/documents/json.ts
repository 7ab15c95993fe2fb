import type { PropertyValue } from "../../graph/properties.ts";
import { findColumn, findEnds } from "../../table/column_names.ts";
import { isRecord } from "../../text/json.ts";
import { phrase } from "../../text/message.ts";
import { listedBriefly, quoted } from "../../text/wording.ts";
import { addCell } from "../lists/entries.ts";
import { type Input, SOURCE_AND_TARGET } from "../reader.ts";
import { isSaved, readPackedJson, readSavedNetwork } from "../saved/read_result.ts";
import { cxShape } from "./cx.ts";
import { GraphDocument, type Item } from "./document.ts";
import { type JsonShape, keyOf, shapeOf } from "./json_shapes.ts";
import { neo4jShape } from "./neo4j.ts";
import { listValue } from "./values.ts";

type Fields = Record<string, unknown>;

const ID_FIELDS = ["id", "key", "name", "label"];
/** Fields whose own fields are the attributes. */
const WRAPPERS = ["attributes", "data", "properties", "metadata", "position"];

/** Reads the JSON of NetworkX, D3, graphology, Cytoscape, VOSviewer and Neo4j, lists of edges, and a saved result. */
export async function readJsonGraph(input: Input): Promise<void> {
  const { file } = input, root = await readPackedJson(file);
  if (isSaved(root) && "communities" in root) return await readSavedNetwork(input, root);
  const shape = cxShape(root) ?? neo4jShape(input, root) ?? shapeOf(root);
  if (shape) return new JsonGraph(input, shape).read();
  const keys = isRecord(root) ? Object.keys(root) : [];
  const fields = keys.length > 0 ? ` Its fields are ${listedBriefly(keys, 6)}.` : "";
  const remedy = 'Give it "nodes" and "edges", each edge with a "source" and a "target".';
  throw file.error("wrong-file", `this JSON has no edges.${fields} ${remedy}`);
}

class JsonGraph {
  readonly #graph: GraphDocument;
  /** The node, edge or row that is being read, since the parser keeps no lines. */
  #at = 0;

  constructor(readonly input: Input, readonly shape: JsonShape) {
    this.#graph = new GraphDocument(input, () => this.#at + 1);
  }

  read(): void {
    const { title, nodes, edges, isDirected, defaults = [] } = this.shape, graph = this.#graph;
    for (const [kind, name, value] of defaults) graph.setDefault(kind, name, valueOf(value));
    if (nodes.length === 0 && isMatrix(edges)) return this.#readMatrix(edges);
    const idField = keyOf(unwrapped(nodes[0]) ?? {}, ID_FIELDS) ?? "id";
    const ids = nodes.map((node) => isRecord(node) ? unwrapped(node)![idField] : node);
    const [source, target] = this.#endFields();
    const endOf = (edge: unknown, end: number): unknown => {
      const given = Array.isArray(edge) ? edge[end] : unwrapped(edge)?.[end === 0 ? source : target];
      // D3 puts the nodes themselves in the place of their ids.
      if (isRecord(given)) return given[idField] ?? given.index;
      return given === null || (typeof given === "string" && given.trim() === "") ? "" : given;
    };
    const byPlace = this.#pointsAtPlaces(ids, idField, endOf), isIdKept = byPlace && !/^(?:id|key)$/i.test(idField);

    this.#each("node", nodes, (node, at) => {
      const item = ids[at] = graph.declare(idText(byPlace && (isIdKept || ids[at] === undefined) ? at : ids[at]));
      if (isRecord(node)) this.#setAll(item, node, isIdKept ? [] : [idField]);
    });
    const idOf = (end: unknown) => byPlace && end !== "" ? graph.ids[ids[end as number] as number] : idText(end);
    const skipped = [source, target, "undirected"];
    this.#each("edge", edges, (edge) => {
      const way = isRecord(edge) && edge.undirected === true ? false : isDirected;
      const item = graph.linkUnlessBlank(idOf(endOf(edge, 0)), idOf(endOf(edge, 1)), way);
      const about = Array.isArray(edge) ? edge[2] : edge;
      if (isRecord(about)) this.#setAll(item, about, skipped);
      else if (about !== null) graph.set(item, typeof about === "number" ? "weight" : "label", valueOf(about));
    });
    const { file } = this.input, how = byPlace ? ", as places among the nodes" : "";
    this.input.isMirrored = this.shape.isMirrored ?? false;
    file.decide("layout", title);
    if (isRecord(edges[0])) file.decide("edges", `edges from ${quoted(source)} to ${quoted(target)}${how}`);
    graph.finish();
  }

  #each<T>(unit: string, items: T[], visit: (item: T, at: number) => void): void {
    this.#graph.cursor.unit = unit;
    for (this.#at = 0; this.#at < items.length; this.#at++) visit(items[this.#at], this.#at);
  }

  #setAll(item: Item | undefined, fields: Fields, skipped: string[], isInner = false): void {
    const holder = unwrapped(fields);
    for (const name in fields) {
      const value = fields[name];
      if (value === null || (fields === holder && skipped.includes(name))) continue;
      if (!isInner && isRecord(value) && WRAPPERS.includes(name)) {
        this.#setAll(item, value, value === holder ? skipped : [], true);
      } else if (isInner || fields === holder) this.#graph.set(item, name, valueOf(value));
    }
  }

  /** The fields of an edge's two nodes: those that the options name, or else the likeliest of the first edge's. */
  #endFields(): string[] {
    const { file, options } = this.input, first = unwrapped(this.shape.edges[0]), keys = Object.keys(first ?? {});
    if (!first) return ["source", "target"];
    const [named] = findEnds(keys);
    const likely = named
      ? [named.source, named.target]
      : "u" in first
      ? ["u", "v"].map((key) => keys.indexOf(key))
      : [];
    return [options.source, options.target].map((wanted, end) => {
      const key = keys[wanted === undefined ? likely[end] : findColumn(keys, wanted)];
      if (key !== undefined) return key;
      const known = keys.length > 0 ? `; it has ${listedBriefly(keys, 12)}` : "";
      const problem = `the first edge has no field ${quoted(wanted ?? ["source", "target"][end])}${known}`;
      throw file.error("not-found", phrase`${problem}. Name the fields of its nodes with ${SOURCE_AND_TARGET}.`);
    });
  }

  /** Whether the edges' ends are places in the list of nodes: all are in range, and not all are ids. */
  #pointsAtPlaces(ids: unknown[], idField: string, endOf: (edge: unknown, end: number) => unknown): boolean {
    const { edges, byPlace } = this.shape;
    const all = (test: (end: unknown) => boolean) =>
      edges.every((edge) => [endOf(edge, 0), endOf(edge, 1)].every((end) => end === "" || test(end)));
    if (ids.length === 0 || (ids.every((id, at) => id === at) && idField === "id")) return false;
    if (!all((end) => Number.isInteger(end) && Number(end) >= 0 && Number(end) < ids.length)) return false;
    const known = new Set(ids);
    return edges.length === 0 ? known.has(undefined) : byPlace || !all((end) => known.has(end));
  }

  #readMatrix(rows: number[][]): void {
    const { input } = this, graph = this.#graph;
    rows.forEach((_, at) => graph.declare(`${at}`));
    this.#each("row", rows, (row, source) => {
      const place = graph.cursor.place();
      row.forEach((value, target) => addCell(input, source, target, value, place));
    });
    input.file.decide("layout", "an adjacency matrix, with nodes numbered from 0");
    input.isMirrored = true;
    graph.finish();
  }
}

/** Whether lists are the rows of a square matrix, and not edges. Three rows of three are one if they are symmetric. */
function isMatrix(rows: unknown[]): rows is number[][] {
  const isRow = (row: unknown): row is number[] =>
    Array.isArray(row) && row.length === rows.length && row.every(Number.isFinite);
  return rows.length > 2 && rows.every(isRow) &&
    (rows.length > 3 || rows.every((row, r) => row.every((cell, c) => cell === rows[c][r])));
}

/** The object that holds an item's id or ends: its `data` in Cytoscape.js, and else itself. */
function unwrapped(item: unknown): Fields | undefined {
  if (!isRecord(item)) return;
  return isRecord(item.data) && !("id" in item || "source" in item || "from" in item) ? item.data : item;
}

function idText(id: unknown): string | undefined {
  return id === undefined || id === null ? undefined : typeof id === "object" ? JSON.stringify(id) : `${id}`;
}

function valueOf(value: unknown): PropertyValue {
  if (typeof value === "number" && !Number.isFinite(value)) return `${value}`;
  if (typeof value !== "object") return value as PropertyValue;
  const isFlat = Array.isArray(value) && value.every((item) => typeof item !== "object" || item === null);
  return isFlat ? listValue(value) : JSON.stringify(value);
}
