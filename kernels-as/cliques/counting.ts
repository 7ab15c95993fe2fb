// Counting by pivots (Jain and Seshadhri, WSDM 2020). A path of the search holds some nodes and has others as pivots,
// and stands for all cliques made of the held nodes and any of the pivots. So a large clique costs one path.
import { LARGEST_MOTIF } from "../affiliations";
import { Scratch } from "../scratch";
import { sumInts } from "../simd";
import { SparseRows } from "../sparse_rows";
import { Bytes, Doubles, Ints, Longs, Vector } from "../vector";

@unmanaged @final
export class Census {
  largest: i32;
  /** For each node, the cliques of 2 to `largest` nodes in which it owns all its edges. */
  counts: Doubles;
  /** For each node, the highest bit that is set is the size of its largest clique, as far as they are counted. */
  reached: Bytes;
  /** One number: the steps made. Once it passes `budget` the counts are void. */
  work: Longs;
  budget: f64;
  /** A node that needs more steps than this spends the whole budget, so that no call is long. */
  nodeBudget: f64;
  /** Item i is the node `first` + i `spacing`. */
  first: i32;
  spacing: i32;
}

/** The neighbours that a node owns, numbered from 0, with a row of bits for each. */
@unmanaged @final
class Search {
  largest: i32;
  /** In a row of bits, rounded up to whole vectors. */
  words: i32;
  matrix: Vector<u64>;
  /** The held nodes and pivots of the current path. */
  path: Ints;
  /** The largest clique that each node was met in. */
  reached: Bytes;
  counts: Doubles;
  stepsLeft: i64;

  @inline row(node: i32): Vector<u64> {
    return this.matrix.from(node * this.words);
  }

  @inline countBoth(a: Vector<u64>, b: Vector<u64>): i32 {
    let sum = i32x4.splat(0);
    for (let word = 0; word < this.words; word += 2) {
      const pairs = i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(v128.and(a.lanes(word), b.lanes(word))));
      sum = i32x4.add(sum, i32x4.extadd_pairwise_i16x8_u(pairs));
    }
    return sumInts(sum);
  }

  /** Counts the cliques that extend the path by some of `open`, a row of bits with a free one after it. */
  explore(open: Vector<u64>, held: i32, pivots: i32): void {
    const words = this.words, reached = this.reached, next = open.from(words), isLast = held + 2 >= this.largest;
    while (this.stepsLeft > 0) {
      const size = this.countBoth(open, open), length = held + pivots;
      this.stepsLeft -= (size + 4) * (2 + (words >> 1));
      let ends = 0, pivot = -1, pivotDegree = -1, universal = 0;
      for (let word = 0; word < words; word++) {
        for (let bits = open[word]; bits != 0; bits &= bits - 1) {
          const node = 64 * word + <i32>ctz(bits), degree = this.countBoth(open, this.row(node));
          ends += degree;
          if (isLast) reached[node] = <u8>max<i32>(reached[node], min(length + 1 + <i32>(degree > 0), LARGEST_MOTIF));
          else if (degree == size - 1) this.path[length + universal++] = node;
          else if (degree > pivotDegree) {
            pivot = node;
            pivotDegree = degree;
          }
        }
      }
      if (isLast) return this.tally(held, pivots, size, ends >> 1);
      // Nodes linked to all the others become pivots together.
      for (let i = 0; i < universal; i++) drop(open, this.path[length + i]);
      pivots += universal;
      if (pivot < 0) return this.tally(held, pivots, 0, 0);
      drop(open, pivot);
      const beside = this.row(pivot);
      for (let word = 0; word < words; word++) {
        for (let bits = open[word] & ~beside[word]; bits != 0; bits &= bits - 1) {
          const node = this.path[held + pivots] = 64 * word + <i32>ctz(bits), row = this.row(node);
          drop(open, node);
          for (let i = 0; i < words; i += 2) next.setLanes(i, v128.and(open.lanes(i), row.lanes(i)));
          this.explore(next, held + 1, pivots);
        }
      }
      this.path[held + pivots++] = pivot;
    }
  }

  /** Adds the coefficients of t^held (1 + t)^pivots (1 + nodes t + edges t²). */
  tally(held: i32, pivots: i32, nodes: i32, edges: i32): void {
    const length = held + pivots, size = <u8>min(length + <i32>(nodes > 0) + <i32>(edges > 0), LARGEST_MOTIF);
    for (let i = 0; i < length; i++) this.reached[this.path[i]] = max(this.reached[this.path[i]], size);
    let choices: f64 = 1, oneFewer: f64 = 0, twoFewer: f64 = 0;
    for (let taken = 0; held + taken <= this.largest; taken++) {
      if (held + taken >= 2) this.counts[held + taken - 2] += choices + nodes * oneFewer + edges * twoFewer;
      twoFewer = oneFewer;
      oneFewer = choices;
      choices = choices * (pivots - taken) / (taken + 1);
    }
  }
}

@inline
function drop(set: Vector<u64>, node: i32): void {
  set[node >> 6] &= ~(<u64>1 << node);
}

@inline
function add(set: Vector<u64>, node: i32): void {
  set[node >> 6] |= <u64>1 << node;
}

/** Counts the cliques of these nodes. `owned` holds each edge once, without cycles. */
export function countCliques(lo: i32, hi: i32, scratch: Scratch, owned: SparseRows, census: Census): void {
  const places = scratch.marks<i32>(owned.count), spent = census.work.address(0), mark = scratch.top;
  // A node that alone is over the budget need not be finished.
  const allowed = <i64>min(census.nodeBudget, census.budget + 1);
  for (let item = lo; item < hi && <f64>atomic.load<i64>(spent) <= census.budget; item++) {
    const root = census.first + item * census.spacing;
    scratch.rewind(mark);
    const nodes = owned.indicesOf(root), count = owned.length(root), words = ((count + 127) >> 7) << 1;
    const search = scratch.make<Search>(), rowCount = count + LARGEST_MOTIF;
    search.largest = census.largest;
    search.words = words;
    search.matrix = scratch.take<u64>(rowCount * words);
    search.path = scratch.take<i32>(count + 1);
    search.reached = scratch.take<u8>(count + 1);
    search.counts = census.counts.from(root * (census.largest - 1));
    search.stepsLeft = allowed;
    for (let word = 0; word < (count + 1) * words; word += 2) search.matrix.setLanes(word, i64x2.splat(0));
    for (let i = 0; i <= count; i += 16) search.reached.setLanes(i, i64x2.splat(0));

    const open = search.row(count);
    for (let i = 0; i < count; i++) places[nodes[i]] = i + 1;
    for (let i = 0; i < count; i++) {
      add(open, i);
      search.stepsLeft -= owned.length(nodes[i]);
      for (let at = owned.starts[nodes[i]], end = owned.ends[nodes[i]]; at < end; at++) {
        const j = places[owned.indices[at]] - 1;
        if (j < 0) continue;
        add(search.row(i), j);
        add(search.row(j), i);
      }
    }
    for (let i = 0; i < count; i++) places[nodes[i]] = 0;

    search.path[0] = count;
    search.explore(open, 1, 0);
    for (let i = 0; i <= count; i++) {
      const node = i < count ? nodes[i] : root, bit = <u8>1 << search.reached[i];
      if (census.reached[node] < bit) atomic.or<u8>(census.reached.address(node), bit);
    }
    atomic.add<i64>(spent, search.stepsLeft > 0 ? allowed - search.stepsLeft : <i64>census.budget + 1);
  }
}
