// The libraries for DOT read 2 MB a second and hold a whole syntax tree, and one reads 007 as 7.
import { plainValue } from "../../graph/properties.ts";
import { MOST_IMPLIED_EDGES } from "../../options/limits.ts";
import { grouped } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { GraphDocument, MOST_DEFAULTS } from "./document.ts";
import { Lexer } from "./lexer.ts";

const COMMENT = /(?:#|\/\/).*|\/\*[^]*?\*\//y, LINK = /-[->]/y;
const WORD = /(?:-(?=[\d.]))?[\w.\u0080-\u009f\u00a1-\uffff]+/y;

type AttributeList = Map<string, string>;

/** What `node [...]` and `edge [...]` have set so far in a graph and those around it. */
interface Defaults {
  node: AttributeList;
  edge: AttributeList;
}

/** Reads Graphviz's DOT. Of several graphs in one file, it reads the first. */
export async function readDot(input: Input): Promise<void> {
  new DotParser(input, new Lexer(input.file, await input.file.whole("DOT"), COMMENT)).read();
}

class DotParser {
  readonly #graph: GraphDocument;
  /** The nodes that were named since the outermost statement began. */
  readonly #named: number[] = [];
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
    do this.#name('"graph" or "digraph"'); while (this.#keyword === "strict");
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
    const { lexer } = this, graph = this.#graph, named = this.#named, rows: number[] = [];
    let start = named.length, isChain = false;
    this.#readOperand(first, defaults, depth);
    for (let link; lexer.peek() === "-" && (link = lexer.match(LINK)); isChain = true) {
      const middle = named.length;
      this.#readOperand(lexer.peek() === "{" ? undefined : this.#name("a node"), defaults, depth);
      const [sources, targets] = [distinct(named, start, middle), distinct(named, middle, named.length)];
      this.#spend(sources.length * targets.length + named.length - start - 2);
      for (const source of sources) for (const target of targets) rows.push(graph.link(source, target, link === "->"));
      start = middle;
    }
    const own = this.#attributes();
    if (!isChain) return own && distinct(named, start, named.length).forEach((node) => this.#setOfNode(node, own));
    this.#spend(4 * rows.length * (defaults.edge.size + (own?.size ?? 0)));
    for (const attributes of [defaults.edge, own]) {
      if (!attributes?.size) continue;
      for (const row of rows) for (const [name, value] of attributes) graph.setOfEdge(row, name, plainValue(value));
    }
  }

  /** Reads a subgraph, or nodes with commas between them. Its first name, if it has one, is read already. */
  #readOperand(name: string | undefined, defaults: Defaults, depth: number): void {
    const { lexer } = this, graph = this.#graph;
    if (name === undefined || this.#keyword === "subgraph") {
      if (lexer.peek() !== "{") this.#name("a name");
      return lexer.peek() === "{" ? this.#readBlock(defaults, depth + 1) : undefined;
    }
    for (;; name = this.#name("a node")) {
      const before = graph.nodeCount, node = graph.node(name, "a node's name");
      if (node === before && defaults.node.size > 0) this.#setOfNode(node, defaults.node);
      if (this.#named.push(node) > lexer.file.limits.values) {
        const most = grouped(lexer.file.limits.values);
        throw lexer.file.tooLarge(`a statement or subgraph names over ${most} nodes. Split it up.`, lexer.line);
      }
      while (lexer.takes(":")) this.#name("a port");
      if (!lexer.takes(",") || lexer.peek() === "}") return;
    }
  }

  #setOfNode(node: number, attributes: AttributeList): void {
    this.#spend(4 * attributes.size);
    for (const [name, value] of attributes) {
      if (name !== "label") this.#graph.setOfNode(node, name, plainValue(value));
      else if (!value.includes("\\N")) this.#graph.setOfNode(node, name, value.replace(/\\[nlr]|<[^<>]*>/g, " "));
    }
  }

  #attributes(): AttributeList | undefined {
    const { lexer } = this;
    if (lexer.peek() !== "[") return;
    const attributes: AttributeList = new Map();
    while (lexer.takes("[")) {
      while (!lexer.takes("]")) {
        if (lexer.takes(",") || lexer.takes(";")) continue;
        attributes.set(this.#name('an attribute or "]"'), lexer.takes("=") ? this.#name("a value") : "true");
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
    throw this.#graph.error("too-large", `${problem}. Write them as an edge list.`);
  }
}

function distinct(nodes: number[], start: number, end: number): number[] {
  return end - start === 1 ? [nodes[start]] : [...new Set(nodes.slice(start, end))];
}
