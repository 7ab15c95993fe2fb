import { coverOf } from "../../core/result/cover.ts";
import { headOf } from "../../core/result/findings.ts";
import { graphFromEdges } from "../../mod.ts";
import { clique, range } from "./graphs.ts";

/**
 * A graph and a result of three levels that no method had a part in: two halves, the four groups a to d as the main
 * level, and each group's cliques. "between" is in the groups a and b, and in no clique. "hinge" is in the group c
 * alone, and in a clique of c and one of d. The fine level has none of the leaves.
 */
export function nestedGroups(cliquesPerGroup = 2) {
  const names = [..."abcd"];
  const cliques = names.map((name) => range(cliquesPerGroup).map((at) => range(5).map((i) => `${name}${at}.${i}`)));
  const groups = cliques.map((own, at) => [...own.flat(), `${names[at]}-leaf`]);
  groups[0].push("between");
  groups[1].push("between");
  groups[2].push("hinge");
  cliques[2][0].push("hinge");
  cliques[3][0].push("hinge");
  const graph = graphFromEdges([
    ...cliques.flat().flatMap(clique),
    ...cliques.flatMap((own) => own.slice(1).flatMap((next, at) => range(3).map((i) => [own[at][i], next[i]]))),
    ...names.map((name) => [`${name}0.0`, `${name}-leaf`]),
    ...["a0.1", "a0.2", "b0.1", "b0.2"].map((id) => ["between", id]),
    ["b1.4", "c1.4"],
  ]);
  const halves = [groups.slice(0, 2), groups.slice(2)].map((pair) => [...new Set(pair.flat())]);
  const cover = coverOf(graph.ids, [
    levelOf(graph, "broad", halves, { firmness: 0.5 }),
    levelOf(graph, "broad", groups, { main: true, firmness: 0.95 }),
    levelOf(graph, "tight", cliques.flat(), { fine: true, firmness: 0.7 }),
  ]);
  return { graph, result: { ...headOf(graph, "agm", { seed: 0 }), warnings: [], ...cover } };
}

/** A level of these lists of ids, in which a member is as strong as it has edges. */
export function levelOf({ ids, offsets }, kind, lists, roles) {
  const places = new Map(ids.map((id, node) => [id, node]));
  const nodes = Int32Array.from(lists.flat(), (id) => places.get(id));
  let end = 0;
  return {
    main: false,
    fine: false,
    ...roles,
    kinds: lists.map(() => kind),
    offsets: Int32Array.from([0, ...lists.map(({ length }) => end += length)]),
    nodes,
    strengths: Float32Array.from(nodes, (node) => offsets[node + 1] - offsets[node]),
  };
}
