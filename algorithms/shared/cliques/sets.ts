import { ascending } from "../../../core/collections/indices.ts";
import type { Random } from "../../../core/collections/random.ts";
import { type Adjacency, entryOf } from "../../../core/graph/adjacency.ts";

/** Sets of equal size, one after the other. */
export class NodeSets {
  constructor(readonly size: number, readonly nodes: Int32Array) {}

  get count(): number {
    return this.nodes.length / this.size;
  }

  at(index: number): Int32Array {
    return this.nodes.subarray(index * this.size, (index + 1) * this.size);
  }

  slice(from: number, to: number): NodeSets {
    return new NodeSets(this.size, this.nodes.subarray(from * this.size, to * this.size));
  }

  pick(indices: Int32Array): NodeSets {
    const { size, nodes } = this, picked = new Int32Array(size * indices.length);
    for (let at = 0, to = 0; at < indices.length; at++) {
      for (let i = 0; i < size; i++) picked[to++] = nodes[size * indices[at] + i];
    }
    return new NodeSets(size, picked);
  }

  sample(most: number, random: Random): NodeSets {
    if (this.count <= most) return this;
    return this.pick(random.shuffle(ascending(new Int32Array(this.count))).subarray(0, most));
  }

  /** Every pair within each set, set by set. */
  pairs(): NodeSets {
    const { size, nodes } = this, ends = new Int32Array(nodes.length * (size - 1));
    for (let first = 0, to = 0; first < nodes.length; first += size) {
      for (let i = first + 1; i < first + size; i++) {
        for (let j = first; j < i; j++) {
          ends[to++] = nodes[j];
          ends[to++] = nodes[i];
        }
      }
    }
    return new NodeSets(2, ends);
  }
}

/** How many pairs of a set the graph does not link: 0 for a clique. */
export function missingLinks(graph: Adjacency, set: ArrayLike<number>): number {
  let missing = 0;
  for (let i = 1; i < set.length; i++) for (let j = 0; j < i; j++) if (entryOf(graph, set[j], set[i]) < 0) missing++;
  return missing;
}

/** Fills `set` with different nodes of `pool`, which must have as many. */
export function drawSet(pool: Int32Array, set: Int32Array, random: Random): Int32Array {
  for (let i = 0; i < set.length;) {
    set[i] = pool[random.below(pool.length)];
    if (set.indexOf(set[i]) === i) i++;
  }
  return set;
}
