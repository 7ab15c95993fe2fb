import type { Input } from "../reader.ts";
import { GraphDocument } from "./document.ts";
import { Lexer } from "./lexer.ts";
import { listValue } from "./values.ts";

const COMMENT = /#.*/y, WORD = /[^\s"[\]]+/y, KEY = /[\p{L}_][^\s"[\]]*/uy, ENDS_VALUE = /[ \t]*(?:[\r\n]|$)|[ \t]+\]/y;
/** GML's keys for a node's position and label, and their names in other formats. */
const ALIASES = new Map([["graphics.x", "x"], ["graphics.y", "y"], ["LabelGraphics.text", "label"]]);

/** Reads GML. Of several graphs in one file, it reads the first. */
export async function readGml(input: Input): Promise<void> {
  new GmlParser(input, await Lexer.open(input.file, "GML", COMMENT)).read();
}

class GmlParser {
  readonly #graph: GraphDocument;
  /** The keys and values of the node or edge that is being read. */
  readonly #pairs: { key: string; text: string; isQuoted: boolean }[] = [];
  #isDirected = false;

  constructor(input: Input, readonly lexer: Lexer) {
    this.#graph = new GraphDocument(input, () => lexer.line);
  }

  read(): void {
    const { lexer } = this;
    let graphs = 0;
    while (lexer.peek() !== "") {
      const key = this.#key();
      if (key.toLowerCase() === "graph" && graphs++ === 0) this.#readGraph();
      else this.#readValue(key, 1);
      this.#pairs.length = 0;
    }
    if (graphs > 1) lexer.file.warn("several-graphs", `The file holds ${graphs} graphs, of which the first was read.`);
    this.#graph.finish();
  }

  #readGraph(): void {
    const { lexer } = this, pairs = this.#pairs;
    for (lexer.expect("["); !lexer.takes("]"); pairs.length = 0) {
      const key = this.#key().toLowerCase(), isItem = (key === "node" || key === "edge") && lexer.peek() === "[";
      this.#readValue(isItem ? "" : key, 2);
      if (isItem) this.#addItem(key === "node");
      else if (key === "directed") this.#isDirected = pairs[0]?.text === "1";
    }
  }

  #addItem(isNode: boolean): void {
    const graph = this.#graph, pairs = this.#pairs;
    const take = (wanted: string) => {
      const at = pairs.findIndex(({ key }) =>
        key === wanted || (key.length === wanted.length && key.toLowerCase() === wanted)
      );
      return at < 0 ? undefined : pairs.splice(at, 1)[0].text;
    };
    const item = isNode
      ? graph.declare(take("id") ?? take("label"))
      : graph.linkIds(take("source"), take("target"), this.#isDirected);
    for (let at = 0; at < pairs.length; at++) {
      const { key, text, isQuoted } = pairs[at];
      const name = (isNode && ALIASES.get(key)) || key, texts = [text];
      // A key that is repeated makes a list.
      while (pairs[at + 1]?.key === key) texts.push(pairs[++at].text);
      if (texts.length > 1) graph.set(item, name, listValue(texts));
      else graph.setText(item, name, text, isQuoted ? "string" : "any");
    }
  }

  #key(): string {
    const key = this.lexer.peek() && this.lexer.match(KEY);
    if (!key) throw this.lexer.unexpected('a key or "]"');
    return key;
  }

  /** Adds a value to the pairs, or those of a list under keys such as `graphics.x`. */
  #readValue(key: string, depth: number): void {
    const { lexer } = this, next = lexer.peek();
    if (next === "[") {
      lexer.checkDepth(depth);
      for (lexer.at++; !lexer.takes("]");) {
        this.#readValue(key && key.length < 100 ? `${key}.${this.#key()}` : this.#key(), depth + 1);
      }
    } else if (next === '"') {
      // GML has no escapes, but some programs write \" all the same.
      const isEscaped = (quote: number) => {
        ENDS_VALUE.lastIndex = quote + 1;
        return !ENDS_VALUE.test(lexer.text);
      };
      const text = lexer.quoted(isEscaped).replaceAll('\\"', '"');
      this.#pairs.push({ key, text: lexer.decode(text), isQuoted: true });
    } else {
      const text = lexer.match(WORD);
      if (text === undefined) throw lexer.unexpected("a value");
      this.#pairs.push({ key, text, isQuoted: false });
    }
  }
}
