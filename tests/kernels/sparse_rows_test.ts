import { SparseRows } from "../../core/wasm/sparse_rows.ts";
import { assert } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { assertRows, forAllScenes, onMachine, readRows, upTo, writeRows } from "./scenes.ts";

const COLUMNS = 12;
const matrices = fc.array(fc.array(fc.tuple(fc.nat(COLUMNS - 1), fc.nat(99))).map((entries) => new Map(entries)));
const entries = (maps) => maps.map((map) => [...map]);

Deno.test("countColumns and scatterColumns transpose a matrix, each column in row order", () =>
  forAll(matrices, (maps) =>
    onMachine(async (machine) => {
      const columns = range(COLUMNS).map((c) => maps.flatMap((map, row) => map.has(c) ? [[row, map.get(c)]] : []));
      assert.deepEqual(entries(readRows(await writeRows(machine, maps).transposed(COLUMNS))), columns);
    })));

Deno.test("copyRows stacks picked rows", () =>
  forAll(fc.tuple(matrices, matrices), (parts) =>
    onMachine(async (machine) => {
      const picked = parts.map((maps) => writeRows(machine, maps)).map((rows) => [rows, rows.rowsOfAtLeast(2)]);
      const stacked = await SparseRows.stack(machine, ...picked);
      assert.deepEqual(entries(readRows(stacked)), entries(parts.flat().filter(({ size }) => size >= 2)));
    })));

Deno.test("a pool that is too small grows until the kernel's rows fit", () =>
  forAllScenes(async ({ machine, model, fit, oracle, cover }) => {
    const rows = new SparseRows(machine, cover.length, 1);
    await rows.collect(() =>
      machine.parallel("addBoundaryNodes", upTo(cover.length), model.network, fit.communities, rows)
    );
    assertRows(rows, cover.map((f) => oracle.withBoundaryNodes(f)));
  }));
