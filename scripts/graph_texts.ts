// Plain writers of every format that is read, for the tests and the benchmark. They share nothing with the readers.
import type { InputFormat } from "../mod.ts";

/** A graph whose edges are places among its names, each pair at most once. */
export interface Plain {
  names: string[];
  edges: [source: number, target: number, weight: number][];
}

export interface Flavour {
  format: InputFormat;
  /** What it cannot hold. */
  lacks: ("names" | "weights" | "isolates")[];
  write(graph: Plain): Iterable<string>;
}

const cell = (name: string) => /[,;|\t\r\n"#%]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
const entities = (name: string) => name.replace(/[&<>"\\\t\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
const inQuotes = (name: string) => `"${name.replaceAll('"', '\\"')}"`;

/** Each node's neighbours, with the weights. */
function neighboursOf({ names, edges }: Plain): Map<number, number>[] {
  const lists = names.map(() => new Map<number, number>());
  for (const [a, b, weight] of edges) lists[a].set(b, weight), lists[b].set(a, weight);
  return lists;
}

/** What `start` gives, then a text for each node, `middle`, one for each edge, and `end`. */
function inParts(
  start: (graph: Plain) => string,
  node: (name: string, at: number) => string,
  middle: string,
  edge: (edge: Plain["edges"][number], names: string[], at: number) => string,
  end = "",
): Flavour["write"] {
  return function* (graph) {
    yield start(graph);
    for (const [at, name] of graph.names.entries()) yield node(name, at);
    yield middle;
    for (const [at, own] of graph.edges.entries()) yield edge(own, graph.names, at);
    yield end;
  };
}

function byEdge(start: (graph: Plain) => string, edge: Parameters<typeof inParts>[3]): Flavour["write"] {
  return inParts(start, () => "", "", edge);
}

function byNode(
  start: (graph: Plain) => string,
  line: (node: number, list: Map<number, number>, names: string[]) => string,
): Flavour["write"] {
  return function* (graph) {
    yield start(graph);
    for (const [node, list] of neighboursOf(graph).entries()) yield `${line(node, list, graph.names)}\n`;
  };
}

function asJson(
  start: string,
  node: (name: string) => object,
  middle: string,
  edge: (source: string, target: string, weight: number, at: number) => object,
  end: string,
): Flavour["write"] {
  const item = (value: object, at: number) => `${at > 0 ? "," : ""}\n${JSON.stringify(value)}`;
  return inParts(
    () => start,
    (name, at) => item(node(name), at),
    middle,
    ([a, b, weight], names, at) => item(edge(names[a], names[b], weight, at), at),
    end,
  );
}

export const FLAVOURS: Record<string, Flavour> = {
  "integer edge list": {
    format: "edges",
    lacks: ["names", "weights", "isolates"],
    write: byEdge(() => "", ([a, b]) => `${a + 1}\t${b + 1}\n`),
  },
  "named CSV": {
    format: "edges",
    lacks: ["isolates"],
    write: byEdge(
      () => "source,target,weight\n",
      ([a, b, weight], names) => `${cell(names[a])},${cell(names[b])},${weight}\n`,
    ),
  },
  "adjacency list": {
    format: "adjacency-list",
    lacks: ["weights"],
    write: byNode(() => "", (node, list, names) => [node, ...list.keys()].map((own) => cell(names[own])).join("\t")),
  },
  "adjacency matrix": {
    format: "matrix",
    lacks: [],
    write: byNode(
      ({ names }) => `,${names.map(cell)}\n`,
      (node, list, names) => `${cell(names[node])},${names.map((_, other) => list.get(other) ?? 0)}`,
    ),
  },
  "SIF": {
    format: "sif",
    lacks: ["weights", "isolates"],
    write: byEdge(() => "", ([a, b], names) => `${cell(names[a])}\tpp\t${cell(names[b])}\n`),
  },
  "METIS": {
    format: "metis",
    lacks: ["names"],
    write: byNode(
      ({ names, edges }) => `${names.length} ${edges.length} 001\n`,
      (_, list) => Array.from(list, ([other, weight]) => `${other + 1} ${weight}`).join(" "),
    ),
  },
  "Matrix Market": {
    format: "matrix-market",
    lacks: ["names"],
    write: byEdge(
      ({ names: { length }, edges }) =>
        `%%MatrixMarket matrix coordinate real symmetric\n${length} ${length} ${edges.length}\n`,
      ([a, b, weight]) => `${Math.max(a, b) + 1} ${Math.min(a, b) + 1} ${weight}\n`,
    ),
  },
  "DIMACS": {
    format: "dimacs",
    lacks: ["names"],
    write: byEdge(
      ({ names, edges }) => `p edge ${names.length} ${edges.length}\n`,
      ([a, b, weight]) => `e ${a + 1} ${b + 1} ${weight}\n`,
    ),
  },
  "Pajek": {
    format: "pajek",
    lacks: [],
    write: inParts(
      ({ names }) => `*Vertices ${names.length}\n`,
      (name, at) => `${at + 1} "${name}"\n`,
      "*Edges\n",
      ([a, b, weight]) => `${a + 1} ${b + 1} ${weight}\n`,
    ),
  },
  "GML": {
    format: "gml",
    lacks: [],
    write: inParts(
      () => "graph [\n",
      (name, at) => `  node [\n    id ${at}\n    label "${entities(name)}"\n  ]\n`,
      "",
      ([a, b, weight]) => `  edge [\n    source ${a}\n    target ${b}\n    weight ${weight}\n  ]\n`,
      "]\n",
    ),
  },
  "GraphML": {
    format: "graphml",
    lacks: [],
    write: inParts(
      () =>
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n<key id="w" for="edge" attr.name="weight" attr.type="double"/>\n<graph edgedefault="undirected">\n',
      (name) => `<node id="${entities(name)}"/>\n`,
      "",
      ([a, b, weight], names) =>
        `<edge source="${entities(names[a])}" target="${entities(names[b])}"><data key="w">${weight}</data></edge>\n`,
      "</graph>\n</graphml>\n",
    ),
  },
  "GEXF": {
    format: "gexf",
    lacks: [],
    write: inParts(
      () =>
        '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n<graph defaultedgetype="undirected">\n<nodes>\n',
      (name, at) => `<node id="${at}" label="${entities(name)}"/>\n`,
      "</nodes>\n<edges>\n",
      ([a, b, weight], _, at) => `<edge id="${at}" source="${a}" target="${b}" weight="${weight}"/>\n`,
      "</edges>\n</graph>\n</gexf>\n",
    ),
  },
  "DOT": {
    format: "dot",
    lacks: [],
    write: inParts(
      () => "graph {\n",
      (name) => `  ${inQuotes(name)};\n`,
      "",
      ([a, b, weight], names) => `  ${inQuotes(names[a])} -- ${inQuotes(names[b])} [weight=${weight}];\n`,
      "}\n",
    ),
  },
  "LGL": {
    format: "lgl",
    lacks: ["names"],
    write: byNode(() => "", (node, list) => {
      const later = [...list].filter(([other]) => other > node);
      return `# ${node + 1}${later.map(([other, weight]) => `\n${other + 1} ${weight}`).join("")}`;
    }),
  },
  "GDF": {
    format: "gdf",
    lacks: [],
    write: inParts(
      () => "nodedef>name VARCHAR,label VARCHAR\n",
      (name, at) => `v${at},${inQuotes(name)}\n`,
      "edgedef>node1 VARCHAR,node2 VARCHAR,weight DOUBLE\n",
      ([a, b, weight]) => `v${a},v${b},${weight}\n`,
    ),
  },
  "DL edge list": {
    format: "dl",
    lacks: ["names"],
    write: byEdge(
      ({ names }) => `dl n=${names.length} format=edgelist1\ndata:\n`,
      ([a, b, weight]) => `${a + 1} ${b + 1} ${weight}\n`,
    ),
  },
  "XGMML": {
    format: "xgmml",
    lacks: [],
    write: inParts(
      () => '<graph xmlns="http://www.cs.rpi.edu/XGMML" directed="0">\n',
      (name, at) => `<node id="${at}" label="${entities(name)}"/>\n`,
      "",
      ([a, b, weight]) =>
        `<edge source="${a}" target="${b}"><att name="weight" type="real" value="${weight}"/></edge>\n`,
      "</graph>\n",
    ),
  },
  "APOC's CSV": {
    format: "apoc-csv",
    lacks: [],
    write: inParts(
      () => "_id,_labels,name,_start,_end,_type,weight\n",
      (name, at) => `${at},:Person,${cell(name)},,,,\n`,
      "",
      ([a, b, weight]) => `,,,${a},${b},KNOWS,${weight}\n`,
    ),
  },
  "APOC's JSON": {
    format: "json",
    lacks: [],
    write: inParts(
      () => "",
      (name, at) => `{"type":"node","id":"${at}","labels":["Person"],"properties":${JSON.stringify({ name })}}\n`,
      "",
      ([a, b, weight], _, at) =>
        `{"type":"relationship","id":"${at}","label":"KNOWS","properties":{"weight":${weight}},"start":{"id":"${a}"},"end":{"id":"${b}"}}\n`,
    ),
  },
  "CX2": {
    format: "json",
    lacks: [],
    write: inParts(
      () => '[{"CXVersion":"2.0","hasFragments":false},{"nodes":[',
      (name, id) => `${id > 0 ? "," : ""}\n${JSON.stringify({ id, v: { name } })}`,
      ']},{"edges":[',
      ([s, t, weight], _, id) => `${id > 0 ? "," : ""}\n${JSON.stringify({ id, s, t, v: { weight } })}`,
      "]}]\n",
    ),
  },
  "node-link JSON": {
    format: "json",
    lacks: [],
    write: asJson(
      '{"multigraph": false, "nodes": [',
      (id) => ({ id }),
      '],\n"edges": [',
      (source, target, weight) => ({ source, target, weight }),
      "]}\n",
    ),
  },
  "graphology JSON": {
    format: "json",
    lacks: [],
    write: asJson(
      '{"nodes": [',
      (key) => ({ key }),
      '],\n"edges": [',
      (source, target, weight, at) => ({ key: `e${at}`, source, target, attributes: { weight } }),
      "]}\n",
    ),
  },
  "Cytoscape.js JSON": {
    format: "json",
    lacks: [],
    write: asJson(
      '{"elements": {"nodes": [',
      (id) => ({ data: { id, value: id } }),
      '],\n"edges": [',
      (source, target, weight) => ({ data: { source, target, weight } }),
      "]}}\n",
    ),
  },
};
