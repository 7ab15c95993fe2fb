import { Random } from "../../core/collections/random.ts";
import { describeCommunities, detect, readAttributes } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { toLines } from "../support/graphs.ts";
import { graphOf, truthOf } from "./folder.ts";

Deno.test("each group of the primary school is marked by its class, and by none once those are shuffled", async () => {
  const graph = await graphOf("primary-school"), truth = await truthOf("primary-school");
  const rows = truth.communities.flatMap(({ members }, at) => members.map((id) => [id, `class ${at + 1}`]));
  const tableOf = (rows) => readAttributes(toLines([["id", "class"], ...rows]), { graph });
  const result = await detect(graph, { describe: await tableOf(rows) }), classOf = new Map(rows);
  const { level } = result.levels.find(({ main }) => main),
    main = result.communities.filter((own) => own.level === level);
  for (const { members, marks } of main) {
    const classes = Map.groupBy(members, (id) => classOf.get(id));
    const [[commonest, pupils]] = [...classes].sort((a, b) => b[1].length - a[1].length);
    assert.deepEqual(marks.map(({ value, count }) => [value, count]), [[commonest, pupils.length]]);
  }
  assert.equal(new Set(main.map(({ marks }) => marks[0].value)).size, truth.communities.length);

  const random = new Random(1);
  let marked = 0;
  for (let run = 0; run < 400; run++) {
    const labels = rows.map(([, label]) => label);
    const shuffled = await tableOf(rows.map(([id]) => [id, labels.splice(random.below(labels.length), 1)[0]]));
    marked += Number((await describeCommunities(result, shuffled)).communities.some(({ marks }) => marks.length > 0));
  }
  assert.ok(marked <= 8, `${marked} of 400`);
});
