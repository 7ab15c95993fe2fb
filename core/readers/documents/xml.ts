import { SaxesParser } from "npm:saxes@6.0.0";
import { DEEPEST_NESTING, LONGEST_LINE } from "../../options/limits.ts";
import { lineBreaksIn, type TextFile } from "../../text/text_file.ts";
import { grouped, printable } from "../../text/wording.ts";

export type XmlAttributes = Record<string, string | undefined>;

/** Gets each element by its name, in lower case and without a prefix. */
interface XmlVisitor {
  open(name: string, attributes: XmlAttributes): void;
  /** `text` is what stands in the element before its first child, if it has any, and `isLeaf` whether it has none. */
  close(name: string, text: string, isLeaf: boolean): void;
}

/** Streams a file's elements. No entity is expanded but XML's own five and character references. */
export class XmlScanner {
  readonly #parser = new SaxesParser();
  /** The number of blank lines before the declaration, which the parser would refuse. */
  #skippedLines = 0;

  constructor(readonly file: TextFile) {}

  get line(): number {
    return this.#skippedLines + this.#parser.line;
  }

  async scan(visitor: XmlVisitor): Promise<void> {
    const { file } = this, parser = this.#parser;
    const names: string[] = [], texts: string[] = [], locals = new Map<string, string>();
    let isLeaf = false, sinceTag = 0, hasBegun = false;
    parser.on("opentag", ({ name, attributes }) => {
      let local = locals.get(name);
      if (local === undefined) {
        local = name.slice(name.indexOf(":") + 1).toLowerCase();
        if (locals.size < 100) locals.set(name, local);
      }
      if (names.push(local) > DEEPEST_NESTING) {
        throw file.error("bad-syntax", `elements lie over ${DEEPEST_NESTING} deep. Flatten the graph.`, this.line);
      }
      texts.push("");
      isLeaf = true;
      sinceTag = 0;
      visitor.open(local, attributes);
    });
    parser.on("closetag", () => {
      visitor.close(names.pop()!, texts.pop()!, isLeaf);
      isLeaf = false;
    });
    const addText = (text: string) => void (isLeaf && (texts[texts.length - 1] += text));
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.on("error", ({ message }) => {
      throw file.error("bad-syntax", explain(message.replace(/^\d+:\d+: |\.$/g, "")), this.line);
    });
    // Each few characters of an element may be an attribute.
    const longest = Math.min(LONGEST_LINE, file.limits.values);
    for await (let piece of file.pieces()) {
      if (!hasBegun) {
        const blanks = piece.search(/\S|$/);
        this.#skippedLines += lineBreaksIn(piece, blanks);
        piece = piece.slice(blanks);
        hasBegun = piece !== "";
      }
      sinceTag += piece.length;
      parser.write(piece);
      if (sinceTag > longest) {
        throw file.tooLarge(`no element starts for over ${grouped(longest)} characters. Check the file.`, this.line);
      }
      file.line = this.line;
    }
    parser.close();
  }
}

function explain(fault: string): string {
  const remedy = /entity/.test(fault)
    ? "Entities are not expanded: write the character itself, and & as &amp;."
    : /unclosed|unexpected end/.test(fault)
    ? "Check that the file was copied whole, and that each & is written as &amp;."
    : "Correct it, or export the file again.";
  return `the XML is not well-formed (${printable(fault, 100)}). ${remedy}`;
}
