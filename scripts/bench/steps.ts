import * as constants from "../../algorithms/agm/constants.ts";
import type { Network } from "../../algorithms/shared/network.ts";
import { type Items, Machine } from "../../core/wasm/machine.ts";
import {
  agm,
  evaluate,
  generate,
  type GenerateOptions,
  type Graph,
  graphFromEdges,
  readCover,
  readGraph,
} from "../../mod.ts";
import { DENSE, LARGE, SPARSE } from "../planted.ts";
import { groupsOf, plantHidden, plantLfr, plantPartition } from "../planted_groups.ts";
import type { DataSet } from "./data_sets.ts";

const { ANNEALING, BACKGROUND, CLIQUES, FINE, FRAGMENTS, GAPS, MERGES, MODEL, TIGHT } = constants;
/** No constant was chosen with these. */
const SEEDS = [2001, 2002, 2003];

const { inOrder, parallel } = Machine.prototype;
function withoutRemovals(this: Machine, name: string, ...rest: unknown[]): unknown {
  return name === "removeUnprofitable" || Reflect.apply(inOrder, this, [name, ...rest]);
}

/** In a network without links, no outsider is linked to a community. */
function withoutBoundaries(this: Machine, name: string, items: Items, first: Network, ...rest: unknown[]): unknown {
  const given = name === "addBoundaryNodes"
    ? { ...first, links: { ...first.links, capacity: 0, ends: first.links.starts } }
    : first;
  return Reflect.apply(parallel, this, [name, items, given, ...rest]);
}

/** Each step of the default fit, with the change that switches it off. */
const SWITCHES: Record<string, [target: object, change: object]> = {
  "larger groups at the start": [TIGHT, { startSize: 0 }],
  "adding communities": [TIGHT, { birthBatches: 0 }],
  "merging": [MERGES, { mostPasses: 0 }],
  "removing those that do not pay": [Machine.prototype, { inOrder: withoutRemovals }],
  "further rounds": [TIGHT, { mostRounds: 1 }],
  "cutting to cores": [TIGHT, { coreShare: 0 }],
  "a scaffold": [TIGHT, { leastCut: 1 }],
  "a rising background": [BACKGROUND, { slope: 0 }],
  "the bonus of a clique": [MODEL, { cliqueBonus: 0 }],
  "removing gap communities": [GAPS, { leastExcess: Infinity }],
  "correcting by the main division": [FINE, { held: NaN }],
  "boundary nodes": [Machine.prototype, { parallel: withoutBoundaries }],
  "embedded cliques": [CLIQUES, { leastSize: 2 ** 30 }],
  "annealing": [ANNEALING, { mostInside: 0 }],
  "joining fragments": [FRAGMENTS, { share: 0 }],
};

interface Case {
  name: string;
  graph: Graph;
  truth: Parameters<typeof evaluate>[1];
}

/** For each step, how much the scores fall without it: F1 of the finest level, and AMI of the main one. */
export async function benchSteps(sets: DataSet[]): Promise<void> {
  const real: Case[] = [];
  for (const { name, prepare } of sets) {
    const { edges, truthFile } = await prepare();
    if (!truthFile) continue;
    const truth = await readCover(await Deno.readFile(truthFile));
    real.push({ name, graph: await readGraph(await Deno.readFile(edges)), truth });
  }
  const families = [real, plantedCases()], withAll = await Array.fromAsync(families, score);
  console.log("| step | real: F1 | AMI | most | planted: F1 | AMI | most |\n|---|--:|--:|---|--:|--:|---|");
  for (const [step, [target, change]] of Object.entries(SWITCHES)) {
    const before = Object.fromEntries(Object.keys(change).map((key) => [key, Reflect.get(target, key)]));
    Object.assign(target, change);
    const without = await Array.fromAsync(families, score);
    Object.assign(target, before);
    const cells = families.flatMap((cases, family) => {
      const losses = cases.map(({ name }, at) => {
        const [all, less] = [withAll[family][at], without[family][at]];
        return { name, f1: all.f1 - less.f1, ami: all.ami - less.ami };
      });
      const meanOf = (key: "f1" | "ami") => losses.reduce((sum, loss) => sum + loss[key] / losses.length, 0);
      const sizeOf = ({ f1, ami }: Record<"f1" | "ami", number>) => Math.max(f1, ami);
      const [most] = losses.toSorted((a, b) => sizeOf(b) - sizeOf(a));
      return [meanOf("f1").toFixed(3), meanOf("ami").toFixed(3), most && `${most.name} ${sizeOf(most).toFixed(3)}`];
    });
    console.log(`| ${[step, ...cells].join(" | ")} |`);
  }
}

/** Each case's means over the seeds. Where the truth overlaps there is no AMI, and it counts as 0. */
function score(cases: Case[]): Promise<Record<"f1" | "ami", number>[]> {
  return Array.fromAsync(cases, async ({ graph, truth }) => {
    const means = { f1: 0, ami: 0 };
    for (const seed of SEEDS) {
      const result = await agm(graph, { seed }), scores = evaluate(result, truth, { minSize: 3 });
      const levels = scores.levels ?? [scores];
      means.f1 += levels.at(-1)!.f1 / SEEDS.length;
      means.ami += (levels[result.levels.findIndex(({ main }) => main)].ami ?? 0) / SEEDS.length;
    }
    return means;
  });
}

function plantedCases(): Case[] {
  const overlapping: Record<string, GenerateOptions> = {
    sparse: SPARSE,
    dense: DENSE,
    large: { ...LARGE, nodes: 5000 },
    cliques: { edges: 30_000, minSize: 4, maxSize: 12, alpha: 2.4, maxMemberships: 4 },
  };
  const disjoint = { LFR: plantLfr(3000, [20, 100], 0.6, 2027), faint: plantPartition([2500, 2500], 10, 2, 2027) };
  const hidden = plantHidden({ blocks: [6000], degree: 30, count: 60, size: 8, density: 1 }, 2027);
  const blocks = [2000, 2000, 2000, 2000];
  const inBlock = plantHidden({ blocks, degree: 30, count: 40, size: 12, density: 0.9 }, 2027);
  return [
    { name: "hidden", graph: graphFromEdges(hidden.edges), truth: hidden.truth },
    { name: "in a block", graph: graphFromEdges(inBlock.edges), truth: inBlock.truth },
    ...Object.entries(overlapping).map(([name, planting]) => {
      const { edges, truth } = generate({ ...planting, seed: 2027 });
      return { name, graph: graphFromEdges([...edges]), truth };
    }),
    ...Object.entries(disjoint).map(([name, { edges, labels }]) => {
      return { name, graph: graphFromEdges(edges), truth: groupsOf(labels) };
    }),
  ];
}
