import { Random } from "../core/random.ts";

/** A kind of graph with planted overlapping communities. */
export interface Planting {
  nodes: number;
  /** The least and the most communities that a node is in. */
  memberships: number[];
  /** The least and the most members that a community has. */
  sizes: number[];
  /** A community of size z links each pair with probability α / √z. */
  alpha: number;
  /** Uniformly random edges, as a share of the others. */
  noise: number;
}

export const DENSE: Planting = { nodes: 1000, memberships: [2, 30], sizes: [20, 300], alpha: 4, noise: 0.02 };
export const SPARSE: Planting = { nodes: 1000, memberships: [1, 30], sizes: [10, 200], alpha: 1.5, noise: 0.05 };
export const LARGE: Planting = { nodes: 205_000, memberships: [1, 10], sizes: [8, 30], alpha: 2.3, noise: 0.02 };

/** A graph and its true communities. Memberships and sizes follow power laws of exponent 2.5. */
export function plantedGraph(planting: Planting, seed: number): { edges: [number, number][]; truth: number[][] } {
  const { nodes, alpha, noise } = planting, random = new Random(seed);
  const slots: number[] = [], truth: number[][] = [], edges: [number, number][] = [];
  const membershipCount = powerLaw(planting.memberships, random), size = powerLaw(planting.sizes, random);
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
