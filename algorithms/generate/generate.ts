import { Random } from "../../core/collections/random.ts";
import { settleOptions } from "../../core/options/options.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { grouped } from "../../core/text/wording.ts";
import { drawEdges } from "./edges.ts";
import { GENERATE_OPTIONS, type GenerateOptions, MOST_EDGES } from "./options.ts";
import { type CkbModel, expectedEdges, plant } from "./planting.ts";

const BOUNDS = [["minSize", "maxSize"], ["minSize", "nodes"], ["minMemberships", "maxMemberships"]] as const;

/**
 * A benchmark graph. Its edges are drawn while they are read, the same ones each time, and never all held.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { generate, type GeneratedGraph } from "@coterie/coterie";
 *
 * const { nodes, truth }: GeneratedGraph = generate();
 * assert.ok(truth.flat().every((node) => node < nodes));
 * ```
 */
export interface GeneratedGraph {
  /** The nodes are the numbers from 0 to `nodes` − 1. */
  nodes: number;
  /** The planted communities, each in ascending order. */
  truth: number[][];
  /** Each edge once, the lower node first. */
  edges: Iterable<[source: number, target: number]>;
  /** The same edges, faster: blocks of [source, target, source, target, …]. */
  edgeBlocks: Iterable<Int32Array>;
}

/**
 * Makes a graph with known overlapping communities by the CKB model (Chykhradze et al., 2014). Memberships and
 * community sizes follow power laws, and a community of size z links each pair of members with probability α / z^γ.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { detect, evaluate, generate, graphFromEdges } from "@coterie/coterie";
 *
 * const { edges, truth } = generate({ nodes: 500, alpha: 3, seed: 1 });
 * assert.ok(evaluate(await detect(graphFromEdges(edges)), truth).f1 > 0.9);
 * ```
 */
export function generate(options: GenerateOptions = {}): GeneratedGraph {
  const model = settleModel(options), random = new Random(model.seed), cover = plant(model, random);
  const { nodeCount, offsets, members } = cover, edgeSeed = random.seed();
  const truth = Array.from(offsets.subarray(1), (end, at) => Array.from(members.subarray(offsets[at], end)));
  const inner = truth.reduce((sum, { length }) => sum + expectedEdges(length, model), 0);
  const pairs = nodeCount * (nodeCount - 1) / 2, expected = Math.min(pairs, (1 + model.noise) * inner);
  if (expected > 1.1 * MOST_EDGES || inner > 10 * MOST_EDGES) {
    const cause = `The graph would take over ${grouped(MOST_EDGES)} edges.`;
    throw new OptionError("bad-option", `${cause} Ask for a smaller or sparser one.`);
  }
  const background = Math.min(1, model.noise * inner / pairs);
  const blocks = () => drawEdges(cover, model, background, new Random(edgeSeed));
  function* edges(): Generator<[number, number]> {
    for (const ends of blocks()) for (let at = 0; at < ends.length; at += 2) yield [ends[at], ends[at + 1]];
  }
  return { nodes: nodeCount, truth, edges: { [Symbol.iterator]: edges }, edgeBlocks: { [Symbol.iterator]: blocks } };
}

/** A bound that is not given yields to one that is. */
function settleModel(options: GenerateOptions): CkbModel {
  const model = settleOptions(GENERATE_OPTIONS, options);
  if (model.edges === undefined) model.nodes ??= 1000;
  else if (model.nodes !== undefined) {
    throw new OptionError("conflicting-options", phrase`Use either ${option("nodes")} or ${option("edges")}.`);
  }
  model.minSize ??= Math.min(10, model.maxSize ?? Infinity, model.nodes ?? Infinity);
  model.maxSize ??= Math.max(200, model.minSize);
  model.maxMemberships ??= Math.max(30, model.minMemberships!);
  for (const [low, high] of BOUNDS) {
    if (model[low]! <= (model[high] ?? Infinity)) continue;
    const text = phrase`${option(low)} is above ${option(high)}. Lower the one or raise the other.`;
    throw new OptionError("conflicting-options", text);
  }
  return model as CkbModel;
}
