import { Random } from "../core/collections/random.ts";

/** A generated graph in which each node has one group, and perhaps a coarser one too. */
export interface PlantedGroups {
  edges: ([source: number, target: number] | [source: number, target: number, weight: number])[];
  /** Each node's group. */
  labels: number[];
}

const labelsOfSizes = (sizes: number[]): number[] => sizes.flatMap((size, group) => Array(size).fill(group));

/** Each group's nodes. */
export function groupsOf(labels: number[]): number[][] {
  return [...Map.groupBy(labels.keys(), (node) => labels[node]).values()];
}

/** Pairs the stubs at random, and tries again with those whose pair is not allowed. */
function pairStubs(
  stubs: number[],
  random: Random,
  isAllowed: (a: number, b: number) => boolean = () => true,
): [number, number][] {
  const edges = new Map<string, [number, number]>();
  for (let round = 0; round < 10; round++) {
    const left: number[] = [];
    random.shuffle(stubs);
    for (let at = 0; at + 1 < stubs.length; at += 2) {
      const a = Math.min(stubs[at], stubs[at + 1]), b = Math.max(stubs[at], stubs[at + 1]);
      if (a !== b && isAllowed(a, b) && !edges.has(`${a} ${b}`)) edges.set(`${a} ${b}`, [a, b]);
      else left.push(a, b);
    }
    stubs = left;
  }
  return [...edges.values()];
}

/** Stubs on nodes drawn at random, so many for each node on average. */
function drawStubs(nodes: number[], each: number, random: Random): number[] {
  return Array.from({ length: Math.round(nodes.length * each) }, () => nodes[random.below(nodes.length)]);
}

/** A planted partition, whose nodes have on average `inside` links within their group and `across` to the others. */
export function plantPartition(sizes: number[], inside: number, across: number, seed: number): PlantedGroups {
  const random = new Random(seed), labels = labelsOfSizes(sizes);
  const inner = groupsOf(labels).flatMap((nodes) => pairStubs(drawStubs(nodes, inside, random), random));
  const outer = pairStubs(drawStubs([...labels.keys()], across, random), random, (a, b) => labels[a] !== labels[b]);
  return { edges: [...inner, ...outer], labels };
}

/** So many groups, of one size and density, in the first of some random blocks. A fifth of all links join blocks. */
export function plantHidden(
  { blocks, degree, count, size, density }:
    & { blocks: number[] }
    & Record<"degree" | "count" | "size" | "density", number>,
  seed: number,
): { edges: PlantedGroups["edges"]; truth: number[][] } {
  const across = blocks.length > 1 ? degree / 5 : 0, { edges } = plantPartition(blocks, degree - across, across, seed);
  const random = new Random(~seed), truth = groupsOf(labelsOfSizes(Array(count).fill(size)));
  const linked = new Set(edges.map(String));
  for (const members of truth) {
    for (const a of members) {
      for (const b of members) if (a < b && random.next() < density && !linked.has(`${a},${b}`)) edges.push([a, b]);
    }
  }
  return { edges, truth };
}

/** Groups inside regions. A node has so many links in its group, in the rest of its region, and beyond. */
export function plantNested(
  [regionCount, groupsEach, size]: number[],
  [inGroup, inRegion, beyond]: number[],
  seed: number,
): PlantedGroups & { regions: number[] } {
  const random = new Random(seed), span = groupsEach * size;
  const regions = labelsOfSizes(Array(regionCount).fill(span)), nodes = [...regions.keys()];
  const inner = Array.from(
    { length: regionCount },
    (_, region) =>
      plantPartition(Array(groupsEach).fill(size), inGroup, inRegion, random.seed()).edges
        .map(([a, b]): [number, number] => [region * span + a, region * span + b]),
  );
  const outer = pairStubs(drawStubs(nodes, beyond, random), random, (a, b) => regions[a] !== regions[b]);
  return { edges: [...inner.flat(), ...outer], labels: nodes.map((node) => Math.floor(node / size)), regions };
}

/**
 * Groups that only the weights show. A share `density` of all pairs is linked, with the weight `inside` or `across`,
 * give or take `noise`.
 */
export function plantWeights(
  sizes: number[],
  { inside, across, noise = 0, density = 1 }: { inside: number; across: number; noise?: number; density?: number },
  seed: number,
): PlantedGroups {
  const random = new Random(seed), labels = labelsOfSizes(sizes), edges: PlantedGroups["edges"] = [];
  for (let a = 0; a < labels.length; a++) {
    for (let b = 0; b < a; b++) {
      if (random.next() >= density) continue;
      edges.push([a, b, (labels[a] === labels[b] ? inside : across) + noise * (2 * random.next() - 1)]);
    }
  }
  return { edges, labels };
}

/** Points in round clouds on a circle, `distance` standard deviations apart, each linked to its nearest neighbours. */
export function plantBlobs(sizes: number[], distance: number, nearest: number, seed: number): PlantedGroups {
  const random = new Random(seed), labels = labelsOfSizes(sizes);
  const normal = () => Math.sqrt(-2 * Math.log1p(-random.next())) * Math.cos(2 * Math.PI * random.next());
  const angle = 2 * Math.PI / sizes.length, radius = distance / (2 * Math.sin(angle / 2));
  const xs = labels.map((blob) => radius * Math.cos(angle * blob) + normal());
  const ys = labels.map((blob) => radius * Math.sin(angle * blob) + normal());
  const edges = labels.flatMap((_, a) => {
    const distances = Float64Array.from(xs, (x, b) => (x - xs[a]) ** 2 + (ys[b] - ys[a]) ** 2);
    const reach = distances.toSorted()[nearest];
    return [...labels.keys()].filter((b) => b !== a && distances[b] <= reach).map((b): [number, number] => [a, b]);
  });
  return { edges, labels };
}

/**
 * The benchmark of Lancichinetti, Fortunato and Radicchi (2008). Degrees from 10 to 50 have a power law of exponent 2,
 * and so a mean of 20. Sizes have one of exponent 1. A share `mixing` of each node's links leaves its group.
 */
export function plantLfr(nodes: number, [least, most]: number[], mixing: number, seed: number): PlantedGroups {
  const random = new Random(seed), sizes: number[] = [];
  for (let total = 0; total < nodes; total += sizes.at(-1)!) {
    sizes.push(Math.round(least * (most / least) ** random.next()));
  }
  const labels = labelsOfSizes(sizes), innerStubs = sizes.map((): number[] => []), outerStubs: number[] = [];
  labels.forEach((group, node) => {
    const degree = Math.min(1 / (1 / 10 - random.next() * (1 / 10 - 1 / 50)), (sizes[group] - 1) / (1 - mixing));
    innerStubs[group].push(...Array(Math.round(degree * (1 - mixing))).fill(node));
    outerStubs.push(...Array(Math.round(degree * mixing)).fill(node));
  });
  const outer = pairStubs(outerStubs, random, (a, b) => labels[a] !== labels[b]);
  return { edges: [...innerStubs.flatMap((stubs) => pairStubs(stubs, random)), ...outer], labels };
}
