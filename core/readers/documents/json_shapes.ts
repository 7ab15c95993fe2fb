import { isRecord } from "../../text/json.ts";
import { areMirrored } from "../lists/adjacency_shape.ts";

/** The nodes and the edges that a JSON file holds, each as it is written there. */
export interface JsonShape {
  /** As people call it. */
  title: string;
  nodes: unknown[];
  edges: unknown[];
  isDirected?: boolean;
  /** Whether it is known that edges point at places among the nodes, as NetworkX 1 has them. */
  byPlace?: boolean;
  /** Whether an undirected edge is listed at both its ends. */
  isMirrored?: boolean;
  /** The values of attributes that a node or an edge does not give itself. */
  defaults?: [kind: "node" | "edge", name: string, value: unknown][];
}

const NEIGHBOURS = "each node with its neighbours";

/** The first of these fields that an object has, in any case, as it is spelt there. */
export function keyOf(record: object, names: string[]): string | undefined {
  const keys = Object.keys(record);
  return names.map((name) => keys.find((key) => key.toLowerCase() === name)).find(Boolean);
}

function field(record: Record<string, unknown>, ...names: string[]): unknown {
  const key = keyOf(record, names);
  return key && record[key];
}

/** Tells which program's layout a JSON value has. */
export function shapeOf(root: unknown, depth = 0): JsonShape | undefined {
  if (Array.isArray(root)) {
    if (areNeighbourLists(root)) return { ...neighbourMap({ ...root as object })!, nodes: [...root.keys()] };
    if (!root.every((item) => isRecord(item) && isRecord(item.data))) {
      return { title: "a list of edges", nodes: [], edges: root };
    }
    const isEdge = ({ group, data }: { group?: string; data: object }) =>
      group ? group === "edges" : "source" in data && "target" in data;
    return { title: "Cytoscape.js", nodes: root.filter((item) => !isEdge(item)), edges: root.filter(isEdge) };
  }
  if (!isRecord(root)) return;
  const edges = listOf(field(root, "links", "edges", "relationships", "arcs"));
  // VOSviewer calls its nodes items.
  const nodes = listOf(field(root, "nodes", "vertices") ?? (edges && root.items));
  const isDirected = directionOf(root);
  if (nodes && Array.isArray(root.adjacency)) {
    const links = root.adjacency.flatMap((list, at) =>
      neighbourEdges(isRecord(nodes[at]) ? nodes[at].id : undefined, list)
    );
    return { title: "NetworkX's adjacency", nodes, edges: links, isDirected, isMirrored: !isDirected };
  }
  // Beside the nodes, a list under an unknown name may be the edges.
  const isOtherList = (key: string) =>
    key.toLowerCase() !== "nodes" && Array.isArray(root[key]) && root[key].length > 0;
  if (nodes && !edges && Object.keys(root).some(isOtherList)) return;
  if (nodes || edges) {
    const title = nodes && nodes === root.items ? "VOSviewer" : titleByNode(nodes?.[0]);
    return { title, nodes: nodes ?? [], edges: edges ?? [], isDirected, byPlace: Array.isArray(root.graph) };
  }
  const wrapped = [root.elements, root.graph, root.data, root.network, Array.isArray(root.graphs) && root.graphs[0]];
  for (const inner of depth < 3 ? wrapped : []) {
    if (!isRecord(Array.isArray(inner) ? inner[0] : inner)) continue;
    const shape = shapeOf(inner, depth + 1);
    if (shape && shape.title !== NEIGHBOURS) return { ...shape, isDirected: shape.isDirected ?? isDirected };
  }
  return neighbourMap(root);
}

/** Whether the edges are directed, if the file says so of them all as NetworkX or graphology does. */
function directionOf({ directed, options }: Record<string, unknown>): boolean | undefined {
  if (typeof directed === "boolean") return directed;
  const type = isRecord(options) && options.type;
  return type && type !== "mixed" ? type === "directed" : undefined;
}

function titleByNode(node: unknown): string {
  if (isRecord(node) && isRecord(node.data)) return "Cytoscape.js";
  return isRecord(node) && "key" in node ? "graphology" : "node-link";
}

/** Whether lists of places are each node's neighbours, and not edges: they are of any length, or name each other. */
function areNeighbourLists(root: unknown[]): boolean {
  const isPlace = (item: unknown) => Number.isInteger(item) && Number(item) >= 0 && Number(item) < root.length;
  if (!root.every((list): list is number[] => Array.isArray(list) && list.every(isPlace))) return false;
  if (root.every(({ length }) => length === 0)) return false;
  return new Set(root.map(({ length }) => length)).size > 1 ||
    (root.length !== root[0].length && areMirrored([...root.keys()], root));
}

/** An object with a field for each node, which holds a list of its neighbours or an object with a field for each. */
function neighbourMap(root: Record<string, unknown>): JsonShape | undefined {
  const entries = Object.entries(root);
  if (entries.length === 0 || !entries.every(([, list]) => typeof list === "object" && list)) return;
  const edges = entries.flatMap(([id, list]) => neighbourEdges(id, list));
  // Any object of lists has this form, but only a graph names its own fields in them.
  const isGraph = edges.some(({ target }) => typeof target !== "object" && Object.hasOwn(root, target as string));
  return isGraph ? { title: NEIGHBOURS, nodes: Object.keys(root), edges, isMirrored: true } : undefined;
}

function neighbourEdges(source: unknown, neighbours: unknown): Record<string, unknown>[] {
  if (isRecord(neighbours)) {
    const fieldsOf = (about: unknown) => isRecord(about) ? about : { weight: about };
    return Object.entries(neighbours).map(([target, about]) => ({ ...fieldsOf(about), source, target }));
  }
  return (Array.isArray(neighbours) ? neighbours : []).map((other) => {
    if (Array.isArray(other)) return { source, target: other[0], weight: other[1] };
    if (!isRecord(other)) return { source, target: other };
    const { id, ...about } = other;
    return { ...about, source, target: id };
  });
}

/** Items as a list. They may be given as one, as an object of columns (as R writes them), or as an object by id. */
function listOf(items: unknown): unknown[] | undefined {
  if (!isRecord(items)) return Array.isArray(items) ? items : undefined;
  const columns = Object.entries(items) as [string, unknown[]][];
  const first = columns[0]?.[1];
  if (first?.length > 0 && columns.every(([, column]) => Array.isArray(column) && column.length === first.length)) {
    return first.map((_, row) => Object.fromEntries(columns.map(([name, column]) => [name, column[row]])));
  }
  return Object.entries(items).map(([id, item]) => ({ ...(isRecord(item) && item), id }));
}
