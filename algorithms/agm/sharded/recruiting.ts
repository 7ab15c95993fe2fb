import { lookUp, pickRows, sortByDescendingScore } from "../../../core/collections/indices.ts";
import { mix } from "../../../core/collections/random.ts";
import { Neighbourhood } from "./neighbourhood.ts";
import type { Shard } from "./shard.ts";
import { Votes } from "./votes.ts";

/** A node joins the fit of a seed that it has this many links into. */
const LEAST_LINKS = 2;
/** It joins no more fits than this, beyond those of its own seeds. */
const MOST_FITS = 16;
/** A fit gets at most this many times a shard's size in nodes and edges, and a little more from each sender. */
const MOST_GROWTH = 6, SPARE_ROOM = 512;
/** Counts as more than any number of links. */
const SEEDED = 2 ** 20;

/** Call i wants `nodes[i]` in the fit of the shard `fits[i]`, as strongly as `scores[i]`. */
type Calls = Record<"nodes" | "fits" | "scores", Int32Array>;

/**
 * Sends each node to the fits of its seeds, and of those that it is well linked to. Seeds are the communities so far
 * and, if asked, the clusters of the links that those leave open.
 */
export function recruit(shard: Shard, withClusters: boolean): void {
  const near = new Neighbourhood(shard), { piece } = near;
  const { nodes, fits, scores } = listCalls(shard, near, withClusters);
  const owned = near.ownedLinks(), volume = piece.degrees.reduce((sum, degree) => sum + degree, 0);
  // Each shard keeps to its part of a fit's room, so no hub or flood of labels can overfill one.
  const room = MOST_GROWTH * (shard.settings.shardSize + near.size) / shard.count + SPARE_ROOM;
  for (const [to, calls] of shard.split(fits, true)) {
    let load = 0;
    const admitted = sortByDescendingScore(calls, (call) => scores[call]).filter((call) => {
      const hasRoom = load < room;
      load += 1 + owned.offsets[nodes[call] + 1] - owned.offsets[nodes[call]];
      return hasRoom;
    }).sort();
    const sent = lookUp(nodes, admitted), { offsets, places } = pickRows(owned.offsets, sent);
    const links = lookUp(owned.links, places);
    shard.send(to, "recruits", {
      nodes: lookUp(piece.known, sent),
      degrees: lookUp(piece.degrees, sent),
      seeded: admitted.map((call) => Number(scores[call] >= SEEDED)),
      offsets,
      entries: lookUp(piece.known, lookUp(piece.entries, links)),
      weights: piece.weights && lookUp(piece.weights, links),
      volume,
    });
  }
}

function listCalls(shard: Shard, near: Neighbourhood, withClusters: boolean): Calls {
  const { piece, labels, labelNumbers, communityNumbers } = near;
  const open = withClusters ? near.openLinks() : undefined, firstCluster = communityNumbers.length;
  const fitOf = (seed: number) =>
    (seed < firstCluster ? communityNumbers[seed] : mix(labelNumbers[seed - firstCluster]) >>> 1) % shard.count;
  const votes = new Votes(firstCluster + labelNumbers.length), lastCalled = new Int32Array(shard.count).fill(-1);
  const nodes: number[] = [], fits: number[] = [], scores: number[] = [];
  for (let node = 0; node < near.size; node++) {
    for (let link = piece.offsets[node]; link < piece.offsets[node + 1]; link++) {
      const other = piece.entries[link];
      near.vote(votes, other);
      if (open?.[link]) votes.add(firstCluster + labels[other], 1);
    }
    near.vote(votes, node, SEEDED);
    const cluster = firstCluster + labels[node];
    if (open && (firstCluster === 0 || votes.sums[cluster] > 0)) votes.add(cluster, SEEDED);
    const { sums } = votes, first = nodes.length;
    for (const seed of votes.met.filter((seed) => sums[seed] >= LEAST_LINKS).sort((a, b) => sums[b] - sums[a])) {
      if (nodes.length - first >= MOST_FITS && sums[seed] < SEEDED) break;
      if (lastCalled[fitOf(seed)] === node) continue;
      lastCalled[fitOf(seed)] = node;
      nodes.push(node);
      fits.push(fitOf(seed));
      scores.push(sums[seed]);
    }
    votes.clear();
  }
  return { nodes: new Int32Array(nodes), fits: new Int32Array(fits), scores: new Int32Array(scores) };
}
