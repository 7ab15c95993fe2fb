import { mix } from "../../../core/collections/random.ts";
import { Neighbourhood, publish } from "./neighbourhood.ts";
import type { Shard } from "./shard.ts";
import { Votes } from "./votes.ts";

/** A cluster may have this share of a shard's links. */
const MOST_SHARE = 1 / 4;
/** With many small shards, a cluster may still have this many links in each. */
const LEAST_ROOM = 256;

/**
 * One round of label propagation over the links that no community explains. A shard's nodes are a random sample of all,
 * so it caps a cluster's size by granting the label only its own part of the room.
 */
export function propagateLabels(shard: Shard, pass: number): void {
  const near = new Neighbourhood(shard), { piece: { offsets, entries, weights }, labels, labelNumbers } = near;
  const open = near.openLinks(), votes = new Votes(labelNumbers.length), taken = new Int32Array(labelNumbers.length);
  const room = Math.max(LEAST_ROOM, MOST_SHARE * 2 * shard.settings.shardSize / shard.count);
  const salt = mix(shard.settings.seed) + pass, luck = labelNumbers.map((label) => mix(mix(label) + salt));
  const chosen = near.piece.known.slice(0, near.size);
  for (let node = 0; node < near.size; node++) {
    let heaviest = weights ? Number.MIN_VALUE : 1, best = -1;
    for (let link = offsets[node]; link < offsets[node + 1]; link++) {
      if (open[link]) votes.add(labels[entries[link]], weights ? weights[link] : 1);
      if (weights && open[link]) heaviest = Math.max(heaviest, weights[link]);
    }
    votes.add(labels[node], heaviest);
    for (const label of votes.met) {
      if (taken[label] >= room) continue;
      if (best < 0 || (votes.sums[label] - votes.sums[best] || luck[label] - luck[best]) > 0) best = label;
    }
    votes.clear();
    if (best < 0) continue;
    taken[best] += 1 + offsets[node + 1] - offsets[node];
    chosen[node] = labelNumbers[best];
  }
  publish(shard, near.ownCommunities(), chosen);
}
