// The bodies that ask the most memory of each reader, at the default size limit.
import { assert } from "../support/assert.ts";
import { range, toLines } from "../support/graphs.ts";
import {
  BEHIND_PROXY,
  documentedMegabytes,
  eventually,
  form,
  fromClient,
  IS_LINUX,
  okText,
  pause,
  startServer,
} from "../support/server.ts";

const MAX_MB = 8, FULL = (MAX_MB - 0.25) * 2 ** 20;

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
/** A tree with a path through it, which is fitted quickly and has many levels. */
const tree = (nodes) =>
  toLines(range(nodes).flatMap((at) => [[at + 1, at >> 3], [at + 1, at]].map((ends) => ends.map(name))));
const withTable = (attributes) => ["detect?k=2", form({ graph: "n1 n2\nn2 n3\n", attributes })];
const describedWidely = (columns) => {
  const rows = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((at) => `n${at}${`,${at}`.repeat(columns)}\n`);
  const describe = `id,${Array.from({ length: columns }, (_, at) => name(at))}\n${rows.join("")}`;
  return ["detect", form({ graph: "n1 n2\nn2 n3\nn4 n5\nn6 n7\nn8 n9\n", describe })];
};
const describedAtLength = (size) => {
  const describe = filled("id,a,b,c\n", (at) => `${name(at)},${at},${at % 997},c${at % 9973}\n`, "", size);
  return ["detect", form({ graph: filled("", (at) => `${name(at)} ${name(at >> 3)}\n`, "", 2e6), describe })];
};
const DEFAULTS = Array.from({ length: 64 }, (_, at) => `<key id="k${at}" for="node"><default>1</default></key>`).join(
  "",
);

const SHAPES = {
  "the most nodes and edges": () => ["detect", edges(199_999)],
  "as a report": () => ["detect?format=html", edges(199_999)],
  "weighted and directed, as GEXF": () => ["detect?method=block-model&k=4&directed&format=gexf", edges(74_993, " 2")],
  "the most nodes, as GraphML": () => ["detect?format=graphml", tree(199_999)],
  "the most nodes, resampled": () => ["detect?method=leiden&resample=3&format=html", tree(199_999)],
  "many fits on several threads": () => ["detect?method=leiden&resample=40", tree(15_000)],
  "a star of triangles": () => [
    "detect?format=html",
    filled("", (at) => `h a${at}\nh b${at}\na${at} b${at}\n`, "", 2.6e6),
  ],
  "new names": () => ["detect", filled("", (at) => `${name(2 * at)} ${name(2 * at + 1)}\n`)],
  "one edge again and again": () => ["detect", filled("", () => "1 2\n")],
  "one line of separators": () => ["detect", filled("a,b\n", () => ",,,,,,,,")],
  "one line of cells": () => ["detect", filled("", () => "a,b,")],
  "one quoted line of cells": () => ["detect", filled('a,b\n"x ""y""",', () => "a,b,")],
  "many columns": () => [
    "detect",
    filled("source,target", (at) => `,${name(at)}`, "\n", 1e6) +
    filled("", () => `a,b${",1".repeat(15e4)}\n`, "", 6.5e6),
  ],
  "properties of edges": () => ["detect", filled("source,target,a,b,c,d,e,f\n", (at) => `${at},0,a,b,c,d,e,f\n`)],
  "a full matrix": () => ["detect", filled("", () => `${"1 ".repeat(1970)}\n`, "", 1970 * 3941)],
  "an adjacency list": () => [
    "detect?input-format=adjacency-list",
    filled("", (at) => `${name(at)}${" a b c".repeat(300)}\n`),
  ],
  "JSON of empty lists": () => ["detect", filled("[", () => "[],", "[]]")],
  "JSON of numbers": () => ["detect", filled('{"0":[', () => "0,", "0]}")],
  "JSON of fields": () => ["detect", filled('{"a":{"a":1', (at) => `,"${name(at)}":1`, "}}")],
  "JSON of nodes": () => ["detect", filled('{"edges":[],"nodes":[', () => "1,", "1]}")],
  "JSON of columns": () => ["detect", filled('{"edges":{"source":[', () => "1,", "1]}}")],
  "JSON with slips": () => ["detect", filled("[[1,2,", () => "NaN,", "]]")],
  "GML": () => ["detect", filled("graph [", (at) => `node[id ${at % 15e4} a 1 b 2 c 3]`, "]")],
  "DOT's chain": () => ["detect", filled("graph {", () => "a--b--", "a}")],
  "DOT's set": () => ["detect", filled("graph { x -- {", () => "a b ", "}}")],
  "GraphML's defaults": () => [
    "detect",
    filled(`<graphml>${DEFAULTS}<graph>`, (at) => `<node id="${at % 15e4}"/>`, "</graph></graphml>"),
  ],
  "one element of XML": () => [
    "detect",
    filled("<graphml><graph><node", (at) => ` ${name(at)}=""`, "/></graph></graphml>"),
  ],
  "a wide table": () =>
    withTable(
      filled("id", (at) => `,${name(at)}`, "\n", 1e6) + filled("", (at) => `n${at}${",1".repeat(15e4)}\n`, "", 1.5e6),
    ),
  "a table of lists": () => withTable(filled("id,tags\n", (at) => `n${at},${at};${"a;b;c;d;".repeat(40)}\n`)),
  "a long table": () => withTable(filled("node,attribute,value\n", (at) => `n${at % 9},${name(at % 15e4)},1\n`)),
  "a wide table that describes": () => describedWidely(35_000),
  "the widest table that describes": () => describedWidely(24_500),
  "a tall table that describes": () => describedAtLength(4e6),
  "the tallest table that describes": () => describedAtLength(2e6),
  "lines of members": () => ["evaluate", form({ found: filled("", () => "a\n"), truth: "a\n" })],
  "two covers": () => {
    const cover = filled("", (at) => `${name(at)}${at % 50 ? "\t" : "\n"}`, "", 3.7e6);
    return ["evaluate", form({ found: cover, truth: cover })];
  },
  "JSON of labels": () => [
    "evaluate",
    form({ found: filled('{"a":1', (at) => `,"${name(at)}":${at}`, "}"), truth: "a\n" }),
  ],
  "the most fields": () => ["detect", filled('{"a":{"a":1', (at) => `,"${name(at)}":1`, "}}", 1.9e6)],
  "the most attributes": () =>
    withTable(filled("node,attribute,value\n", (at) => `n${at % 13},${name(at % 49_000)},1\n`, "", 6.5e6)),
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

/** A slow machine must not end a job before its memory is at its peak. */
const SETTINGS = { ...BEHIND_PROXY, COTERIE_MAX_SECONDS: "300" };

async function sendShape(server, make) {
  const [path, body, init] = make();
  while (true) {
    const response = await server.post(`/v1/${path}`, body, init), text = await response.text();
    if (response.status !== 503) return assert.ok([200, 400, 413, 422].includes(response.status), text.slice(0, 300));
  }
}

function assertAsDocumented(server) {
  if (!IS_LINUX) return;
  const peak = server.megabytes("VmHWM");
  console.log({ peak });
  assert.ok(peak < documentedMegabytes(MAX_MB), `the server took ${peak} MB`);
}

Deno.test("the most demanding bodies, one after the other, stay within the documented memory", async (t) => {
  await using server = await startServer(SETTINGS);
  for (const [shape, make] of Object.entries(SHAPES)) {
    await t.step(shape, async () => {
      await sendShape(server, make);
      await okText(server.post("/v1/info", "a b\n"));
    });
  }
  assertAsDocumented(server);
});

Deno.test({ name: "an idle server gives back what its jobs took", ignore: !IS_LINUX }, async () => {
  await using server = await startServer(SETTINGS);
  await okText(server.post("/v1/info", "a b\n"));
  const fresh = server.megabytes();
  for (const shape of ["the most nodes, resampled", "the widest table that describes"]) {
    await sendShape(server, SHAPES[shape]);
  }
  const taken = server.megabytes("VmHWM") - fresh;
  await eventually(() => server.megabytes() - fresh < taken / 3, `it gave back two thirds of ${taken} MB`);
  console.log({ fresh, taken, idle: server.megabytes() });
});

Deno.test("the worst bodies stay within the documented memory while other clients keep the server busy", async () => {
  await using server = await startServer(SETTINGS);
  const padded = (text, size) => new TextEncoder().encode(filled(text, () => `# ${"-".repeat(1000)}\n`, "", size));
  const small = padded(tree(24_000), 4e5), large = padded("a b\n", FULL);
  const requests = [...range(28).map((at) => [at % 8 ? "info" : "detect", small]), ["info", large], ["info", large]];
  let isDone = false;
  const crowd = requests.map(async ([path, body], client) => {
    while (!isDone) {
      const response = await server.post(`/v1/${path}`, body, { headers: fromClient(client) });
      assert.ok([200, 503].includes(response.status), await response.text());
      if (!response.ok) await pause(200);
    }
  });
  for (const shape of ["as GraphML", "resampled", "the widest table", "the tallest table"]) {
    await sendShape(server, Object.entries(SHAPES).find(([title]) => title.includes(shape))[1]);
  }
  isDone = true;
  await Promise.all(crowd);
  assertAsDocumented(server);
});
