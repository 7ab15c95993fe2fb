// The bodies that ask the most memory of each reader, at the size limit. `startServer` checks Deploy's 768 MB.
import { assert } from "../support/assert.ts";
import { form, IS_LINUX, okText, startServer } from "../support/server.ts";

const FULL = 15.5 * 2 ** 20;

/** `start`, then as many pieces as fit in a body, then `end`. */
function filled(start, piece, end = "", size = FULL) {
  const pieces = [start];
  for (let length = 0; length < size; length += pieces.at(-1).length) pieces.push(piece(pieces.length));
  return pieces.join("") + end;
}

const name = (at) => `n${at.toString(36)}`;
const random = (count) => {
  let state = 1;
  return () => (state = Math.imul(state, 1664525) + 1013904223 >>> 0) % count;
};
const edges = (nodes, more = "") => {
  const next = random(nodes);
  return filled("", () => `${next().toString(36)} ${next().toString(36)}${more}\n`);
};
const withTable = (attributes) => ["detect?k=2", form({ graph: "n1 n2\nn2 n3\n", attributes })];
const describedWidely = (columns) => {
  const rows = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((at) => `n${at}${`,${at}`.repeat(columns)}\n`);
  const describe = `id,${Array.from({ length: columns }, (_, at) => name(at))}\n${rows.join("")}`;
  return ["detect", form({ graph: "n1 n2\nn2 n3\nn4 n5\nn6 n7\nn8 n9\n", describe })];
};
const describedAtLength = (size) => {
  const describe = filled("id,a,b,c\n", (at) => `${name(at)},${at},${at % 997},c${at % 9973}\n`, "", size);
  return ["detect", form({ graph: filled("", (at) => `${name(at)} ${name(at >> 3)}\n`, "", 4e6), describe })];
};
const DEFAULTS = Array.from({ length: 64 }, (_, at) => `<key id="k${at}" for="node"><default>1</default></key>`).join(
  "",
);

const SHAPES = {
  "the most nodes and edges": () => ["detect", edges(399_989)],
  "as a report": () => ["detect?format=html", edges(399_989)],
  "weighted and directed, as GEXF": () => ["detect?method=block-model&k=4&directed&format=gexf", edges(149_993, " 2")],
  "a star of triangles":
    () => ["detect?format=html", filled("", (at) => `h a${at}\nh b${at}\na${at} b${at}\n`, "", 5.5e6)],
  "new names": () => ["detect", filled("", (at) => `${name(2 * at)} ${name(2 * at + 1)}\n`)],
  "one edge again and again": () => ["detect", filled("", () => "1 2\n")],
  "one line of separators": () => ["detect", filled("a,b\n", () => ",,,,,,,,")],
  "one line of cells": () => ["detect", filled("", () => "a,b,")],
  "one quoted line of cells": () => ["detect", filled('a,b\n"x ""y""",', () => "a,b,")],
  "many columns": () => [
    "detect",
    filled("source,target", (at) => `,${name(at)}`, "\n", 2e6) +
    filled("", () => `a,b${",1".repeat(3e5)}\n`, "", 13e6),
  ],
  "properties of edges": () => ["detect", filled("source,target,a,b,c,d,e,f\n", (at) => `${at},0,a,b,c,d,e,f\n`)],
  "a full matrix": () => ["detect", filled("", () => `${"1 ".repeat(2790)}\n`, "", 2790 * 5581)],
  "an adjacency list":
    () => ["detect?input-format=adjacency-list", filled("", (at) => `${name(at)}${" a b c".repeat(300)}\n`)],
  "JSON of empty lists": () => ["detect", filled("[", () => "[],", "[]]")],
  "JSON of numbers": () => ["detect", filled('{"0":[', () => "0,", "0]}")],
  "JSON of fields": () => ["detect", filled('{"a":{"a":1', (at) => `,"${name(at)}":1`, "}}")],
  "JSON of nodes": () => ["detect", filled('{"edges":[],"nodes":[', () => "1,", "1]}")],
  "JSON of columns": () => ["detect", filled('{"edges":{"source":[', () => "1,", "1]}}")],
  "JSON with slips": () => ["detect", filled("[[1,2,", () => "NaN,", "]]")],
  "GML": () => ["detect", filled("graph [", (at) => `node[id ${at % 3e5} a 1 b 2 c 3]`, "]")],
  "DOT's chain": () => ["detect", filled("graph {", () => "a--b--", "a}")],
  "DOT's set": () => ["detect", filled("graph { x -- {", () => "a b ", "}}")],
  "GraphML's defaults":
    () => ["detect", filled(`<graphml>${DEFAULTS}<graph>`, (at) => `<node id="${at % 3e5}"/>`, "</graph></graphml>")],
  "one element of XML":
    () => ["detect", filled("<graphml><graph><node", (at) => ` ${name(at)}=""`, "/></graph></graphml>")],
  "a wide table": () =>
    withTable(
      filled("id", (at) => `,${name(at)}`, "\n", 2e6) + filled("", (at) => `n${at}${",1".repeat(3e5)}\n`, "", 3e6),
    ),
  "a table of lists": () => withTable(filled("id,tags\n", (at) => `n${at},${at};${"a;b;c;d;".repeat(40)}\n`)),
  "a long table": () => withTable(filled("node,attribute,value\n", (at) => `n${at % 9},${name(at % 3e5)},1\n`)),
  "a wide table that describes": () => describedWidely(70_000),
  "the widest table that describes": () => describedWidely(49_000),
  "a tall table that describes": () => describedAtLength(8e6),
  "the tallest table that describes": () => describedAtLength(4.1e6),
  "lines of members": () => ["evaluate", form({ found: filled("", () => "a\n"), truth: "a\n" })],
  "two covers": () => {
    const cover = filled("", (at) => `${name(at)}${at % 50 ? "\t" : "\n"}`, "", 7.5e6);
    return ["evaluate", form({ found: cover, truth: cover })];
  },
  "JSON of labels":
    () => ["evaluate", form({ found: filled('{"a":1', (at) => `,"${name(at)}":${at}`, "}"), truth: "a\n" })],
  "the most fields": () => ["detect", filled('{"a":{"a":1', (at) => `,"${name(at)}":1`, "}}", 3.8e6)],
  "the most attributes": () =>
    withTable(filled("node,attribute,value\n", (at) => `n${at % 13},${name(at % 98_000)},1\n`, "", 13e6)),
  "a part with many headers": () => {
    const body = filled("--x\r\n", (at) => `${name(at)}: 1\r\n`, "\r\na b\r\n--x--\r\n");
    return ["detect", body, { headers: { "content-type": "multipart/form-data; boundary=x" } }];
  },
  "many parts": () => {
    const body = filled(
      "",
      () => '--x\r\nContent-Disposition: form-data; name="graph"; filename="a"\r\n\r\na b\r\n',
      "--x--\r\n",
    );
    return ["detect", body, { headers: { "content-type": "multipart/form-data; boundary=x" } }];
  },
};

Deno.test("the most demanding bodies, one after the other, are answered or refused within Deploy's memory", async (t) => {
  await using server = await startServer();
  for (const [shape, make] of Object.entries(SHAPES)) {
    await t.step(shape, async () => {
      const [path, body, init] = make(),
        response = await server.post(`/v1/${path}`, body, init),
        text = await response.text();
      assert.ok([200, 400, 413, 422].includes(response.status), text.slice(0, 300));
      await okText(server.post("/v1/info", "a b\n"));
    });
  }
  if (IS_LINUX) console.log({ peak: server.megabytes("VmHWM") });
});
