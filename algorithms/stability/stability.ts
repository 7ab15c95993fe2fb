// How well each community, and each membership, comes back when the graph is a little different (Hennig, 2007).
import { Random } from "../../core/collections/random.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { matchCovers } from "../../core/metrics/matches.ts";
import type { NumberedCover } from "../../core/metrics/overlaps.ts";
import type { Result } from "../../core/result/result.ts";
import { rewirer } from "./rewire.ts";

/** Fits a copy of the graph with a seed of its own. `round` counts from 0. */
type CopyFit = (copy: Graph, seed: number, round: number) => Promise<Result | NumberedCover>;

/**
 * A result with each community's stability: its mean Jaccard index with its best match in each refit, at any level. A
 * member's confidence is the share of those matches that hold it. Only sums are kept, so memory does not grow with the
 * number of refits.
 */
export async function addStability(result: Result, graph: Graph, rounds: number, refit: CopyFit): Promise<Result> {
  // A table of attributes may add nodes to the graph's.
  const places = new Map<string, number>(),
    placeOf = (id: string) => places.get(id) ?? places.set(id, places.size).size - 1;
  graph.ids.forEach(placeOf);
  const numbered = ({ communities }: Result) => communities.map(({ members }) => numbersOf(members, placeOf));
  const own = numbered(result),
    jaccards = new Float64Array(own.length),
    hits = own.map(({ length }) => new Array<number>(length).fill(0));
  const random = new Random(~Number(result.options.seed)), nextCopy = rewirer(graph, random);
  for (let round = 0; round < rounds && own.length > 0; round++) {
    const again = await refit(nextCopy(), random.seed(), round);
    // The giant component of a random graph comes back each time, and is no group.
    const isRandom = !Array.isArray(again) && again.warnings.some(({ code }) => code === "no-structure");
    const found = Array.isArray(again) ? again : isRandom ? [] : numbered(again);
    const matches = matchCovers(own, found, places.size).ofX;
    matches.jaccards.forEach((index, community) => jaccards[community] += index);
    countHits(own, found, matches.places, places.size, hits);
  }
  const mean = (sum: number) => Math.round(1000 * sum / rounds) / 1000;
  const communities = result.communities.map((community, place) => {
    return { ...community, stability: mean(jaccards[place]), confidences: hits[place].map(mean) };
  });
  // What that warning guesses is now measured.
  const warnings = result.warnings.filter(({ code }) => code !== "unstable");
  return { ...result, options: { ...result.options, resample: rounds }, warnings, communities };
}

function numbersOf(ids: string[], placeOf: (id: string) => number): Int32Array {
  const nodes = new Int32Array(ids.length);
  for (let at = 0; at < ids.length; at++) nodes[at] = placeOf(ids[at]);
  return nodes;
}

/** Adds a hit for each member that its community's match holds. A match that several share is marked once. */
function countHits(
  own: NumberedCover,
  found: NumberedCover,
  matches: Int32Array,
  nodeCount: number,
  hits: number[][],
): void {
  const holders = new Int32Array(nodeCount).fill(-1);
  for (const [match, communities] of Map.groupBy(own.keys(), (community) => matches[community])) {
    if (match < 0) continue;
    for (const node of found[match]) holders[node] = match;
    for (const community of communities) {
      own[community].forEach((node, at) => hits[community][at] += Number(holders[node] === match));
    }
  }
}
