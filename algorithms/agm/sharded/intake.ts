// From batches of edges between ids to a piece of the graph in each shard.
import { groupByKey, lookUp } from "../../../core/collections/indices.ts";
import { mix } from "../../../core/collections/random.ts";
import { buildAdjacency } from "../../../core/graph/adjacency.ts";
import { isWeighted } from "../../../core/graph/assemble_graph.ts";
import type { Log } from "../../../core/graph/graph.ts";
import { IdTable } from "../../../core/graph/id_table.ts";
import { isLog, mergeRepeats, type RepeatTally, tallyRepeats } from "../../../core/graph/repeats.ts";
import { LimitError } from "../../../core/text/errors.ts";
import { type Edges, joined, pickEdges, type ShardMessage } from "./messages.ts";
import { NumberIndex } from "./number_index.ts";
import type { Shard } from "./shard.ts";

/** A node keeps about so many links, so that a hub cannot swell its shard. Its neighbours keep theirs to it. */
const MOST_LINKS = 16_384;
/** This leaves numbers for the communities, which `groupsOf` counts along with the nodes. */
const MOST_NUMBER = 2e9;

/** Sends a batch's ids to their shards, and its edges to the shard that waits for their numbers. */
export function sendBatch(batch: Shard, { ids, ends, weights }: Pick<Log, "ids" | "ends" | "weights">): void {
  const owners = new Int32Array(ids.length).map((_, node) => hashOf(ids[node]) % batch.count);
  for (const [to, places] of batch.split(owners)) {
    batch.send(to, "names", { ids: Array.from(places, (node) => ids[node]) });
  }
  batch.send(batch.number % batch.count, "batch", { ends, weights, owners });
}

/** How many links of one node, or of one group, each shard passes on. */
export function linksPerSender({ count }: Shard): number {
  return Math.ceil(MOST_LINKS / count) + 8;
}

function hashOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return mix(hash) >>> 1;
}

/** Numbers a shard's nodes in the canonical order of their ids, and tells the batches. */
export function numberNodes(shard: Shard): void {
  const table = new IdTable(), requests = Map.groupBy(shard.received("names"), ({ from }) => from % shard.count);
  const codesOf = ({ body }: ShardMessage<"names">) => body.ids.map((id) => table.code(id));
  const lists = Array.from(requests.values(), (batches) => joined(batches.map(codesOf), Int32Array));
  const ids = table.rank(...lists);
  if (shard.numberAt(ids.length) > MOST_NUMBER) {
    throw new LimitError(
      "too-large",
      "the graph has about 2 billion nodes or more, which is too many. Use a part of it.",
    );
  }
  Array.from(requests.keys()).forEach((to, at) =>
    shard.send(to, "numbers", { numbers: lists[at].map((place) => shard.numberAt(place)) })
  );
  shard.keep("roster", { ids });
  shard.keep("nodeCount", { count: ids.length });
}

/** Sends each edge of a shard's batches to a shard that depends on both its ends, where it meets its repeats. */
export function spreadEdges(shard: Shard): void {
  // Each owner has answered for the batches in turn, and for their ids in turn.
  const answers: Int32Array[] = [], cursors = new Int32Array(shard.count);
  for (const { from, body } of shard.received("numbers")) answers[from] = body.numbers;
  const { ends, weights } = allEdges(
    shard.bodies("batch").map(({ ends, weights, owners }) => {
      const numbers = owners.map((owner) => answers[owner][cursors[owner]++]);
      return { ends: lookUp(numbers, ends), weights };
    }),
  );
  const hashes = new Int32Array(ends.length / 2).map((_, edge) =>
    mix(mix(ends[2 * edge]) + mix(ends[2 * edge + 1])) >>> 1
  );
  for (const [to, edges] of shard.split(hashes)) shard.send(to, "edges", pickEdges({ ends, weights }, edges));
}

/**
 * Merges each pair's rows, and sends each edge that weighs anything to the shards of both its ends. Whether a pair's two
 * directions add up depends on the whole table, so both weights are sent where they differ.
 */
export function linkEnds(shard: Shard): void {
  const given = allEdges(shard.bodies("edges")), nodes = NumberIndex.of(given.ends).numbers.toSorted();
  const index = NumberIndex.of(nodes), most = linksPerSender(shard), { repeats } = shard.settings;
  const rows = { ends: given.ends.map((end) => index.find(end)), weights: given.weights };
  const graph = buildAdjacency(nodes.length, rows.ends, rows.weights), { offsets, neighbours, selfLoops } = graph;
  const edges = neighbours.length / 2, repeatedEdges = rows.ends.length / 2 - selfLoops - edges;
  const tally = repeatedEdges > 0 ? tallyRepeats(graph, rows) : { sameWay: 0, bothWays: 0 };
  const weights = repeatedEdges > 0 ? mergeRepeats(graph, rows, repeats, true).weights : graph.weights;
  const summed = !repeats && tally.bothWays > 0 ? mergeRepeats(graph, rows, "sum").weights : undefined;
  for (const [to, places] of shard.split(nodes, true)) {
    const ends: number[] = [], entries: number[] = [], surplus: number[] = [];
    for (const place of places) {
      let count = 0;
      for (let at = offsets[place]; at < offsets[place + 1]; at++) {
        if (weights?.[at] === 0 || ++count > most) continue;
        ends.push(nodes[place], nodes[neighbours[at]]);
        entries.push(at);
      }
      if (count > most) surplus.push(nodes[place], count - most);
    }
    const kept = new Int32Array(entries);
    shard.send(to, "links", {
      ends: new Int32Array(ends),
      weights: weights && lookUp(weights, kept),
      summed: summed && lookUp(summed, kept),
      surplus: new Int32Array(surplus),
      ...tally,
    });
  }
  const zeroWeightEdges = (weights?.filter((weight) => weight === 0).length ?? 0) / 2;
  shard.keep("counts", { edges, zeroWeightEdges, selfLoops, repeatedEdges, ...tally });
}

/** Lays out a shard's links, and asks to hear of all nodes that they lead to. */
export function buildPiece(shard: Shard): void {
  const count = shard.bodies("nodeCount")[0]?.count, parts = shard.bodies("links");
  if (!count) return;
  const total = (name: keyof RepeatTally) => parts.reduce((sum, part) => sum + part[name], 0);
  const addsUp = isLog({ sameWay: total("sameWay"), bothWays: total("bothWays") });
  const { ends, weights } = allEdges(parts.map(({ ends, weights, summed }) => {
    const chosen = addsUp && summed || weights;
    return { ends, weights: isWeighted({ weights: chosen }) ? chosen : undefined };
  }));
  const sources = new Int32Array(ends.length / 2).map((_, link) => shard.placeOf(ends[2 * link]));
  const { offsets, order } = groupByKey(sources, count);
  const degrees = offsets.slice(1).map((end, node) => end - offsets[node]);
  for (const { surplus } of parts) {
    for (let at = 0; at < surplus.length; at += 2) degrees[shard.placeOf(surplus[at])] += surplus[at + 1];
  }

  const isolatedNodes = degrees.filter((degree) => degree === 0).length;
  shard.keep("counts", { isolatedNodes, weightedShards: Number(weights !== undefined) });

  const index = new NumberIndex();
  for (let place = 0; place < count; place++) index.add(shard.numberAt(place));
  const entries = order.map((link) => index.add(ends[2 * link + 1])), known = index.numbers;
  shard.keep("piece", { offsets, entries, known, degrees, weights: weights && lookUp(weights, order) });
  for (const [to, places] of shard.split(known)) shard.send(to, "interest", { nodes: lookUp(known, places) });
}

/** Where any part has weights, the edges of the others weigh 1. */
export function allEdges(parts: Edges[]): Edges {
  const weightsOf = ({ ends, weights }: Edges) => weights ?? new Float64Array(ends.length / 2).fill(1);
  return {
    ends: joined(parts.map(({ ends }) => ends), Int32Array),
    weights: parts.some(({ weights }) => weights) ? joined(parts.map(weightsOf), Float64Array) : undefined,
  };
}
