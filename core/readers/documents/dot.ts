// The libraries for DOT read 2 MB a second and hold a whole syntax tree, and one reads 007 as 7.
import { NameTable } from "../../collections/name_table.ts";
import { MOST_IMPLIED_EDGES } from "../../options/limits.ts";
import { grouped } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { GraphDocument, type Item, MOST_DEFAULTS } from "./document.ts";
import { Lexer } from "./lexer.ts";

const COMMENT = /(?:#|\/\/).*|\/\*[^]*?\*\//y, LINK = /-[->]/y;
const WORD = /(?:-(?=[\d.]))?[\w.\u0080-\u009f\u00a1-\uffff]+/y;
/** What is not shown of a label: HTML's tags, a record's ports, and the backslash of a line break or a bracket. */
const TAG = /<[^<>]*>/g, PORT = /(?<!\\)<[^<>]*>/g, ESCAPE = /\\(?:[nlr]|([<>{}|]))/g;

type AttributeList = Map<string, string>;

/** What `node [...]` and `edge [...]` have set so far in a graph and those around it. */
interface Defaults {
  node: AttributeList;
  edge: AttributeList;
}

/** Reads Graphviz's DOT. Of several graphs in one file, it reads the first. */
export async function readDot(input: Input): Promise<void> {
  new DotParser(input, await Lexer.open(input.file, "DOT", COMMENT)).read();
}

class DotParser {
  readonly #graph: GraphDocument;
  /** The nodes that were named since the outermost statement began. */
  readonly #named: number[] = [];
  /** The nodes of each subgraph that has a name, which may be opened again. */
  readonly #subgraphs = new Map<string, Set<number>>();
  /** In a strict graph, the pairs that have an edge, by its row. Naming a pair again means that edge. */
  #pairs?: NameTable;
  /** How many more edges the file may stand for. An attribute takes the room of four. */
  #allowed: number;
  /** The last name in lower case, if it was not in quotes and so may be a keyword. */
  #keyword = "";

  constructor(input: Input, readonly lexer: Lexer) {
    this.#graph = new GraphDocument(input, () => lexer.line);
    this.#allowed = MOST_IMPLIED_EDGES + lexer.text.length;
  }

  read(): void {
    const { lexer } = this;
    while (this.#name('"graph" or "digraph"') && this.#keyword === "strict") this.#pairs = new NameTable();
    if (!/^(?:di)?graph$/.test(this.#keyword)) {
      throw lexer.error('DOT starts with "graph" or "digraph". Check the file.');
    }
    if (lexer.peek() !== "{") this.#name('"{"');
    this.#readBlock({ node: new Map(), edge: new Map() }, 1);
    while (lexer.takes(";"));
    if (lexer.peek() !== "") {
      const next = lexer.text.slice(lexer.at, lexer.at + 8);
      if (!/^(?:strict|(?:di)?graph)\b/i.test(next)) throw lexer.unexpected("the file's end");
      lexer.file.warn("several-graphs", "The file holds several graphs, of which the first was read.");
    }
    this.#graph.finish();
  }

  #readBlock(outer: Defaults, depth: number): void {
    const { lexer } = this, defaults = { ...outer };
    lexer.checkDepth(depth);
    for (lexer.expect("{"); !lexer.takes("}");) {
      if (lexer.takes(";") || lexer.takes(",")) continue;
      if (depth === 1) this.#named.length = 0;
      const name = lexer.peek() === "{" ? undefined : this.#name('a statement or "}"'), keyword = name && this.#keyword;
      if (keyword === "node" || keyword === "edge") {
        const merged = new Map([...defaults[keyword], ...this.#attributes() ?? []]);
        defaults[keyword] = new Map([...merged].slice(0, MOST_DEFAULTS));
      } else if (keyword === "graph") this.#attributes();
      else if (name !== undefined && lexer.takes("=")) this.#name("a value");
      else this.#readChain(name, defaults, depth);
    }
  }

  /** Reads nodes with their attributes, or edges from each node of one operand to each of the next. */
  #readChain(first: string | undefined, defaults: Defaults, depth: number): void {
    const { lexer } = this, named = this.#named, edges: Item[] = [], firstNew = this.#graph.input.builder.rows;
    let start = named.length, isChain = false;
    this.#readOperand(first, defaults, depth, false);
    for (let link; lexer.peek() === "-" && (link = lexer.match(LINK)); isChain = true) {
      const middle = named.length;
      this.#readOperand(lexer.peek() === "{" ? undefined : this.#name("a node"), defaults, depth, true);
      const [sources, targets] = [distinct(named, start, middle), distinct(named, middle, named.length)];
      this.#spend(sources.length * targets.length + named.length - start - 2);
      for (const source of sources) for (const target of targets) edges.push(this.#link(source, target, link === "->"));
      start = middle;
    }
    const own = this.#attributes();
    if (!isChain) return own && distinct(named, start, named.length).forEach((node) => this.#set(node, own, defaults));
    for (const edge of edges) {
      if (~edge >= firstNew) this.#set(edge, defaults.edge, defaults);
      if (own) this.#set(edge, own, defaults);
    }
  }

  #link(source: number, target: number, isDirected: boolean): Item {
    const row = this.#pairs?.indexOf(isDirected || source < target ? `${source} ${target}` : `${target} ${source}`);
    return row !== undefined && row < this.#graph.input.builder.rows
      ? ~row
      : this.#graph.link(source, target, isDirected);
  }

  /** As an end of edges, a subgraph stands for the nodes that it was given before as well. */
  #readSubgraph(defaults: Defaults, depth: number, isTarget: boolean): void {
    const { lexer } = this, named = this.#named, start = named.length;
    const name = lexer.peek() === "{" ? undefined : this.#name("a name");
    if (lexer.peek() === "{") this.#readBlock(defaults, depth + 1);
    if (name === undefined) return;
    const members = this.#subgraphs.get(name) ?? new Set();
    lexer.file.checkLists(this.#subgraphs.set(name, members).size, "subgraphs");
    this.#spend(named.length - start);
    for (let at = start; at < named.length; at++) members.add(named[at]);
    if (!isTarget && lexer.peek() !== "-") return;
    named.length = start;
    for (const node of members) named.push(node);
  }

  /** Reads a subgraph, or nodes with commas between them. Its first name, if it has one, is read already. */
  #readOperand(name: string | undefined, defaults: Defaults, depth: number, isTarget: boolean): void {
    const { lexer } = this, graph = this.#graph;
    if (name === undefined || this.#keyword === "subgraph") return this.#readSubgraph(defaults, depth, isTarget);
    for (;; name = this.#name("a node")) {
      const before = graph.ids.length, node = graph.node(name, "a node's name");
      if (node === before) this.#set(node, defaults.node, defaults);
      if (this.#named.push(node) > lexer.file.limits.values) {
        const most = grouped(lexer.file.limits.values);
        throw lexer.file.tooLarge(`a statement or subgraph names over ${most} nodes. Split it up.`, lexer.line);
      }
      while (lexer.takes(":")) this.#name("a port");
      if (!lexer.takes(",") || lexer.peek() === "}") return;
    }
  }

  #set(item: Item, attributes: AttributeList, defaults: Defaults): void {
    if (attributes.size === 0) return;
    this.#spend(4 * attributes.size);
    for (const [name, value] of attributes) {
      if (name !== "label" || item < 0) this.#graph.setText(item, name, value);
      else if (!value.includes("\\N")) {
        const isRecord = /^M?record$/.test(attributes.get("shape") ?? defaults.node.get("shape") ?? "");
        const text = isRecord ? value.replace(PORT, " ") : value;
        this.#graph.set(item, name, this.lexer.decode(text.replace(ESCAPE, (_, kept = " ") => kept)));
      }
    }
  }

  #attributes(): AttributeList | undefined {
    const { lexer } = this;
    if (lexer.peek() !== "[") return;
    const attributes: AttributeList = new Map();
    while (lexer.takes("[")) {
      while (!lexer.takes("]")) {
        if (lexer.takes(",") || lexer.takes(";")) continue;
        const name = this.#name('an attribute or "]"'), hasValue = lexer.takes("="), isHtml = lexer.peek() === "<";
        const value = hasValue ? this.#name("a value") : "true";
        attributes.set(name, isHtml && name === "label" ? value.replace(TAG, " ") : value);
      }
    }
    return attributes;
  }

  /** A word, a number, texts in quotes joined by +, or HTML in angle brackets. */
  #name(wanted: string): string {
    const { lexer } = this, next = lexer.peek();
    this.#keyword = "";
    if (next === "<") return this.#html();
    if (next !== '"') {
      const word = lexer.match(WORD);
      if (word === undefined) throw lexer.unexpected(wanted);
      if (word.length >= 4 && word.length <= 8) this.#keyword = word.toLowerCase();
      return word;
    }
    let text = "";
    do {
      if (lexer.peek() !== '"') throw lexer.unexpected("a text in quotes");
      text += lexer.quoted((quote) => {
        let first = quote;
        while (lexer.text[first - 1] === "\\") first--;
        return (quote - first) % 2 === 1;
      });
    } while (lexer.takes("+"));
    return text.includes("\\") ? text.replace(/\\(?:(")|\r?\n)/g, "$1") : text;
  }

  #html(): string {
    const { lexer } = this, { text } = lexer;
    for (let at = lexer.at, depth = 0; at < text.length; at++) {
      depth += text[at] === "<" ? 1 : text[at] === ">" ? -1 : 0;
      if (depth === 0) return text.slice(lexer.at + 1, (lexer.at = at + 1) - 1);
    }
    throw lexer.error('a "<" is never closed. Close it.');
  }

  #spend(count: number): void {
    this.#allowed -= count;
    if (this.#allowed >= 0) return;
    const problem = `its sets and defaults stand for over ${grouped(MOST_IMPLIED_EDGES)} edges and attributes`;
    throw this.#graph.cursor.error("too-large", `${problem}. Write them as an edge list.`);
  }
}

function distinct(nodes: number[], start: number, end: number): number[] {
  return end - start === 1 ? [nodes[start]] : [...new Set(nodes.slice(start, end))];
}
