// The formats of particular programs: LGL, GDF, UCINET, Cytoscape, Infomap, Neo4j and VOSviewer.
import { InputError, readGraph } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { assertReads, encoded, inPieces, propertiesOf, sketched } from "../support/reading.ts";

const json = JSON.stringify;
const person = (identity, name) => ({ identity, labels: ["Person"], properties: { name } });
const knows = (identity, start, end, weight) => ({ identity, start, end, type: "KNOWS", properties: { weight } });
const elementId = (number) => `4:5fd508ae-451d-4956-b6c4-17ded2eda554:${number}`;

const GDF = `nodedef> name VARCHAR, label VARCHAR(32), Year of birth INT default 1900, color VARCHAR
1,'Ash, the elder',1950,'255,0,0'
2,"O""Box"
3,d'Elm,,'0,0,9'
edgedef> node1 VARCHAR,node2 VARCHAR,directed BOOLEAN,weight DOUBLE default 2
'1', '2',true,0.5
2,3,false,
`;
const XGMML = `<?xml version="1.0"?>\n<!-- a note -->\n<graph label="n" directed="1"><att name="name" value="n"/>
<node id="-1" label="a"><att name="in" type="list"><att value="x"/><att value="y"/></att><graphics x="1" y="2" fill="#f00"/></node>
<node id="-2" label="g"><att><graph><node xlink:href="#-1"/><node id="7" label="b"/></graph></att></node>
<edge source="-1" target="7"><att name="score" type="real" value="2.5"/></edge></graph>`;
const CX = json([
  { numberVerification: [{ longNumber: 281474976710655 }] },
  { nodeAttributes: [{ po: [5, 6], n: "in", v: ["x", "y"], d: "list_of_string" }] },
  { nodes: [{ "@id": 5, "n": "a" }] },
  { edges: [{ "@id": 5, "s": 5, "t": 6, "i": "binds" }] },
  { nodes: [{ "@id": 6, "n": "b" }, { "@id": 0, "n": "c" }] },
  { edgeAttributes: [{ po: 5, n: "weight", v: "2.500", d: "double" }] },
  { cartesianLayout: [{ node: 0, x: 1, y: 2 }] },
]);

/** By format: a text, and the graph that it is. */
const READ = {
  "lgl": {
    "a node alone": ["# a\nb\nc\n# b\nc\n# d\n", "a-b a-c b-c d"],
    "whole numbers for nodes and weights": ["# 0\n1 2\n2 7\n# 1\n2 3\n", "0-1=2 0-2=7 1-2=3"],
    "two kinds of node": ["#a\nx 0.5\ny\n#b\nx 2\n", "a-x=0.5 a-y b-x=2"],
  },
  "edges": {
    "a comment of one word": ["# edges\n1 2\n2 3\n", "1-2 2-3"],
    "counts in comments": ["# 3\n# 2\n1 2\n3 1\n", "1-2 1-3"],
    "comments between parts": ["# train\n1 2\n2 3\n# test\n3 4\n", "1-2 2-3 3-4"],
    "a comment for each time": ["# 1\n1 2\n1 3\n# 2\n2 3\n2 4\n", "1-2 1-3 2-3 2-4"],
    "comments that are nodes too": ["# a\na b\n# b\nb c\n", "a-b b-c"],
  },
  "gdf": { "quotes, types and defaults": [GDF, `Ash,_the_elder-O"Box=0.5 O"Box-d'Elm=2`] },
  "dl": {
    "labels and rows over several lines": [
      'DL N=3\nLABELS:\n"a b",n\ndata\nDATA:\n0 2\n0 2 0 NA 0 1.0E+38 0\n',
      "a_b-n=2 data",
    ],
    "embedded labels in another order and case": [
      "dl n=3 labels embedded\ndata:\na b c\nC 1 0 0\nA 0 0 1\nB 0 0 0\n",
      "a-c b",
    ],
    "no diagonal": ["dl n=3 diagonal=absent data:\n2 0\n2 3\n0 3\n", "1-2=2 2-3=3"],
    "a lower half": ["dl n=3 format=lowerhalf\ndata:\n0\n2 0\n0 3 0\n", "1-2=2 2-3=3"],
    "an upper half and no diagonal": ["dl n = 3, format = uh diagonal absent\ndata:\n2 4\n3\n", "1-2=2 1-3=4 2-3=3"],
    "several matrices": ["DL\nN=3 NM=2\nLEVEL LABELS:\nx\ny\nDATA:\n0 1 0 1 0 0 0 0 0\n0 0 0 0 0 1 0 1 0\n", "1-2 2-3"],
    "two modes": ["dl nr=2, nc=3\nrow labels:\na,b\ncol labels: x y z\ndata:\n1 0 0\n2 1 0\n", "a-x b-x=2 b-y z"],
    "two modes of one size": ["dl nr=2 nc=2 labels embedded data:\nx y\na 1 0\nb 1 1\n", "a-x b-x b-y"],
    "an edge list": ["dl\nformat = edgelist1\nn = 4\nlabels embedded:\ndata:\n4 1 2\n1,2\n", "1-4=2 1-2 3"],
    "an edge list of two modes": ["dl nr=1 nc=2 format=edgelist2\ndata:\n1 1 3\n", "left:1-right:1=3 right:2"],
    "node lists": ["dl n=4 nm=2 format=nodelist1\nlabels: a b c d\ndata:\n1 2 3\n!\n2 3\n", "a-b a-c b-c d"],
    "node lists of two modes": ["dl nr=2 nc=2 format=nodelist2\nlabels embedded\ndata:\na x y\nb y\n", "a-x a-y b-y"],
    "node lists by place": ["dl n=3 format=nodelist1b\ndata:\n1 3\n0\n1 2\n", "1-3 2-3"],
  },
  "xgmml": { "groups": [XGMML, "a-b=2.5 g"] },
  "pajek": {
    "Infomap's free numbers": ['# x\n*Vertices\n10 "a" 0.5\n30 "b"\n7 "c"\n*Links\n10 30 2\n', "a-b=2 c"],
    "a count and free numbers": ['*Vertices 2\n1 "a"\n30 "b"\n*Edges\n1 30\n', "a-b"],
    "no vertices": ["*Bipartite 3\n1 3 2\n2 3\n", "1-3=2 2-3"],
    "layers": ["*Intra\n7 1 2 3\n8 2 3\n*Inter\n7 2 8 5\n", "1-2=3 2-3"],
    "links across layers": ["*Vertices 3\n*Multilayer\n7 1 8 2 4\n7 2 8 2 9\n", "1-2=4 3"],
    "states": ['*Vertices 2\n1 "a"\n2 "b"\n*States\n1 2 "x"\n9 1\n*Links\n1 9 3\n*Contexts\n1 2 1\n', "a-b=3"],
  },
  "apoc-csv": {
    "a node that it lacks": ["_ID, _LABELS, NAME, _START, _END, _TYPE\n0, :A, a,,,\n,,, 0, x, IN\n", "a-x"],
    "names and titles": [
      "_id;_labels;name;title;_start;_end;_type;weight\n0;:A;1.50;Dr;;;;\n1;:B;;b;;;;\n2;:A;;;;;;\n;;;;0;1;IN;2,5\n",
      "1.50-b=2.5 2",
    ],
  },
  "json": {
    "CX in fragments": [CX, "a-b=2.5 c"],
    "CX2's aliases and defaults": [
      json([
        { CXVersion: "2.0", hasFragments: false },
        { attributeDeclarations: [{ nodes: { name: { a: "n" } }, edges: { weight: { a: "w", v: 2 } } }] },
        { nodes: [..."abc"].map((n, at) => ({ id: 2 - at, v: { n } })) },
        { edges: [{ id: 0, s: 2, t: 1 }, { id: 1, s: 1, t: 0, v: { w: 3 } }] },
      ]),
      "a-b=2 b-c=3",
    ],
    "Neo4j Browser's records and paths": [
      json([
        { n: person(7, "a"), r: knows(7, 7, 8, 2), m: person(8, "b") },
        { p: { start: person(8, "b"), segments: [{ relationship: knows(7, 7, 8, 2), end: person(9, "c") }] } },
      ]),
      "a-b=2 c",
    ],
    "Neo4j's element ids": [
      json([[
        { elementId: elementId(1), labels: ["Person"], properties: { name: "a" } },
        { elementId: "5:0", startNodeElementId: elementId(1), endNodeElementId: elementId(2), type: "IN" },
        { elementId: elementId(2), labels: ["Film"], properties: { title: "b" } },
      ]]),
      "a-b",
    ],
    "a driver's numbers": [
      json([person({ low: 1, high: 0 }, "a"), knows(0, { low: 1, high: 0 }, { low: 1, high: 1 }, 2)]),
      "a-4294967297=2",
    ],
    "VOSviewer's items": [
      json({
        network: {
          items: [..."abc"].map((label, at) => ({ id: at + 1, label })),
          links: [{ source_id: 1, target_id: 2, strength: 4 }],
        },
      }),
      "a-b=4 c",
    ],
  },
  "dot": {
    "brackets in labels": [
      'graph { 1 [label="List<int>"] 2 [label=<<b>Set&lt;T&gt;</b>>] 3 [shape=record, label="<p> a\\<b"] }',
      "List<int> Set<T> a<b",
    ],
    "a subgraph that is named again": [
      "graph { subgraph s { a { b } } c -- subgraph s; subgraph s { d } -- e }",
      "a-c b-c a-e b-e d-e",
    ],
    "a strict edge that is named again": ["strict graph { a -- b [weight=3]; b -- a [weight=2]; a -- b }", "a-b=2"],
  },
};

for (const [format, kinds] of Object.entries(READ)) {
  for (const [kind, [text, sketch]] of Object.entries(kinds)) {
    Deno.test(`${format} with ${kind} is told from its content, and read`, async () => {
      const { edges, nodes } = sketched(sketch), graph = await assertReads(text, edges, { nodes });
      assert.deepEqual([graph.reading.format, graph.counts.selfLoops, graph.counts.repeatedEdges], [format, 0, 0]);
      assert.deepEqual(await readGraph(inPieces(encoded(text), 3), { inputFormat: format }), graph);
      await assertReads(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`, edges, { nodes });
    });
  }
}

const REFUSED = {
  "LGL or edges by year": ["# 2001\n1 2\n3 4\n# 2002\n2 3\n", 'inputFormat: "lgl"', 'inputFormat: "edges"'],
  "a GDF edge with a cell too many": ["edgedef>a,b,weight\nx,y,1,5\n", "line 2", "in quotes"],
  "DL that is cut off": ["dl n=2\ndata:\n0 1\n1", "line 4", "copied whole"],
  "DL with a cell too many": ["dl n=2\ndata:\n0 1\n1 0\n1\n", "line 5", "more cells"],
  "DL with a label too many": ["dl n=2 format=el1 labels embedded data:\na b\nb c\n", "line 3", '"c"'],
  "DL with a space in a label": ["dl n=2\nlabels:\nAnn Lee\nBo\ndata:\n", "line 4", "in quotes"],
  "DL with labels that it does not announce": ["dl n=2 format=el1 data:\na b\n", "line 2", "labels embedded"],
  "DL's blocks": ["dl n=2 format=blockmatrix\ndata:\n", "line 1", '"blockmatrix"'],
  "a total under APOC's CSV": ["_id,_labels,_start,_end,_type\n0,:A,,,\nTotal,,4,5,\n", "line 3", "delete"],
  "a link to no state": ["*States\n1 1\n*Links\n1 2\n", "line 4", '"2"'],
};

for (const [kind, [text, ...expected]] of Object.entries(REFUSED)) {
  Deno.test(`${kind} is refused, with the cause`, () => assertRefused(() => readGraph(text), InputError, ...expected));
}

Deno.test("the attributes of GDF, XGMML and CX are kept, with their types", async () => {
  const of = async (text) => propertiesOf(await readGraph(text));
  assert.deepEqual((await of(GDF))["d'Elm"], { "Year of birth": 1900, "color": "0,0,9", "file_id": "3" });
  assert.deepEqual((await of(XGMML)).a, { in: "x;y", x: 1, y: 2, color: "#f00", file_id: "-1" });
  assert.deepEqual(await of(CX), {
    "a": { in: "x;y", file_id: "5" },
    "b": { in: "x;y", file_id: "6" },
    "c": { x: 1, y: 2, file_id: "0" },
    "a b": { interaction: "binds" },
  });
});
