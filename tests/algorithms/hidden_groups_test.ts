// Small, dense groups among edges of which nearly all have nothing to do with them.
import { agm, evaluate, graphFromEdges } from "../../mod.ts";
import { groupsOf, plantHidden, plantNested } from "../../scripts/planted_groups.ts";
import { assert } from "../support/assert.ts";

const HIDDEN = {
  "near cliques in a random graph": { blocks: [5000], degree: 40, count: 5, size: 12, density: 0.9 },
  "many small cliques in one": { blocks: [6000], degree: 30, count: 60, size: 8, density: 1 },
  "looser groups in a denser one": { blocks: [3000], degree: 80, count: 10, size: 30, density: 0.6 },
  "near cliques in one of four sparse blocks": {
    blocks: [2000, 2000, 2000, 2000],
    degree: 30,
    count: 20,
    size: 12,
    density: 0.9,
  },
  "looser groups that fill a third of such a block": {
    blocks: [2000, 2000, 2000, 2000],
    degree: 30,
    count: 30,
    size: 20,
    density: 0.6,
  },
};

for (const [name, plan] of Object.entries(HIDDEN)) {
  Deno.test(`the fine level has the ${name}, and few other members`, async () => {
    const { edges, truth } = plantHidden(plan, 1);
    const { communities } = await agm(graphFromEdges(edges), { level: "fine" });
    const { f1 } = evaluate(communities.map(({ members }) => members).filter(({ length }) => length < 500), truth);
    assert.ok(f1 > 0.85, `F1 is ${f1}`);
  });
}

Deno.test("small groups that fill sparse regions are the fine level, and the regions are not in it", async () => {
  const { edges, labels } = plantNested([8, 100, 10], [6, 10, 3], 1);
  const { communities } = await agm(graphFromEdges(edges), { level: "fine" });
  const found = communities.map(({ members }) => members), { f1 } = evaluate(found, groupsOf(labels));
  assert.ok(f1 > 0.85, `F1 is ${f1}`);
  assert.deepEqual(found.filter(({ length }) => length > 100), []);
});
