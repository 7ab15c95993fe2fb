// Long JSON, as it comes in pieces. JSON.parse on the whole text is the oracle.
import { Random } from "../../core/collections/random.ts";
import { readJson } from "../../core/text/json.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { detect, graphFromEdges, readResult, writeResult } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { encoded, inPieces } from "../support/reading.ts";

const read = (text, size = 5000) => TextFile.use(inPieces(encoded(text), size), {}, readJson);
const NAMES = ["a", "", "7", "0", "__proto__", 'say "no", ] \\', "ö", "/* x */"];

/** JSON of some `size` values, with names that repeat. */
function textOf(random, size, depth = 0) {
  const pick = (items) => items[random.below(items.length)];
  if (size <= 1) return pick([JSON.stringify(pick(NAMES)), "-1.5e3", "0.12345678901234567", "12", "null", "[]", "{}"]);
  const count = depth > 5 ? size : pick([1, 2, 3, 20]), isList = random.below(2) === 0;
  const entries = Array.from({ length: count }, (_, at) => {
    const name = JSON.stringify(random.below(8) === 0 ? pick(NAMES) : `${count - at}`);
    return (isList ? "" : `${name}:`) + textOf(random, Math.floor(size / count), depth + 1);
  }).join(pick([",", ", ", "\r\n,"]));
  return isList ? `[${entries}]` : `{${entries}}`;
}

Deno.test("long JSON of any shape has the value, and the order of fields, that JSON.parse gives", async () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = new Random(seed), text = textOf(random, 30_000), value = await read(text, 1000 + 997 * seed);
    assert.ok(JSON.stringify(value) === JSON.stringify(JSON.parse(text)), `seed ${seed}`);
    assert.deepEqual(value, JSON.parse(text));
  }
});

Deno.test("comments, spare commas, long numbers and values in a row are taken anywhere in it", async () => {
  const count = 9000, numbers = [...Array(count).keys()];
  const typed = numbers.map((at) =>
    `{"a": [${at}, ${" ".repeat(at % 40)}], /* ] ${"x".repeat(at % 50)} */ "b": 1} // ,\n`
  );
  const expected = numbers.map((at) => ({ a: [at], b: 1 }));
  assert.deepEqual(await read(typed.join("")), expected);
  assert.deepEqual(await read(`[${typed.join(",")}]`), expected);
  const long = "x".repeat(300_000), list = JSON.stringify(expected);
  assert.deepEqual(await read(`[${list}, "${long}", /*${long}*/ ${list}]`), [expected, long, expected]);
  const fields = `"a": ${list}, "b": 12345678901234567890, "c": ${list}`;
  assert.equal((await read(`{${fields}}`)).b, "12345678901234567890");
  assert.equal((await read(`{${fields}, "formatVersion": 2, "unassigned": []}`)).b, 12345678901234567000);
});

Deno.test("a fault far into it is given with its line", async () => {
  const lines = Array.from({ length: 20_000 }, (_, at) => `{"a": [${at}, "b"]},`);
  for (const [fault, code] of [['{"a" 1},', "bad-syntax"], ["[1,,2],", "bad-syntax"], ["[".repeat(300), "too-large"]]) {
    await assert.rejects(read(["[", ...lines, fault, ...lines, "0]"].join("\r\n")), { code, line: 20_002 });
  }
  await assert.rejects(read(["[", ...lines].join("\n")), { line: 20_001, message: /copied whole/ });
});

Deno.test("very many lists are read the same", async () => {
  const text = JSON.stringify({ lists: Array.from({ length: 600_000 }, (_, at) => [at]) }).replaceAll("],", "],\n");
  assert.ok(JSON.stringify(await read(text)) === JSON.stringify(JSON.parse(text)));
  await assert.rejects(read(text.replace("[590000]", "[x]")), { code: "bad-syntax", line: 590_001 });
});

Deno.test("a saved result with many edges opens whole, and a wrong end among them is refused", async () => {
  const graph = graphFromEdges(range(40_000).map((node) => [node, (7 * node + 1) % 40_000, 1 + node % 3 / 8]));
  const result = await detect(graph, { method: "leiden" }), text = [...writeResult(result, "json", { graph })].join("");
  assert.deepEqual(await readResult(text), { result, graph });
  for (const end of ["-1", "1.5", '"7"', "40000"]) {
    const damaged = text.replace(/("targets": \[(?:\d+,){20000})\d+/, `$1${end}`);
    await assert.rejects(readResult(damaged), { code: "bad-value" });
  }
});
