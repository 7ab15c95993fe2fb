import { ascending, groupByKey, lookUp, sortByDescendingScore } from "../core/collections/indices.ts";
import type { Adjacency } from "../core/graph/adjacency.ts";
import type { Level } from "../core/result/result.ts";
import type { IndexedCommunity } from "./report_data.ts";

export interface Membership {
  /** The community's place in the list. */
  place: number;
  strength: number;
  /** Its share of the node's total strength. */
  share: number;
  /** From `resample`. */
  confidence?: number;
}

/** The places of a level's communities in the list of all. */
export function placesIn(communities: IndexedCommunity[], { level }: Level): number[] {
  return [...communities.keys()].filter((place) => communities[place].level === level);
}

/** A graph and the communities of one level, looked up by node. */
export class MembershipIndex {
  /** The communities of this level. */
  readonly places: number[];
  readonly hasSeveralKinds: boolean;
  /** Each node's strongest community, or −1. */
  readonly homes: Int32Array;
  readonly #offsets: Int32Array;
  readonly #places: Int32Array;
  readonly #strengths: Float32Array;
  /** The place of each membership in its community's lists. */
  readonly #ranks: Int32Array;

  /** `communities` are those of all levels, so that a place means the same in every index. */
  constructor(readonly links: Adjacency, readonly communities: IndexedCommunity[], readonly level: Level) {
    this.places = placesIn(communities, level);
    this.hasSeveralKinds = new Set(this.places.map((place) => communities[place].kind)).size > 1;
    const count = this.places.reduce((count, place) => count + this.sizeOf(place), 0);
    const nodes = new Int32Array(count), places = new Int32Array(count), strengths = new Float32Array(count);
    const ranks = new Int32Array(count);
    let start = 0;
    for (const place of this.places) {
      nodes.set(communities[place].members, start);
      strengths.set(communities[place].strengths, start);
      places.fill(place, start, start + this.sizeOf(place));
      ascending(ranks.subarray(start, start + this.sizeOf(place)));
      start += this.sizeOf(place);
    }
    const strongestFirst = sortByDescendingScore(ascending(new Int32Array(count)), (entry) => strengths[entry]);
    const { offsets, order } = groupByKey(lookUp(nodes, strongestFirst), links.offsets.length - 1);
    const entries = lookUp(strongestFirst, order);
    this.#offsets = offsets;
    this.#places = lookUp(places, entries);
    this.#strengths = lookUp(strengths, entries);
    this.#ranks = lookUp(ranks, entries);
    this.homes = offsets.subarray(1).map((end, node) => end > offsets[node] ? this.#places[offsets[node]] : -1);
  }

  /** Whether a community is a broad one in a level that also has tight ones, around which it may lie. */
  isBroad(place: number): boolean {
    return this.hasSeveralKinds && this.communities[place].kind === "broad";
  }

  sizeOf(place: number): number {
    return this.communities[place].members.length;
  }

  largestFirst(): number[] {
    return this.places.toSorted((a, b) => this.sizeOf(b) - this.sizeOf(a));
  }

  isIn(node: number, place: number): boolean {
    return this.placesOf(node).includes(place);
  }

  neighboursOf(node: number): Int32Array {
    return this.links.neighbours.subarray(this.links.offsets[node], this.links.offsets[node + 1]);
  }

  degreeOf(node: number): number {
    return this.links.offsets[node + 1] - this.links.offsets[node];
  }

  /** A node's communities in this level, strongest first. */
  placesOf(node: number): Int32Array {
    return this.#places.subarray(this.#offsets[node], this.#offsets[node + 1]);
  }

  membershipsOf(node: number): Membership[] {
    const strengths = this.#strengths.subarray(this.#offsets[node], this.#offsets[node + 1]);
    const total = strengths.reduce((sum, strength) => sum + strength, 0);
    const places = this.placesOf(node);
    return Array.from(strengths, (strength, at) => {
      const confidence = this.communities[places[at]].confidences?.[this.#ranks[this.#offsets[node] + at]];
      return { place: places[at], strength, share: strength / total, confidence };
    });
  }

  /** The edges among some nodes, by their places in that list. */
  edgesAmong(nodes: ArrayLike<number>): [number, number][] {
    const places = new Int32Array(this.homes.length).fill(-1), edges: [number, number][] = [];
    for (let at = 0; at < nodes.length; at++) {
      for (const other of this.neighboursOf(nodes[at])) if (places[other] >= 0) edges.push([places[other], at]);
      places[nodes[at]] = at;
    }
    return edges;
  }
}
