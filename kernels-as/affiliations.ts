import { Scratch } from "./scratch";
import { find, spaced } from "./search";
import { SparseRows } from "./sparse_rows";
import { Doubles, Floats, Ints } from "./vector";

export const LARGEST_MOTIF = 6;
/** Where the long rows of hubs would be met again and again, this many evenly spaced entries stand for each. */
export const MOST_SCANNED = 64;

/** Who is in which community. An entry is one membership. */
@unmanaged @final
export class Affiliations {
  /** Each node's communities, ascending, and its strengths in them. Rows follow each other with no gaps. */
  rows: SparseRows;
  /** The most communities that any node is in. */
  longestRow: i32;
}

/** The communities that all nodes of a set have an entry for. */
@unmanaged @final
export class Overlap {
  count: i32;
  communities: Ints;
  /** The product of the members' strengths in each. */
  products: Doubles;
  /** Member i's entry for the j-th is at `LARGEST_MOTIF` j + i. */
  entries: Ints;

  static in(scratch: Scratch, affiliations: Affiliations): Overlap {
    const overlap = scratch.make<Overlap>(), room = affiliations.longestRow;
    overlap.communities = scratch.take<i32>(room);
    overlap.products = scratch.take<f64>(room);
    overlap.entries = scratch.take<i32>(LARGEST_MOTIF * (room + 1));
    return overlap;
  }

  /** Becomes that of `set`, and returns its rate x = Σ_c Π_v f_vc. The chance of a clique is 1 − exp(−x). */
  of(rows: SparseRows, strengths: Floats, set: Ints, size: i32): f64 {
    let narrowest = 0;
    for (let i = 1; i < size; i++) narrowest = select(i, narrowest, rows.length(set[i]) < rows.length(set[narrowest]));
    let count = 0, rate: f64 = 0;
    for (let at = rows.starts[set[narrowest]], end = rows.ends[set[narrowest]]; at < end; at++) {
      const community = rows.indices[at], entries = this.entries.from(LARGEST_MOTIF * count);
      let product: f64 = strengths[entries[narrowest] = at], missing = 0;
      for (let i = 1; i < size; i++) {
        const member = i - <i32>(i <= narrowest), entry = entries[member] = find(rows, set[member], community);
        product *= strengthAt(strengths, entry);
        missing |= entry;
      }
      this.communities[count] = community;
      this.products[count] = product;
      count += <i32>(missing >= 0);
      rate += product;
    }
    this.count = count;
    return rate;
  }
}

/** 0 for the entry −1, which stands for none. */
@inline
export function strengthAt(strengths: Floats, entry: i32): f64 {
  return reinterpret<f32>(reinterpret<i32>(strengths[entry]) & ~(entry >> 31));
}

/** The rate x = Σ_c f_uc f_vc of two nodes. It is an estimate if both are in over `MOST_SCANNED` communities. */
export function pairRate(rows: SparseRows, strengths: Floats, u: i32, v: i32): f64 {
  const isNarrower = rows.length(u) <= rows.length(v);
  const narrow = select(u, v, isNarrower), wide = select(v, u, isNarrower);
  const count = rows.length(narrow), taken = min(count, MOST_SCANNED);
  let sum: f64 = 0;
  for (let i = 0; i < taken; i++) {
    const at = rows.starts[narrow] + spaced(i, taken, count);
    sum += strengths[at] * strengthAt(strengths, find(rows, wide, rows.indices[at]));
  }
  return taken == count ? sum : sum * count / taken;
}

/** Writes the rate x of each of these sets of `size` nodes. */
export function rateSets(
  lo: i32, hi: i32, scratch: Scratch, affiliations: Affiliations, sets: Ints, size: i32, rates: Doubles,
): void {
  const overlap = Overlap.in(scratch, affiliations), rows = affiliations.rows;
  for (let set = lo; set < hi; set++) rates[set] = overlap.of(rows, rows.values, sets.from(set * size), size);
}

/**
 * The graph within each community: appends to the row of each membership of these nodes the memberships that their
 * neighbours have in the same community. While `inner` has no room it only counts them, in `inner.ends`.
 */
export function linkMemberships(
  lo: i32, hi: i32, scratch: Scratch, links: SparseRows, rows: SparseRows, inner: SparseRows,
): void {
  const cursors = inner.ends, writes = inner.capacity > 0;
  for (let node = lo; node < hi; node++) {
    for (let link = links.starts[node], last = links.ends[node]; link < last; link++) {
      const other = links.indices[link], isNarrower = rows.length(node) <= rows.length(other);
      const narrow = select(node, other, isNarrower), wide = select(other, node, isNarrower);
      for (let at = rows.starts[narrow], end = rows.ends[narrow]; at < end; at++) {
        const match = find(rows, wide, rows.indices[at]);
        if (match < 0) continue;
        const own = select(at, match, isNarrower);
        if (writes) inner.indices[cursors[own]] = select(match, at, isNarrower);
        cursors[own] += 1;
      }
    }
  }
}
