import type { Modes } from "../graph/graph.ts";
import type { Result } from "./result.ts";

/** A graph's two kinds of node, as a result holds them. */
export function listKinds(ids: readonly string[], { names, sides }: Modes): NonNullable<Result["modes"]> {
  return names.map((name, side) => ({ name, nodes: ids.filter((_, node) => sides[node] === side) }));
}

/** Each node's kind, as its place in `modes`. A node that only a table of attributes has is of neither. */
export function sidesById(modes: NonNullable<Result["modes"]>): Map<string, number> {
  const sides = new Map<string, number>();
  modes.forEach(({ nodes }, side) => nodes.forEach((id) => sides.set(id, side)));
  return sides;
}
