import { existsSync } from "node:fs";
import { agm, communityGan, evaluate, motifs, testPrediction } from "../../mod.ts";
import { assert, assertClose } from "../support/assert.ts";
import { FOLDER, graphOf, truthOf } from "./folder.ts";

for (const [set, published] of Object.entries({ amazon: 0.86, youtube: 0.327, dblp: 0.456 })) {
  Deno.test(`CommunityGAN reaches the published F1 on ${set}, and learns from the neighbourhoods`, async () => {
    const graph = await graphOf(set),
      { f1 } = evaluate(await communityGan(graph, { k: 100, level: "coarse" }), await truthOf(set));
    assert.ok(f1 >= published, `${f1}`);
    const [start, end] = await Array.fromAsync([{ epochs: 0 }, {}], async (options) => {
      return evaluate(await communityGan(graph, { start: "neighbourhoods", ...options }), await truthOf(set)).f1;
    });
    assert.ok(end > start, `${start} to ${end}`);
  });
}

for (const { name: set } of Deno.readDirSync(`${FOLDER}/data/overlapping`)) {
  if (!existsSync(`${FOLDER}/data/overlapping/${set}/communities.txt`)) continue;
  Deno.test(`the game leaves F1 on ${set} within .01 of its start, at both levels`, async () => {
    const graph = await graphOf(set), truth = await truthOf(set);
    for (const options of [{}, { level: "coarse", k: 100 }]) {
      const [start, end] = await Array.fromAsync(
        [agm, communityGan],
        async (method) => evaluate(await method(graph, options), truth).f1,
      );
      assert.ok(end >= start - 0.01, `${start} to ${end}`);
    }
  });
}

for (const [set, published] of Object.entries({ astroph: [0.923, 0.99, 0.97], grqc: [0.904, 0.993, 0.956] })) {
  Deno.test(`prediction reaches the published AUC on ${set}, and that of its baselines`, async () => {
    const graph = await graphOf(set);
    for (const [at, floor] of published.entries()) {
      const { auc, baselines } = await testPrediction(graph, { size: at + 2 });
      assert.ok(auc >= floor && auc >= Math.max(...Object.values(baselines)) - 1e-4, `${auc}`);
    }
  });
}

Deno.test("grqc has 48,260 triangles and 329,297 cliques of 4", async () => {
  assert.deepEqual((await motifs(await graphOf("grqc"), { size: 4 })).cliques, { 2: 14_484, 3: 48_260, 4: 329_297 });
});

Deno.test("the chance of a clique inside a community of com-dblp is the published one", async () => {
  const { communities } = await motifs(await graphOf("com-dblp"), { size: 4, communities: await truthOf("com-dblp") });
  assertClose(Object.values(communities.insideChance), [0.52, 0.31, 0.23], 0.005);
});
