// Each format as its specification allows it and as other programs write it.
import { InputError, OptionError, readGraph } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { gzip, range } from "../support/graphs.ts";
import { assertReads, encoded, inPieces, propertiesOf, sketched } from "../support/reading.ts";

const market = (kind, body) => `%%MatrixMarket matrix ${kind}\n% a comment\n${body}`;
const graphml = (body, keys = "") =>
  `<?xml version="1.0"?>\n<graphml>${keys}\n<graph edgedefault="undirected">\n${body}\n</graph></graphml>`;
const gexf = (body) => `<gexf version="1.3"><graph>\n${body}\n</graph></gexf>`;
const json = (value) => JSON.stringify(value, null, 1);
const key = (id, domain, name, type, more = "") =>
  `<key id="${id}" for="${domain}" attr.name="${name}" attr.type="${type}">${more}</key>`;

/** By format: a text, and the graph that it is. */
const READ = {
  "adjacency-list": {
    "names": ["ash box elm\nbox elm fir\nelm fir ash\n", "ash-box ash-elm box-elm box-fir elm-fir"],
    "a node alone": ["a b c\nb c\nc\nd\n", "a-b a-c b-c d"],
    "lists in one cell": ["1\t2,3\n2\t1,3,4\n3\t1,2\n4\t2\n", "1-2 1-3 2-3 2-4"],
    "one degree": ["0 1 2 3\n1 0 2 4\n2 0 1 5\n3 0 4 5\n4 1 3 5\n5 2 3 4\n", "0-1 0-2 0-3 1-2 1-4 2-5 3-4 3-5 4-5"],
    "a survey's header": ["Name,Friend1,Friend2\na,b,c\nb,a,c\nc,a,\nd,b,c\n", "a-b a-c b-c b-d c-d"],
    "colons": ["a: b, c\nb: c\nc:\nd: a\n", "a-b a-c b-c a-d"],
    "arrows and Python's lists": ["1 -> [2, 3]\n2 -> [3]\n3 -> []\n", "1-2 1-3 2-3"],
    "colons and no spaces": ["1:2,3\n2:1,3\n3:1,2,4\n4:3\n", "1-2 1-3 2-3 3-4"],
    "a header above lists": ['node,neighbors\na,"b,c"\nb,"a,c,d"\nc,"a,b"\nd,b\n', "a-b a-c b-c b-d"],
    "lists under from and to": ["from,to\na,b;c\nb,c\nc,a\na,c;b\n", "a-b=2 a-c=2 b-c"],
    "a column that holds no nodes": [
      "Name,Grade,Friend 1,Friend 2\na,X,b,c\nb,Y,a,d\nc,X,d,NA\nd,Y,b,a\n",
      "a-b a-c b-d c-d a-d",
    ],
    "weights in brackets": ["a: b(3), c(2.5)\nb: c(1)\nc:\n", "a-b=3 a-c=2.5 b-c"],
    "weights after commas": ["1\t2,5\t3,7\n2\t3,1\n3\t4,2\n4\n", "1-2=5 1-3=7 2-3 3-4=2"],
    "degrees": ["5 3 6 7 8\n6 1 5\n7 2 5 8\n8 2 5 7\n", "5-6 5-7 5-8 7-8"],
    "a count above it": ["4\n1 2 3 4\n2 3\n3\n4 2 3\n", "1-2 1-3 1-4 2-3 2-4 3-4"],
    "NetworkX's comment": ["#run.py\n# GMT Mon Jan  4\n# \n0 1 2\n1 2\n2 3\n", "0-1 0-2 1-2 2-3"],
    "a line for each neighbour": ["a 2\nb {'weight': 2}\nc {}\nb 0\nd 0\n", "a-b=2 a-c d"],
  },
  "matrix": {
    "labels": [",a,b,c\na,0,2,1\nb,2,0,0\nc,1,0,0\n", "a-b=2 a-c"],
    "no labels": ["0 1 1 0\n1 0 1 0\n1 1 0 0\n0 0 0 0\n", "1-2 1-3 2-3 4"],
    "a title, a corner, blanks and decimal commas": ["Visits\n\nWho;a;b;c\na;-;1,5;\nb;;-;2\nc;;;-\n", "a-b=1.5 b-c=2"],
    "R's names": ['"X1" "b.c" "d"\n"1" 0 1 0\n"b+c" 1 0 3\n"d" 0 3 0\n', "1-b+c b+c-d=3"],
    "numbers above it alone": ["5,9,7,8\n0,1,1,0\n1,0,0,0\n1,0,0,2\n0,0,2,0\n", "5-9 5-7 7-8=2"],
    "distances that look like labels": ["0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0\n", "1-2 1-3=2 1-4=3 2-3=4 2-4=5 3-4=6"],
    "numbers on both sides": ["ID,5,9,7\n5,0,1,0\n9,1,0,4\n7,0,4,0\n", "5-9 9-7=4"],
    "labels above it alone": ["a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "a-b b-c"],
    "rows in another order": [",a,b,c\nc,1,0,0\na,0,0,1\nb,0,0,0\n", "a-c b"],
    "labels in another case, and a last row of totals": [
      ",A,B,C\na,0,1,0\nb,1,0,2\nc,0,2,0\nTotal,1,3,2\n",
      "a-b b-c=2",
    ],
    "negative correlations": [",a,b,c\na,1,-0.5,0.2\nb,-0.5,1,0\nc,0.2,0,1\n", "a-c=0.2 a-b=0"],
    "row numbers before its labels": [",term,a,b,c\n1,a,NA,0.5,0\n2,b,0.5,NA,0.2\n3,c,0,0.2,NA\n", "a-b=0.5 b-c=0.2"],
    "marks": [",a,b,c\na,,x,\nb,X,,x\nc,,x,\n", "a-b b-c"],
    "totals": [",a,b,c,Total\na,0,1,0,1\nb,1,0,2,3\nc,0,2,0,2\nTotal,1,3,2,6\n", "a-b b-c=2"],
    "its lower half": ["\ta\tb\tc\td\na\t0\nb\t1\t0\nc\t0\t2\t0\nd\t1\t0\t0\t0\n", "a-b b-c=2 a-d"],
    "two modes": [",E1,E2,E3\na,1,0,1\nb,0,1,1\nc,1,1,0\nd,0,0,1\n", "a-E1 a-E3 b-E2 b-E3 c-E1 c-E2 d-E3"],
    "two modes in two cases": [",A,B,C\na,1,0,1\nb,0,1,1\nc,1,0,0\nd,0,0,1\n", "a-A a-C b-B b-C c-A d-C"],
    "two modes and no labels": [
      "1 0 0 1\n0 1 0 1\n",
      "left:1-right:1 left:1-right:4 left:2-right:2 left:2-right:4 right:3",
    ],
  },
  "sif": {
    "several targets and a node alone": ["a pp b c\nb pd c\nd\n", "a-b a-c b-c d"],
    "two kinds of node": ["a\tregulates\tX\tY\nb\tregulates\tY\nc\tregulates\tX\tZ\n", "a-X a-Y b-Y c-X c-Z"],
    "targets that are numbers": ["a\tpd\t1042\nb\tpd\t7\n", "a-1042 b-7"],
    "other relations": ["a\tbinds to\tb\nb\tblocks\tc\nc\tblocks\ta\n", "a-b b-c a-c"],
  },
  "metis": {
    "empty lines and comments": ["% a path\n5 2\n\n3\n% the middle\n2 4\n3\n\n", "1 2-3 3-4 5"],
    "weights": ["3 2 1\n2 5\n1 5 3 7\n2 7\n", "1-2=5 2-3=7"],
    "sizes and weights of nodes": ["3 2 111 2\n9 1 1 2 5\n9 2 2 1 5 3 7\n9 3 3 2 7\n", "1-2=5 2-3=7"],
    "lines that look like edges": ["4 4\n2 4\n1 3\n2 4\n1 3\n", "1-2 2-3 3-4 1-4"],
  },
  "matrix-market": {
    "a pattern": [market("coordinate pattern symmetric", "4 4 2\n2 1\n3 2\n"), "1-2 2-3 4"],
    "both directions": [market("coordinate real general", "2 2 3\n1 2 .5\n2 1 5e-1\n1 1 -4\n"), "1-2=0.5"],
    "negative entries": [market("coordinate integer symmetric", "3 3 2\n2 1 -4\n3 1 2\n"), "1-2=0 1-3=2"],
    "skew entries": [market("coordinate integer skew-symmetric", "3 3 2\n2 1 -4\n3 1 2\n"), "1-2=4 1-3=2"],
    "complex entries": [market("coordinate complex hermitian", "2 2 1\n2 1 0 3\n"), "1-2"],
    "two modes": [market("coordinate pattern general", "1 2 2\n1 1\n1 2\n"), "left:1-right:1 left:1-right:2"],
    "an array by columns": [market("array real general", "3 3\n0\n2\n0\n0\n0\n3\n0\n0\n0\n"), "1-2=2 2-3=3"],
    "a symmetric array": [market("array real symmetric", "3 3\n0\n0\n4\n0\n5\n0\n"), "1-3=4 2-3=5"],
  },
  "dimacs": { "comments and arcs": ["c roads\np sp 4 2\nc\na 1 2 7\na 2 3 9\n", "1-2=7 2-3=9 4"] },
  "pajek": {
    "all its sections": [
      '% a comment\n*Network n\n*Vertices 5\n1 "a" 0.1 0.2 ic Red\n2 b\n4 "d"\n*Arcs :1 "likes"\n1 2 3 c Blue\n*edges\n2 3 [1-4]\n*ArcsList\n4 1 2\n',
      "a-b=3 b-3 a-d b-d 5",
    ],
    "a matrix over several lines": ["*Vertices 3\n*Matrix\n0 2\n0 0 0 1\n0 0 0\n", "1-2=2 2-3"],
    "a matrix of two modes": ["*Vertices 3 1\n*Matrix\n4 5\n", "1-2=4 1-3=5"],
    "a project's partitions": ["*Network a\n*Vertices 2\n*Edges\n1 2\n\n*Partition p\n*Vertices 2\n7\n7\n", "1-2"],
    "relations and loose labels": [
      "*Vertices 3\n1 'a b'\n2 c d box\n3 'a b'\n*Arcs\n1: 1 2 4\n2: 2 3\n",
      "a_b_(1)-c_d=4 c_d-a_b_(3)",
    ],
    "numbers from 0": ['*Vertices 2\n0 "a"\n1 "b"\n*Edges\n0 1\n', "a-b"],
  },
  "gml": {
    "one line": [
      'Creator "x" Version 1 graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 value 2.5 ] ]',
      "1-2=2.5 3",
    ],
    "entities, comments and edges first": [
      '# a comment\ngraph\n[\n edge [ target 2 source 1 graphics [ width 9 ] ]\n node [ label "J&ouml;rn&#33;" id 1 ]\n node [ id 2 label "\\"b\\"]" ]\n]',
      'Jörn!-"b"]',
    ],
    "labels that are classes": [
      `graph [ ${range(4).map((id) => `node [ id ${id} label "x" ]`).join(" ")} edge [ source 0 target 1 ] ]`,
      "0-1 2 3",
    ],
  },
  "graphml": {
    "a default weight": [
      graphml(
        '<edge source="a" target="b"/><edge source="b" target="c"><data key="w">3</data></edge>',
        key("w", "edge", "weight", "int", "<default>2</default>"),
      ),
      "a-b=2 b-c=3",
    ],
    "nested graphs and ports": [
      graphml(
        '<node id="a"><port name="p"/><graph><node id="b"/></graph></node><node id="c"/><edge source="b" target="c" sourceport="p"/>',
      ),
      "a b-c",
    ],
    "igraph's names": [
      graphml(
        '<node id="n0"><data key="v">a</data></node><node id="n1"><data key="v"><![CDATA[<b>]]></data></node>',
        key("v", "node", "name", "string"),
      ),
      "a <b>",
    ],
    "yEd's labels": [
      graphml(
        '<node id="n0"><data key="d6"><y:ShapeNode><y:NodeLabel>a<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>',
      ),
      "a",
    ],
    "prefixes, and blank lines before it": [
      '\n\n<?xml version="1.0"?><g:graphml xmlns:g="x"><g:graph><g:edge source="a" target="b"/></g:graph></g:graphml>',
      "a-b",
    ],
  },
  "gexf": {
    "labels and weights": [
      gexf(
        '<nodes><node id="0" label="a"><nodes><node id="1" label="b"/></nodes></node><node id="2"/></nodes><edges><edge source="0" target="1" weight="2.0"/><edge source="1" target="2"/></edges>',
      ),
      "a-b=2 b-2",
    ],
    "weights over time": [
      gexf(
        '<attributes class="edge"><attribute id="weight" title="Weight" type="float"/></attributes><edges><edge source="a" target="b"><attvalues><attvalue for="weight" value="4" start="1"/><attvalue for="weight" value="0" start="2"/></attvalues></edge></edges>',
      ),
      "a-b=4",
    ],
  },
  "dot": {
    "chains, sets and subgraphs": [
      "strict digraph G { rankdir=LR; a -> b -> { c; d } subgraph s { e f } -> g; h, i -> a }",
      "a-b b-c b-d e-g f-g a-h a-i",
    ],
    "comments, ports and keywords in any case": [
      '/* x */ GRAPH // w\n{ // y\n# z\nNODE [shape=box] graph [a=b] a:p:n -- "node" /* -- c */ 007 -- 7 }',
      "a-node 007-7",
    ],
    "defaults that end with their subgraph": [
      "graph { { edge [weight=3]; a -- b } b -- c; c -- d [weight=2][color=red] }",
      "a-b=3 b-c c-d=2",
    ],
    "joined and escaped texts": ['graph { "a" + "b" -- "c\\"\\\nd" -- <<b>e</b>> }', 'ab-c"d c"d-<b>e</b>'],
    "labels": ['digraph { node [label="\\N"]; 0 [label="a\\n"]; 1 [label=<<i>b</i>>]; 0 -> 1 -> 2 }', "a-b b-2"],
  },
  "json": {
    "ids past 2^53": [
      '{"nodes":[{"id":9007199254740993},{"id":9007199254740992,"x":NaN}],"links":[{"source":9007199254740993,"target":9007199254740992}]}',
      "9007199254740993-9007199254740992",
    ],
    "places and names": [
      json({ nodes: [{ name: "a" }, { name: "b" }, { name: "c" }], links: [{ source: 0, target: 1, value: 2 }] }),
      "a-b=2 c",
    ],
    "places beside ids": [json({ nodes: [{ id: "a" }, { id: "b" }], links: [{ source: 1, target: 0 }] }), "a-b"],
    "ids that could be places": [
      json({ nodes: [{ id: 2 }, { id: 0 }, { id: 1 }], links: [{ source: 0, target: 1 }] }),
      "0-1 2",
    ],
    "NetworkX 1's places": [
      json({ graph: [], nodes: [{ id: 2 }, { id: 0 }, { id: 1 }], links: [{ source: 0, target: 1 }] }),
      "2-0 1",
    ],
    "nodes inside edges": [
      json({ nodes: [{ id: "a" }, { id: "b" }], links: [{ source: { id: "a" }, target: { id: "b" } }] }),
      "a-b",
    ],
    "from and to": [
      json({ nodes: [{ id: 1, label: "a" }, { id: 2, label: "b" }], edges: [{ from: 1, to: 2 }] }),
      "a-b",
    ],
    "Cytoscape's flat list": [
      json([{ data: { id: "a" } }, { data: { id: "c" } }, { data: { id: "e", source: "a", target: "b", weight: 2 } }]),
      "a-b=2 c",
    ],
    "nodes by id": [json({ graph: { nodes: { a: {}, b: {} }, edges: [{ source: "a", target: "b" }] } }), "a-b"],
    "an edge a line": ['{"src": "a", "dst": "b"}\n{"src": "b", "dst": "c"}\n', "a-b b-c"],
    "lists of ends": ['[["a", "b", 2], ["b", "c", {"weight": 3}]]', "a-b=2 b-c=3"],
    "each node's neighbours": ['{"a": ["b", "c"], "b": {"c": 2}, "d": []}', "a-b a-c b-c=2 d"],
    "neighbours by place": ["[[1, 2], [0], [0, 3], [2], []]", "0-1 0-2 2-3 4"],
    "comments, a fence and a last comma": [
      '```json\n// a graph\n{"edges": [ /* one */\n{"source": "a//", "target": ",]"},\n]}\n```\n',
      "a//-,]",
    ],
    "columns": [json({ links: { source: ["a", "b"], target: ["b", "c"] } }), "a-b b-c"],
    "a matrix": ["[[0, 2, 0], [2, 0, 1], [0, 1, 0]]", "0-1=2 1-2"],
  },
  "edges": {
    "a sorted first column": ["1 5 2.5\n2 3 1\n3 4 2\n4 1 3\n5 2 9\n", "1-5=2.5 2-3 3-4=2 1-4=3 2-5=9"],
    "Pathway Commons' header": [
      "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\na\tbinds\tb\nb\tbinds\tc\n",
      "a-b b-c",
    ],
    "units, a total and a fence": ["```csv\nfrom,to,weight\n,,km\na,b,2\nb,c,3\nTotal,,5\n```\n", "a-b=2 b-c=3"],
    "a type after each edge": ["a b friend\nb c foe\nc a friend\n", "a-b b-c a-c"],
    "weights and times": ["1 2 1 1700000000\n2 3 2 1700000050\n3 1 1 1700000099\n", "1-2 2-3=2 1-3"],
    "colons in its names": ["Dune: Two,Ann\nAlien: Three,Bo\n", "Dune:_Two-Ann Alien:_Three-Bo"],
    "pandas' index and unknown names": [",who,whom\n0,a,b\n1,b,c\n", "a-b b-c"],
  },
};

for (const [format, kinds] of Object.entries(READ)) {
  for (const [kind, [text, sketch]] of Object.entries(kinds)) {
    Deno.test(`${format} with ${kind} is told from its content, and read, however it is saved`, async () => {
      const { edges, nodes } = sketched(sketch),
        graph = await assertReads(text, edges, { nodes, name: "misleading.xlsx" });
      assert.equal(graph.reading.format, format);
      assert.deepEqual(await readGraph(inPieces(encoded(text), 3), { inputFormat: format }), graph);
      for (const saved of [await gzip(text), `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`]) {
        await assertReads(saved, edges, { nodes });
      }
    });
  }
}

const REFUSED = {
  "a matrix or three edges": ["0 1 5\n1 0 2\n2 1 0\n", 'inputFormat: "matrix"', 'inputFormat: "edges"'],
  "lists or missing weights": ["1 2 3\n2 3\n3 4 1\n4 1\n", 'inputFormat: "adjacency-list"', 'inputFormat: "edges"'],
  "a matrix with a cell too many": [
    ",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n".concat("\n".repeat(70_000), "d,1,1,1,1\n"),
    "line 70005",
    "5 cells",
  ],
  "a matrix with one label twice": [",a,a,c\na,0,1,1\na,1,0,0\nc,1,0,0\n", "two columns", '"a"'],
  "METIS that is cut off": ["9 12\n2 3 4\n1 3\n1 2 4 5\n1 3\n", "declares 12 edges", "copied whole"],
  "Matrix Market that is cut off": [
    market("coordinate pattern general", "3 3 2\n1 2\n"),
    "declares 2 entries",
    "has 1",
  ],
  "an index past the size": [market("coordinate pattern general", "3 3 1\n1 4\n"), "line 4", '"4"', "from 1 to 3"],
  "a vertex that Pajek does not declare": ["*Vertices 2\n*Edges\n1 3\n", "line 3", '"3"'],
  "GML that is cut off": ["graph [\n node [ id 1 ]\n node [", "line 3", "copied whole"],
  "an edge without a target": ["graph [\n edge [ source 1 ]\n]", "line 2", "target"],
  "a weight that is no number": [
    graphml('<edge source="a" target="b"><data key="weight">lots</data></edge>'),
    "line 4",
    '"lots"',
  ],
  "XML that is cut off": [graphml('<node id="a"/>').slice(0, -12), "line 5", "copied whole"],
  "a hyperedge": [graphml("<hyperedge/>"), "line 4", "hyperedge"],
  "an entity from outside": [
    `<!DOCTYPE graphml [<!ENTITY x SYSTEM "examples/README.md">]>\n<graphml><graph><node id="&x;"/></graph></graphml>`,
    "line 2",
    "not expanded",
  ],
  "a name with a dash in DOT": ["graph {\n a-b -- c }", "line 2", "in quotes"],
  "JSON with a bare word": ['{"nodes": [\n{"id": 1},\n{"id": 2},\n{"id": oak}]}', "line 4", "damaged"],
  "a matrix with a word in it": [",a,b,c\na,0,1,1\nb,1,0,lots\nc,1,0,0\n", "line 3", '"lots"'],
  "a JSON edge without a target": ['[{"source": 1, "target": 2}, {"source": 1}]', "edge 2", "target"],
  "JSON edges with other fields": ['[{"boss": 1, "staff": 2}]', '"boss" and "staff"', "`source`"],
  "JSON that is no graph": ['{"name": "x", "keywords": ["a"]}', "no edges", '"keywords"'],
  "a web page": ["<!DOCTYPE html><html></html>", "web page"],
  "other XML": ['<?xml version="1.0"?><svg/>', "neither GraphML nor GEXF"],
  "TGF": ["1 a\n2 b\n#\n1 2\n", "TGF"],
};

for (const [kind, [text, ...expected]] of Object.entries(REFUSED)) {
  Deno.test(`${kind} is refused, with the cause`, () =>
    assertRefused(() => readGraph(text, { name: "g" }), InputError, "g", ...expected));
}

Deno.test("options override what the content suggests, and one that means nothing in a format is refused", async () => {
  await assertReads("0 1 5\n1 0 2\n2 1 0\n", [[1, 2, 1], [1, 3, 5], [2, 3, 2]], { inputFormat: "matrix" });
  await assertReads("a b c\nb c a\n", [["a", "b"], ["b", "c"]], { inputFormat: "edges" });
  await assertReads('[{"boss": 1, "staff": 2, "calls": 4}]', [[1, 2, 4]], {
    source: "Boss",
    target: "staff",
    weight: "calls",
  });
  const gml = 'graph [ node [ id 1 label "a" ] node [ id 2 label "b" ] edge [ source 1 target 2 weight -1 km 7 ] ]';
  await assertReads(gml, [[1, 2, 7]], { weight: "km", labels: false });
  assert.match((await assertReads(gml, [["a", "b"]], { weights: false })).reading.warnings[0], /1 negative tie/);
  await assertRefused(() => readGraph(gml, { weight: "miles" }), InputError, '"miles"', '"weight" and "km"');
  await assertRefused(() => readGraph(gml, { source: "1" }), OptionError, "`source`", "GML");
});

Deno.test("XML is in the encoding that it declares", async () => {
  const text =
    '<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph><edge source="é" target="è"/></graph></graphml>';
  await assertReads(Uint8Array.from(text, (letter) => letter.charCodeAt(0)), [["é", "è"]]);
  await assertReads(encoded(text.replace("ISO-8859-1", "utf-16")), [["é", "è"]]);
});

Deno.test("nodes that share a label stay apart, and slips in a file get a note", async () => {
  const labelled = `graph [ ${[..."aabcd"].map((label, id) => `node [ id ${id} label "${label}" ]`).join(" ")} ]`;
  const notes = async (text) => (await readGraph(text)).reading.warnings.join();
  assert.deepEqual((await readGraph(labelled)).ids, ["a (0)", "a (1)", "b", "c", "d"]);
  assert.match(await notes(labelled), /shared.*"a \(0\)"/);
  assert.match(
    await notes(graphml('<node id="a"/><node id="a"/><edge source="a" target="b"/>')),
    /not declare: "b".*"a" more than once/,
  );
  assert.match(await notes(",ash,box,elm,fir\nash,0,1,0,0\nbox,1,0,1,0\nelm,0,1,0,1\nfur,0,0,1,0\n"), /"fur".*"fir"/);
  assert.match(await notes(market("coordinate real general", "2 2 1\n1 2 -3\n")), /not positive, on line 4/);
});

Deno.test("direction is kept on request, and an edge that has none then runs both ways", async () => {
  const arcs = async (text) => {
    const { ids, offsets, neighbours, outWeights } = await readGraph(text, { directed: true });
    return ids.flatMap((id, node) =>
      range(offsets[node + 1] - offsets[node], offsets[node]).filter((at) => outWeights[at]).map((at) =>
        id + ids[neighbours[at]]
      )
    );
  };
  const texts = [
    "*Vertices 3\n*Arcs\n2 1\n*Edges\n2 3\n",
    graphml('<edge source="2" target="1" directed="true"/><edge source="2" target="3"/>'),
    gexf('<edge source="2" target="1" type="directed"/><edge source="2" target="3"/>'),
    json({ edges: [{ source: 2, target: 1 }, { source: 2, target: 3, undirected: true }] }),
    ",1,2,3\n1,0,0,0\n2,1,0,1\n3,0,1,0\n",
  ];
  for (const text of texts) assert.deepEqual(await arcs(text), ["21", "23", "32"], text);
});

Deno.test("a file's own attributes are kept with their types, under any name, and of repeated edges the heaviest's", async () => {
  const own = JSON.parse('{"age": 7, "__proto__": "x", "tall": true}'),
    expected = { "a": own, "a constructor": { kind: "new" } };
  const edges = [[2, "new"], [1, "old"]].map(([weight, kind]) => ({
    source: "constructor",
    target: "a",
    weight,
    kind,
  }));
  const texts = [
    json({ nodes: [{ id: "a", ...own }], edges }),
    graphml(
      '<node id="a"><data key="age">7</data><data key="__proto__">x</data><data key="t">true</data></node>' +
        edges.map(({ weight, kind }) =>
          `<edge source="constructor" target="a"><data key="weight">${weight}</data><data key="kind">${kind}</data></edge>`
        ).join(""),
      key("age", "node", "age", "int") + key("t", "node", "tall", "boolean"),
    ),
  ];
  for (const text of texts) assert.deepEqual(propertiesOf(await readGraph(text)), expected);
  assert.deepEqual(
    propertiesOf(await readGraph("from,to,weight,zip,km,tag,tag\nb,a,1,007,1\na,b,2,042,2.5,12e3,x\n")),
    {
      "a b": { "zip": "042", "km": 2.5, "tag (6)": "12e3", "tag (7)": "x" },
    },
  );
  assert.deepEqual(propertiesOf(await readGraph('graph [ node [ id 4 label "a" graphics [ x 1 ] ] ]')), {
    a: { x: 1, file_id: "4" },
  });
  assert.deepEqual(propertiesOf(await readGraph(texts[0], { properties: false })), {});
});
