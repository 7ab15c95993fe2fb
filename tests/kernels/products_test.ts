import { Random } from "../../core/collections/random.ts";
import { Dense } from "../../core/wasm/dense.ts";
import { cutIntoStrips } from "../../core/wasm/strips.ts";
import { assert, assertClose, assertFrequencies } from "../support/assert.ts";
import { range, sum } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { each, fromDense, plus, randomMatrix, randomSparse, times, toDense, toSparse, transpose } from "./matrices.ts";
import { onMachine, writeRows } from "./scenes.ts";

const size = (max) => fc.integer({ min: 1, max });

/** Widths up to 60 reach every count of lanes, and more than two passes. */
const forAllShapes = (check) =>
  forAll(
    fc.record({ seed: fc.nat(), rows: size(30), depth: size(30), width: size(60), valued: fc.boolean() }),
    (shape) => onMachine((machine) => check({ ...shape, machine, random: new Random(shape.seed) })),
    150,
  );

/** The matrix has these entries, and its padding is still zero. */
function assertDense(dense, expected) {
  assertClose(fromDense(dense), expected, 1e-5);
  assert.ok(dense.values.every((value, at) => at % dense.stride < dense.columns || value === 0));
}

Deno.test("multiplySparse and multiplyDense set or add a product", () =>
  forAllShapes(async ({ machine, random, rows, depth, width, valued }) => {
    const a = randomSparse(random, rows, depth, 0.3, valued), b = randomMatrix(random, depth, width);
    for (const left of [toSparse(machine, a), toDense(machine, a)]) {
      const old = randomMatrix(random, rows, width), out = toDense(machine, old);
      await out.setProduct(left, toDense(machine, b), true);
      assertDense(out, plus(old, times(a, b)));
      await out.setProduct(left, toDense(machine, b));
      assertDense(out, times(a, b));
    }
  }));

Deno.test("fillStrips and multiplyStrips give the same products", () =>
  forAllShapes(async ({ machine, random, rows, depth, width, valued }) => {
    const a = randomSparse(random, rows, depth, 0.3, valued), b = randomMatrix(random, depth, width);
    const left = toSparse(machine, a), old = randomMatrix(random, rows, width), out = toDense(machine, old);
    left.strips = await cutIntoStrips(machine, left, await left.transposed(depth));
    await out.setProduct(left, toDense(machine, b), true);
    assertDense(out, plus(old, times(a, b)));
    await out.setProduct(left, toDense(machine, b));
    assertDense(out, times(a, b));
  }));

Deno.test("a matrix of several strips is multiplied whole", () =>
  onMachine(async (machine) => {
    const rows = 150_000, left = writeRows(machine, range(rows).map((row) => new Map([[row % 7, row]])));
    left.strips = await cutIntoStrips(machine, left, await left.transposed(7));
    const out = new Dense(machine, rows, 1).fill(() => 5);
    await out.setProduct(left, toDense(machine, range(7).map((row) => [row])));
    assert.deepEqual(fromDense(out).flat(), range(rows).map((row) => row * (row % 7)));
  }, 2));

Deno.test("multiplyTransposed gives A'B, and crossParts does for a dense A, also where that is symmetric", () =>
  forAllShapes(async ({ machine, random, rows, depth, width, valued }) => {
    const a = randomSparse(random, rows, depth, 0.3, valued), b = randomMatrix(random, rows, width);
    const out = toDense(machine, randomMatrix(random, depth, width)), right = toDense(machine, b);
    await out.setTransposedProduct(toSparse(machine, a), right);
    assertDense(out, times(transpose(a), b));
    assertClose(await toDense(machine, a).cross(right), times(transpose(a), b).flat(), 1e-5);
    assertClose(await right.cross(right), times(transpose(b), b).flat(), 1e-5);
    assertClose(await right.columnSums(), transpose(b).map(sum), 1e-5);
  }));

Deno.test("addParts, crossParts and dotParts sum many rows in parts, to the same bits on any threads", async () => {
  const random = new Random(1), a = randomSparse(random, 40_000, 9, 0.5, true), b = randomMatrix(random, 40_000, 11);
  const [alone, together] = await Array.fromAsync([1, 3], (threads) =>
    onMachine(async (machine) => {
      const out = new Dense(machine, 9, 11), right = toDense(machine, b);
      await out.setTransposedProduct(toSparse(machine, a), right);
      return [fromDense(out).flat(), await toDense(machine, a).cross(right), await right.dot(right)];
    }, threads));
  const product = times(transpose(a), b).flat();
  assertClose(alone, [product, product, sum(b.flat().map((entry) => entry ** 2))], 1e-4);
  assert.deepEqual(together, alone);
});

Deno.test("blendRows scales and adds rows in place, and findLargest finds the first of each row's largest", () =>
  forAllShapes(async ({ machine, random, rows, width }) => {
    const [a, b] = range(2).map(() => randomMatrix(random, rows, width)), [scales] = randomMatrix(random, 1, rows);
    const out = toDense(machine, a);
    await out.setBlend(machine.copy(Float32Array.from(scales)), out, 3, toDense(machine, b));
    assertDense(out, a.map((row, i) => row.map((entry, j) => scales[i] * entry + 3 * b[i][j])));

    const tied = each((entry) => 1 + Math.floor(6 * entry), a),
      { labels, shares } = await toDense(machine, tied).largest();
    assert.deepEqual([...labels], tied.map((row) => row.indexOf(Math.max(...row))));
    assertClose(shares, tied.map((row) => Math.max(...row) / sum(row)), 1e-6);
  }));

Deno.test("drawUniform spreads numbers evenly over its range", () =>
  onMachine(async (machine) => {
    const drawn = new Dense(machine, 2000, 5);
    await drawn.draw(-1, 7);
    const eighths = new Map(range(8).map((eighth) => [eighth, 1 / 8]));
    assertFrequencies(fromDense(drawn).flat().map((number) => Math.floor(4 * (number + 1))), eighths);
    assertDense(drawn, fromDense(drawn));
  }));
