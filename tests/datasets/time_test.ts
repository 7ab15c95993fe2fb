import { detect, evaluate, pickPeriod, readGraph } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { bytesOf, truthOf } from "./folder.ts";

Deno.test("each day of the primary school has an AMI of at least .9 with its classes", async () => {
  const log = await readGraph(bytesOf("primary-school", "timed.tsv"), { time: 1 });
  const classes = await truthOf("primary-school");
  for (const seed of [0, 1, 2, 3, 4]) {
    const result = await detect(log, { every: "day", seed }), { periods } = result.timeline;
    assert.deepEqual(periods.map(({ label, changes }) => [label, changes]), [["day 1", []], ["day 2", []]]);
    for (const { label } of periods) {
      const { ami } = evaluate(pickPeriod(result, label).result, classes);
      assert.ok(ami >= 0.9, `${label}, seed ${seed}: ${ami}`);
    }
  }
});

Deno.test("each raw contact log gives the counts of its summed edges, and the school its classes", async () => {
  for (const set of ["workplace", "primary-school"]) {
    const log = await readGraph(bytesOf(set, "timed.tsv")),
      { ids, neighbours } = await readGraph(bytesOf(set, "edges.tsv"));
    assert.deepEqual([log.ids, log.neighbours, log.reading.warnings], [ids, neighbours, []]);
    if (set === "workplace") continue;
    const { ami } = evaluate(await detect(log, { partition: true }), await truthOf(set));
    assert.ok(ami >= 0.95, `${ami}`);
  }
});
