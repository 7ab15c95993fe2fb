import type { Graph } from "../../../core/graph/graph.ts";
import type { Dense } from "../../../core/wasm/dense.ts";
import type { NodeJoin } from "./node_join.ts";

/**
 * The kinds of a two-mode graph's nodes, and of communities, as bits. A node that only the table knows has neither, and
 * may join any community.
 */
export const FIRST = 1, SECOND = 2;

export function areMixed(a: number, b: number): boolean {
  return (a | b) === (FIRST | SECOND);
}

/** The kind of each fitted node, if there are two. */
export function kindsOf({ modes }: Graph, { fitted, graphPlaces }: NodeJoin): Uint8Array | undefined {
  if (!modes) return undefined;
  const kinds = new Uint8Array(fitted.length);
  graphPlaces.forEach((place, node) => place >= 0 && (kinds[place] = modes.sides[node] ? SECOND : FIRST));
  return kinds.includes(FIRST) && kinds.includes(SECOND) ? kinds : undefined;
}

/**
 * Gives each of two or more communities to one kind of node, and returns those kinds. It is the kind that has the
 * larger share of its memberships there, but each kind gets at least one. The other kind's memberships are cleared, and
 * a node that is left with none is put evenly in all of its kind.
 */
export function separateKinds(memberships: Dense, kinds: Uint8Array): Uint8Array {
  const { columns, stride, values } = memberships,
    totals = [0, 0, 0],
    sums = totals.map(() => new Float64Array(columns));
  kinds.forEach((kind, node) => {
    for (let column = 0; column < columns; column++) {
      sums[kind][column] += values[node * stride + column];
      totals[kind] += values[node * stride + column];
    }
  });
  const leans = sums[FIRST].map((sum, column) => sum * totals[SECOND] - sums[SECOND][column] * totals[FIRST]);
  const owners = Uint8Array.from(leans, (lean) => lean > 0 ? FIRST : SECOND);
  owners[leans.indexOf(Math.max(...leans))] = FIRST;
  owners[leans.lastIndexOf(Math.min(...leans))] = SECOND;
  barOtherKind(memberships, kinds, owners, 0);
  kinds.forEach((kind, node) => {
    const row = memberships.row(node);
    if (row.some((membership) => membership > 0)) return;
    const own = owners.filter((owner) => !areMixed(kind, owner)).length;
    owners.forEach((owner, column) => row[column] = areMixed(kind, owner) ? 0 : 1 / own);
  });
  return owners;
}

/** Writes `value` wherever a node meets a community that the other kind owns. */
export function barOtherKind({ stride, values }: Dense, kinds: Uint8Array, owners: Uint8Array, value: number): void {
  for (let node = 0; node < kinds.length; node++) {
    for (let at = 0; at < owners.length; at++) {
      if (areMixed(kinds[node], owners[at])) values[node * stride + at] = value;
    }
  }
}
