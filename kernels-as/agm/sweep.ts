import { Blocks } from "../network";
import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Ints } from "../vector";
import { Choice, MOST_MEMBERSHIPS } from "./choice";
import { Memberships, Model } from "./model";

/** Entries that a thread claims from the pool at a time. */
export const SLAB = 4 * MOST_MEMBERSHIPS;

/** Where each node's row lies in the pool of memberships once the running wave is committed. */
@unmanaged @final
export class Drafts {
  starts: Ints;
  ends: Ints;
}

@inline
function shift(choice: Choice, rows: SparseRows, start: i32, end: i32, sign: i32): void {
  for (let at = start; at < end; at++) {
    const community = rows.indices[at];
    choice.totalShifts[community] += <f32>sign * rows.values[at];
    choice.sizeShifts[community] += sign;
  }
}

@inline
function clearShifts(choice: Choice, rows: SparseRows, start: i32, end: i32): void {
  for (let at = start; at < end; at++) {
    choice.totalShifts[rows.indices[at]] = 0;
    choice.sizeShifts[rows.indices[at]] = 0;
  }
}

/** Each node of these blocks forgets its memberships and drafts new ones. */
export function draftSweep(
  lo: i32, hi: i32, scratch: Scratch, model: Model, memberships: Memberships, blocks: Blocks, drafts: Drafts, forced: bool,
): void {
  const rows = memberships.rows, choice = Choice.of(model, memberships, scratch);
  choice.draftStarts = drafts.starts;
  choice.draftEnds = drafts.ends;
  let cursor = 0, slabEnd = 0;
  for (let block = lo; block < hi; block++) {
    const start = choice.blockStart = blocks.starts[block], end = choice.blockEnd = blocks.ends[block];
    for (let node = start; node < end; node++) {
      drafts.starts[node] = rows.starts[node];
      drafts.ends[node] = rows.ends[node];
    }
    for (let turn = start; turn < end; turn++) {
      if (slabEnd - cursor < MOST_MEMBERSHIPS) {
        cursor = rows.claim(SLAB);
        slabEnd = cursor < 0 ? cursor : cursor + SLAB;
        if (cursor < 0) break;
      }
      const node = blocks.order[turn];
      shift(choice, rows, rows.starts[node], rows.ends[node], -1);
      const count = choice.choose(node, forced, rows.indices.from(cursor), rows.values.from(cursor));
      shift(choice, rows, cursor, cursor + count, 1);
      drafts.starts[node] = cursor;
      cursor += count;
      drafts.ends[node] = cursor;
    }
    for (let node = start; node < end; node++) {
      clearShifts(choice, rows, rows.starts[node], rows.ends[node]);
      clearShifts(choice, rows, drafts.starts[node], drafts.ends[node]);
    }
  }
}

/** Each of these loose nodes drafts a forced choice, all against the same memberships. */
export function draftAttachments(
  lo: i32, hi: i32, scratch: Scratch, model: Model, memberships: Memberships, nodes: Ints, drafts: Drafts,
): void {
  const rows = memberships.rows, choice = Choice.of(model, memberships, scratch);
  const communities = scratch.take<i32>(MOST_MEMBERSHIPS), strengths = scratch.take<f32>(MOST_MEMBERSHIPS);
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

@inline
function tally(memberships: Memberships, node: i32, sign: i32): void {
  const rows = memberships.rows;
  for (let at = rows.starts[node], end = rows.ends[node]; at < end; at++) {
    const community = rows.indices[at];
    memberships.totals[community] += <f64>sign * rows.values[at];
    memberships.sizes[community] += sign;
  }
}

@inline
function adopt(memberships: Memberships, drafts: Drafts, node: i32): void {
  tally(memberships, node, -1);
  memberships.rows.starts[node] = drafts.starts[node];
  memberships.rows.ends[node] = drafts.ends[node];
  tally(memberships, node, 1);
}

/** Gives the nodes of these blocks their drafted rows, and updates S and z. In order. */
export function commitSweep(
  lo: i32, hi: i32, scratch: Scratch, memberships: Memberships, blocks: Blocks, drafts: Drafts,
): void {
  for (let block = lo; block < hi; block++) {
    for (let node = blocks.starts[block], end = blocks.ends[block]; node < end; node++) adopt(memberships, drafts, node);
  }
}

/** Gives these nodes their drafted rows, and updates S and z. In order. */
export function commitAttachments(
  lo: i32, hi: i32, scratch: Scratch, memberships: Memberships, nodes: Ints, drafts: Drafts,
): void {
  for (let i = lo; i < hi; i++) adopt(memberships, drafts, nodes[i]);
}
