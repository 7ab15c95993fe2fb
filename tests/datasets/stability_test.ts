import { Random } from "../../core/collections/random.ts";
import { detect, evaluate, graphFromEdges } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { edgesOf, sum } from "../support/graphs.ts";
import { graphOf, truthOf } from "./folder.ts";

for (const set of ["yeast-krogan", "yeast-collins"]) {
  Deno.test(`on ${set}, the stabler half of the fine communities matches the complexes better by .1 F1`, async () => {
    const { communities } = await detect(await graphOf(set), { level: "fine", resample: 10, seed: 7 });
    const ranked = { communities: communities.toSorted((a, b) => b.stability - a.stability) };
    for (const minSize of [1, 3]) {
      const { matches } = evaluate(ranked, await truthOf(set), { matches: true, minSize });
      const f1s = matches.map(({ jaccard }) => 2 * jaccard / (1 + jaccard)), half = f1s.length >> 1;
      assert.ok(sum(f1s.slice(0, half)) - sum(f1s.slice(-half)) > 0.1 * half);
    }
  });
}

Deno.test("after 1% of com-dblp's edges have moved, 90% of the untouched communities keep their numbers", async () => {
  const graph = await graphOf("com-dblp"), like = await detect(graph), random = new Random(7), touched = new Set();
  const edges = edgesOf(graph).map((edge) => {
    if (random.next() >= 0.01) return edge;
    const moved = [0, 1].map(() => graph.ids[random.below(graph.ids.length)]);
    for (const id of [edge[0], edge[1], ...moved]) touched.add(id);
    return moved;
  });
  const numbers = new Set((await detect(graphFromEdges(edges), { like })).communities.map(({ id }) => id));
  const untouched = like.communities.filter(({ members }) => !members.some((id) => touched.has(id)));
  const share = untouched.filter(({ id }) => numbers.has(id)).length / untouched.length;
  assert.ok(share >= 0.9, `${share}`);
});
