import type { Graph } from "../../graph/graph.ts";
import { valuesNamed } from "../../graph/properties.ts";
import { settleOptions } from "../../options/options.ts";
import { asCover, type Cover } from "../../result/given_cover.ts";
import { unpack } from "../../result/packed_community.ts";
import { findColumn } from "../../table/column_names.ts";
import type { Source } from "../../text/bytes.ts";
import { isRecord } from "../../text/json.ts";
import { option, phrase } from "../../text/message.ts";
import { TEXT_HOOKS, TEXT_OPTIONS, TextFile, type TextOptions } from "../../text/text_file.ts";
import { listedBriefly, quoted } from "../../text/wording.ts";
import { declaredFormat } from "../formats.ts";
import { READ_OPTIONS } from "../options.ts";
import { graphIn } from "../read_graph.ts";
import { isSaved, NETWORK_OPTION, type NetworkOption, openSaved, readPackedJson } from "../saved/read_result.ts";
import { OWN_HEADER, readCoverRows } from "./cover_rows.ts";
import { groupColumn } from "./label_table.ts";
import { coverOfLabels, type LabelledNode } from "./labelled_nodes.ts";

/**
 * The options of `readCover`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readCover, type ReadCoverOptions } from "@coterie/coterie";
 *
 * const options: ReadCoverOptions = { layout: "cmty" };
 * assert.deepEqual((await readCover("a x\nb x\n", options)).communities.length, 2);
 * ```
 */
export interface ReadCoverOptions extends TextOptions, NetworkOption {
  /** `cmty` has a community a line, and `table` a node and its label a row. By default the content decides. */
  layout?: "cmty" | "table";
  /** The column of a table, by name or number, or the attribute of a graph's nodes, that holds the groups. */
  column?: string;
  /** `false` names the nodes of a graph's file by their ids, as for `readGraph`. */
  labels?: boolean;
  /** Communities of the same nodes. Their ids settle which column holds the nodes, and whose a label a line is. */
  beside?: Pick<Cover, "communities" | "unassigned">;
}

export const LAYOUT_OPTION = {
  type: "choice",
  choices: ["cmty", "table"],
  help: "a community a line, or a node a row",
} as const;

export const COLUMN_OPTION = {
  type: "text",
  placeholder: "NAME",
  help: "the column or attribute that holds the groups",
} as const;

/**
 * Reads communities for `evaluate`: any of Coterie's outputs, a community a line, a table of node and label, or a graph
 * file whose nodes have an attribute for their group. Our `csv` and `json` keep their levels and strengths.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readCover } from "@coterie/coterie";
 *
 * const { communities } = await readCover("node,label\noak,tall\nelm,tall\nbox,low\n");
 * assert.deepEqual(communities, [{ members: ["oak", "elm"] }, { members: ["box"] }]);
 * ```
 */
export async function readCover(source: Source, options: ReadCoverOptions = {}): Promise<Cover> {
  const cover = await readPackedCover(source, options);
  unpack(cover.communities);
  return cover;
}

/** The same, with communities that may be packed. */
export async function readPackedCover(source: Source, options: ReadCoverOptions): Promise<Cover> {
  const declared = {
    ...TEXT_OPTIONS,
    ...NETWORK_OPTION,
    layout: LAYOUT_OPTION,
    column: COLUMN_OPTION,
    labels: READ_OPTIONS.labels,
  };
  const { layout, column, labels, network, beside: other, ...text } = settleOptions(declared, options, [
    ...TEXT_HOOKS,
    "beside",
  ]);
  const beside = other === undefined ? undefined : asCover(other);
  const nodes = beside &&
    (() => new Set([...beside.communities.flatMap(({ members }) => members), ...beside.unassigned ?? []].map(String)));
  return await TextFile.use(source, text, async (file) => {
    const format = layout || OWN_HEADER.test(file.head) ? undefined : declaredFormat(file);
    const cover = !format
      ? await readCoverRows(file, { layout, column, nodes })
      : (format === "json" && !column && await coverOfJson(file, network)) ||
        coverOfGraph(file, await graphIn(file, { ...text, labels, weights: false }), column);
    file.checkLists(cover.communities.length, "communities");
    return cover;
  }, "groups");
}

/** A saved result, lists of ids, or an object with each node's label. Nothing for any other JSON. */
async function coverOfJson(file: TextFile, withGraph?: boolean): Promise<Cover | undefined> {
  const root = await readPackedJson(file);
  const isId = (id: unknown) => (typeof id === "string" && id !== "") || typeof id === "number";
  if (isSaved(root)) {
    const { result: { communities, levels, unassigned, timeline }, graph } = await openSaved(file, root, withGraph);
    const reading = timeline ? "a saved result, for the whole log" : "a saved result";
    return { communities, levels, unassigned, network: graph, reading };
  }
  if (isRecord(root) && Object.values(root).every((label) => typeof label !== "object")) {
    return coverOfLabels(Object.entries(root).map(([id, label]) => [id, [`${label}`]]), "each node with its label");
  }
  const lists = isRecord(root) ? root.communities : root;
  const members = Array.isArray(lists) ? lists.map((list) => isRecord(list) ? list.members : list) : [undefined];
  if (!members.every((ids) => Array.isArray(ids) && ids.every(isId))) return;
  return { communities: members.map((ids) => ({ members: ids.map(String) })), unassigned: [], reading: "lists of ids" };
}

function coverOfGraph(file: TextFile, graph: Graph, column?: string): Cover {
  const names = graph.nodeProperties?.names ?? [];
  const usual = names.includes("communities") ? "communities" : names[groupColumn(names)];
  const name = column ? names[findColumn(names, column)] : usual;
  // Where we found no community at all, we wrote only that each node has none.
  if (name === undefined && !column && names.includes("memberships")) {
    return { communities: [], unassigned: graph.ids, network: graph, reading: "a graph with no groups" };
  }
  if (name === undefined) {
    const known = names.length > 0
      ? phrase`They have ${listedBriefly(names, 12)}: name one with ${option("column")}.`
      : "Give a table of node and label.";
    const wanted = column ? quoted(column) : "for their group";
    throw file.error("not-found", phrase`this graph's nodes have no attribute ${wanted}. ${known}`);
  }
  const listsIn = (name: string) =>
    valuesNamed(graph.nodeProperties!, name).map((value) => value === undefined ? [] : `${value}`.split(";"));
  // We write a node's communities in the main level, and beside them its strength in each.
  const labels = listsIn(name), strengths = name === "communities" ? listsIn("strengths") : undefined;
  const labelled = graph.ids.map((id, node): LabelledNode => [id, labels[node], strengths?.[node].map(Number)]);
  return { ...coverOfLabels(labelled, `a graph with groups in ${quoted(name)}`), network: graph };
}
