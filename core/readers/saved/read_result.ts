import { discard } from "../../collections/buffers.ts";
import { inRuns } from "../../collections/indices.ts";
import type { Graph } from "../../graph/graph.ts";
import { GraphBuilder, type Kinds } from "../../graph/graph_builder.ts";
import { type Declarations, settleOptions } from "../../options/options.ts";
import { sidesById } from "../../result/node_kinds.ts";
import { unpack, unpackLists } from "../../result/packed_community.ts";
import { FORMAT_VERSION, type Result } from "../../result/result.ts";
import type { Source } from "../../text/bytes.ts";
import { isRecord, readJson } from "../../text/json.ts";
import { TEXT_HOOKS, TEXT_OPTIONS, TextFile, type TextOptions } from "../../text/text_file.ts";
import { printable } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { inconsistency } from "./inconsistency.ts";
import { ListPacker } from "./list_packer.ts";
import { migrate } from "./migrate.ts";
import type { Saved, SavedNetwork, SavedVersion1 } from "./schema.ts";

const SAVED_START = /^\s*\{\s*"formatVersion":\s*\d+,\s*"method":\s*"[\w-]+",\s*"options":/;

/**
 * What a `json` output holds.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, readGraph, readResult, type SavedResult, writeResult } from "@coterie/coterie";
 *
 * const text = [...writeResult(await detect(await readGraph("a b\nb c\nc a\n")), "json")].join("");
 * const { result, graph }: SavedResult = await readResult(text);
 * assert.deepEqual([result.method, graph], ["agm", undefined]);
 * ```
 */
export interface SavedResult {
  result: Result;
  /** Absent if it was saved without. */
  graph?: Graph;
}

export interface NetworkOption {
  /** `false` leaves out the graph of a saved result, which spares time and memory. */
  network?: boolean;
}

export const NETWORK_OPTION: Declarations<NetworkOption> = {
  network: { type: "flag", default: true, help: "leave out a saved result's graph" },
};

/**
 * Opens a result that was saved as `json`. One from an older Coterie is brought to the present format version, and one
 * that is damaged, or from a newer Coterie, is refused.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, graphFromEdges, readResult, writeResult } from "@coterie/coterie";
 *
 * const graph = graphFromEdges([["oak", "elm"]]), result = await detect(graph);
 * assert.deepEqual(await readResult([...writeResult(result, "json", { graph })].join("")), { result, graph });
 * ```
 */
export async function readResult(source: Source, options: TextOptions & NetworkOption = {}): Promise<SavedResult> {
  const saved = await readPackedResult(source, options);
  unpack(saved.result);
  return saved;
}

/** The same, with communities that may be packed. */
export async function readPackedResult(source: Source, options: TextOptions & NetworkOption): Promise<SavedResult> {
  const { network, ...text } = settleOptions({ ...TEXT_OPTIONS, ...NETWORK_OPTION }, options, TEXT_HOOKS);
  return await TextFile.use(source, text, async (file) => {
    const root = /^\s*\{/.test(file.head) ? await readPackedJson(file) : undefined;
    if (isSaved(root)) return await openSaved(file, root, network);
    throw file.error("wrong-file", "this is not a saved result. Make one by writing communities in the format json.");
  });
}

/** A file's JSON. If that starts as we write a result, its long lists are packed. */
export async function readPackedJson(file: TextFile): Promise<unknown> {
  return await readJson(file, SAVED_START.test(file.head) ? new ListPacker() : undefined);
}

export function isSaved(root: unknown): root is Record<string, unknown> {
  return isRecord(root) && "formatVersion" in root;
}

export async function openSaved(file: TextFile, root: Record<string, unknown>, withGraph = true): Promise<SavedResult> {
  const { network, ...result } = await checked(file, root), { name, limits } = file;
  unpackLists(result);
  if (network && !withGraph) discardEnds(network);
  if (!network || !withGraph) return { result };
  unpackBesideEnds(network);
  const build = (network: SavedNetwork) => {
    const builder = new GraphBuilder(network.directed, { name, limits });
    addNetwork(builder, network, true);
    builder.kinds = kindsOf(result, network);
    return builder.build();
  };
  const periods = network.periods?.map(({ nodes, ...edges }, place): [string, () => Graph] => [
    result.timeline!.periods[place].label,
    () => build({ ...edges, directed: network.directed, nodes: nodes.map((node) => network.nodes[node]) }),
  ]);
  return { result, graph: { ...build(network), ...(periods && { periods: new Map(periods) }) } };
}

export async function readSavedNetwork(input: Input, root: Record<string, unknown>): Promise<void> {
  const { file, builder, options } = input, { network, ...result } = await checked(file, root);
  if (!network) throw file.error("wrong-file", "this result was saved without its graph. Give the graph's own file.");
  unpackLists(result);
  unpackBesideEnds(network);
  addNetwork(builder, network, options.weights!);
  builder.kinds = kindsOf(result, network);
  file.decide("layout", "a saved result");
}

/** A whole result, in the present format version. */
async function checked(file: TextFile, root: Record<string, unknown>): Promise<Saved> {
  const version = root.formatVersion;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    const problem = `this result has format version ${version}, and this Coterie reads up to ${FORMAT_VERSION}`;
    throw file.error("unreadable", `${problem}. Use a newer Coterie to read it.`);
  }
  const refuse = (fault?: string) => {
    if (fault) throw file.error("bad-value", `this is not a whole result: ${printable(fault, 200)}. Write it again.`);
  };
  refuse((await import("./schema.ts")).firstFault(root));
  const saved = migrate(root as unknown as Saved | SavedVersion1);
  refuse(inconsistency(saved));
  return saved;
}

function addNetwork(builder: GraphBuilder, network: SavedNetwork, isWeighted: boolean): void {
  const { directed, nodes, sources, targets, weights } = network;
  builder.expect(sources.length);
  inRuns(sources.length, (first, last) => {
    for (let edge = first; edge < last; edge++) {
      builder.addEdge(sources[edge], targets[edge], isWeighted ? weights?.[edge] ?? 1 : 1);
      if (!directed) builder.markMutual();
    }
  });
  discardEnds(network);
  for (const kind of ["nodeProperties", "edgeProperties"] as const) {
    for (const { name, items, values } of network[kind] ?? []) {
      items.forEach((item, at) => builder[kind].add(item, name, values[at]));
    }
  }
  builder.rename(nodes);
}

/** The ends of the edges are only copied, for which they need not be plain. */
function unpackBesideEnds(network: SavedNetwork): void {
  const { sources: _, targets: __, ...rest } = network;
  unpackLists(rest);
  Object.assign(network, rest);
}

/** If they are packed, their memory can be freed at once. They may share it. */
function discardEnds({ sources, targets }: SavedNetwork): void {
  for (const ends of [sources, targets]) if (ends instanceof Int32Array && ends.length > 0) discard(ends);
}

function kindsOf({ modes }: Result, { nodes }: SavedNetwork): Kinds {
  if (!modes) return { twoMode: false };
  const sides = sidesById(modes);
  return { names: [modes[0].name, modes[1].name], twoMode: true, isSecond: (place) => sides.get(nodes[place]) === 1 };
}
