import type { Graph } from "../../graph/graph.ts";
import type { Properties, PropertyValue } from "../../graph/properties.ts";
import type { Result } from "../../result/result.ts";
import { edgeSources, edgeWeights } from "../edges.ts";
import { finiteProperties } from "../finite_properties.ts";
import { type ColumnGroup, membershipsOf } from "./memberships.ts";
import { checkFitsXml, escaped } from "./text.ts";

/** Our attributes that are declared as fractions, even where all happen to be whole. */
const FRACTIONS = /^(?:strength$|community_\d)|(?:stability|confidence)$/;

/** An attribute as GraphML and GEXF declare it. Its place among the others is its key. */
interface XmlColumn {
  /** Escaped. */
  name: string;
  type: "string" | "boolean" | "long" | "double";
}

/** The attributes of the nodes, or of the edges. */
interface XmlTable {
  columns: XmlColumn[];
  /** Those that came with the graph. */
  own?: Properties;
  /** Visits one item's values in order. */
  forEachValue(item: number, visit: (key: number, value: PropertyValue) => void): void;
  hasValues(item: number): boolean;
}

interface XmlGraph {
  /** The graph's come first, and then those that only a table of attributes had. */
  ids: readonly string[];
  nodes: Omit<XmlTable, "hasValues">;
  /** Like `edgeSources`, but without the edges of weight 0, which other programs would draw and count. */
  sourceOf(entry: number): number;
  /** These are by entry. */
  weights?: Float64Array;
  edges: XmlTable;
  isDirected: boolean;
}

/** Lays out all that is written. What XML cannot hold is refused here, so that a stream gets everything or nothing. */
export function tablesOf(result: Result, graph: Graph): XmlGraph {
  const { ids, groups } = membershipsOf(result, graph), weights = edgeWeights(graph), sourceOf = edgeSources(graph);
  checkFitsXml(ids);
  return {
    ids,
    nodes: nodeTable(groups, ids.length, finiteProperties(graph.nodeProperties)),
    sourceOf: (entry) => weights?.[entry] === 0 ? -1 : sourceOf(entry),
    weights,
    edges: tableOf(finiteProperties(graph.edgeProperties), ["id", "key", "weight"]),
    isDirected: graph.outWeights !== undefined,
  };
}

/** Our columns, then the file's own. */
function nodeTable(groups: ColumnGroup[], nodeCount: number, own?: Properties): XmlGraph["nodes"] {
  const types = new Map<string, XmlColumn["type"] | undefined>();
  const note = (name: string, value: PropertyValue) => {
    if (value === "") return;
    if (typeof value === "string") checkFitsXml([value]);
    const known = types.get(name), type = widened(known, value);
    if (type !== known) types.set(name, type);
  };
  for (const { names = [], addValues } of groups) {
    for (const name of names) types.set(name, types.get(name));
    for (let node = 0; node < nodeCount; node++) addValues(node, note);
  }
  const names = [...types.keys()].filter((name) => types.get(name));
  checkFitsXml(names);
  const keys = new Map(names.map((name, key) => [name, key]));
  const ours = names.map((name) => ({ name: escaped(name), type: FRACTIONS.test(name) ? "double" : types.get(name)! }));
  const theirs = tableOf(own, ["id", "label", "community", "communities", ...names]);
  // The columns in which the node at hand has a value, in the order in which it got them.
  const values: (PropertyValue | undefined)[] = names.map(() => undefined), filled = new Int32Array(names.length);
  let count = 0;
  const add = (name: string, value: PropertyValue) => {
    if (value === "") return;
    const key = keys.get(name)!;
    if (values[key] === undefined) filled[count++] = key;
    values[key] = value;
  };
  const forEachValue: XmlTable["forEachValue"] = (node, visit) => {
    count = 0;
    for (const { addValues } of groups) addValues(node, add);
    for (let at = 0; at < count; at++) {
      visit(filled[at], values[filled[at]]!);
      values[filled[at]] = undefined;
    }
    if (own) theirs.forEachValue(node, (key, value) => visit(names.length + key, value));
  };
  return { columns: [...ours, ...theirs.columns], own, forEachValue };
}

/** The file's own properties. One whose name is taken is marked as the original. */
function tableOf(own: Properties | undefined, reserved: string[]): XmlTable {
  if (!own) return { columns: [], forEachValue: () => {}, hasValues: () => false };
  const { names, offsets, keys, values } = own, taken = new Set(reserved), given = new Set(names);
  checkFitsXml(names);
  checkFitsXml(values);
  const types = new Array<XmlColumn["type"]>(names.length);
  values.forEach((value, at) => types[keys[at]] = widened(types[keys[at]], value));
  const columns = names.map((name, key) => {
    if (taken.has(name.toLowerCase())) { do name = `original_${name}`; while (given.has(name)); }
    return { name: escaped(name), type: types[key] };
  });
  return {
    columns,
    own,
    forEachValue(item, visit) {
      for (let at = offsets[item]; at < offsets[item + 1]; at++) visit(keys[at], values[at]);
    },
    hasValues: (item) => offsets[item] < offsets[item + 1],
  };
}

/** The type of a column that has had values of the `known` type, once it has this one too. */
function widened(known: XmlColumn["type"] | undefined, value: PropertyValue): XmlColumn["type"] {
  const ofNumber = Number.isSafeInteger(value) ? "long" : "double";
  const type = typeof value === "number" ? ofNumber : typeof value as "string" | "boolean";
  if (known === undefined || known === type) return type;
  return typeof value === "number" && (known === "long" || known === "double") ? "double" : "string";
}
