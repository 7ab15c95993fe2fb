import { indicesWhere, inverse } from "../collections/indices.ts";
import { InputError, LimitError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { grouped, quoted } from "../text/wording.ts";
import { type Adjacency, degreeOf, withoutZeros } from "./adjacency.ts";
import { assembleGraph } from "./assemble_graph.ts";
import type { Graph, Modes } from "./graph.ts";
import { IdTable } from "./id_table.ts";
import { pickProperties } from "./properties.ts";

/** A projection may go through this many pairs, and so many more for each edge. Beyond that it is quadratic. */
const MOST_PAIRS = { free: 20_000_000, ratio: 20 } as const;

/** The kind that `project` names. */
export function sideNamed({ names }: Modes, wanted: string): number {
  const folded = [...names, "left", "right"].map((name) => name.toLowerCase());
  const place = names.includes(wanted) ? names.indexOf(wanted) : folded.indexOf(wanted.toLowerCase());
  if (place >= 0) return place % 2;
  const kinds = `${quoted(names[0])} or ${quoted(names[1])}`;
  throw new InputError(
    "not-found",
    phrase`no kind of node is called ${quoted(wanted)}. Give ${option("project")} ${kinds}.`,
  );
}

/**
 * The nodes of one kind of a two-mode graph, linked by the nodes of the other that they share, which here are called
 * events. An event of n members adds 1 / (n − 1) to each pair of them (Newman, 2001).
 */
export function project(graph: Graph, side: number, mostEdges: number): Graph {
  const { names, sides } = graph.modes!, memberships = withoutZeros(graph);
  const isPrefixed = graph.ids.every((id, node) => id.startsWith(`${names[sides[node]]}:`));
  const bareId = (node: number) => graph.ids[node].slice(isPrefixed ? names[sides[node]].length + 1 : 0);
  checkPairs(memberships, indicesWhere(sides.length, (node) => sides[node] !== side), mostEdges, bareId);

  const kept = indicesWhere(sides.length, (node) => sides[node] === side), table = new IdTable();
  const ranks = kept.map((node) => table.code(bareId(node))), ids = table.rank(ranks);
  const members = inverse(ranks).map((place) => kept[place]), places = new Int32Array(sides.length);
  members.forEach((node, place) => places[node] = place);
  return assembleGraph({
    ids,
    ...linkMembers(memberships, members, places),
    nodeProperties: graph.nodeProperties && pickProperties(graph.nodeProperties, members),
  });
}

function checkPairs(graph: Adjacency, events: Int32Array, mostEdges: number, idOf: (node: number) => string): void {
  let pairs = 0, largest = events[0];
  for (const event of events) {
    const size = degreeOf(graph, event);
    pairs += size * (size - 1) / 2;
    if (size > degreeOf(graph, largest)) largest = event;
  }
  const most = Math.min(mostEdges, MOST_PAIRS.free + MOST_PAIRS.ratio * graph.neighbours.length / 2);
  if (pairs <= most) return;
  const problem = `the projection would link ${grouped(pairs)} pairs, and at most ${grouped(most)} are allowed`;
  const cause = `${quoted(idOf(largest))} alone is shared by ${grouped(degreeOf(graph, largest))} nodes`;
  const remedy = phrase`Remove the rows of those that so many share, or leave out ${option("project")}`;
  throw new LimitError("too-large", phrase`${problem}: ${cause}. ${remedy} to find groups of both kinds.`);
}

/** `members` are the nodes to link, and `places` has the place of each among them. */
function linkMembers({ offsets, neighbours }: Adjacency, members: Int32Array, places: Int32Array): Adjacency {
  const shares = new Float64Array(members.length), partners = new Int32Array(members.length);
  // Both ends of a pair meet its events in the same order, and so reach the same sum.
  const gather = (member: number): Int32Array => {
    let count = 0;
    for (let at = offsets[member]; at < offsets[member + 1]; at++) {
      const start = offsets[neighbours[at]], end = offsets[neighbours[at] + 1], share = 1 / (end - start - 1);
      for (let entry = start; entry < end; entry++) {
        if (neighbours[entry] === member) continue;
        const other = places[neighbours[entry]];
        if (shares[other] === 0) partners[count++] = other;
        shares[other] += share;
      }
    }
    return partners.subarray(0, count);
  };
  const starts = new Int32Array(members.length + 1);
  members.forEach((member, place) => {
    const found = gather(member);
    starts[place + 1] = starts[place] + found.length;
    for (let at = 0; at < found.length; at++) shares[found[at]] = 0;
  });
  const linked = new Int32Array(starts[members.length]), weights = new Float64Array(linked.length);
  members.forEach((member, place) => {
    linked.set(gather(member).sort(), starts[place]);
    for (let at = starts[place]; at < starts[place + 1]; at++) {
      weights[at] = shares[linked[at]];
      shares[linked[at]] = 0;
    }
  });
  return { offsets: starts, neighbours: linked, weights };
}
