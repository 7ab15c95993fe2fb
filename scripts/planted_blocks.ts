import { Random } from "../core/collections/random.ts";

/** A graph with attributes, in which node i lies in block i mod k. */
export interface BlockPlanting {
  nodes: number;
  k: number;
  /** The edges that leave each node. */
  edges: number;
  /** The block to which a block sends its edges. By default it is itself. */
  target?: (block: number) => number;
  /** The share of edges that go anywhere. */
  noise: number;
  /** The different words that each node has, and the number in the whole vocabulary. */
  words?: number;
  vocabulary?: number;
  /** The share of a node's words that come from its block's part of the vocabulary. */
  signal?: number;
}

export interface PlantedBlocks {
  edges(): Iterable<[source: number, target: number]>;
  words(): Iterable<[node: number, word: number]>;
  truth(): number[][];
}

/** Each list is drawn as it is read, and is the same each time. */
export function plantBlocks(planting: BlockPlanting, seed: number): PlantedBlocks {
  const { nodes, k, edges, target = (block) => block, noise, words = 0, vocabulary = 0, signal = 0 } = planting;
  const drawFrom = (random: Random, block: number, count: number) =>
    block + k * random.below(Math.ceil((count - block) / k));
  return {
    *edges() {
      const random = new Random(seed);
      for (let node = 0; node < nodes; node++) {
        for (let edge = 0; edge < edges; edge++) {
          yield [node, random.next() < noise ? random.below(nodes) : drawFrom(random, target(node % k), nodes)];
        }
      }
    },
    *words() {
      const random = new Random(~seed);
      for (let node = 0; node < nodes; node++) {
        const own = new Set<number>();
        while (own.size < words) {
          own.add(random.next() < signal ? drawFrom(random, node % k, vocabulary) : random.below(vocabulary));
        }
        for (const word of own) yield [node, word];
      }
    },
    truth: () =>
      Array.from(
        { length: k },
        (_, block) => Array.from({ length: Math.ceil((nodes - block) / k) }, (_, at) => block + k * at),
      ),
  };
}
