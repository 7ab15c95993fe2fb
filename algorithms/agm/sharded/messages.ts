import { lookUp } from "../../../core/collections/indices.ts";
import type { GraphCounts } from "../../../core/graph/graph.ts";
import type { RepeatTally } from "../../../core/graph/repeats.ts";

/** Compressed rows: row i has the entries `offsets[i]` to `offsets[i + 1]`. */
export interface Lists {
  offsets: Int32Array;
  entries: Int32Array;
}

/** Edge i joins `ends[2i]` and `ends[2i + 1]`. */
export interface Edges {
  ends: Int32Array;
  weights?: Float64Array;
}

/** Membership i gives `nodes[i]` the strength `strengths[i]` in `communities[i]`. */
export interface MembershipList {
  nodes: Int32Array;
  communities: Int32Array;
  strengths: Float32Array;
}

/** A shard's communities, in rows of members. */
export interface ShardCommunities extends Lists {
  strengths: Float32Array;
  /** Of two copies, the higher is kept. Embedded cliques, which vie only with each other, are below 0. */
  merits: Float32Array;
}

/** Groups of nodes, each with a row of its links to the numbers of other groups. */
export interface GroupRows extends Lists {
  groups: Int32Array;
  weights: Float64Array;
  /** Twice the weight of each one's inner edges. */
  inner: Float64Array;
}

/** Sums over the whole graph, with its weights as a fit takes them. */
export interface Totals {
  linkedNodes: number;
  /** Σw and Σw² over both directions of each edge, and the part of Σw at members of tight communities. */
  volume: number;
  squares: number;
  covered: number;
  /** The description-length gain of the tight communities. */
  gain: number;
  /** The groups that have no links to others, and their Σ vol². */
  closedGroups: number;
  closedSquares: number;
  /** What sampling the links between groups adds to the variance of their weight. */
  variance: number;
}

/** The large communities of a coarser level, with their shares of the volume. */
export interface Scale {
  communities: number[];
  shares: number[];
}

/** What the summary adds up. */
export interface Counts extends Partial<GraphCounts & RepeatTally> {
  weightedShards?: number;
  /** The rows of the result. */
  rows?: number;
  /** Of each level, coarsest first: all its communities, and a shard's nodes that are in several or in none. */
  levels?: { communities: number; overlappingNodes: number; unassigned: number }[];
  /** The number of the main level, where there are coarser ones. */
  mainLevel?: number;
}

/**
 * What shards send each other, by tag. A node belongs to the shard that its id hashes to. With P shards, the i-th node
 * of shard s has the number i P + s, and the i-th community that it finds is numbered in the same way.
 */
export interface Bodies {
  /** Ids that a batch of rows has met, and their numbers in return. */
  names: { ids: string[] };
  numbers: { numbers: Int32Array };
  /** A batch's edges, between places in its list of ids. `owners` has each id's shard. */
  batch: Edges & { owners: Int32Array };
  /** The ids of a shard's own nodes. */
  roster: { ids: string[] };
  nodeCount: { count: number };
  edges: Edges;
  /**
   * Edges from a shard's own nodes, and for each that had too many, itself and how many were left out. `summed` has the
   * weights that they have if the table is a log.
   */
  links: Edges & RepeatTally & { surplus: Int32Array; summed?: Float64Array };
  /** A shard's own nodes and their links. An entry is a place in `known`, which has those nodes first. */
  piece: Lists & { known: Int32Array; degrees: Int32Array; weights?: Float64Array };
  /** The nodes that the sender wants to hear of in each round, and in return a list for each. */
  interest: { nodes: Int32Array };
  news: Lists;
  /** Nodes for a fit, with their degrees, the edges that they own, and 1 for those of its seeds. */
  recruits: Lists & {
    nodes: Int32Array;
    degrees: Int32Array;
    seeded: Int32Array;
    weights?: Float64Array;
    volume: number;
  };
  found: ShardCommunities;
  /** With each community's merit in place of its strengths. */
  claims: MembershipList;
  /** Pairs of a community and a better one, once for each shared member. */
  clashes: { pairs: Int32Array };
  /** `count` is the number of the sender's communities. */
  members: MembershipList & { count: number };
  /** The memberships of a shard's own nodes, and the number of communities that each shard has. */
  cover: MembershipList & { counts: Int32Array };
  /** The group of each of a shard's nodes: at first its strongest tight community, or else itself alone. */
  nodeGroups: { groups: Int32Array };
  /** Links from the receiver's groups, and nodes in them. Both add up. */
  groupLinks: Required<Edges>;
  groupSizes: { groups: Int32Array; sizes: Float64Array };
  /** The group that each of a shard's own joins, and their rows under those numbers. */
  hosts: { groups: Int32Array; hosts: Int32Array };
  groupRows: GroupRows;
  /** Groups of the receiver, and in return their values in one table after another. */
  questions: { groups: Int32Array };
  answers: { groups: Int32Array; values: Int32Array };
  /** Pairs of tight communities that touch, unless they are too many for a chain, and the number of communities. */
  contacts: { count: number; pairs?: string[] };
  /** Groups with their numbers of nodes, twice the weight of their inner edges, and their links. */
  groupGraph: Required<Edges> & { groups: Int32Array; sizes: Float64Array; inner: Float64Array };
  totals: Partial<Totals>;
  scales: { scales: Scale[] };
  /** The receiver's groups that have links, with their communities in the first level, then the second, and so on. */
  divisions: { groups: Int32Array; communities: Int32Array };
  /** For each of a shard's nodes in turn, its community in each level. */
  places: { levels: number; communities: Int32Array; strengths: Float32Array };
  /** By level: the receiver's communities that have members, and in return their ranks, and how many it has. */
  inUse: { levels: number[][] };
  ranks: { ranks: number[][]; counts: number[] };
  counts: Counts;
}

export type Tag = keyof Bodies;

export interface ShardMessage<Of extends Tag = Tag> {
  tag: Of;
  /** The number of the shard that sent it, or the key of a batch. */
  from: number;
  body: Bodies[Of];
}

const ARRAYS = { Int32Array, Float32Array, Float64Array };

/** A body as bytes: the length of a JSON head, that head, and the numbers of each typed array. */
export function pack(body: object): Uint8Array {
  const head = { plain: {} as Record<string, unknown>, arrays: [] as [string, string, number][] }, parts = [];
  for (const [name, value] of Object.entries(body)) {
    if (ArrayBuffer.isView(value)) {
      head.arrays.push([name, value.constructor.name, value.byteLength]);
      parts.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    } else head.plain[name] = value;
  }
  const text = new TextEncoder().encode(JSON.stringify(head));
  return joined([new Uint8Array(Int32Array.of(text.length).buffer), text, ...parts], Uint8Array);
}

export function unpack<Of extends Tag>(bytes: Uint8Array): Bodies[Of] {
  let at = 4 + new DataView(bytes.buffer, bytes.byteOffset).getInt32(0, true);
  const { plain, arrays } = JSON.parse(new TextDecoder().decode(bytes.subarray(4, at)));
  for (const [name, type, length] of arrays as [string, keyof typeof ARRAYS, number][]) {
    plain[name] = new ARRAYS[type](bytes.slice(at, at + length).buffer);
    at += length;
  }
  return plain;
}

/** These of the edges. */
export function pickEdges<T extends Edges>({ ends, weights }: T, edges: Int32Array): T {
  const picked = new Int32Array(2 * edges.length).map((_, end) => ends[2 * edges[end >> 1] + (end & 1)]);
  return { ends: picked, weights: weights && lookUp(weights, edges) } as T;
}

/** The parts, one after the other. */
export function joined<T extends Uint8Array | Int32Array | Float32Array | Float64Array>(
  parts: ArrayLike<number>[],
  type: new (length: number) => T,
): T {
  const whole = new type(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
