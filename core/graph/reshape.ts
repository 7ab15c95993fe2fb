import { counted, grouped, quoted } from "../text/wording.ts";
import type { Graph } from "./graph.ts";
import type { GraphOptions } from "./options.ts";
import { project, sideNamed } from "./projection.ts";
import { thin } from "./thinning.ts";

/** Projects a graph and then thins it, as far as the options ask. `decide` is told of each step. */
export function reshape(
  built: Graph,
  options: GraphOptions,
  mostEdges: number,
  decide?: (code: string, text: string) => void,
): Graph {
  const { minWeight, nearest } = options;
  let graph = built;
  if (options.project !== undefined) {
    const side = sideNamed(built.modes!, options.project), { names } = built.modes!;
    graph = { ...project(built, side, mostEdges), ...(built.log && { log: built.log }) };
    const shared = `${grouped(built.ids.length - graph.ids.length)} of ${quoted(names[1 - side])}`;
    decide?.("projection", `projected onto ${quoted(names[side])}, linked by what they share among ${shared}`);
  }
  if (minWeight === undefined && nearest === undefined) return graph;
  const thinned = thin(graph, options), links = graph.counts.edges - graph.counts.zeroWeightEdges;
  const reasons = [
    minWeight !== undefined && `lighter than ${minWeight}`,
    nearest !== undefined && `not among either end's ${grouped(nearest)} heaviest`,
  ];
  const dropped = `${grouped(links - thinned.counts.edges)} of ${counted(links, "edge")} dropped`;
  decide?.("thinning", `${dropped} as ${reasons.filter(Boolean).join(" or ")}`);
  return thinned;
}
