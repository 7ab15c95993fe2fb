import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Doubles, Floats, Ints, Longs } from "../vector";
import { Memberships, Model } from "./model";

/**
 * All that a node's neighbours need to know of it, in one piece: its number of communities, its scale, the communities,
 * and its strengths in them. In a large graph, each further piece would be another wait for memory.
 */
@unmanaged @final
export class Card {
  length: i32;
  scale: f32;

  @inline static words(length: i32): i32 {
    return 2 + 2 * length;
  }

  @inline get communities(): Ints {
    return changetype<Ints>(this).from(2);
  }

  @inline get strengths(): Floats {
    return changetype<Floats>(this).from(2 + this.length);
  }
}

/** The memberships while nodes choose them. A node that has chosen gets a new card. */
@unmanaged @final
export class Cards {
  /** It has no rows. The cards lie in its `indices`. */
  pool: SparseRows;
  /** By node: where its card lies, and where it will once the running wave is committed. */
  places: Ints;
  drafts: Ints;
  communityCount: i32;
  /** S and z of each community. */
  totals: Doubles;
  sizes: Ints;
  /** By community, side by side: what the running wave adds to S, in quanta, and to z. */
  shifts: Longs;

  @inline at(place: i32): Card {
    return changetype<Card>(this.pool.indices.from(place));
  }

  @inline write(place: i32, scale: f32, communities: Ints, strengths: Floats, length: i32): void {
    const card = this.at(place), ownCommunities = card.communities;
    card.length = length;
    card.scale = scale;
    const ownStrengths = card.strengths;
    for (let i = 0; i < length; i++) {
      ownCommunities[i] = communities[i];
      ownStrengths[i] = strengths[i];
    }
  }
}

/** Gives these nodes cards for their memberships, whose rows must follow each other without gaps. */
export function dealCards(
  lo: i32, hi: i32, scratch: Scratch, model: Model, memberships: Memberships, cards: Cards,
): void {
  const rows = memberships.rows;
  for (let node = lo; node < hi; node++) {
    const place = 2 * (node + rows.starts[node]);
    cards.places[node] = place;
    cards.write(place, model.scales[node], rows.indicesOf(node), rows.valuesOf(node), rows.length(node));
  }
}

/** Appends each of these nodes to the rows of its card's `communities`, which have room laid out for it. In order. */
export function collectCards(lo: i32, hi: i32, scratch: Scratch, cards: Cards, communities: SparseRows): void {
  const cursors = communities.ends, nodes = communities.indices, values = communities.values;
  for (let node = lo; node < hi; node++) {
    const card = cards.at(cards.places[node]), own = card.communities, strengths = card.strengths;
    for (let i = 0, length = card.length; i < length; i++) {
      const to = cursors[own[i]];
      cursors[own[i]] = to + 1;
      nodes[to] = node;
      values[to] = strengths[i];
    }
  }
}
