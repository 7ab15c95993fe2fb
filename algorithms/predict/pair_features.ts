import type { Adjacency } from "../../core/graph/adjacency.ts";
import { EVIDENCE, type HubRows } from "../../core/wasm/kernels.generated.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import type { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { type Affiliations, type Communities, loadAffiliations } from "../shared/affiliations.ts";
import { hubRows } from "../shared/cliques/hub_rows.ts";
import type { NodeSets } from "../shared/cliques/sets.ts";
import { loadLinks } from "../shared/network.ts";

/** Where each number stands among a pair's; kernels-as/prediction/features.ts describes them. */
export const COLUMN = {
  lesserDegree: 0,
  greaterDegree: 1,
  commonNeighbours: 2,
  adamicAdar: 3,
  allocation: 4,
  pathsOfThree: 5,
  rate: 6,
  smoothedRate: 7,
} as const;

/** A pair of nodes above this degree is costly and may be in many sets, so it is described only once in a batch. */
const HUB_DEGREE = 256;

/** Pairs are described in batches of about this size. */
export const PAIRS_AT_ONCE = 1 << 16;

/**
 * The place of a pair's log nearness among its features. Its nearness is how often it comes up, for each edge of the
 * graph, in a random draw, a walk of two steps and a walk of three.
 */
export const LOG_NEARNESS = 1;
/** The place of a feature that is 0 just if the pair has no neighbour in common. */
export const LOG_COMMON = 12;

/** The weights of the features where nothing has been learned: nearness decides, helped by shared communities. */
export const PRIOR: readonly number[] = [0, 0, 0, 0, 0.2, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/** What a graph and its communities say about pairs of its nodes. It knows no other graph. */
export class PairFeatures {
  private constructor(
    readonly machine: Machine,
    readonly graph: Adjacency,
    readonly links: SparseRows,
    readonly affiliations: Affiliations,
    private readonly communities: number,
    private readonly byNode: { hubs: HubRows; rarities: Float32Array; shares: Float32Array },
  ) {}

  static async of(machine: Machine, graph: Adjacency, communities: Communities): Promise<PairFeatures> {
    const links = await loadLinks(machine, graph);
    const rarities = machine.floats(links.count), shares = machine.floats(links.count);
    for (let node = 0; node < links.count; node++) {
      rarities[node] = 1 / Math.log(Math.max(2, links.length(node)));
      shares[node] = 1 / Math.max(1, links.length(node));
    }
    const affiliations = await loadAffiliations(machine, communities, links.count);
    const byNode = { hubs: hubRows(machine, links), rarities, shares };
    return new PairFeatures(machine, graph, links, affiliations, communities.offsets.length - 1, byNode);
  }

  /** `EVIDENCE` numbers for each pair. */
  about(pairs: NodeSets): Promise<Float32Array> {
    const { machine, links, affiliations, communities, byNode: { hubs, rarities, shares } } = this;
    return machine.temporarily(async () => {
      const ends = machine.room(Int32Array, pairs.nodes.length), places = new Int32Array(pairs.count);
      const hubPlaces = new Map<number, number>();
      let count = 0;
      for (let pair = 0; pair < pairs.count; pair++) {
        const a = pairs.nodes[2 * pair], b = pairs.nodes[2 * pair + 1];
        const areHubs = Math.min(links.length(a), links.length(b)) > HUB_DEGREE;
        const key = Math.min(a, b) * links.count + Math.max(a, b);
        if (areHubs && !hubPlaces.has(key)) hubPlaces.set(key, count);
        places[pair] = areHubs ? hubPlaces.get(key)! : count;
        if (places[pair] < count) continue;
        ends[2 * count] = a;
        ends[2 * count + 1] = b;
        count++;
      }
      const described = machine.room(Float32Array, EVIDENCE * count),
        numbers = new Float32Array(EVIDENCE * pairs.count);
      const items = { to: count, grain: 256 };
      await machine.parallel(
        "describePairs",
        items,
        links,
        hubs,
        rarities,
        shares,
        affiliations,
        communities,
        ends,
        described,
      );
      places.forEach((place, pair) => {
        for (let at = 0; at < EVIDENCE; at++) numbers[EVIDENCE * pair + at] = described[EVIDENCE * place + at];
      });
      return numbers;
    });
  }

  /** Writes what the regression sees of a pair. Sums that span many orders of magnitude enter as logarithms. */
  writeFeatures(numbers: Float32Array, pair: number, features: Float64Array): void {
    const at = pair * EVIDENCE, common = numbers[at + COLUMN.commonNeighbours], { count, capacity } = this.links;
    const lesser = numbers[at + COLUMN.lesserDegree], greater = numbers[at + COLUMN.greaterDegree];
    const two = numbers[at + COLUMN.allocation], three = numbers[at + COLUMN.pathsOfThree];
    const nearness = capacity / (count * (count - 1)) + two + three;
    features[0] = 1;
    features[LOG_NEARNESS] = Math.log(nearness);
    features[2] = two / nearness;
    features[3] = three / nearness;
    features[4] = Math.log(1 + 30 * numbers[at + COLUMN.rate]);
    features[5] = Math.log(1 + 1000 * numbers[at + COLUMN.smoothedRate]);
    features[6] = Math.log(1 + lesser);
    features[7] = Math.log(1 + greater);
    features[8] = Number(lesser === 0);
    features[9] = Number(greater === 0);
    features[10] = common / (1 + lesser);
    features[11] = common / (1 + greater);
    features[LOG_COMMON] = Math.log(1 + common);
    features[13] = Math.log(1 + two);
  }
}
