// Divides one period's network. Leiden proposes groups afresh, and where those differ from the groups that the nodes
// were last in, the difference stands only if the period's edges are evidence of it.
import { lookUp } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { dispersionOf } from "../shared/dispersion.ts";
import { runLeiden } from "../shared/leiden.ts";
import { type Network, releaseNetwork } from "../shared/network.ts";
import { aggregate, type Partition, projected, renumbered, sumByGroup } from "../shared/partition.ts";
import { belongTogether, chanceBetween, type Piece, type Standard } from "./evidence.ts";
import { placeNodes } from "./place_nodes.ts";
import { ratesOf, type Scale } from "./scale.ts";
import { mostCommon, tallyByGroup } from "./tally.ts";

/** An earlier group is carried on by its largest piece, if that has this share of it. */
const LEAST_HEIR = 1 / 3;
/** The nats of evidence that a change needs, beside those for the number of places where one could be. */
const LEAST_EVIDENCE = 3;
/** Weights that hardly vary are still taken to vary this much. */
const LEAST_DISPERSION = 0.25;

export async function dividePeriod(
  machine: Machine,
  network: Network,
  earlier: Partition,
  { resolution, background }: Scale,
  random: Random,
): Promise<Partition> {
  const proposed = await runLeiden(machine, network, resolution, random);
  const { inside, outside } = await ratesOf(machine, network, proposed);
  const ones = new Float64Array(network.links.count).fill(1);
  const standard: Standard = {
    resolution,
    inside,
    // A sparse period falls into parts with no edge between them, which says little of how often there is one.
    background: Math.max(outside, background),
    volume: network.volume,
    dispersion: Math.max(dispersionOf(network, ones), LEAST_DISPERSION),
    margin: LEAST_EVIDENCE + Math.log(earlier.count),
    earlierSizes: sumByGroup(ones, earlier),
  };
  let pieces = cutAlongEarlier(proposed, earlier), between = await aggregate(machine, network, pieces);
  for (;;) {
    const joined = joinPieces(between, tallyByGroup(pieces, earlier.groups), standard);
    if (joined.count === pieces.count) break;
    const next = await aggregate(machine, between, joined);
    releaseNetwork(machine, between);
    [pieces, between] = [projected(joined, pieces), next];
  }
  releaseNetwork(machine, between);
  return placeNodes(network, pieces, earlier, standard);
}

/** Cuts each proposed group into the earlier groups that it carries on, and the rest. */
function cutAlongEarlier(proposed: Partition, earlier: Partition): Partition {
  const heirs = Int32Array.from(tallyByGroup(earlier, proposed.groups), (tally) => {
    const heir = mostCommon(tally), size = tally.values().reduce((sum, count) => sum + count);
    return tally.get(heir)! >= Math.max(2, LEAST_HEIR * size) ? heir : -1;
  });
  const labels = lookUp(heirs, earlier.groups).map((heir, node) =>
    heir === proposed.groups[node] ? proposed.count + earlier.groups[node] : proposed.groups[node]
  );
  return renumbered(labels, proposed.count + earlier.count);
}

/** One round, in which pieces join a larger one that they belong with, the most densely linked first. */
function joinPieces(
  { links, degrees, leans, volume }: Network,
  origins: Map<number, number>[],
  standard: Standard,
): Partition {
  const outer = links.sumRows(new Float32Array(links.count));
  const pieces = origins.map((tally, at): Piece => {
    return {
      volume: degrees[at],
      inner: Math.max(0, degrees[at] - outer[at]),
      lean: leans[at] ?? 0,
      origins: tally,
      origin: mostCommon(tally),
    };
  });
  const isLarger = (a: number, b: number) => degrees[a] > degrees[b] || (degrees[a] === degrees[b] && a < b);
  const largestOf = new Map<number, number>();
  pieces.forEach(({ origin }, at) => isLarger(largestOf.get(origin) ?? at, at) || largestOf.set(origin, at));

  const offers = pieces.flatMap((piece, guest) => {
    // The rest of its earlier group is a candidate even where no edge leads there.
    const weights = new Map([[largestOf.get(piece.origin)!, 0]]);
    for (let at = links.starts[guest]; at < links.ends[guest]; at++) weights.set(links.indices[at], links.values[at]);
    let best: { guest: number; host: number; density: number } | undefined;
    for (const [host, weight] of weights) {
      const density = weight && weight / chanceBetween(piece, pieces[host], volume);
      const isBetter = !best || density > best.density || (density === best.density && host < best.host);
      if (isBetter && isLarger(host, guest) && belongTogether(piece, pieces[host], weight, standard)) {
        best = { guest, host, density };
      }
    }
    return best ?? [];
  });
  const hosts = Int32Array.from(pieces.keys()), hasGuests = new Uint8Array(pieces.length);
  for (const { guest, host } of offers.sort((a, b) => b.density - a.density)) {
    // An offer was made for two pieces as they were, so none moves on with its guests.
    if (hasGuests[guest] || hosts[host] !== host) continue;
    hosts[guest] = host;
    hasGuests[host] = 1;
  }
  return renumbered(hosts);
}
