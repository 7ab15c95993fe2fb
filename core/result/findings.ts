import { isLinked } from "../graph/adjacency.ts";
import { coverOf, EMPTY_LEVEL, type FoundLevel } from "./cover.ts";
import type { Graph, GraphCounts } from "../graph/graph.ts";
import { NodeIndex } from "../graph/node_index.ts";
import { FORMAT_VERSION, type Result, type Warning } from "./result.ts";
import { twoModeShare } from "../graph/two_mode.ts";
import { counted } from "../text/wording.ts";
import { message, type Phrase, spell } from "../text/message.ts";

/** What a method finds. */
export interface Findings {
  /** Coarsest first. */
  levels: FoundLevel[];
  /**
   * False if the graph shows no more structure than a random one of the same degrees. Absent if the method does not
   * ask whether dense groups suit the graph.
   */
  structured?: boolean;
}

/** The options that decide a result. */
export type Recorded = Record<string, string | number | boolean | undefined>;

export const NO_FINDINGS: Findings = { levels: [EMPTY_LEVEL], structured: true };

/** The result of a method that looks for dense groups in the graph alone. */
export function assembleResult(graph: Graph, method: string, options: Recorded, findings: Findings): Result {
  const cover = coverOf(graph.ids, findings.levels), index = new NodeIndex(graph);
  const stranded = cover.unassigned.filter((id) => isLinked(graph, index.find(id))).length;
  const warnings = warningsFor(graph, options.k, cover.communities.length, stranded, findings.structured);
  return { ...headOf(graph, method, options), warnings, ...cover };
}

/** What a result says of its input, and of how to make it again. */
export function headOf(
  graph: Graph,
  method: string,
  options: Recorded,
  isDirected = false,
): Pick<Result, "formatVersion" | "method" | "options" | "graph" | "treatment"> {
  return {
    formatVersion: FORMAT_VERSION,
    method,
    options: Object.fromEntries(
      Object.entries(options).filter(([, value]) => value !== undefined),
    ) as Result["options"],
    graph: { ...graph.counts },
    treatment: {
      direction: isDirected ? "used" : "ignored",
      weights: graph.weights ? "used" : "none",
      selfLoops: "dropped",
      repeatedEdges: "merged",
    },
  };
}

export function warning(code: Warning["code"], text: string | Phrase): Warning {
  const { option, phrase } = message(code, text);
  return { code, message: spell(text), ...(option && { option, phrase }) };
}

export function noEdgesWarning({ edges, selfLoops }: GraphCounts): Warning {
  const cause = edges > 0
    ? "Every edge has weight 0"
    : selfLoops > 0
    ? "Only self-loops were found"
    : "There are no edges";
  return { code: "no-edges", message: `${cause}, so there are no communities.` };
}

function warningsFor(graph: Graph, k: unknown, found: number, stranded: number, structured?: boolean): Warning[] {
  if (graph.counts.edges === graph.counts.zeroWeightEdges) return [noEdgesWarning(graph.counts)];
  const warnings: Warning[] = [], crossing = structured !== undefined && twoModeShare(graph);
  if (crossing) {
    const share = crossing === 1 ? "two-mode: all" : `nearly two-mode: ${Math.floor(100 * crossing)}% of`;
    warnings.push({
      code: "two-mode",
      message:
        `This graph is ${share} its edges run between two sides, as from buyers to sellers. Dense groups may be ` +
        "the wrong question; --method block-model finds the sides and the groups on each.",
    });
  }
  if (structured === false) {
    warnings.push({
      code: "no-structure",
      message: "This graph shows no more structure than a random one of the same degrees. " +
        "The communities found in it may mean nothing. For groups that link to each other, try --method block-model.",
    });
  }
  if (typeof k === "number" && found < k) {
    warnings.push({
      code: "fewer-than-k",
      message: `The graph supports ${counted(found, "community", "communities")}, fewer than the ${k} allowed.`,
    });
  }
  if (stranded > 0) {
    const subject = counted(stranded, "node with edges is", "nodes with edges are");
    warnings.push({ code: "unassigned-nodes", message: `${subject} in no community.` });
  }
  return warnings;
}
