import { Random } from "../../core/random.ts";

/** (nodes, memberships a node, community sizes, α, share of random edges) */
export const DENSE = { nodes: 1000, memberships: [2, 30], sizes: [20, 300], alpha: 4, noise: 0.02 };
export const SPARSE = { nodes: 1000, memberships: [1, 30], sizes: [10, 200], alpha: 1.5, noise: 0.05 };
export const LARGE = { nodes: 205_000, memberships: [1, 10], sizes: [8, 30], alpha: 2.3, noise: 0.02 };

/**
 * A graph with planted overlapping communities. Memberships and sizes follow power laws of exponent 2.5, a community of
 * size z links each pair with probability α / √z, and uniformly random edges are added.
 */
export function plantedGraph({ nodes, memberships, sizes, alpha, noise }: typeof DENSE, seed: number) {
  const random = new Random(seed), slots: number[] = [], truth: number[][] = [], edges: [number, number][] = [];
  const membershipCount = powerLaw(memberships, random), size = powerLaw(sizes, random);
  for (let node = 0; node < nodes; node++) for (let left = membershipCount(); left > 0; left--) slots.push(node);
  random.shuffle(slots);
  for (let at = 0, next = size(); at + next <= slots.length; at += next, next = size()) {
    truth.push([...new Set(slots.slice(at, at + next))]);
  }
  for (const members of truth) {
    const chance = alpha / Math.sqrt(members.length);
    members.forEach((a, i) => members.slice(0, i).forEach((b) => random.next() < chance && edges.push([a, b])));
  }
  for (let left = Math.round(noise * edges.length); left > 0; left--) {
    edges.push([random.below(nodes), random.below(nodes)]);
  }
  return { edges, truth };
}

function powerLaw([least, most]: number[], random: Random): () => number {
  const odds = Array.from({ length: most - least + 1 }, (_, i) => (least + i) ** -2.5);
  const total = odds.reduce((sum, chance) => sum + chance);
  return () => {
    let left = random.next() * total;
    return least + odds.findIndex((chance, i) => (left -= chance) < 0 || i === odds.length - 1);
  };
}
