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

/** What the summary adds up. */
export interface Counts {
  nodes?: number;
  edges?: number;
  weightedShards?: number;
  communities?: number;
  overlappingNodes?: number;
  unassigned?: number;
  skippedRows?: number;
  /** What was wrong with the first few of those. */
  causes?: string[];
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
  /** Edges from a shard's own nodes, and for each that had too many, itself and how many were left out. */
  links: Edges & { surplus: Int32Array };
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
