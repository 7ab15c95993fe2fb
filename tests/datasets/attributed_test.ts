import { detect, evaluate, readAttributes, readCover, readGraph } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { FOLDER } from "./folder.ts";

const FLOORS = {
  cora: [0.76, 0.6],
  citeseer: [0.7, 0.45],
  cornell: [0.7, 0.46],
  texas: [0.63, 0.37],
  wisconsin: [0.7, 0.45],
  washington: [0.64, 0.38],
  acm: [0.9, 0.68, 3],
  blogcatalog: [0.93, 0.83, 3],
  adjnoun: [0.86, 0.43],
};

/** The mean ACC and NMI with the true k, and the results. */
async function runOn(set, options, seeds = 10) {
  const bytesOf = (file) => Deno.readFileSync(`${FOLDER}/data/attributed/${set}/${file}.tsv`);
  const graph = await readGraph(bytesOf("edges")), attributes = await readAttributes(bytesOf("attributes"));
  const truth = await readCover(bytesOf("labels")), k = truth.communities.length;
  const results = await Array.fromAsync(range(seeds), (seed) => detect(graph, { attributes, k, seed, ...options }));
  const mean = (name) => sum(results.map((result) => evaluate(result, truth)[name])) / seeds;
  return { acc: mean("acc"), nmi: mean("nmi"), results };
}

for (const [set, [leastAcc, leastNmi, seeds]] of Object.entries(FLOORS)) {
  Deno.test(`the block model's ACC and NMI on ${set} are at least ${leastAcc} and ${leastNmi}`, async () => {
    const { acc, nmi } = await runOn(set, {}, seeds);
    assert.ok(acc >= leastAcc && nmi >= leastNmi, `${acc} and ${nmi}`);
  });
}

for (const [set, classes] of Object.entries({ acm: 3, blogcatalog: 6 })) {
  Deno.test(`the block model chooses within one of the ${classes} classes of ${set}`, async () => {
    const { results } = await runOn(set, { k: undefined }, 2);
    for (const { communities: { length } } of results) assert.ok(Math.abs(length - classes) <= 1, `${length}`);
  });
}

for (const [factor, floor] of Object.entries({ u: 0.44, v: 0.5 })) {
  Deno.test(`GCDNMF's mean ACC from ${factor} on the paper's six sets is at least ${floor}, as its loss falls`, async () => {
    const runs = await Array.fromAsync(
      Object.keys(FLOORS).slice(0, 6),
      (set) => runOn(set, { method: "gcdnmf", factor }),
    );
    assert.ok(sum(runs.map(({ acc }) => acc)) / 6 >= floor, `${runs.map(({ acc }) => acc)}`);
    for (const { lossCurve } of runs.flatMap(({ results }) => results)) {
      assert.ok(lossCurve.length === 101 && lossCurve.slice(1).every((loss, round) => loss < lossCurve[round]));
    }
  });
}
