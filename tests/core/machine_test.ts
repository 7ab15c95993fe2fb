import { Heap } from "../../core/wasm/heap.ts";
import { Machine } from "../../core/wasm/machine.ts";
import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { InputError } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { fc, forAll } from "../support/property.ts";

Deno.test("arrays start as zeros and never overlap, however they are released", () =>
  forAll(fc.array(fc.tuple(fc.nat(200_000), fc.option(fc.nat())), { maxLength: 30, size: "max" }), (steps) => {
    const heap = new Heap(64), live = [];
    steps.forEach(([length, victim], step) => {
      const array = heap.allocate(Int32Array, length, true);
      assert.ok(array.every((value) => value === 0));
      live.push([array.fill(step + 1), step + 1]);
      if (victim !== null) heap.release(live.splice(victim % live.length, 1)[0][0]);
    });
    assert.ok(live.every(([array, mark]) => array.every((value) => value === mark)));
  }, 15));

Deno.test("released memory is used again, and the limit holds", async () => {
  const heap = new Heap(8);
  for (let round = 0; round < 50; round++) heap.release(heap.allocate(Uint8Array, 5e6, false));
  await assertRefused(() => heap.allocate(Uint8Array, 9e6, false), InputError, "8 MB", "`maxMemory`");
});

function censusOf(machine, count) {
  const [reached, work] = [machine.zeros(Uint8Array, count), machine.zeros(BigInt64Array, 1)];
  return { largest: 2, counts: machine.doubles(count), reached, work, budget: Infinity, nodeBudget: 1000 };
}

const onTwoThreads = (work, signal) => Machine.run({ threads: 2, maxMemory: 8, signal }, work);

Deno.test("a kernel that runs out of scratch space is refused as too large, and one that traps is reported", async () => {
  const countWith = (change) => (machine) => {
    const rows = new SparseRows(machine, 64, 1), owned = { ...rows, capacity: 1, ...change };
    return machine.parallel("countCliques", { to: 64, grain: 1 }, owned, censusOf(machine, 64));
  };
  await assertRefused(() => onTwoThreads(countWith({ count: 1e8 })), InputError, "ran out of memory");
  await assertRefused(() => onTwoThreads(countWith({ starts: 2 ** 30 })), Error, "countCliques trapped");
});

Deno.test("a busy machine lets timers run, so that a signal can stop it", async () => {
  const endless = async (machine) => {
    const rows = new SparseRows(machine, 1000, 1), census = censusOf(machine, 1000);
    for (;;) await machine.parallel("countCliques", { to: 1000, grain: 10 }, rows, census);
  };
  await assert.rejects(onTwoThreads(endless, AbortSignal.timeout(1)), { name: "TimeoutError" });
});
