import { ascending, groupByKey, inverse, lookUp } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import { inSmallChunks, type Machine } from "../../core/wasm/machine.ts";
import { type Network, releaseNetwork } from "./network.ts";
import { aggregate, membersOf, type Partition, projected, renumbered } from "./partition.ts";
import { Schedule } from "./schedule.ts";

const MOST_PASSES = 10;
/** In a network of more edges than this, Leiden makes so many passes: its next steps mend the rest at less cost. */
const LARGE = { edges: 50_000, passes: 2 };

interface Moving {
  /** The groups that the nodes begin in. Without it each is alone. */
  start?: Partition;
  /** First comes a pass at each of these, in which nodes draw their groups, and better ones are only likelier. */
  temperatures?: number[];
  /** The most passes after those. */
  passes?: number;
}

/** Leiden's groups, and the steps by which they grew: each groups the groups of the one before. */
interface Dendrogram extends Partition {
  steps: Partition[];
  /** The groups after the nodes' own moves. */
  first: Partition;
}

/**
 * One iteration of Leiden (Traag, Waltman and van Eck, 2019), which raises the modularity at the resolution γ. Nodes
 * move between groups, each group is refined into connected parts, and the parts become the nodes that move next, until
 * none joins another. So every group is connected. Without a `start`, each node begins alone.
 */
export async function runLeiden(
  machine: Machine,
  network: Network,
  resolution: number,
  random: Random,
  start?: Partition,
): Promise<Dendrogram> {
  const steps: Partition[] = [];
  let first: Partition | undefined;
  for (let current = network;;) {
    const passes = current.links.claimed[0] > 2 * LARGE.edges ? LARGE.passes : MOST_PASSES;
    const moved = await moveNodes(machine, current, resolution, random, { start, passes });
    first ??= moved;
    const parts = await refine(machine, current, moved, resolution, random);
    const next = parts.count < current.links.count ? await aggregate(machine, current, parts) : undefined;
    if (current !== network) releaseNetwork(machine, current);
    steps.push(parts);
    if (!next) break;
    current = next;
    start = groupsOfParts(parts, moved);
  }
  return { ...steps.reduceRight(projected), steps, first: first! };
}

/** Each node moves to the neighbouring group of highest link − γ × chance, until none gains or the passes run out. */
export async function moveNodes(
  machine: Machine,
  network: Network,
  resolution: number,
  random: Random,
  { start, temperatures = [], passes = MOST_PASSES }: Moving = {},
): Promise<Partition> {
  const nodeCount = network.links.count, schedule = new Schedule(machine, network.links, random);
  const groups = machine.copy(start ? nameByFirstNodes(start) : ascending(new Int32Array(nodeCount)));
  const volumes = machine.doubles(nodeCount);
  for (let node = 0; node < nodeCount; node++) volumes[groups[node]] += network.degrees[node];
  const leans = machine.doubles(network.leans.length);
  for (let node = 0; node < leans.length; node++) leans[groups[node]] += network.leans[node];
  const drafts = machine.copy(groups), pending = machine.room(Uint8Array, nodeCount).fill(1);
  for (let pass = 0; pass < temperatures.length + passes && pending.includes(1); pass++) {
    const temperature = temperatures[pass] ?? 0;
    // After a pass in which most nodes move, all are due. Only one that has another after it needs to know who is.
    const stirsAll = temperature > 0 || (pass === 0 && !start && passes < MOST_PASSES);
    const wakes = !stirsAll && pass + 1 < temperatures.length + passes;
    const state = { resolution, temperature, seed: random.seed(), groups, drafts, volumes, leans, pending };
    for (const wave of schedule.waves()) {
      await machine.parallel("draftMoves", wave, network, schedule, state);
      if (wakes) await machine.parallel("wakeNeighbours", { ...wave, grain: 4 }, network, schedule, state);
      await machine.inOrder("commitMoves", { ...wave, grain: 64 }, network, schedule, state);
    }
    if (stirsAll) pending.fill(1);
  }
  const partition = renumbered(groups);
  schedule.release();
  machine.release(groups, drafts, volumes, leans, pending);
  return partition;
}

/** Names each node's group after its first node. */
function nameByFirstNodes({ groups, count }: Partition): Int32Array {
  const firsts = new Int32Array(count);
  for (let node = groups.length - 1; node >= 0; node--) firsts[groups[node]] = node;
  return lookUp(firsts, groups);
}

/** Cuts each group into connected parts, by letting its nodes, in random order, join each other. */
async function refine(
  machine: Machine,
  network: Network,
  partition: Partition,
  resolution: number,
  random: Random,
): Promise<Partition> {
  const members = membersOf(machine, partition), parts = machine.room(Int32Array, network.links.count);
  const items = inSmallChunks(partition.count);
  await machine.parallel("refineGroups", items, network, members, resolution, random.seed(), parts);
  const refined = renumbered(parts);
  members.release();
  machine.release(parts);
  return refined;
}

/** The group that each part lies in. */
function groupsOfParts(parts: Partition, partition: Partition): Partition {
  const groups = new Int32Array(parts.count);
  for (let node = 0; node < parts.groups.length; node++) groups[parts.groups[node]] = partition.groups[node];
  return { groups, count: partition.count };
}

/** The nodes in an order in which every group of every step stands together. */
export function leafOrder(steps: Partition[]): Int32Array {
  return steps.reduceRight(
    (above, { groups, count }) => groupByKey(lookUp(inverse(above), groups), count).order,
    ascending(new Int32Array(steps.at(-1)!.count)),
  );
}
