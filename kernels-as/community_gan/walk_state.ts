import { Affiliations, Overlap, strengthAt } from "../affiliations";
import { Scratch } from "../scratch";
import { find } from "../search";
import { SparseRows } from "../sparse_rows";
import { Doubles, Floats, Ints } from "../vector";

/** The virtual node z, which stands for the set so far. */
export const VIRTUAL = -1;
/** No node: the end of a trail, or a set that could not be completed. */
export const NONE = -2;

/** Where a walk stands. A step from the node a to b has the rate y = Σ_c g_zc g_ac g_bc. */
@unmanaged @final
export class WalkState {
  rows: SparseRows;
  strengths: Floats;
  z: Overlap;
  /** The communities that a and z share: how many, each one's place in `z`, a's entry for it, and g_zc g_ac. */
  count: i32;
  slots: Ints;
  entries: Ints;
  factors: Doubles;

  static in(scratch: Scratch, affiliations: Affiliations, strengths: Floats): WalkState {
    const state = scratch.make<WalkState>(), room = affiliations.longestRow;
    state.rows = affiliations.rows;
    state.strengths = strengths;
    state.z = Overlap.in(scratch, affiliations);
    state.slots = scratch.take<i32>(room);
    state.entries = scratch.take<i32>(room);
    state.factors = scratch.take<f64>(room);
    return state;
  }

  /** Returns y of a step from there to z. */
  @inline moveTo(node: i32): f64 {
    const z = this.z, slots = this.slots, entries = this.entries, factors = this.factors;
    let count = 0, rate: f64 = 0;
    for (let slot = 0, end = z.count; slot < end; slot++) {
      if (z.products[slot] == 0) continue;
      const entry = this.entryOf(node, slot), factor = z.products[slot] * this.strengthOf(node, slot, entry);
      slots[count] = slot;
      entries[count] = entry;
      factors[count] = factor;
      count += <i32>(factor > 0);
      rate += factor * z.products[slot];
    }
    this.count = count;
    return rate;
  }

  @inline entryOf(node: i32, slot: i32): i32 {
    return node == VIRTUAL ? -1 : find(this.rows, node, this.z.communities[slot]);
  }

  @inline strengthOf(node: i32, slot: i32, entry: i32): f64 {
    return node == VIRTUAL ? this.z.products[slot] : strengthAt(this.strengths, entry);
  }

  /** y of a step to a real node. */
  @inline rate(node: i32): f64 {
    const rows = this.rows, strengths = this.strengths, communities = this.z.communities;
    let rate: f64 = 0;
    for (let i = 0; i < this.count; i++) {
      rate += this.factors[i] * strengthAt(strengths, find(rows, node, communities[this.slots[i]]));
    }
    return rate;
  }
}
