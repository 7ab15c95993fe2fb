import type { PropertyValue } from "../../graph/properties.ts";
import { findColumn, findEnds } from "../../table/column_names.ts";
import { isRecord, readJson } from "../../text/json.ts";
import { phrase } from "../../text/message.ts";
import { grouped, listedBriefly, quoted } from "../../text/wording.ts";
import { type Input, SOURCE_AND_TARGET } from "../reader.ts";
import { isSaved, readSavedNetwork } from "../saved/read_result.ts";
import { GraphDocument } from "./document.ts";
import { type JsonShape, keyOf, shapeOf } from "./json_shapes.ts";

type Fields = Record<string, unknown>;

type Visitor = (name: string, value: PropertyValue) => void;

const ID_FIELDS = ["id", "key", "name", "label"];
/** Fields whose own fields are the attributes. */
const WRAPPERS = ["attributes", "data", "properties", "metadata", "position"];

/** Reads the JSON of NetworkX, D3, graphology and Cytoscape.js, lists of edges, and a saved result. */
export async function readJsonGraph(input: Input): Promise<void> {
  const { file } = input, root = await readJson(file);
  if (isSaved(root) && "communities" in root) return await readSavedNetwork(input, root);
  const shape = shapeOf(root);
  if (shape) return new JsonGraph(input, shape).read();
  const keys = isRecord(root) ? Object.keys(root) : [];
  const fields = keys.length > 0 ? ` Its fields are ${listedBriefly(keys, 6)}.` : "";
  const remedy = 'Give it "nodes" and "edges", each edge with a "source" and a "target".';
  throw file.error("wrong-file", `this JSON has no edges.${fields} ${remedy}`);
}

class JsonGraph {
  readonly #graph: GraphDocument;
  /** What is being read, since the parser keeps no lines. */
  #place = { kind: "node", at: 0 };

  constructor(readonly input: Input, readonly shape: JsonShape) {
    this.#graph = new GraphDocument(input, () => `${this.#place.kind} ${grouped(this.#place.at + 1)}`);
  }

  read(): void {
    const { title, nodes, edges, isDirected } = this.shape, graph = this.#graph;
    if (nodes.length === 0 && isMatrix(edges)) return this.#readMatrix(edges);
    const idField = keyOf(unwrapped(nodes[0]) ?? {}, ID_FIELDS) ?? "id";
    const ids = nodes.map((node) => isRecord(node) ? unwrapped(node)![idField] : node);
    const [source, target] = this.#endFields();
    const endOf = (edge: unknown, end: number): unknown => {
      const given = Array.isArray(edge) ? edge[end] : unwrapped(edge)?.[end === 0 ? source : target];
      // D3 puts the nodes themselves in the place of their ids.
      return isRecord(given) ? given[idField] ?? given.index : given;
    };
    const byPlace = this.#pointsAtPlaces(ids, idField, endOf), isIdKept = byPlace && !/^(?:id|key)$/i.test(idField);

    for (let at = this.#place.at = 0; at < nodes.length; this.#place.at = ++at) {
      const node = graph.declare(idText(byPlace && (isIdKept || ids[at] === undefined) ? at : ids[at]));
      ids[at] = node;
      if (isRecord(nodes[at])) {
        eachValue(nodes[at] as Fields, isIdKept ? [] : [idField], (name, value) => graph.setOfNode(node, name, value));
      }
    }
    this.#place = { kind: "edge", at: 0 };
    const ends = [source, target, "undirected"];
    let row = 0;
    const set: Visitor = (name, value) => graph.setOfEdge(row, name, value);
    for (let at = 0; at < edges.length; this.#place.at = ++at) {
      const edge = edges[at], a = endOf(edge, 0), b = endOf(edge, 1);
      const way = isRecord(edge) && edge.undirected === true ? false : isDirected;
      row = byPlace
        ? graph.link(ids[a as number] as number, ids[b as number] as number, way)
        : graph.linkIds(idText(a), idText(b), way);
      const about = Array.isArray(edge) ? edge[2] : edge;
      if (isRecord(about)) eachValue(about, ends, set);
      else if (about !== undefined && about !== null) {
        set(typeof about === "number" ? "weight" : "label", valueOf(about));
      }
    }
    const { file } = this.input, how = byPlace ? ", as places among the nodes" : "";
    file.decide("layout", title);
    if (isRecord(edges[0])) file.decide("edges", `edges from ${quoted(source)} to ${quoted(target)}${how}`);
    graph.finish();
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
      edges.every((edge) => test(endOf(edge, 0)) && test(endOf(edge, 1)));
    if (ids.length === 0 || (ids.every((id, at) => id === at) && idField === "id")) return false;
    if (!all((end) => Number.isInteger(end) && Number(end) >= 0 && Number(end) < ids.length)) return false;
    const known = new Set(ids);
    return edges.length === 0 ? known.has(undefined) : byPlace || !all((end) => known.has(end));
  }

  #readMatrix(rows: number[][]): void {
    const graph = this.#graph;
    rows.forEach((_, at) => graph.declare(`${at}`));
    rows.forEach((row, source) => {
      this.#place = { kind: "row", at: source };
      row.forEach((weight, target) => weight !== 0 && graph.setOfEdge(graph.link(source, target), "weight", weight));
    });
    this.input.file.decide("layout", "an adjacency matrix, with nodes numbered from 0");
    this.input.isMirrored = true;
    graph.finish();
  }
}

/** Whether lists are the rows of a square matrix, and not edges. Three rows of three are one if they are symmetric. */
function isMatrix(rows: unknown[]): rows is number[][] {
  const isRow = (row: unknown): row is number[] =>
    Array.isArray(row) && row.length === rows.length && row.every((cell) => typeof cell === "number");
  return rows.length > 2 && rows.every(isRow) &&
    (rows.length > 3 || rows.every((row, r) => row.every((cell, c) => cell === rows[c][r])));
}

/** The object that holds an item's id or ends: its `data` in Cytoscape.js, and else itself. */
function unwrapped(item: unknown): Fields | undefined {
  if (!isRecord(item)) return;
  return isRecord(item.data) && !("id" in item || "source" in item || "from" in item) ? item.data : item;
}

function idText(id: unknown): string | undefined {
  return id === undefined || id === null ? undefined : `${valueOf(id)}`;
}

function valueOf(value: unknown): PropertyValue {
  if (typeof value === "number" && !Number.isFinite(value)) return `${value}`;
  return typeof value === "object" ? JSON.stringify(value) : value as PropertyValue;
}

function eachValue(item: Fields, skipped: string[], visit: Visitor, isInner = false): void {
  const holder = unwrapped(item);
  for (const name in item) {
    const value = item[name];
    if (value === null || (item === holder && skipped.includes(name))) continue;
    if (!isInner && isRecord(value) && WRAPPERS.includes(name)) {
      eachValue(value, value === holder ? skipped : [], visit, true);
    } else if (isInner || item === holder) visit(name, valueOf(value));
  }
}
