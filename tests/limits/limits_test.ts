// Each limit of docs/reference/limits.md, tried on the command under a cap on its memory and a watchdog:
// `deno task test:limits`.
import { assert } from "../support/assert.ts";
import { COMMAND, finish, inFolder } from "../support/command.ts";
import { gzip, range } from "../support/graphs.ts";
import { encoded } from "../support/reading.ts";

const MB = 2 ** 20, onLinux = { ignore: Deno.build.os !== "linux" };

/**
 * Runs `info` on a path, or on pieces of text that are sent for as long as it reads. The cap is on all writable memory.
 */
async function cappedInfo(input, megabytes, seconds = 60) {
  const args = [
    "-c",
    `ulimit -d ${1024 * megabytes}; exec "$@"`,
    "sh",
    ...COMMAND,
    "info",
    typeof input === "string" ? input : "-",
  ];
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command("sh", { args, ...pipes, signal: AbortSignal.timeout(1000 * seconds) }).spawn();
  const pieces = typeof input === "string"
    ? []
    : Iterator.from(input).map((piece) => typeof piece === "string" ? encoded(piece) : piece);
  const [outcome] = await Promise.all([finish(child), ReadableStream.from(pieces).pipeTo(child.stdin).catch(() => {})]);
  return outcome;
}

function* endless(start, unit) {
  yield start;
  for (const piece = typeof unit === "string" ? encoded(unit.repeat(MB / unit.length)) : unit;;) yield piece;
}

function* numbered(start, line) {
  yield start;
  for (let first = 0;; first += 4096) yield range(4096, first).map(line).join("");
}

const laughs = range(9).map((at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join("");
const bomb = await gzip("1 2\n".repeat(16 * MB));
const names = (prefix) => range(5000).map((at) => prefix + at).join(" ");

/** The input, the cap in MB, and what the refusal says. */
const PAST = {
  "gzip's inflation": [() => endless(bomb, bomb), 1200, /inflates to over 64 MB/],
  "a line": [() => endless("a b\n", "x"), 900, /line 2: the line is longer than 67,108,864/],
  "a quoted cell": [() => endless('a,b\n"', "x\n"), 700, /line 2: a quote is never closed/],
  "a piece of XML": [() => endless("<graphml><!--", "x\n"), 900, /no element starts for over 67,108,864/],
  "a JSON document": [() => endless('{"nodes": [', '"a", '), 1500, /JSON is read up to 500 MB/],
  "a GML document": [() => endless("graph [\n", "a 1\n"), 1500, /GML is read up to 500 MB/],
  "JSON's objects": [() => ["[", "[],".repeat(21_000_000), "[]]"], 900, /over 20,000,000 objects/],
  "nesting in XML": [() => endless("<graphml>", "<a>"), 700, /over 200 deep/],
  "nesting in XGMML": [() => endless("<graph>", "<att>"), 700, /over 200 deep/],
  "nesting in JSON": [() => ["[".repeat(MB)], 700, /over 200 deep/],
  "nesting in GML": [() => ["graph [\n", "a [ ".repeat(MB)], 700, /over 200 deep/],
  "nesting in DOT": [() => ["graph ", "{ ".repeat(MB)], 700, /over 200 deep/],
  "entities": [
    () => [`<!DOCTYPE graphml [<!ENTITY e0 "ha">${laughs}]><graphml><node id="&e9;"/></graphml>`],
    700,
    /not expanded/,
  ],
  "nodes in Pajek's header": [() => ["*Vertices 2000000000\n"], 700, /line 1: it declares over 16,000,000 nodes/],
  "nodes in Matrix Market's": [
    () => ["%%MatrixMarket matrix coordinate pattern general\n99999999999 9 1\n1 2\n"],
    700,
    /declares over/,
  ],
  "nodes in DL's": [() => ["dl n=2000000000\ndata:\n"], 700, /line 1: it declares over 16,000,000 nodes/],
  "cells that DL declares": [() => ["dl n=15000000 nm=15000000\ndata:\n0 1\n"], 700, /fewer cells/],
  "nodes that DL does not mention": [() => ["dl n=15000000 format=el1\ndata:\n1 2\n"], 700, /its length may have/],
  "edges to a subgraph that is named again": [
    () => [`graph { subgraph s { ${names("a")} }`, " b -- subgraph s;".repeat(5000), "}"],
    700,
    /over 10,000,000 edges/,
  ],
  "edges in DIMACS's": [() => ["p edge 3 99999999999\ne 1 2\n"], 700, /declares over 268,435,456 edges/],
  "nodes that nothing mentions": [() => ["*Vertices 15000000\n*Edges\n1 2\n"], 700, /a file of its length may have/],
  "edges between sets in DOT": [
    () => [`graph { { ${names("a")} } -- { ${names("b")} } }`],
    700,
    /over 10,000,000 edges/,
  ],
  "named nodes": [() => numbered("from,to\n", (at) => `a${at},b${at}\n`), 3500, /over 16,000,000 nodes/],
  "the ids' text": [() => numbered("from,to\n", (at) => `${"x".repeat(2000)}${at},b\n`), 3500, /over 512 MB of text/],
  "edges": [() => endless("", "1 2\n"), 4000, /more than 268,435,456 edges/],
};

for (const [limit, [input, megabytes, message]] of Object.entries(PAST)) {
  Deno.test(`past the limit on ${limit}, a file is refused within ${megabytes} MB`, onLinux, async () => {
    const { code, stderr } = await cappedInfo(input(), megabytes);
    assert.match(stderr, /^coterie: [^\n]+\n$/);
    assert.deepEqual([code, message.test(stderr)], [1, true], stderr);
  });
}

Deno.test(
  "a file of over 16 GB is refused before it is read",
  onLinux,
  () =>
    inFolder({ "huge.txt": "1 2\n" }, async (folder) => {
      Deno.truncateSync(`${folder}/huge.txt`, 16_385 * MB);
      assert.match((await cappedInfo(`${folder}/huge.txt`, 700)).stderr, /huge\.txt: the file is over 16 GB/);
    }),
);

/** The input, the cap in MB, and what is read. */
const WITHIN = {
  "XML on one line of 100 MB": [
    () => ["<graphml><graph>", '<edge source="a" target="b"/>'.repeat(3_600_000), "</graph></graphml>"],
    900,
    /2 nodes and 1 weighted edge/,
  ],
  "nesting 200 deep": [() => [`graph ${"{".repeat(200)} a -- b ${"}".repeat(200)}`], 700, /2 nodes/],
  "a million nodes that nothing mentions": [() => ["*Vertices 1000000\n"], 900, /1,000,000 nodes/],
};

for (const [kind, [input, megabytes, message]] of Object.entries(WITHIN)) {
  Deno.test(`${kind} is read within ${megabytes} MB`, onLinux, async () => {
    const { stdout, stderr } = await cappedInfo(input(), megabytes);
    assert.match(stdout, message, stderr);
  });
}
