import { Dense } from "../../../core/wasm/dense.ts";
import type { Labelling } from "./assignment.ts";
import { Normals } from "./normals.ts";
import type { Observations } from "./observations.ts";
import { merged, type Tally, tally } from "./tallies.ts";

/** A partition, with all that its evidence depends on. */
export interface Blocks extends Labelling {
  tallies: Tally[];
  /** The nats that it saves in describing the columns of numbers. */
  measuredNats: number;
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

function withNormals({ machine, nodes, panels }: Observations, labels: Int32Array, tallies: Tally[]): Promise<Blocks> {
  const count = tallies.length, centres = tallies.map((): number[] => []);
  return machine.temporarily(async () => {
    const memberships = new Dense(machine, panels.length > 0 ? nodes : 0, count);
    for (let node = 0; node < memberships.rows; node++) {
      memberships.values[node * memberships.stride + labels[node]] = 1;
    }
    let measuredNats = 0;
    for (const asOne of panels) {
      const { logLikelihood, cost, means, whitening } = await new Normals(asOne.panel, count).fit(memberships);
      measuredNats += logLikelihood - cost - (asOne.logLikelihood - asOne.cost);
      for (const [community, centre] of centres.entries()) {
        for (let axis = 0; axis < means.rows; axis++) {
          const weights = whitening.subarray(axis * means.rows, (axis + 1) * means.rows);
          centre.push(weights.reduce((sum, weight, column) => sum + weight * means.at(column, community), 0));
        }
      }
    }
    return { labels, count, tallies, measuredNats, centres };
  });
}
