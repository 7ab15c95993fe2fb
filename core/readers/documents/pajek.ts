import { NameTable } from "../../collections/name_table.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import { quoted } from "../../text/wording.ts";
import { addCell, addEntry, warnOfRelations, weightIn } from "../lists/entries.ts";
import { checkCount, checkMentioned, declaredCount, numberedNode, SPACED } from "../lists/numbering.ts";
import type { Input } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { GraphDocument } from "./document.ts";
import { setKinds } from "./node_kinds.ts";

/** A vertex's label: in quotes, or else words that nothing but a shape follows, or one word. Then its coordinates. */
const VERTEX =
  /^(?:(["'])(.*?)\1(?=\s|$)|(\D{1,200}?(?=(?:\s{1,9}(?:ellipse|box|diamond|triangle|cross|empty|ic|bc)\b.*)?$)|\S+))((?:\s+-?[\d.]+(?=\s|$)){2,3})?/s;

/** A section of links: the columns of a line's two nodes, after which its weight stands, and those of its layers. */
interface Links {
  ends: [number, number];
  layers?: number[];
  isDirected?: boolean;
}

const ARCS: Links = { ends: [0, 1], isDirected: true }, EDGES: Links = { ends: [0, 1], isDirected: false };
const LINKS = new Map<string, Links>(Object.entries({
  arcs: ARCS,
  edges: EDGES,
  arcslist: ARCS,
  edgeslist: EDGES,
  matrix: ARCS,
  links: { ends: [0, 1] },
  bipartite: { ends: [0, 1] },
  intra: { ends: [1, 2], layers: [0] },
  inter: { ends: [1, 1], layers: [0, 2] },
  multilayer: { ends: [1, 3], layers: [0, 2] },
  multiplex: { ends: [1, 3], layers: [0, 2] },
}));
/** What a project file holds beside its networks. Each has a `*Vertices` of its own. */
const EXTRAS = ["partition", "vector", "permutation", "cluster", "hierarchy", "events"];

/**
 * Reads Pajek's networks, of one mode or two, and Infomap's, whose layers and states it merges into their nodes. Of a
 * project file, it reads the first network.
 */
export async function readPajek(input: Input): Promise<void> {
  const reader = new PajekReader(input);
  await scanRows(input.file, SPACED, (row) => reader.read(row));
  reader.finish();
}

class PajekReader {
  readonly #graph: GraphDocument;
  readonly #weights: WeightColumn;
  /** In lower case. It is empty before the first, and "extra" where lines are of no use. */
  #section = "";
  #links?: Links;
  #line = 0;
  #hasBegun = false;
  /** How many nodes the header declares. */
  #count?: number;
  /** The first node's number: 1, but some programs write 0. */
  #first = 1;
  /** Whether the nodes are just those that the file names, by any numbers, as Infomap allows. */
  #isSparse = true;
  /** By number, one more than each node that has been made. */
  #nodes = new Int32Array(0);
  /** The first number of the second mode, or 0 in a one-mode network. */
  #secondMode = 0;
  /** Infomap's states, and the node of each. Where there are any, links join states. */
  readonly #states = new NameTable();
  readonly #nodesOfStates: number[] = [];
  /** The vertices or cells of the section so far. */
  #found = 0;
  readonly #relations = new Set<string>();
  #isPastNetwork = false;

  constructor(readonly input: Input) {
    this.#graph = new GraphDocument(input, () => this.#line, 0);
    this.#weights = new WeightColumn(input.file, 2, input.options.decimal);
  }

  /** The rows and the columns of `*Matrix`. */
  get #shape(): [number, number] {
    const count = this.#count!, rows = this.#secondMode - this.#first;
    return rows > 0 ? [rows, count - rows] : [count, count];
  }

  read(row: Row): void {
    const start = row.text[row.start(0)], section = this.#section;
    this.#line = row.line;
    if (start === "*") return this.#begin(row);
    if (start === "%" || start === "#") return;
    if (section === "vertices") this.#readVertex(row);
    else if (section === "states") this.#readState(row);
    else if (section === "matrix") this.#readCells(row);
    else if (this.#links) this.#readLinks(row, this.#links);
  }

  finish(): void {
    const { input } = this, graph = this.#graph, count = this.#isSparse ? 0 : this.#count!;
    this.#endSection();
    this.#weights.finish();
    checkMentioned(input, count);
    for (let at = 0; at < count; at++) this.#numbered(this.#first + at);
    if (this.#relations.size > 1) warnOfRelations(input);
    if (this.#secondMode > 0) {
      const sides = graph.ids.map((id) => Number(Number(id) >= this.#secondMode));
      setKinds(input.builder, (node) => sides[node]);
    }
    graph.finish();
  }

  #begin(row: Row): void {
    const name = row.cell(0).slice(1).toLowerCase().split(":", 1)[0], { file } = this.input;
    const isExtra = name === "network" ? this.#hasBegun : this.#section === "extra" || EXTRAS.includes(name);
    this.#endSection();
    this.#section = isExtra ? "extra" : name;
    this.#links = LINKS.get(this.#section);
    if (isExtra) {
      if (name !== "network" || this.#isPastNetwork) return;
      this.#isPastNetwork = true;
      return file.warn("several-graphs", "The file holds several networks, of which the first was read.");
    }
    this.#noteRelation(/:(\d+)/.exec(row.cells().slice(0, 2).join(" "))?.[1]);
    const fits = name === "vertices"
      ? !this.#hasBegun
      : name === "matrix"
      ? !this.#isSparse
      : this.#links || ["network", "states", "contexts"].includes(name);
    if (!fits) {
      const order = "After one *Vertices and its count come *Edges, *Arcs, their lists, *Matrix or Infomap's sections.";
      throw this.#graph.cursor.error("bad-syntax", `${quoted(row.cell(0))} cannot stand here. ${order}`);
    }
    this.#hasBegun ||= name !== "network";
    if (name === "matrix") this.input.isMirrored = this.#secondMode === 0;
    if (name === "bipartite") this.#secondMode = numberedNode(file, row, 1, Number.MAX_SAFE_INTEGER, 0);
    if (name !== "vertices" || row.width === 1) return;
    this.#count = declaredCount(file, row, 1, "nodes");
    this.#nodes = new Int32Array(this.#count + 1);
    this.#isSparse = false;
    if (/^[1-9]\d*$/.test(row.cell(2))) this.#secondMode = 1 + numberedNode(file, row, 2, this.#count);
  }

  #noteRelation(relation?: string): void {
    if (relation && this.#relations.size < 2) this.#relations.add(relation);
  }

  #endSection(): void {
    const { file } = this.input, section = this.#section;
    if (section === "matrix") checkCount(file, this.#shape[0] * this.#shape[1], this.#found, "cell");
    if (section === "vertices" && this.#isSparse) checkCount(file, this.#count ?? this.#found, this.#found, "node");
    this.#found = 0;
  }

  #readVertex(row: Row): void {
    if (this.#found++ === 0 && row.holds(0, "0")) {
      this.#first = 0;
      if (this.#secondMode > 0) this.#secondMode--;
    }
    const number = Number(row.cell(0));
    this.#isSparse ||= number < this.#first || number >= this.#first + this.#count!;
    const node = this.#node(row, 0), rest = row.text.slice(row.end(0), row.end(row.width - 1)).trim();
    if (rest === "") return;
    const [, , label, word, place] = VERTEX.exec(rest)!;
    this.#graph.set(node, "label", label ?? word);
    place?.match(/\S+/g)?.forEach((number, axis) => this.#graph.setText(node, "xyz"[axis], number));
  }

  #readState(row: Row): void {
    const state = this.#states.indexOf(row.cell(0));
    this.input.builder.checkNodes(state + 1);
    this.#nodesOfStates[state] = this.#node(row, 1);
  }

  #readLinks(row: Row, { ends: [from, to], layers, isDirected }: Links): void {
    const { input } = this, graph = this.#graph;
    // In a network of several relations, a line may start with the number of its own.
    if (row.text[row.end(0) - 1] === ":") {
      this.#noteRelation(row.cell(0).slice(0, -1));
      row.fill(row.cells().slice(1), row.line);
    }
    const source = this.#end(row, from);
    if (this.#section.endsWith("list")) {
      for (let column = 1; column < row.width; column++) graph.link(source, this.#end(row, column), isDirected);
      return;
    }
    const target = this.#end(row, to);
    layers?.forEach((column) => this.#noteRelation(row.cell(column)));
    // A step from a node to itself in another layer is no link.
    if (source === target && layers?.length === 2 && row.cell(0) !== row.cell(2)) return;
    // What follows the nodes may also be a time, as in [1-5], or a look, as in c Red.
    const isOther = row.width > to + 1 && /^(?:\[|(?!nan|inf)[a-z]{1,3}$)/.test(row.cell(to + 1));
    addEntry(input, source, target, isOther ? 1 : weightIn(input, this.#weights, row, to + 1), row.line);
    graph.direct(isDirected);
  }

  /** A row of a matrix may run over several lines. */
  #readCells(row: Row): void {
    const [rows, columns] = this.#shape, firstColumn = this.#secondMode || this.#first;
    for (let column = 0; column < row.width; column++) {
      const at = this.#found++;
      if (row.holds(column, "0") || at >= rows * columns) continue;
      const source = this.#numbered(this.#first + Math.floor(at / columns));
      const target = this.#numbered(firstColumn + at % columns);
      if (addCell(this.input, source, target, this.#weights.read(row, column), row.line)) this.#graph.direct(true);
    }
  }

  #end(row: Row, column: number): number {
    if (this.#nodesOfStates.length === 0) return this.#node(row, column);
    const node = this.#nodesOfStates[this.#states.indexOf(row.cell(column))];
    if (node !== undefined) return node;
    throw this.#graph.cursor.error("bad-value", `${quoted(row.cell(column))} is not among *States. Add it there.`);
  }

  #node(row: Row, column: number): number {
    const first = this.#isSparse ? 0 : this.#first;
    const last = this.#isSparse ? Number.MAX_SAFE_INTEGER : first + this.#count! - 1;
    return this.#numbered(numberedNode(this.input.file, row, column, last, first));
  }

  #numbered(number: number): number {
    if (number >= this.#nodes.length) return this.#graph.node(`${number}`);
    return (this.#nodes[number] ||= 1 + this.#graph.node(`${number}`)) - 1;
  }
}
