import { Random } from "../../core/collections/random.ts";
import { asGraph, type GraphLike } from "../../core/graph/graph_like.ts";
import type { Steps } from "../../core/options/run.ts";
import type { Result } from "../../core/result/result.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option, phrase } from "../../core/text/message.ts";
import { Dense } from "../../core/wasm/dense.ts";
import { withChosenK } from "../block-model/block_model.ts";
import { assignNodes } from "../shared/blocks/assignment.ts";
import { type BlockFit, findPartition, type PartitionMethod } from "../shared/blocks/find_partition.ts";
import { separateKinds } from "../shared/blocks/kinds.ts";
import { type DataShape, matrixBytes, type Observations } from "../shared/blocks/observations.ts";
import { settlePartition } from "../shared/blocks/options.ts";
import { factorBytes, Factors } from "./factors.ts";
import { BATCH, startFromCentres } from "./k_rank_d.ts";
import { GCDNMF_OPTIONS, type GcdnmfOptions } from "./options.ts";

/**
 * Puts each node in one community by GCDNMF (Wireless Communications and Mobile Computing 2022, article 8236157): a
 * joint factorisation of the links A and the attributes X that minimises |A − U S U'|² + α |X − V H'|² + β |S − V'V|².
 * With no `k`, the block model chooses it. That method is also the more accurate one.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { gcdnmf, readGraph } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\nx y\ny z\nz x\n");
 * const { communities, lossCurve } = await gcdnmf(graph, { k: 2 });
 * assert.deepEqual(communities.map(({ members }) => members.toSorted().join("")), ["abc", "xyz"]);
 * assert.ok(lossCurve!.at(-1)! < lossCurve![0]);
 * ```
 */
export async function gcdnmf(network: GraphLike, options: GcdnmfOptions = {}): Promise<Result> {
  const graph = asGraph(network, options?.directed);
  const settled = settlePartition(graph, GCDNMF_OPTIONS, options);
  const { k, directed, alpha, beta, rounds, start, seed } = settled;
  const hasV = Boolean(settled.attributes?.features.length) && alpha! > 0;
  const factor = settled.factor ?? (hasV ? "v" : "u");
  if (factor === "v" && !hasV) {
    const needs = phrase`The factor v explains attributes. Give ${option("attributes")} and an ${option("alpha")}`;
    throw new OptionError("conflicting-options", phrase`${needs} above 0, or use ${option("factor", "u")}.`);
  }
  const method: PartitionMethod = {
    name: "gcdnmf",
    recorded: { k, directed, alpha, beta, rounds, start, factor, seed },
    steps: 1 + rounds!,
    bytes: bytesFor,
    fit: (data, k, steps) => factorise(data, k, { ...settled, factor }, steps),
  };
  return await findPartition(graph, settled, k ? method : withChosenK(method, seed!));
}

function bytesFor(shape: DataShape, k: number): number {
  const start = 40 * shape.nodes + matrixBytes(shape, BATCH, { byNode: 2 }) + matrixBytes(shape, k, { byNode: 1 });
  return Math.max(start, factorBytes(shape, k));
}

async function factorise(data: Observations, k: number, options: GcdnmfOptions, steps: Steps): Promise<BlockFit> {
  steps.begin("finding a starting point");
  const factors = await startFactors(data, k, options), lossCurve = [await factors.loss()];
  for (let round = 0; round < options.rounds!; round++) {
    steps.begin("factorising");
    await factors.update();
    const loss = await factors.loss();
    if (loss <= lossCurve[round]) lossCurve.push(loss);
    if (hasConverged(lossCurve[round], loss)) break;
  }
  const chosen = memberships(factors, options.factor!);
  if (data.kinds) separateKinds(chosen, data.kinds);
  const found = await assignNodes(chosen, options.k !== undefined, data.kinds);
  return { ...found, lossCurve: lossCurve.map((loss) => Number(loss.toPrecision(9))) };
}

/** The stopping rule: a round has gained under 10⁻⁷ of the loss, which 32 bits can hardly tell from rounding. */
function hasConverged(before: number, after: number): boolean {
  return !(after < before * (1 - 1e-7));
}

/** The start: U from the centres or at random, V = U, and S and H at random. A U that decides keeps two kinds apart. */
export async function startFactors(data: Observations, k: number, options: GcdnmfOptions): Promise<Factors> {
  const { machine, attributes } = data, { alpha, beta, start, seed } = options;
  const random = new Random(seed!), u = new Dense(machine, data.nodes, k);
  // Without links every node is as central as any other.
  if (start === "k-rank-d" && data.sides.length > 0) await startFromCentres(data, u);
  else await u.draw(0, random.seed());
  const factors = new Factors(data, u, attributes ? alpha! : 0, attributes ? beta! : 0);
  if (attributes) factors.v.values.set(u.values);
  if (data.kinds && options.factor === "u") separateKinds(u, data.kinds);
  await factors.s.draw(0, random.seed());
  await factors.h.draw(0, random.seed());
  await factors.prepare();
  return factors;
}

/** One factor. A node that it knows nothing about, for want of links or of attributes, gets its row of the other. */
function memberships({ u, v, data: { links, attributes, nodes } }: Factors, factor: "u" | "v"): Dense {
  const [own, other, seen] = factor === "u" ? [u, v, links] : [v, u, attributes!];
  for (let node = 0; node < nodes; node++) if (seen.length(node) === 0) own.row(node).set(other.row(node));
  return own;
}
