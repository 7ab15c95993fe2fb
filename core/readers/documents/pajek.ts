import { plainValue } from "../../graph/properties.ts";
import type { Row } from "../../table/row.ts";
import { scanRows } from "../../table/rows.ts";
import { quoted } from "../../text/wording.ts";
import { checkCount, checkMentioned, declaredCount, numberedIds, numberedNode, SPACED } from "../lists/numbering.ts";
import type { Input } from "../reader.ts";
import { WeightColumn } from "../weights.ts";
import { GraphDocument } from "./document.ts";

/** A vertex's label: in quotes, or else words that nothing but a shape follows, or one word. Then its coordinates. */
const VERTEX =
  /^(?:(["'])(.*?)\1(?=\s|$)|(\D{1,200}?(?=(?:\s{1,9}(?:ellipse|box|diamond|triangle|cross|empty|ic|bc)\b.*)?$)|\S+))((?:\s+-?[\d.]+(?=\s|$)){0,3})/s;
const LINKS = new Map([["arcs", true], ["edges", false], ["arcslist", true], ["edgeslist", false], ["matrix", true]]);
/** What a project file holds beside its networks. Each has a `*Vertices` of its own. */
const EXTRAS = ["partition", "vector", "permutation", "cluster", "hierarchy", "events"];

/** Reads Pajek's networks, of one mode or two. Of a project file, it reads the first network. */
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
  #line = 0;
  #nodes = -1;
  /** The nodes of the first mode, or 0 in a one-mode network. */
  #firstMode = 0;
  /** The first node's number: 1, but some programs write 0. */
  #first = 1;
  #cells = 0;
  readonly #relations = new Set<string>();
  #isPastNetwork = false;

  constructor(readonly input: Input) {
    this.#graph = new GraphDocument(input, () => this.#line, 0);
    this.#weights = new WeightColumn(input.file, 2, input.options.decimal);
  }

  get #matrixSize(): number {
    return (this.#firstMode || this.#nodes) * (this.#nodes - this.#firstMode);
  }

  read(row: Row): void {
    const start = row.text[row.start(0)], section = this.#section;
    this.#line = row.line;
    if (start === "*") return this.#begin(row);
    if (start === "%" || start === "#" || section === "" || section === "extra") return;
    if (section === "vertices") return this.#readVertex(row);
    if (section === "matrix") return this.#readCells(row);
    // In a network of several relations, a line may start with the number of its own.
    if (row.text[row.end(0) - 1] === ":") {
      this.#noteRelation(row.cell(0).slice(0, -1));
      row.bounds.copyWithin(0, 2, 2 * row.width);
      row.width--;
    }
    const source = this.#node(row, 0), isDirected = LINKS.get(section);
    if (section.endsWith("list")) {
      for (let column = 1; column < row.width; column++) this.#graph.link(source, this.#node(row, column), isDirected);
    } else {
      // What follows the nodes may also be a time, as in [1-5], or a look, as in c Red.
      const isWeighted = row.width > 2 && this.input.options.weights &&
        !/^(?:\[|[a-z]{1,3}$)/.test(row.cell(2).replace(/^(?:nan|inf)$/, "0"));
      this.#graph.link(source, this.#node(row, 1), isDirected, isWeighted ? this.#weights.read(row) : 1);
    }
  }

  finish(): void {
    this.#endSection();
    this.#weights.finish();
    checkMentioned(this.input, this.#nodes);
    const { file } = this.input, nodes = this.#nodes;
    this.#graph.declareAll(this.#first === 1 ? numberedIds(Math.max(0, nodes)) : ["0", ...numberedIds(nodes - 1)]);
    if (this.#relations.size > 1) {
      file.warn("several-relations", "The network has several relations, whose links were all read as one kind.");
    }
    if (this.#firstMode > 0) file.decide("two-mode", "two-mode");
    this.#graph.finish();
  }

  #begin(row: Row): void {
    const name = row.cell(0).slice(1).toLowerCase().split(":", 1)[0], { file } = this.input;
    this.#endSection();
    if (this.#section !== "extra") this.#noteRelation(/:(\d+)/.exec(row.cells().slice(0, 2).join(" "))?.[1]);
    if (EXTRAS.includes(name) || (name === "network" && this.#nodes >= 0)) {
      if (name === "network" && !this.#isPastNetwork) {
        file.warn("several-graphs", "The file holds several networks, of which the first was read.");
      }
      this.#isPastNetwork ||= name === "network";
      this.#section = "extra";
    } else if (name === "network") this.#section = "";
    else if (this.#section === "extra") return;
    else if (name === "vertices" && this.#nodes < 0) {
      this.#nodes = declaredCount(file, row, 1, "nodes");
      if (/^\d+$/.test(row.cell(2))) this.#firstMode = numberedNode(file, row, 2, this.#nodes, 0);
      this.#section = name;
    } else if (LINKS.has(name) && this.#nodes >= 0) this.#section = name;
    else {
      const order = "After one *Vertices come *Edges, *Arcs, their lists or *Matrix.";
      throw this.#graph.error("bad-syntax", `${quoted(row.cell(0))} cannot stand here. ${order}`);
    }
  }

  #noteRelation(relation?: string): void {
    if (relation && this.#relations.size < 2) this.#relations.add(relation);
  }

  #endSection(): void {
    if (this.#section === "matrix") checkCount(this.input.file, this.#matrixSize, this.#cells, "cell");
    this.#cells = 0;
  }

  #readVertex(row: Row): void {
    if (row.holds(0, "0") && this.#cells === 0) this.#first = 0;
    this.#cells++;
    const node = this.#node(row, 0);
    const rest = row.text.slice(row.end(0), row.end(row.width - 1)).trim();
    if (rest === "") return;
    const [, , label, word, place] = VERTEX.exec(rest)!;
    this.#graph.setOfNode(node, "label", label ?? word);
    place.match(/\S+/g)?.forEach((number, axis) => this.#graph.setOfNode(node, "xyz"[axis], plainValue(number)));
  }

  /** A row of a matrix may run over several lines. */
  #readCells(row: Row): void {
    const columns = this.#nodes - this.#firstMode, size = this.#matrixSize;
    for (let column = 0; column < row.width; column++) {
      const at = this.#cells++, weight = row.holds(column, "0") ? 0 : this.#weights.read(row, column);
      if (weight === 0 || at >= size) continue;
      const source = Math.floor(at / columns), target = this.#firstMode + at % columns;
      this.#graph.link(source, target, true, this.input.options.weights ? weight : 1);
    }
  }

  #node(row: Row, column: number): number {
    return numberedNode(this.input.file, row, column, this.#nodes - 1 + this.#first, this.#first) - this.#first;
  }
}
