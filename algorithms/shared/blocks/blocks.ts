import { Dense } from "../../../core/wasm/dense.ts";
import type { Labelling } from "./assignment.ts";
import { Normals } from "./normals.ts";
import type { Observations } from "./observations.ts";
import { merged, type Tally, tally } from "./tallies.ts";

/** A partition, with all that its evidence depends on. */
export interface Blocks extends Labelling {
  tallies: Tally[];
  /** The nats that it saves in describing the columns of numbers. */
  numberNats: number;
  /** Each community's means of those columns, in coordinates in which its nodes scatter alike in all directions. */
  centres: number[][];
}

export function summariseBlocks(data: Observations, { labels, count }: Labelling): Promise<Blocks> {
  return withNormals(data, labels, tally(data, { labels, count }));
}

/** The blocks with community `from` joined to the earlier community `to`. */
export function mergeBlocks(data: Observations, blocks: Blocks, from: number, to: number): Promise<Blocks> {
  const labels = blocks.labels.map((label) => label === from ? to : label - Number(label > from));
  return withNormals(data, labels, merged(blocks.tallies, from, to));
}

async function withNormals(data: Observations, labels: Int32Array, tallies: Tally[]): Promise<Blocks> {
  const { machine, nodes, overall } = data, count = tallies.length;
  if (!overall) return { labels, count, tallies, numberNats: 0, centres: tallies.map(() => []) };
  return await machine.temporarily(async () => {
    const memberships = new Dense(machine, nodes, count);
    for (let node = 0; node < nodes; node++) memberships.values[node * memberships.stride + labels[node]] = 1;
    const { logLikelihood, cost, means, whitening } = await new Normals(overall.scores, count).fit(memberships);
    const centres = tallies.map((_, community) =>
      Array.from({ length: means.rows }, (_, axis) => {
        const weights = whitening.subarray(axis * means.rows, (axis + 1) * means.rows);
        return weights.reduce((sum, weight, column) => sum + weight * means.at(column, community), 0);
      })
    );
    return { labels, count, tallies, centres, numberNats: logLikelihood - cost - overall.logLikelihood + overall.cost };
  });
}
