import { NameTable } from "../../collections/name_table.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Properties, PropertyValue } from "../../graph/properties.ts";
import type { Result } from "../../result/result.ts";
import { type ListedEdges, listEdges } from "../edges.ts";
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
  /** Joins what `format` makes of each value of one item, which is escaped. */
  join(item: number, format: (key: number, value: string) => string): string;
}

interface XmlGraph {
  /** Escaped. The graph's come first, and then those that only a table of attributes had. */
  ids: string[];
  nodes: XmlTable;
  edgeList: ListedEdges;
  edges: XmlTable;
  isDirected: boolean;
}

/** Lays out all that is written. What XML cannot hold is refused here, so that a stream gets everything or nothing. */
export function tablesOf(result: Result, graph: Graph): XmlGraph {
  const index = new NameTable();
  for (const ids of [graph.ids, result.unassigned]) for (const id of ids) index.indexOf(id);
  const memberships = membershipsOf(result, index, graph.modes), edgeList = linksAmong(listEdges(graph));
  checkFitsXml(index.list);
  return {
    ids: index.list.map(escaped),
    nodes: nodeTable(memberships, index.list.length, finiteProperties(graph.nodeProperties)),
    edgeList,
    edges: tableOf(finiteProperties(graph.edgeProperties), ["id", "key", "weight"], edgeList.entries),
    isDirected: graph.outWeights !== undefined,
  };
}

/** The edges without those of weight 0, which other programs would draw and count. */
function linksAmong(edges: ListedEdges): ListedEdges {
  const { sources, targets, entries, weights } = edges;
  if (!weights?.includes(0)) return edges;
  const isLink = (_: number, edge: number) => weights[edge] > 0;
  return {
    sources: sources.filter(isLink),
    targets: targets.filter(isLink),
    entries: entries.filter(isLink),
    weights: weights.filter(isLink),
  };
}

/** Our columns, then the file's own. */
function nodeTable(groups: ColumnGroup[], nodeCount: number, own?: Properties): XmlTable {
  const types = new Map<string, XmlColumn["type"] | undefined>();
  const note = (name: string, value: PropertyValue) => {
    if (value === "") return;
    if (typeof value === "string") checkFitsXml([value]);
    types.set(name, widened(types.get(name), value));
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
  const join: XmlTable["join"] = (node, format) => {
    const texts = new Map<string, string>();
    const add = (name: string, value: PropertyValue) => {
      if (value !== "") texts.set(name, format(keys.get(name)!, escaped(value)));
    };
    for (const { addValues } of groups) addValues(node, add);
    return [...texts.values()].join("") + theirs.join(node, (key, value) => format(names.length + key, value));
  };
  return { columns: [...ours, ...theirs.columns], own, join };
}

/** The file's own properties. One whose name is taken is marked as the original. */
function tableOf(own: Properties | undefined, reserved: string[], places?: Int32Array): XmlTable {
  if (!own) return { columns: [], join: () => "" };
  const { names, offsets, keys, values } = own, taken = new Set(reserved), given = new Set(names);
  checkFitsXml(names);
  checkFitsXml(values);
  const types = new Array<XmlColumn["type"]>(names.length);
  values.forEach((value, at) => types[keys[at]] = widened(types[keys[at]], value));
  const columns = names.map((name, key) => {
    if (taken.has(name.toLowerCase())) { do name = `original_${name}`; while (given.has(name)); }
    return { name: escaped(name), type: types[key] };
  });
  const join: XmlTable["join"] = (item, format) => {
    const place = places ? places[item] : item;
    let text = "";
    for (let at = offsets[place]; at < offsets[place + 1]; at++) text += format(keys[at], escaped(values[at]));
    return text;
  };
  return { columns, own, join };
}

/** The type of a column that has had values of the `known` type, once it has this one too. */
function widened(known: XmlColumn["type"] | undefined, value: PropertyValue): XmlColumn["type"] {
  const ofNumber = Number.isSafeInteger(value) ? "long" : "double";
  const type = typeof value === "number" ? ofNumber : typeof value as "string" | "boolean";
  if (known === undefined || known === type) return type;
  return [known, type].every((one) => one === "long" || one === "double") ? "double" : "string";
}
