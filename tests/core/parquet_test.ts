import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "npm:hyparquet-writer@0.17.0";
import { InputError, LimitError, readAttributes, readCover, readGraph, readSets } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { declaringParquet, fixture, rowsOf } from "../support/grids.ts";
import { assertReads, inPieces, sketched } from "../support/reading.ts";

const parquet = (name) => fixture(`${name}.parquet`);
const WAYS = "none snappy gzip zstd brotli lz4 small-pages version-2 delta delta-lengths".split(" ");

async function columnsOf(source) {
  const [names, ...rows] = Object.values(await rowsOf(source));
  return names.map((name, at) => [name, ...rows.map((cells) => cells[at])]);
}

Deno.test("Parquet serves as a graph, attributes, communities and sets", async () => {
  const bytes = parquet("people-edges"), { edges } = sketched("a-b=1 b-c=2 c-a=3 c-d=4 d-e=5 e-f=6 f-d=7");
  for (const source of [new Blob([bytes]), inPieces(bytes, 3), gzipSync(bytes)]) await assertReads(source, edges);
  const graph = await assertReads(bytes, edges), { communities } = await readCover(parquet("people-groups"));
  assert.deepEqual((await readAttributes(parquet("people-nodes"), { graph })).columns.used, { number: ["age"] });
  assert.deepEqual(communities.map(({ members }) => members.join("")), ["abc", "def"]);
  assert.deepEqual((await readSets(parquet("people-pairs"), graph)).sets, [["a", "e"]]);
  await assertRefused(() => readGraph(parquet("bad-weight"), { name: "x.parquet" }), InputError, "x.parquet row 4:");
});

Deno.test("each codec, encoding and version of page gives the same cells, with zlib and without", async () => {
  const rows = range(300).map((row) => [
    row % 7 ? `${row * row - 500}` : "",
    row % 11 ? `node ${Math.floor(row / 3)}${row > 250 ? "é" : ""}` : "",
    `${row / 8}`,
    range(row % 4).map((tag) => `t${tag}`).join(";"),
  ]);
  const { getBuiltinModule } = process;
  for (const modules of [() => undefined, getBuiltinModule]) {
    process.getBuiltinModule = modules;
    for (const way of WAYS) {
      assert.deepEqual(Object.values(await rowsOf(parquet(way))), [["number", "name", "share", "tags"], ...rows], way);
    }
  }
});

Deno.test("each type of Parquet's has its exact text", async () => {
  const moments = ["2024-01-05T10:00:00.123456789", "1969-12-31T23:59:59.999999999", ""];
  assert.deepEqual(await columnsOf(parquet("types")), [
    ["int64", "9223372036854775807", "-9007199254740993", ""],
    ["uint64", "18446744073709551615", "0", ""],
    ["uint32", "4294967295", "0", ""],
    ["double", `1${"0".repeat(23)}`, "3", ""],
    ["float", "0.1", "1.2345678", "3e-30"],
    ["half", "0.1", "2", ""],
    ["flag", "true", "false", ""],
    ["decimal", "12345678901234567890.12", "-0.005", "7"],
    ["day", "2024-02-29", "1900-01-01", ""],
    ["nanos", ...moments],
    ["utc", "2024-01-05T10:00:00Z", "1970-01-01T00:00:01.5Z", ""],
    ["time", "09:30:00", "23:59:59.25", ""],
    ["category", "oak", "007", ""],
    ["bytes", "elm", "ff00", ""],
    ["uuid", "00000000-0000-0000-0000-000000000001", "", ""],
    ["lists", "1;2;3", "", ""],
    ["place.city", "Oslo", "", ""],
    ["place.zone", "1", "2", ""],
  ]);
  assert.deepEqual(await columnsOf(parquet("int96")), [["at", ...moments]]);
});

Deno.test("the index of a frame of pandas is its first column", async () => {
  assert.deepEqual(await columnsOf(parquet("index")), [["", "ann", "bob"], ["age", "30", "41"]]);
  assert.deepEqual(await columnsOf(parquet("range-index")), [["id", "5", "7"], ["age", "30", "41"]]);
});

Deno.test("another writer's dictionaries of any size and its row groups are read back", async () => {
  for (const distinct of [1, 2, 3, 17, 255, 257, 5000]) {
    const data = range(20_000).map((row) => row % 13 ? `n${row * 7919 % distinct}` : null);
    const written = parquetWriteBuffer({
      columnData: [{ name: "a", type: "STRING", data }],
      rowGroupSize: [9, 15_000],
    });
    assert.deepEqual(await columnsOf(written), [["a", ...data.map((text) => text ?? "")]]);
  }
});

Deno.test("Parquet that is cut off is refused, and a changed byte gives no other error than ours", async () => {
  for (const way of ["none", "zstd", "small-pages", "version-2", "delta", "types"]) {
    const bytes = parquet(way);
    for (let at = 5; at < bytes.length; at += 37) {
      await assertRefused(() => rowsOf(bytes.subarray(0, at)), InputError, "cut off or damaged");
      await rowsOf(bytes.with(at, ~bytes[at])).catch((error) => assert.ok(error instanceof InputError, error.stack));
    }
  }
});

Deno.test("a few bytes of Parquet cannot stand for a huge table", async () => {
  const refused = (declared, type, text, limits) =>
    assertRefused(() => rowsOf(declaringParquet(declared), { limits }), type, text);
  assert.deepEqual(await rowsOf(declaringParquet({})), { 1: ["a"], 2: ["7"] });
  await refused({ rows: 5e9, values: 1 }, LimitError, "rows");
  await refused({ rows: 2e8 }, LimitError, "too much for a file of its size");
  await refused({ rows: 2e6 }, LimitError, "cells", { bytes: 1e6 });
  await refused({ values: 2e9 }, LimitError, "values in a page");
  await refused({ size: 2e9, codec: 1 }, LimitError, "bytes in a page");
  await refused({ size: 2e8, codec: 1 }, LimitError, "inflates to over");
  await refused({ rows: 5, values: 1 }, InputError, "damaged");
  await refused({ page: [...gzipSync(new Uint8Array(2e7))], size: 4, codec: 2 }, InputError, "damaged");
  const lz4 = [0x1f, 0, 1, 0, ...range(1000).fill(255), 0, 0];
  for (const codec of [5, 7]) await refused({ page: lz4, size: 4, codec }, InputError, "damaged");
  await refused({ codec: 3 }, InputError, "LZO");
  // A run of a billion nulls, in a page of one.
  const page = [6, 0, 0, 0, 0x80, 0x80, 0x80, 0x80, 0x07, 0];
  assert.deepEqual(await rowsOf(declaringParquet({ page, isOptional: true })), { 1: ["a"], 2: [""] });

  const long = "a".repeat(1e5), data = range(300).map(() => long);
  const repeats = parquetWriteBuffer({ columnData: [{ name: "a", type: "STRING", data }], statistics: false });
  await assertRefused(() => rowsOf(repeats, { limits: { bytes: 1e7 } }), LimitError, "of text in its cells");
});
