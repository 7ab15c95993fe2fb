import { assess, detect, evaluate, readGraph } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { sum } from "../support/graphs.ts";
import { FOLDER, graphOf, truthOf } from "./folder.ts";

const SEEDS = [1, 2, 3, 4, 5];
/** The AMI of plain Leiden on each graph. */
const LEIDEN = {
  "karate": 0.67,
  "football": 0.86,
  "polbooks": 0.56,
  "email-eu-core": 0.55,
  "dolphins": 0.58,
  "polblogs": 0.64,
  "eurosis": 0.84,
  "lastfm-asia": 0.62,
  "pubmed": 0.21,
  "congress-retweets": 0.52,
  "primary-school": 0.85,
  "workplace": 0.79,
  "knn-digits": 0.91,
  "knn-pbmc": 0.64,
};
const mean = (numbers) => sum(numbers) / numbers.length;

async function overSeeds(set, optionsFor = () => ({})) {
  const graph = await graphOf(set), truth = await truthOf(set);
  return await Array.fromAsync(SEEDS, async (seed) => {
    const result = await detect(graph, { seed, ...optionsFor(truth) });
    return { result, scores: evaluate(result, truth) };
  });
}

const meanAmi = async (set, optionsFor) => mean((await overSeeds(set, optionsFor)).map(({ scores }) => scores.ami));

Deno.test("a partition has a mean AMI of at least .74, and is nowhere more than .05 below Leiden", async () => {
  const scores = await Array.fromAsync(Object.entries(LEIDEN), async ([set, leiden]) => {
    const ami = await meanAmi(set, () => ({ partition: true }));
    assert.ok(ami >= leiden - 0.05, `${set}: ${ami}`);
    return ami;
  });
  assert.ok(mean(scores) >= 0.74, `${scores}`);
});

Deno.test("with the true k, the mean AMI is at least .75", async () => {
  const trueK = ({ communities }) => ({ partition: true, k: communities.length });
  const scores = await Array.fromAsync(Object.keys(LEIDEN), (set) => meanAmi(set, trueK));
  assert.ok(mean(scores) >= 0.75, `${scores}`);
});

Deno.test("the main level of the blogs and of the dolphins has two groups", async () => {
  for (const set of ["polblogs", "dolphins"]) {
    for (const { result } of await overSeeds(set, () => ({ level: "main" }))) {
      assert.equal(result.communities.length, 2);
    }
  }
});

Deno.test("karate's two factions and the school's ten classes are each a level", async () => {
  for (const set of ["karate", "primary-school"]) {
    for (const { scores } of await overSeeds(set)) {
      assert.ok((scores.levels ?? [scores]).some(({ ami }) => ami > 0.99), set);
    }
  }
});

Deno.test("the main level of a novel's characters is more than one remote story line cut off", async () => {
  const graph = await readGraph(Deno.readFileSync(`${FOLDER}/formats/asoiaf-book1-edges.csv`));
  for (const seed of [0, ...SEEDS]) {
    assert.ok(assess(await detect(graph, { seed, partition: true }), graph).modularity > 0.45, `seed ${seed}`);
  }
});
