// How well each community, and each membership, comes back when the graph is a little different (Hennig, 2007).
import { indicesWhere, lookUp } from "../../core/collections/indices.ts";
import { Random } from "../../core/collections/random.ts";
import { forEachEdge, isLinked, keepEdges } from "../../core/graph/adjacency.ts";
import { assembleGraph } from "../../core/graph/assemble_graph.ts";
import type { Graph } from "../../core/graph/graph.ts";
import { matchCovers } from "../../core/metrics/matches.ts";
import type { NumberedCover } from "../../core/metrics/overlaps.ts";
import type { Result } from "../../core/result/result.ts";
import { DROPPED_SHARE } from "../../core/result/stability.ts";

/** Fits a copy of the graph with a seed of its own. `round` counts from 0. */
type Refit = (copy: Graph, seed: number, round: number) => Promise<Result>;

/**
 * A result with each community's stability: its mean Jaccard index with its best match in each refit, at any level. A
 * member's confidence is the share of those matches that hold it. A node that a copy leaves without edges is not counted
 * there. Only sums are kept, so memory does not grow with the number of refits.
 */
export async function addStability(result: Result, graph: Graph, rounds: number, refit: Refit): Promise<Result> {
  const places = new Map(graph.ids.map((id, node) => [id, node]));
  // A table of attributes may add nodes that the graph lacks.
  const placeOf = (id: string) => places.get(id) ?? places.set(id, places.size).size - 1;
  const numbered = ({ communities }: Result) => communities.map(({ members }) => numbersOf(members, placeOf));
  const recoveries = new Recoveries(numbered(result)), random = new Random(~Number(result.options.seed));
  for (let round = 0; round < rounds && result.communities.length > 0; round++) {
    const copy = withoutSomeEdges(graph, random), found = numbered(await refit(copy, random.seed(), round));
    const isLost = new Uint8Array(places.size);
    for (let node = 0; node < graph.ids.length; node++) {
      if (!isLinked(copy, node)) isLost[node] = +isLinked(graph, node);
    }
    recoveries.add(found, isLost);
  }
  const communities = result.communities.map((community, place) => ({ ...community, ...recoveries.of(place) }));
  return { ...result, options: { ...result.options, resample: rounds }, communities };
}

function numbersOf(ids: string[], placeOf: (id: string) => number): Int32Array {
  const nodes = new Int32Array(ids.length);
  for (let at = 0; at < ids.length; at++) nodes[at] = placeOf(ids[at]);
  return nodes;
}

function withoutSomeEdges(graph: Graph, random: Random): Graph {
  const { ids, modes, outWeights } = graph, isKept = new Uint8Array(graph.neighbours.length);
  forEachEdge(graph, (there, back) => isKept[there] = isKept[back] = Number(random.next() >= DROPPED_SHARE));
  const arcs = outWeights && lookUp(outWeights, indicesWhere(isKept.length, (entry) => isKept[entry] === 1));
  return assembleGraph({ ids, modes, ...keepEdges(graph, (entry) => isKept[entry] === 1), outWeights: arcs });
}

/** Sums, over the refits, of how each community and each membership came back, and of how often it could have. */
class Recoveries {
  /** Community c's memberships start at `#starts[c]`. */
  readonly #starts: number[] = [0];
  readonly #ofCommunities: { sums: Float64Array; chances: Uint16Array };
  readonly #ofMemberships: { sums: Uint16Array; chances: Uint16Array };

  constructor(readonly communities: NumberedCover) {
    for (const { length } of communities) this.#starts.push(this.#starts.at(-1)! + length);
    const count = communities.length, memberships = this.#starts[count];
    this.#ofCommunities = { sums: new Float64Array(count), chances: new Uint16Array(count) };
    this.#ofMemberships = { sums: new Uint16Array(memberships), chances: new Uint16Array(memberships) };
  }

  add(found: NumberedCover, isLost: Uint8Array): void {
    const { communities } = this, { sums, chances } = this.#ofMemberships, isLeft = (node: number) => !isLost[node];
    const left = (members: Int32Array) => members.every(isLeft) ? members : members.filter(isLeft);
    const own = communities.map(left), { places, jaccards } = matchCovers(own, found.map(left), isLost.length).ofX;
    // Communities with one match are taken together, so that a large match is marked once.
    const holders = new Int32Array(isLost.length).fill(-1);
    for (const [match, group] of Map.groupBy(communities.keys(), (community) => places[community])) {
      for (const node of found[match] ?? []) holders[node] = match;
      for (const community of group) {
        this.#ofCommunities.sums[community] += jaccards[community];
        this.#ofCommunities.chances[community] += Number(own[community].length > 0);
        const members = communities[community], start = this.#starts[community];
        for (let at = 0; at < members.length; at++) {
          if (isLost[members[at]]) continue;
          chances[start + at]++;
          if (match >= 0 && holders[members[at]] === match) sums[start + at]++;
        }
      }
    }
  }

  of(community: number): { stability: number; confidences: number[] } {
    const mean = ({ sums, chances }: Record<string, ArrayLike<number>>, at: number) =>
      Math.round(1000 * sums[at] / (chances[at] || 1)) / 1000;
    const start = this.#starts[community];
    return {
      stability: mean(this.#ofCommunities, community),
      confidences: Array.from(this.communities[community], (_, at) => mean(this.#ofMemberships, start + at)),
    };
  }
}
