import { DEEPEST_NESTING } from "../../options/limits.ts";
import { lineBreaksIn, type TextFile } from "../../text/text_file.ts";
import { quoted } from "../../text/wording.ts";

/** A place in a whole text, which GML's and DOT's parsers move through. */
export class Lexer {
  at = 0;
  /** The line of the last place that was asked for. */
  #counted = { at: 0, line: 1 };

  private constructor(
    readonly file: TextFile,
    readonly text: string,
    readonly comment: RegExp,
    /** Replaces HTML's entities. */
    readonly decode: (text: string) => string,
  ) {}

  /** `comment` is sticky, and starts with `#` or `/`. */
  static async open(file: TextFile, format: string, comment: RegExp): Promise<Lexer> {
    const text = await file.whole(format);
    const decode = /&#?\w+;/.test(text) ? (await import("npm:entities@9.0.1/decode")).decodeHTMLStrict : String;
    return new Lexer(file, text, comment, decode);
  }

  get line(): number {
    const counted = this.#counted;
    counted.line += lineBreaksIn(this.text.slice(counted.at), this.at - counted.at);
    counted.at = this.at;
    return counted.line;
  }

  /** Moves past blanks and comments, and returns the character there, or "" at the end. */
  peek(): string {
    for (const { text } = this; this.at < text.length;) {
      const code = text.charCodeAt(this.at);
      if (code <= 32 || code === 0xa0) this.at++;
      else if ((code !== 35 && code !== 47) || this.match(this.comment) === undefined) return text[this.at];
    }
    return "";
  }

  /** Moves past this character, if it comes next. */
  takes(character: string): boolean {
    return this.peek() === character && ++this.at > 0;
  }

  expect(character: string): void {
    if (!this.takes(character)) throw this.unexpected(`"${character}"`);
  }

  /** Moves past what a sticky pattern matches here, if it does, and returns that. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, this.at = pattern.lastIndex) : undefined;
  }

  /** Moves past the quoted text here, and returns it. `isEscaped` says whether a quote after a backslash is in it. */
  quoted(isEscaped: (quote: number) => boolean): string {
    let end = this.at;
    do end = this.text.indexOf('"', end + 1); while (end > 0 && this.text[end - 1] === "\\" && isEscaped(end));
    if (end < 0) throw this.error("a quote is never closed. Close it.");
    return this.text.slice(this.at + 1, (this.at = end + 1) - 1);
  }

  checkDepth(depth: number): void {
    if (depth > DEEPEST_NESTING) throw this.error(`brackets lie over ${DEEPEST_NESTING} deep. Flatten the graph.`);
  }

  unexpected(wanted: string): Error {
    if (!this.peek()) return this.error(`the file ends where ${wanted} should follow. Check that it was copied whole.`);
    const found = quoted(/^.*/.exec(this.text.slice(this.at, this.at + 20))![0].trim());
    return this.error(`${wanted} should stand where ${found} does. Correct it, or put a name in quotes.`);
  }

  error(problem: string): Error {
    return this.file.error("bad-syntax", problem, this.line);
  }
}
