// A table that comes in batches must give the graph that `readGraph` makes of it whole.
import { describeNotes, describeReading } from "../../cli/summaries/reading.ts";
import { Random } from "../../core/collections/random.ts";
import { readGraph } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { ROOT } from "../support/command.ts";
import { randomEdges, range, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { readInShards } from "../support/shards.ts";

const RING = range(1500).map((at) => [at + 1, (at + 1) % 1500 + 1]);
const NAMED = RING.map((ends) => ends.map((node) => `n${node}`));

function linksOf({ ids, offsets, neighbours, weights }) {
  return ids.flatMap((id, node) =>
    range(offsets[node + 1] - offsets[node], offsets[node]).map((at) => [id, ids[neighbours[at]], weights?.[at] ?? 1])
  ).filter(([, , weight]) => weight > 0).sort();
}

/** Reads the files in batches, and checks the graph and what is said of it against `whole`. */
async function assertAsWhole(files, options = {}, whole = Object.values(files).join("")) {
  const graph = await readGraph(whole, options), read = await readInShards(files, options);
  assert.deepEqual([read.ids, read.links], [graph.ids.toSorted(), linksOf(graph)]);
  const counts = (summary) => summary.match(/^(?:Read| {2}Edges).*/gm);
  assert.deepEqual(counts(read.summary), counts(describeReading("data", graph)));
  return read;
}

const refuses = (files, message, options) => assert.rejects(readInShards(files, options), { message });

Deno.test("the sample tables are read as detect reads them", async () => {
  const names = [
    ...["all-pairs-0-1", "hash-in-name", "header-plantA-plantB", "ids-as-floats", "lender-borrower", "message-log"],
    ...["neo4j-admin", "org-chart", "repeats-are-ties", "season-home-away", "signed-ratings", "totals-row"],
    ...["transaction-numbers", "users-and-films"],
  ].map((name) => `${name}.csv`);
  for (
    const name of [...names, "contacts-tij.tsv", "contacts-with-roles.tsv", "markdown-table.txt", "psql-output.txt"]
  ) {
    await assertAsWhole({ [name]: Deno.readTextFileSync(`${ROOT}tests/tables/${name}`) });
  }
});

Deno.test("repeats, blank ends and weights that are not positive follow detect's rules, over any batches", () =>
  forAll(
    fc.tuple(fc.nat(), fc.constantFrom(undefined, "sum", "max", "once"), fc.boolean(), fc.constantFrom(0, 5, 400)),
    async ([seed, repeats, weights, strays]) => {
      const random = new Random(seed), pairs = randomEdges(300, 500, seed).map((ends) => ends.map((end) => `n${end}`));
      // With few strays this is a list of ties in both directions, and with many a log.
      const listed = [
        ...pairs,
        ...pairs.map(([a, b]) => [b, a]),
        ...pairs.slice(0, strays),
        ["lone", ""],
        ["NULL", "x"],
      ];
      const rows = random.shuffle(listed).map((ends) => [...ends, (random.below(40) - 3) / 10]);
      await assertAsWhole({ "log.csv": toLines([["source", "target", "weight"], ...rows], ",") }, { repeats, weights });
    },
    30,
  ));

Deno.test("rows without weights are counted, even those that repeat one of the first", async () => {
  const { links } = await assertAsWhole({ "a.txt": toLines([...RING, ...RING.slice(0, 9), ...RING.slice(0, 9)]) });
  assert.deepEqual(links[0], ["1", "1500", 1]);
  assert.deepEqual(links[1], ["1", "2", 3]);
});

Deno.test("the notes count the rows that made no link, and name the first", async () => {
  const rows = NAMED.map(([a, b], at) => [a, at % 700 === 650 ? "" : b, at % 500 === 450 ? -1 : 2]);
  const { notes } = await assertAsWhole({ "a.csv": toLines(rows, ",") });
  assert.match(describeNotes(notes), /3 weights are not positive, the first at a\.csv line 451\./);
  assert.match(describeNotes(notes), /2 entries lack a node, the first at a\.csv line 651\./);
});

Deno.test("a first line of counts is no edge", async () => {
  const long = range(21_000).map((at) => [1 + at % 7000, 1 + (at + 1 + Math.floor(at / 7000)) % 7000]);
  for (const counts of ["7000 21000", "7000 7000 21000", "7000", "# made by hand\n7000 21000"]) {
    const { summary, scans } = await assertAsWhole({ "a.txt": `${counts}\n${toLines(long, " ")}` });
    assert.deepEqual([/counts on line/.test(summary), scans], [true, 1], summary);
  }
  assert.equal((await assertAsWhole({ "a.txt": `7000 20999\n${toLines(long, " ")}` })).ids.length, 7001);
  assert.equal((await assertAsWhole({ "a.txt": toLines(long, " ") })).scans, 0);
  await refuses({ "a.txt": `1500 1500\n${toLines(RING, " ")}` }, /^a\.txt line 1: .*may count the nodes/);

  const [first, second] = [long.slice(0, 11_000), long.slice(11_000)].map((rows) => toLines(rows, " "));
  await assertAsWhole({ "xaa": `7000 21000\n${first}`, "xab": second });
  await assertAsWhole({ "a": `7000 11000\n${first}`, "b": `7000 7000 10000\n${second}` }, {}, first + second);
});

Deno.test("the first weight that shows the decimal mark decides it for all batches", async () => {
  const table = (odd, separator = "\t") => ({
    "a.txt": toLines(NAMED.map((ends, at) => [...ends, odd[at + 1] ?? 2]), separator),
  });
  const weightsOf = ({ links }) => [...new Set(links.map(([, , weight]) => weight))].sort();
  assert.deepEqual(weightsOf(await assertAsWhole(table({ 500: "0,5", 1400: "1,250" }))), [0.5, 1.25, 2]);
  assert.deepEqual(weightsOf(await assertAsWhole(table({ 500: "1,250", 1400: "0.5" }))), [0.5, 1250, 2]);
  assert.deepEqual(weightsOf(await assertAsWhole(table({ 5: "1,250", 1400: "0.5" }))), [0.5, 1250, 2]);
  await refuses(table({ 500: "0,5", 1400: "0.5" }), /^a\.txt line 1400: .*not a number with a decimal comma/);
  await refuses(table({ 500: "1,250", 1400: "0,5" }), /^a\.txt line 500: .*may mean 1250/);
  await refuses(table({ 1400: "1.250" }, ";"), /^a\.txt line 1400: .*may mean 1.25/);
  assert.equal((await assertAsWhole(table({ 5: "0.5" }))).scans, 0);
});

Deno.test("each file may have its own titles and header, but not other columns", async () => {
  const [first, second] = [NAMED.slice(0, 900), NAMED.slice(900)].map((rows) => rows.map((ends) => [...ends, 1.5]));
  const csv = (header, rows) => toLines([...header ? [[header]] : [], ...rows], ",");
  const headed = csv("source,target,weight", first), whole = headed + csv("", second);
  for (const header of ["", "source,target,weight", "Calls in June\n\nSource,Target,Weight"]) {
    await assertAsWhole(
      { "a.csv": headed, "old/a.csv": csv(header, second), "z.csv": "source,target,weight\n" },
      {},
      whole,
    );
  }
  await refuses(
    { "a.csv": headed, "b.csv": csv("source,weight,target", second.map(([a, b, weight]) => [a, weight, b])) },
    /^b\.csv has the header "source,weight,target", and a\.csv has the header "source,target,weight"\./,
  );
  const bare = csv("", first), options = { skipsMalformed: true };
  await refuses({ "a.csv": bare, "b.csv": csv("from,to,year", second) }, /^b\.csv has the header .* has no header/);
  await refuses(
    { "a.csv": bare, "b.csv": csv("", NAMED) },
    /^b\.csv has 2 comma-separated columns, and a\.csv has 3/,
    options,
  );
  await refuses({ "a.csv": bare, "b.tsv": toLines(second) }, /^b\.tsv has 1 comma-separated column/, options);
});

Deno.test("a batch gets the columns of the first lines, though its own rows would suggest others", async () => {
  const log = range(600).map((at) => [1000 + (at >> 2), at % 50, 1 + (at % 50 + at % 7) % 49]);
  const { ids } = await assertAsWhole({ "a": "1 2 7\n1 3 8\n2 3 9\n".repeat(150), "b": toLines(log, " ") });
  assert.ok(ids.includes("1000") && ids.includes("1149"));
});

Deno.test("malformed rows are named by their lines, wherever they are", async () => {
  const lines = ["Calls in May", "", "when;From;To;Weight", ...NAMED.map(([a, b]) => `x;${a};${b};1,5`)];
  lines.splice(20, 0, 'x;"d;e;1');
  lines.splice(900, 0, "x;f\ufffd;g;1", "x;h;i;many", 'x;"j;k";l;3', "x;m;o;1;2");
  const files = { "a.csv": lines.join("\n") }, { ids, notes } = await readInShards(files, { skipsMalformed: true });
  assert.match(
    describeNotes(notes),
    /Skipped 4 malformed rows.*line 21: .*line 901: .*UTF-8.*line 902: weight "many"/s,
  );
  assert.deepEqual(ids, ["j;k", "l", ...NAMED.map(([id]) => id)].sort());
  await refuses(files, /^a\.csv line 21: .*quote.* With --skip-malformed/);
});

Deno.test("Parquet follows the same rules, and takes neither a time nor pandas's index for weights", async () => {
  const rows = [...RING, ...RING.slice(0, 20), [1501, null]];
  const records = rows.map(([a, b], at) => ({
    a,
    b,
    when: `${17e17 + at * 7919 % 1500 * 1e12}`,
    __index_level_0__: 3 * at,
  }));
  await assertAsWhole({ "a.parquet": records }, {}, toLines(rows, ","));

  const weighed = rows.map(([source, target], at) => ({ source, target, weight: at % 5 - 1 }));
  const whole = toLines([["source", "target", "weight"], ...weighed.map(Object.values)], ",");
  assert.equal((await assertAsWhole({ "a.parquet": weighed }, {}, whole)).scans, 0);
  await refuses(
    { "a.parquet": weighed.with(999, { source: 1, target: 2, weight: null }) },
    /^a\.parquet row 1001: .*missing/,
  );

  const plain = rows.map(([source, target]) => ({ source, target }));
  await refuses({ "a.parquet": weighed, "b.parquet": plain }, /^b\.parquet has nothing in the column "weight"/);
  await refuses({ "a.parquet": plain, "b.parquet": weighed }, /some of the files have the column "weight"/);
});
