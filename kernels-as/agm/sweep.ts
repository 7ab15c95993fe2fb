import { Blocks, MOST_CACHED } from "../network";
import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Ints, Longs } from "../vector";
import { Choice } from "./choice";
import { Memberships, Model } from "./model";

/** Changes of S are summed as whole multiples of this, so that the order of the threads does not matter. */
const QUANTUM: f64 = 1.0 / 68719476736;

/** Where each node's row lies in the pool of memberships once the running wave is committed. */
@unmanaged @final
export class Drafts {
  starts: Ints;
  ends: Ints;
  /** By community, side by side: what the wave adds to S, in quanta, and to z. */
  shifts: Longs;
}

@inline
function shift(choice: Choice, rows: SparseRows, start: i32, end: i32, sign: i32): void {
  for (let at = start; at < end; at++) {
    const community = rows.indices[at];
    choice.totalShifts[community] += <f32>sign * rows.values[at];
    choice.sizeShifts[community] += sign;
  }
}

/** Moves a block's shifts of the communities in these entries to those of the wave. */
@inline
function postShifts(choice: Choice, drafts: Drafts, rows: SparseRows, start: i32, end: i32): void {
  for (let at = start; at < end; at++) {
    const community = rows.indices[at], total = choice.totalShifts[community], size = choice.sizeShifts[community];
    if (!(reinterpret<i32>(total) | size)) continue;
    atomic.add<i64>(drafts.shifts.address(2 * community), <i64>(total / QUANTUM));
    atomic.add<i64>(drafts.shifts.address(2 * community + 1), size);
    choice.totalShifts[community] = 0;
    choice.sizeShifts[community] = 0;
  }
}

/** Reads what these nodes will need of their neighbours, so that the waits for memory overlap. */
function readAhead(model: Model, rows: SparseRows, start: i32, end: i32, scratch: Scratch): void {
  const links = model.network.links, others = links.indicesOf(start), count = links.ends[end - 1] - links.starts[start];
  const starts = rows.starts, ends = rows.ends, scales = model.scales;
  const communities = rows.indices, strengths = rows.values;
  let bits = 0;
  for (let i = 0; i < count; i++) bits ^= starts[others[i]] ^ ends[others[i]] ^ load<i32>(scales.address(others[i]));
  for (let i = 0; i < count; i++) {
    const first = starts[others[i]];
    bits ^= communities[first] ^ load<i32>(strengths.address(first));
  }
  scratch.sink = bits;
}

/** Each node of these blocks forgets its memberships and drafts new ones. */
export function draftSweep(
  lo: i32, hi: i32, scratch: Scratch, model: Model, memberships: Memberships, blocks: Blocks, drafts: Drafts,
): void {
  const rows = memberships.rows, choice = Choice.of(model, memberships, scratch);
  // A block claims room in the pool a slab at a time. Its first claim also has room for the memberships that it had.
  const slab = 2 * model.mostMemberships;
  choice.draftStarts = drafts.starts;
  choice.draftEnds = drafts.ends;
  for (let block = lo; block < hi; block++) {
    const start = choice.blockStart = blocks.starts[block], end = choice.blockEnd = blocks.ends[block];
    let cursor = 0, slabEnd = 0, wanted = slab;
    for (let node = start; node < end; node++) {
      drafts.starts[node] = rows.starts[node];
      drafts.ends[node] = rows.ends[node];
      wanted += rows.length(node);
    }
    if (rows.count > MOST_CACHED) readAhead(model, rows, start, end, scratch);
    for (let turn = start; turn < end; turn++) {
      if (slabEnd - cursor < model.mostMemberships) {
        cursor = rows.claim(wanted);
        slabEnd = cursor < 0 ? cursor : cursor + wanted;
        wanted = slab;
        if (cursor < 0) break;
      }
      const node = blocks.order[turn];
      shift(choice, rows, rows.starts[node], rows.ends[node], -1);
      const count = choice.choose(node, false, rows.indices.from(cursor), rows.values.from(cursor));
      shift(choice, rows, cursor, cursor + count, 1);
      drafts.starts[node] = cursor;
      cursor += count;
      drafts.ends[node] = cursor;
    }
    for (let node = start; node < end; node++) {
      postShifts(choice, drafts, rows, rows.starts[node], rows.ends[node]);
      postShifts(choice, drafts, rows, drafts.starts[node], drafts.ends[node]);
    }
  }
}

/** Each of these loose nodes drafts a forced choice, all against the same memberships. */
export function draftAttachments(
  lo: i32, hi: i32, scratch: Scratch, model: Model, memberships: Memberships, nodes: Ints, drafts: Drafts,
): void {
  const rows = memberships.rows, choice = Choice.of(model, memberships, scratch);
  const communities = scratch.take<i32>(model.mostMemberships), strengths = scratch.take<f32>(model.mostMemberships);
  for (let i = lo; i < hi; i++) {
    const node = nodes[i], count = choice.choose(node, true, communities, strengths), start = rows.claim(count);
    if (start < 0) continue;
    for (let j = 0; j < count; j++) {
      rows.indices[start + j] = communities[j];
      rows.values[start + j] = strengths[j];
    }
    drafts.starts[node] = start;
    drafts.ends[node] = start + count;
  }
}

/** Gives the nodes of these blocks their drafted rows. */
export function commitSweep(
  lo: i32, hi: i32, scratch: Scratch, memberships: Memberships, blocks: Blocks, drafts: Drafts,
): void {
  const rows = memberships.rows;
  for (let block = lo; block < hi; block++) {
    for (let node = blocks.starts[block], end = blocks.ends[block]; node < end; node++) {
      rows.starts[node] = drafts.starts[node];
      rows.ends[node] = drafts.ends[node];
    }
  }
}

/** Adds the wave's shifts to S and z of these communities. */
export function commitShifts(lo: i32, hi: i32, scratch: Scratch, memberships: Memberships, drafts: Drafts): void {
  const totals = memberships.totals, sizes = memberships.sizes, shifts = drafts.shifts;
  for (let community = lo; community < hi; community++) {
    totals[community] += <f64>shifts[2 * community] * QUANTUM;
    sizes[community] += <i32>shifts[2 * community + 1];
    shifts.setLanes(2 * community, i64x2.splat(0));
  }
}

/** Gives these loose nodes their drafted rows, and updates S and z. In order. */
export function commitAttachments(
  lo: i32, hi: i32, scratch: Scratch, memberships: Memberships, nodes: Ints, drafts: Drafts,
): void {
  const rows = memberships.rows;
  for (let i = lo; i < hi; i++) {
    const node = nodes[i], start = rows.starts[node] = drafts.starts[node], end = rows.ends[node] = drafts.ends[node];
    for (let at = start; at < end; at++) {
      const community = rows.indices[at];
      memberships.totals[community] += rows.values[at];
      memberships.sizes[community] += 1;
    }
  }
}
