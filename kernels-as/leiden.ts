import { Blocks, fetchRows, isWithin, MOST_CACHED, Network, ROWS_AHEAD } from "./network";
import { Stream } from "./random";
import { Scratch } from "./scratch";
import { SparseRows, valueAt } from "./sparse_rows";
import { Bytes, Doubles, Floats, Ints } from "./vector";

/** Nodes that move between groups. Groups have the numbers of nodes, so a node finds room to be alone in its own. */
@unmanaged @final
export class Grouping {
  resolution: f64;
  /** Above 0, a node draws its group with a chance in proportion to exp(gain / temperature). */
  temperature: f64;
  seed: u32;
  groups: Ints;
  /** As `groups`, with the moves of the running wave. */
  drafts: Ints;
  volumes: Doubles;
  /** Each group's Σs, if the network has leans. */
  leans: Doubles;
  /** 1 for a node that is due a visit. */
  pending: Bytes;
}

/**
 * Puts these nodes in the groups that they have in `start`, or without it each in its own, and makes them pending.
 * `firsts` holds 1 + the first node of each of those groups, and begins as zeros like the volumes. In order.
 */
export function beginMoves(
  lo: i32, hi: i32, scratch: Scratch, network: Network, start: Ints, firsts: Ints, state: Grouping,
): void {
  for (let node = lo; node < hi; node++) {
    let group = node;
    if (start.present) {
      const first = firsts[start[node]];
      group = select<i32>(first - 1, node, first);
      firsts[start[node]] = group + 1;
    }
    state.groups[node] = group;
    state.drafts[node] = group;
    state.pending[node] = 1;
    state.volumes[group] += network.degrees[node];
    if (network.leans.present) state.leans[group] += network.leans[node];
  }
}

/** A move must gain this share of the node's degree, which rounding cannot. */
const LEAST_GAIN: f64 = 1e-7;

/**
 * Reads what the moves of these nodes will need. A move waits for one read after another, while these are all under way
 * together.
 */
function readAhead(links: SparseRows, state: Grouping, tallies: Floats, start: i32, end: i32, scratch: Scratch): void {
  const neighbours = links.indices, groups = state.groups, volumes = state.volumes;
  let count = 0, bits = 0;
  for (let node = start; node < end; node++) count += links.length(node);
  const met = scratch.take<i32>(count);
  count = 0;
  for (let node = start; node < end; node++) {
    if (!state.pending[node]) continue;
    for (let at = links.starts[node], last = links.ends[node]; at < last; at++) met[count++] = neighbours[at];
  }
  for (let i = 0; i < count; i++) met[i] = groups[met[i]];
  for (let i = 0; i < count; i++) bits ^= load<i32>(tallies.address(2 * met[i])) ^ load<i32>(volumes.address(met[i]));
  scratch.sink = bits;
}

/** Gumbel noise. The highest of several gains, each with such noise added, is a draw from their softmax. */
@inline
function noise(stream: Stream, temperature: f64): f64 {
  return -temperature * Math.LN2 * roughLog2(1e-9 - roughLog2(stream.nextRough()));
}

/** log2 x, exact at powers of two and linear between them. */
@inline
function roughLog2(x: f32): f32 {
  return <f32>(reinterpret<i32>(x) - reinterpret<i32>(<f32>1)) * <f32>(1.0 / 8388608.0);
}

/**
 * Moves each pending node of these blocks, in `drafts`, to the group of highest link − γ (d vol − s Σs) / W: a
 * neighbour's, or the one with the node's own number.
 */
export function draftMoves(
  lo: i32, hi: i32, scratch: Scratch, network: Network, blocks: Blocks, state: Grouping,
): void {
  // Each call is compiled apart, so a network of one kind pays nothing for the leans.
  if (network.leans.present) draftMovesOf(lo, hi, scratch, network, blocks, state, true);
  else draftMovesOf(lo, hi, scratch, network, blocks, state, false);
}

@inline
function draftMovesOf(
  lo: i32, hi: i32, scratch: Scratch, network: Network, blocks: Blocks, state: Grouping, hasLeans: bool,
): void {
  const links = network.links, neighbours = links.indices, weights = links.values, degrees = network.degrees;
  const groups = state.groups, drafts = state.drafts, volumes = state.volumes, pending = state.pending;
  // Side by side for each group: the current node's link to it, and what this block has added to its volume.
  const tallies = scratch.marks<f32>((hasLeans ? 3 : 2) * links.count), stream = Stream.in(scratch), mark = scratch.top;
  const leans = state.leans, addedLeans = tallies.from(2 * links.count);
  const price = network.price(state.resolution), temperature = state.temperature;
  for (let block = lo; block < hi; block++) {
    const start = blocks.starts[block], end = blocks.ends[block];
    stream.begin(state.seed, block);
    scratch.rewind(mark);
    if (links.count > MOST_CACHED) readAhead(links, state, tallies, start, end, scratch);
    for (let turn = start; turn < end; turn++) {
      const node = blocks.order[turn];
      if (!pending[node]) continue;
      pending[node] = 0;
      scratch.rewind(mark);
      const met = scratch.take<i32>(links.length(node));
      let metCount = 0;
      for (let at = links.starts[node], last = links.ends[node]; at < last; at++) {
        const other = neighbours[at];
        const group = select<Ints>(drafts, groups, isWithin(other, start, end))[other], link = tallies[2 * group];
        met[metCount] = group;
        metCount += <i32>(reinterpret<i32>(link) == 0);
        tallies[2 * group] = link + valueAt(weights, at);
      }
      const own = groups[node], degree = degrees[node], charge = price * degree;
      const lean = hasLeans ? network.leans[node] : 0, rebate = price * lean;
      let best = own;
      let bestGain = tallies[2 * own] - charge * (volumes[own] + tallies[2 * own + 1] - degree) + LEAST_GAIN * degree;
      if (hasLeans) bestGain += rebate * (leans[own] + addedLeans[own] - lean);
      if (temperature > 0) bestGain += noise(stream, temperature);
      for (let i = 0; i < metCount; i++) {
        const group = met[i];
        let gain = tallies[2 * group] - charge * (volumes[group] + tallies[2 * group + 1]);
        if (hasLeans) gain += rebate * (leans[group] + addedLeans[group]);
        tallies[2 * group] = 0;
        if (temperature > 0) {
          if (group == own) continue;
          gain += noise(stream, temperature);
        }
        if (gain > bestGain) {
          best = group;
          bestGain = gain;
        }
      }
      if (bestGain < 0 && temperature == 0) {
        let gain = -charge * (volumes[node] + tallies[2 * node + 1]);
        if (hasLeans) gain += rebate * (leans[node] + addedLeans[node]);
        if (gain > bestGain) best = node;
      }
      if (best == own) continue;
      drafts[node] = best;
      tallies[2 * own + 1] -= <f32>degree;
      tallies[2 * best + 1] += <f32>degree;
      if (!hasLeans) continue;
      addedLeans[own] -= <f32>lean;
      addedLeans[best] += <f32>lean;
    }
    for (let node = start; node < end; node++) {
      if (drafts[node] == groups[node]) continue;
      tallies[2 * groups[node] + 1] = 0;
      tallies[2 * drafts[node] + 1] = 0;
      if (!hasLeans) continue;
      addedLeans[groups[node]] = 0;
      addedLeans[drafts[node]] = 0;
    }
  }
}

/** Makes pending the neighbours that the drafted movers of these blocks have in other groups. */
export function wakeNeighbours(
  lo: i32, hi: i32, scratch: Scratch, network: Network, blocks: Blocks, state: Grouping,
): void {
  const links = network.links, neighbours = links.indices, groups = state.groups, drafts = state.drafts;
  // Threads only ever write 1, so their order does not matter. A write that is not wanted goes here, without a branch.
  const pending = state.pending, nowhere = scratch.take<u8>(1).address(0);
  for (let block = lo; block < hi; block++) {
    for (let node = blocks.starts[block], end = blocks.ends[block]; node < end; node++) {
      const to = drafts[node];
      if (groups[node] == to) continue;
      for (let at = links.starts[node], last = links.ends[node]; at < last; at++) {
        const other = neighbours[at];
        store<u8>(select<usize>(pending.address(other), nowhere, drafts[other] != to), 1);
      }
    }
  }
}

/** Makes the drafted moves of these blocks. In order. */
export function commitMoves(
  lo: i32, hi: i32, scratch: Scratch, network: Network, blocks: Blocks, state: Grouping,
): void {
  const degrees = network.degrees, groups = state.groups, drafts = state.drafts, volumes = state.volumes;
  for (let block = lo; block < hi; block++) {
    for (let node = blocks.starts[block], end = blocks.ends[block]; node < end; node++) {
      const from = groups[node], to = drafts[node];
      if (from == to) continue;
      groups[node] = to;
      volumes[from] -= degrees[node];
      volumes[to] += degrees[node];
      if (!network.leans.present) continue;
      state.leans[from] -= network.leans[node];
      state.leans[to] += network.leans[node];
    }
  }
}

/**
 * Leiden's refinement. Within each of these groups, a node that is still alone joins the neighbouring part of highest
 * gain, as for a move, unless that is negative. Writes each node's part, which has the number of one of its nodes.
 */
export function refineGroups(
  lo: i32, hi: i32, scratch: Scratch, network: Network, members: SparseRows, resolution: f64, seed: u32, parts: Ints,
): void {
  const links = network.links, neighbours = links.indices, weights = links.values, degrees = network.degrees;
  // By node: its part's place in the group, from 1. Nodes of other groups read 0, and their links are tallied there.
  const places = scratch.marks<i32>(links.count), price = network.price(resolution);
  const hasLeans = network.leans.present, stream = Stream.in(scratch), mark = scratch.top;
  for (let group = lo; group < hi; group++) {
    scratch.rewind(mark);
    const size = members.length(group), nodes = members.indicesOf(group);
    const volumes = scratch.take<f64>(size + 1), tallies = scratch.take<f32>(size + 1);
    const joined = scratch.take<u8>(size + 1), met = scratch.take<i32>(size + 1);
    const leans = scratch.take<f64>(hasLeans ? size + 1 : 0);
    stream.begin(seed, group);
    for (let i = 0; i < size; i++) {
      const pick = i + stream.below(size - i), node = nodes[pick];
      nodes[pick] = nodes[i];
      nodes[i] = node;
      places[node] = i + 1;
      volumes[i + 1] = degrees[node];
      if (hasLeans) leans[i + 1] = network.leans[node];
      tallies[i + 1] = 0;
      joined[i + 1] = 0;
    }
    for (let place = 1; place <= size; place++) {
      if (place % ROWS_AHEAD == 1) fetchRows(network, nodes.from(place - 1), size - place + 1, scratch);
      if (joined[place]) continue;
      const node = nodes[place - 1], charge = price * volumes[place];
      let metCount = 0;
      tallies[0] = 1;
      for (let at = links.starts[node], last = links.ends[node]; at < last; at++) {
        const part = places[neighbours[at]], link = tallies[part];
        met[metCount] = part;
        metCount += <i32>(reinterpret<i32>(link) == 0);
        tallies[part] = link + valueAt(weights, at);
      }
      let best = place, bestGain: f64 = 0;
      for (let i = 0; i < metCount; i++) {
        const part = met[i];
        let gain = tallies[part] - charge * volumes[part];
        if (hasLeans) gain += price * leans[place] * leans[part];
        tallies[part] = 0;
        if (gain >= bestGain) {
          best = part;
          bestGain = gain;
        }
      }
      if (best == place) continue;
      places[node] = best;
      volumes[best] += volumes[place];
      if (hasLeans) leans[best] += leans[place];
      joined[best] = 1;
    }
    for (let i = 0; i < size; i++) {
      parts[nodes[i]] = nodes[places[nodes[i]] - 1];
      places[nodes[i]] = 0;
    }
  }
}
