import { ascending, groupByKey, inverse, lookUp } from "../../core/collections/indices.ts";
import type { Random } from "../../core/collections/random.ts";
import { inSmallChunks, type Machine } from "../../core/wasm/machine.ts";
import { type Network, releaseNetwork } from "./network.ts";
import { aggregate, membersOf, modularityOf, numberGroups, type Partition, projected } from "./partition.ts";
import { Schedule } from "./schedule.ts";

const MOST_PASSES = 10;
/**
 * In a network of more edges than this, Leiden makes so many passes: its next steps mend the rest at less cost. A rough
 * run ends with a step there that leaves this share of the nodes, since the next would cost as much and join fewer.
 */
const LARGE = { edges: 50_000, passes: 2, lastShare: 0.8 };
/** The start at which each node is alone. Kernels see it as absent. */
const ALONE = new Int32Array(0);

interface Moving {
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
  network?: Network;
  modularity?: number;
}

interface Run {
  /** Without it, each node begins alone. */
  start?: Partition;
  /** Leaves out the refinement while the network is large, as Louvain does, so a few groups may be in pieces. */
  isRough?: boolean;
  /** Whether to give the `network` whose nodes are the groups, which the caller releases. */
  aggregates?: boolean;
  /** Whether to give the `modularity`. The last step has it from far fewer edges than the graph has. */
  measures?: boolean;
}

/**
 * One iteration of Leiden (Traag, Waltman and van Eck, 2019), which raises the modularity at the resolution γ. Nodes
 * move between groups, each group is refined into connected parts, and the parts become the nodes that move next, until
 * none joins another. So every group is connected.
 */
export async function runLeiden(
  machine: Machine,
  network: Network,
  resolution: number,
  random: Random,
  { start, isRough, aggregates, measures }: Run = {},
): Promise<Dendrogram> {
  const steps: Partition[] = [];
  let first: Partition | undefined;
  for (let current = network, groups = start && machine.copy(start.groups);;) {
    const isLarge = current.links.claimed[0] > 2 * LARGE.edges, passes = isLarge ? LARGE.passes : MOST_PASSES;
    const moved = await move(machine, current, resolution, random, { groups, passes });
    const parts = isRough && isLarge
      ? { groups: machine.copy(moved.groups), count: moved.count }
      : await refine(machine, current, moved, resolution, random);
    const isLast = parts.count >= current.links.count * (isRough && isLarge ? LARGE.lastShare : 1);
    const next = !isLast || aggregates ? await aggregate(machine, current, parts) : undefined;
    const modularity = isLast && measures ? await modularityOf(machine, current, parts, resolution) : undefined;
    if (current !== network) releaseNetwork(machine, current);
    if (!isLast) {
      groups = machine.room(Int32Array, parts.count);
      machine.atOnce("findGroupsOfParts", parts.groups.length, moved.groups, parts.groups, groups);
    }
    if (first) machine.release(moved.groups);
    else first = takenOut(machine, moved);
    steps.push(takenOut(machine, parts));
    if (isLast) return { ...steps.reduceRight(projected), steps, first, network: next, modularity };
    current = next!;
  }
}

/** Each node moves to the neighbouring group of highest link − γ × chance, until none gains or the passes run out. */
export async function moveNodes(
  machine: Machine,
  network: Network,
  resolution: number,
  random: Random,
  { start, ...moving }: Moving & { start?: Partition } = {},
): Promise<Partition> {
  const groups = start && machine.copy(start.groups);
  return takenOut(machine, await move(machine, network, resolution, random, { ...moving, groups }));
}

/** The same within the machine. The nodes begin in `groups`, which it releases, or else each alone. */
async function move(
  machine: Machine,
  network: Network,
  resolution: number,
  random: Random,
  { groups: start, temperatures = [], passes = MOST_PASSES }: Moving & { groups?: Int32Array },
): Promise<Partition> {
  const { count } = network.links, schedule = new Schedule(machine, network.links, random);
  const groups = machine.room(Int32Array, count), drafts = machine.room(Int32Array, count);
  const volumes = machine.doubles(count), leans = machine.doubles(network.leans.length);
  const pending = machine.room(Uint8Array, count), firsts = machine.ints(start ? count : 0);
  const state = { resolution, temperature: 0, seed: 0, groups, drafts, volumes, leans, pending };
  machine.atOnce("beginMoves", count, network, start ?? ALONE, firsts, state);
  machine.release(start ?? ALONE, firsts);
  for (let pass = 0; pass < temperatures.length + passes && pending.includes(1); pass++) {
    state.temperature = temperatures[pass] ?? 0;
    state.seed = random.seed();
    // After a pass in which most nodes move, all are due. Only one that has another after it needs to know who is.
    const stirsAll = state.temperature > 0 || (pass === 0 && !start && passes < MOST_PASSES);
    const wakes = !stirsAll && pass + 1 < temperatures.length + passes;
    const kernels = wakes ? ["draftMoves", "wakeNeighbours"] as const : ["draftMoves"] as const;
    await machine.inWaves({ drafts: kernels, commit: "commitMoves" }, schedule.waves(), network, schedule, state);
    if (stirsAll) pending.fill(1);
  }
  schedule.release();
  machine.release(drafts, volumes, leans, pending);
  return numberGroups(machine, groups);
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
  members.release();
  return numberGroups(machine, parts);
}

/** A copy of a partition in the machine, which it releases. */
function takenOut(machine: Machine, { groups, count }: Partition): Partition {
  const copy = groups.slice();
  machine.release(groups);
  return { groups: copy, count };
}

/** The nodes in an order in which every group of every step stands together. */
export function leafOrder(steps: Partition[]): Int32Array {
  return steps.reduceRight(
    (above, { groups, count }) => groupByKey(lookUp(inverse(above), groups), count).order,
    ascending(new Int32Array(steps.at(-1)!.count)),
  );
}
