import { isLinked } from "../graph/adjacency.ts";
import { isWeighted } from "../graph/assemble_graph.ts";
import type { Graph, GraphCounts } from "../graph/graph.ts";
import { NodeIndex } from "../graph/node_index.ts";
import { twoModeShare } from "../graph/two_mode.ts";
import { message, option, type Phrase, phrase, spell } from "../text/message.ts";
import { counted } from "../text/wording.ts";
import { coverOf, EMPTY_LEVEL, type FoundLevel } from "./cover.ts";
import { listKinds } from "./node_kinds.ts";
import { FORMAT_VERSION, type Result, type Warning } from "./result.ts";

export interface Findings {
  /** Coarsest first. */
  levels: FoundLevel[];
  /**
   * False if the graph shows no more structure than a random one of the same degrees. Absent if the method does not
   * ask whether dense groups suit the graph.
   */
  structured?: boolean;
  /** Whether the method has allowed for two kinds of node, which link only across. */
  isTwoMode?: boolean;
  /** Whether another seed is likely to give another main level. */
  isUnstable?: boolean;
}

/** The options that decide a result. */
export type Recorded = Record<string, string | number | boolean | undefined>;

export const NO_FINDINGS: Findings = { levels: [EMPTY_LEVEL], structured: true };

/** The result of a method that looks for dense groups in the graph alone. */
export function assembleResult(graph: Graph, method: string, options: Recorded, findings: Findings): Result {
  const cover = coverOf(graph.ids, findings.levels), index = new NodeIndex(graph);
  const stranded = cover.unassigned.filter((id) => isLinked(graph, index.find(id))).length;
  const warnings = warningsFor(graph, options.k, cover.communities.length, stranded, findings);
  return { ...headOf(graph, method, options), warnings, ...cover };
}

/** What a result says of its input, and of how to make it again. */
export function headOf(
  graph: Graph,
  method: string,
  options: Recorded,
  isDirected = false,
): Pick<Result, "formatVersion" | "method" | "options" | "graph" | "treatment" | "modes"> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return {
    formatVersion: FORMAT_VERSION,
    method,
    options: Object.fromEntries(given) as Result["options"],
    graph: { ...graph.counts },
    treatment: {
      direction: isDirected ? "used" : "ignored",
      weights: isWeighted(graph) ? "used" : "none",
      selfLoops: "dropped",
      repeatedEdges: graph.repeats ?? "merged",
    },
    ...(graph.modes && { modes: listKinds(graph.ids, graph.modes) }),
  };
}

export function warning(code: Warning["code"], text: string | Phrase): Warning {
  const { option, phrase } = message(code, text);
  return { code, message: spell(text), ...(option && { option, phrase }) };
}

export function noEdgesWarning({ edges, selfLoops }: GraphCounts): Warning {
  const linkless = selfLoops > 0 ? "Only self-loops were found" : "There are no edges";
  return warning("no-edges", `${edges > 0 ? "Every edge has weight 0" : linkless}, so there are no communities.`);
}

function warningsFor(graph: Graph, k: unknown, found: number, stranded: number, findings: Findings): Warning[] {
  if (graph.counts.edges === graph.counts.zeroWeightEdges) return [noEdgesWarning(graph.counts)];
  const { structured, isTwoMode } = findings, warnings: Warning[] = [];
  const crossing = structured !== undefined && !isTwoMode && (graph.modes ? 1 : twoModeShare(graph));
  const blocks = option("method", "block-model");
  if (crossing) {
    const share = crossing === 1 ? "two-mode: all" : `nearly two-mode: ${Math.floor(100 * crossing)}% of`;
    const problem = `This graph is ${share} its edges run between two sides, as from buyers to sellers`;
    const remedy = graph.modes
      ? phrase`This fit looks for cliques, and there are none; ${option("method", "agm")} finds groups of both kinds.`
      : phrase`Dense groups may be the wrong question; ${blocks} finds the sides and the groups on each.`;
    warnings.push(warning("two-mode", phrase`${problem}. ${remedy}`));
  }
  if (structured === false) {
    const problem = `This graph shows no more structure than a random ${isTwoMode ? "two-mode graph" : "one"} of the ` +
      "same degrees. The communities found in it may mean nothing.";
    const remedy = isTwoMode ? "" : phrase` For groups that link to each other, try ${blocks}.`;
    warnings.push(warning("no-structure", phrase`${problem}${remedy}`));
  }
  if (findings.isUnstable) {
    const problem = "The main level may well not survive another seed, since other divisions fit about as well";
    warnings.push(warning("unstable", phrase`${problem}. ${option("resample", 20)} shows which communities hold.`));
  }
  if (typeof k === "number" && found < k) {
    const supported = counted(found, "community", "communities");
    warnings.push(warning("fewer-than-k", `The graph supports ${supported}, fewer than the ${k} allowed.`));
  }
  if (stranded > 0) {
    const subject = counted(stranded, "node with edges is", "nodes with edges are");
    warnings.push(warning("unassigned-nodes", `${subject} in no community.`));
  }
  return warnings;
}
