import { NameTable } from "../../collections/name_table.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Properties, PropertyValue } from "../../graph/properties.ts";
import type { Result } from "../../result/result.ts";
import { type ListedEdges, listEdges } from "../edges.ts";
import { finiteProperties } from "../finite_properties.ts";
import { membershipsOf } from "./memberships.ts";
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
    nodes: tableOf(memberships, finiteProperties(graph.nodeProperties), ["id", "label"]),
    edgeList,
    edges: tableOf(undefined, finiteProperties(graph.edgeProperties), ["id", "key", "weight"], edgeList.entries),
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

/** Our properties, then the file's own. One of those whose name is taken is marked as the original. */
function tableOf(
  ours: Properties | undefined,
  own: Properties | undefined,
  reserved: string[],
  places?: Int32Array,
): XmlTable {
  const parts = [ours, own].filter((part) => part !== undefined);
  const taken = new Set([...reserved, ...ours ? ["community", "communities", ...ours.names] : []]);
  const given = new Set(own?.names);
  const columns = parts.flatMap((part) => {
    checkFitsXml(part.names);
    checkFitsXml(part.values);
    return typesOf(part).map((type, key): XmlColumn => {
      let name = part.names[key];
      if (part === own && taken.has(name.toLowerCase())) { do name = `original_${name}`; while (given.has(name)); }
      return { name: escaped(name), type: part === ours && FRACTIONS.test(name) ? "double" : type };
    });
  });
  const join: XmlTable["join"] = (item, format) => {
    const place = places ? places[item] : item;
    let text = "", first = 0;
    for (const { names, offsets, keys, values } of parts) {
      for (let at = offsets[place]; at < offsets[place + 1]; at++) {
        text += format(first + keys[at], escaped(values[at]));
      }
      first += names.length;
    }
    return text;
  };
  return { columns, own, join };
}

function typesOf({ names, keys, values }: Properties): XmlColumn["type"][] {
  const types = new Array<XmlColumn["type"]>(names.length);
  const typeOf = (value: PropertyValue) =>
    typeof value !== "number" ? typeof value as "string" | "boolean" : Number.isSafeInteger(value) ? "long" : "double";
  for (let at = 0; at < keys.length; at++) {
    const type = typeOf(values[at]);
    const known = types[keys[at]] ?? type, isNumeric = (one: string) => one === "long" || one === "double";
    types[keys[at]] = type === known ? type : isNumeric(type) && isNumeric(known) ? "double" : "string";
  }
  return types;
}
