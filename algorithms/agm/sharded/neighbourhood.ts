import { discard } from "../../../core/collections/buffers.ts";
import { lookUp } from "../../../core/collections/indices.ts";
import { temperArcs } from "../../shared/temper.ts";
import type { Bodies, Lists } from "./messages.ts";
import { NumberIndex } from "./number_index.ts";
import type { Shard } from "./shard.ts";
import type { Votes } from "./votes.ts";

/** A node's news are its degree and its label, and then its communities. */
const HEAD = 2;

/** A shard's own nodes and their links, with the latest news of the nodes at both ends. */
export class Neighbourhood {
  readonly piece: Bodies["piece"];
  /** By place in `piece.known`. */
  readonly degrees: Int32Array;
  /** The same, as places in `labelNumbers`. */
  readonly labels: Int32Array;
  readonly labelNumbers: Int32Array;
  /** The same, with places in `communityNumbers`. */
  readonly communities: Lists;
  readonly communityNumbers: Int32Array;

  /** It uses up the shard's news. */
  constructor(shard: Shard) {
    const { known } = this.piece = shard.bodies("piece")[0], news = shard.bodies("news");
    // The news come in the order in which `buildPiece` asked for them.
    const asked = Array.from(shard.split(known), ([, places]) => places), offsets = new Int32Array(known.length + 1);
    asked.forEach((places, part) => {
      const ends = news[part].offsets;
      for (let row = 0; row < places.length; row++) offsets[places[row] + 1] = ends[row + 1] - ends[row] - HEAD;
    });
    for (let node = 0; node < known.length; node++) offsets[node + 1] += offsets[node];

    const labels = new NumberIndex(), communities = new NumberIndex(), entries = new Int32Array(offsets[known.length]);
    this.degrees = new Int32Array(known.length);
    this.labels = new Int32Array(known.length);
    asked.forEach((places, part) => {
      const heard = news[part].entries;
      for (let row = 0, from = 0; row < places.length; row++) {
        const node = places[row];
        this.degrees[node] = heard[from++];
        this.labels[node] = labels.add(heard[from++]);
        for (let at = offsets[node]; at < offsets[node + 1]; at++) entries[at] = communities.add(heard[from++]);
      }
      [heard, news[part].offsets].forEach(discard);
    });
    this.labelNumbers = labels.numbers;
    this.communities = { offsets, entries };
    this.communityNumbers = communities.numbers;
  }

  /** The number of the shard's own nodes. */
  get size(): number {
    return this.piece.degrees.length;
  }

  /** The communities of the shard's own nodes, by their numbers. */
  ownCommunities(): Lists {
    const offsets = this.communities.offsets.subarray(0, this.size + 1);
    const entries = this.communities.entries.subarray(0, offsets[this.size]);
    return { offsets, entries: lookUp(this.communityNumbers, entries) };
  }

  /** Votes for each community of a known node. */
  vote(votes: Votes, node: number, weight = 1): void {
    const { offsets, entries } = this.communities;
    for (let at = offsets[node]; at < offsets[node + 1]; at++) votes.add(entries[at], weight);
  }

  /** Each node's links to nodes of higher degree, so that every edge is sent once and a hub sends few. */
  ownedLinks(): { offsets: Int32Array; links: Int32Array } {
    const { piece, degrees, size } = this, { known } = piece;
    const offsets = new Int32Array(size + 1), links = new Int32Array(piece.entries.length);
    for (let node = 0, count = 0; node < size; offsets[++node] = count) {
      for (let link = piece.offsets[node]; link < piece.offsets[node + 1]; link++) {
        const other = piece.entries[link];
        if ((degrees[other] - degrees[node] || known[other] - known[node]) > 0) links[count++] = link;
      }
    }
    return { offsets, links: links.subarray(0, offsets[size]) };
  }

  /** Each link's weight as a fit takes it. A shard's links are a sample of all, and stand in for them. */
  temperedWeights(): Float64Array {
    const { offsets, entries, weights } = this.piece;
    const tempered = weights && temperArcs({ offsets, neighbours: entries, outWeights: weights }).weights;
    return tempered ?? new Float64Array(entries.length).fill(1);
  }

  /** 1 for each link whose ends share no community. */
  openLinks(): Uint8Array {
    const { piece, communities: { offsets, entries } } = this, open = new Uint8Array(piece.entries.length).fill(1);
    const holders = new Int32Array(this.communityNumbers.length).fill(-1);
    for (let node = 0; node < this.size; node++) {
      if (offsets[node] === offsets[node + 1]) continue;
      for (let at = offsets[node]; at < offsets[node + 1]; at++) holders[entries[at]] = node;
      for (let link = piece.offsets[node]; link < piece.offsets[node + 1]; link++) {
        const other = piece.entries[link];
        for (let at = offsets[other]; at < offsets[other + 1]; at++) if (holders[entries[at]] === node) open[link] = 0;
      }
    }
    return open;
  }
}

/** Sends the news of a shard's nodes to all who asked. Without `labels`, each node's is its own number. */
export function publish(shard: Shard, { offsets: own, entries: held }: Lists, labels?: Int32Array): void {
  const { degrees } = shard.bodies("piece")[0];

  for (const { from, body: { nodes } } of shard.received("interest")) {
    const places = shard.placesOf(nodes), offsets = new Int32Array(nodes.length + 1);
    for (let i = 0; i < places.length; i++) offsets[i + 1] = offsets[i] + HEAD + own[places[i] + 1] - own[places[i]];
    const entries = new Int32Array(offsets[nodes.length]);
    for (let i = 0, to = 0; i < places.length; i++) {
      entries[to++] = degrees[places[i]];
      entries[to++] = labels ? labels[places[i]] : nodes[i];
      for (let at = own[places[i]]; at < own[places[i] + 1]; at++) entries[to++] = held[at];
    }
    shard.send(from, "news", { offsets, entries });
    [places, offsets, entries].forEach(discard);
  }
}
