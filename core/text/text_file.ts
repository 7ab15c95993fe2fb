import { type Limits, LONGEST_DOCUMENT, LONGEST_LINE, MB, settleLimits } from "../options/limits.ts";
import type { Declarations } from "../options/options.ts";
import { containerOf, diagnose, refusalOf } from "./binary.ts";
import { type OpenBytes, openBytes, type Source } from "./bytes.ts";
import { type InputCode, InputError, LimitError, OptionError } from "./errors.ts";
import type { Grid, Wanted } from "./grid.ts";
import { type Message, message, option, type Phrase, phrase } from "./message.ts";
import { grouped, quoted } from "./wording.ts";

/** Formats are told from this many characters at the start, or a little more. */
const HEAD_LENGTH = 1 << 16;
/** Where those hold fewer lines than this, as with thousands of columns, they are made longer up to a limit. */
const HEAD_LINES = 12, LONGEST_HEAD = 1 << 22;
const LENIENT = new TextDecoder();
export const LINE_BREAK = /\r\n?|\n/;

export function lineBreaksIn(text: string, end: number = text.length): number {
  const part = text.slice(0, end);
  let count = 0;
  for (let at = -1; (at = part.indexOf("\n", at + 1)) >= 0;) count++;
  for (let at = -1; (at = part.indexOf("\r", at + 1)) >= 0;) count += Number(text.charCodeAt(at + 1) !== 10);
  return count;
}

export interface TextOptions {
  /** The file's name, for messages. It plays no part in telling the format. */
  name?: string;
  /** The encoding of bytes that have no byte-order mark, such as `latin1`. By default UTF-8, or what XML declares. */
  encoding?: string;
  /** The sheet of a workbook, by its name or its number from 1. By default the only one that can be meant. */
  sheet?: string | number;
  /** Cancels the reading, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Lower limits than the usual ones, for a file that is not to be trusted. */
  limits?: Partial<Limits>;
}

export const TEXT_OPTIONS: Declarations<Pick<TextOptions, "encoding" | "sheet">> = {
  sheet: { type: "text", orNumber: true, placeholder: "NAME", help: "the sheet of a workbook, by name or number" },
  encoding: { type: "text", placeholder: "NAME", help: "the text encoding, such as latin1 (default: utf-8)" },
};

/** The options that only a program can give. */
export type TextHook = "name" | "signal" | "limits";
export const TEXT_HOOKS: readonly TextHook[] = ["name", "signal", "limits"];

/** A source as text, read once from start to end, and what its reader has to say about it. */
export class TextFile {
  readonly messages: { decisions: Message[]; warnings: Message[] } = { decisions: [], warnings: [] };
  /** The line on which the next block starts. Whoever takes the blocks keeps it current. */
  line = 1;
  /** The first whole lines, or the start of a very long one. */
  head = "";
  headIsAll = false;
  /** The rows of a file that holds a table and no text. Its `head` is empty. */
  grid?: Grid;
  /** Text that is decoded but not yet handed out. */
  #held = "";
  #ended = false;
  /** Whether the decoder has begun on UTF-8 and holds no part of a character. */
  #endsInAscii = false;
  #mayBeAscii = true;

  private constructor(
    private readonly bytes: Pick<OpenBytes, "start" | "chunks">,
    private readonly decoder: TextDecoder,
    readonly gzipped: boolean,
    readonly limits: Limits,
    private readonly options: TextOptions,
  ) {}

  /**
   * Opens a source for `read`, and closes it afterwards. Of a workbook, it opens the sheet that has what is `wanted`.
   */
  static async use<T>(
    source: Source,
    options: TextOptions,
    read: (file: TextFile) => Promise<T>,
    wanted?: Wanted,
  ): Promise<T> {
    const limits = settleLimits(options.limits);
    const bytes = await openBytes(source, limits.bytes, options.name), { start, chunks, gzipped } = bytes;
    try {
      const grid = await gridIn(bytes, limits, options, wanted);
      if (grid) return await read(TextFile.ofGrid(grid, options, gzipped));
      const encoding = typeof source === "string"
        ? "utf-8"
        : await markedEncoding(start) ?? options.encoding ?? declaredEncoding(start);
      const file = new TextFile(bytes, strictDecoder(encoding, options), gzipped, limits, options);
      await file.#readHead();
      return await read(file);
    } finally {
      await chunks.return(undefined);
    }
  }

  /** A file that holds this table and no text. */
  static ofGrid(grid: Grid, options: TextOptions = {}, gzipped = false): TextFile {
    const bytes = { start: new Uint8Array(0), chunks: (async function* () {})() };
    const file = new TextFile(bytes, new TextDecoder(), gzipped, settleLimits(options.limits), options);
    file.grid = grid;
    return file;
  }

  get name(): string | undefined {
    return this.options.name;
  }

  get encoding(): string {
    return this.decoder.encoding;
  }

  /** Records how the file is read, in a few words. */
  decide(code: string, text: string): void {
    this.messages.decisions.push(message(code, text));
  }

  /** Records what may be a slip in the file, in whole sentences. */
  warn(code: string, text: string | Phrase): void {
    this.messages.warnings.push(message(code, text));
  }

  /** What stands before a line's number in a message: "line", "row" or `sheet "Edges" row`. */
  get lineName(): string {
    return this.grid ? this.grid.lineName ?? "row" : "line";
  }

  /** A line as a sentence cites it, such as "on line 5" or "on row 5". */
  onLine(line: number): string {
    return this.grid?.nameOfRow ? `at ${this.grid.nameOfRow(line)}` : `on ${this.grid ? "row" : "line"} ${line}`;
  }

  error(code: InputCode, text: string | Phrase, line?: number): InputError {
    if (line && this.grid?.nameOfRow) return this.error(code, phrase`${this.grid.nameOfRow(line)}: ${text}`);
    return new InputError(code, text, { file: this.name, line, lineName: this.lineName });
  }

  tooLarge(text: string, line?: number): LimitError {
    if (line && this.grid?.nameOfRow) return this.tooLarge(text);
    return new LimitError("too-large", text, { file: this.name, line, lineName: this.lineName });
  }

  /** Refuses too many communities or columns, each of which takes the room of several nodes. */
  checkLists(count: number, what: string): void {
    const most = Math.ceil(this.limits.nodes / 4);
    if (count > most) throw this.tooLarge(`it has over ${grouped(most)} ${what}, the most that are read. Use fewer.`);
  }

  /** The next run of whole lines, starting with `unfinished` if that is given back, or nothing at the end. */
  async nextBlock(unfinished = ""): Promise<{ text: string; isLast: boolean }> {
    this.#held = unfinished + this.#held;
    const end = await this.#readPastLineEnd(), text = flat(this.#held.slice(0, end));
    this.#held = this.#held.slice(end);
    return { text, isLast: this.#ended };
  }

  /** The text in pieces that may end anywhere, for a format in which lines mean nothing. */
  async *pieces(): AsyncGenerator<string> {
    for (;; await this.#readPiece()) {
      const text = this.#held;
      this.#held = "";
      yield text;
      if (this.#ended) return;
    }
  }

  /** The same, up to the length of a document that is held whole. `format` is what it is in, for the message. */
  async *document(format: string): AsyncGenerator<string> {
    let length = 0, before = "";
    for await (const piece of this.pieces()) {
      length += piece.length;
      if (length > LONGEST_DOCUMENT) {
        throw this.tooLarge(`${format} is read up to ${LONGEST_DOCUMENT / MB} MB. Use an edge list, GraphML or GEXF.`);
      }
      this.line += lineBreaksIn(piece) - Number(before.endsWith("\r") && piece.startsWith("\n"));
      before = piece || before;
      yield piece;
    }
  }

  /** All of the text at once. */
  async whole(format: string): Promise<string> {
    return (await Array.fromAsync(this.document(format))).join("");
  }

  /** Makes the head the whole lines of this many characters, and returns those. No block may have been taken yet. */
  async lengthenHead(length: number): Promise<string> {
    if (this.grid || this.head.length >= length) return this.head;
    while (this.#held.length <= length && !this.#ended) await this.#readPiece();
    // Cut by length alone, so that what is decided does not depend on how the bytes arrive.
    this.headIsAll = this.#held.length <= length;
    const text = this.#held.slice(0, length), end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    const isUncut = this.headIsAll || end === 0 || (length === LONGEST_HEAD && 2 * end < length);
    this.head = isUncut ? text : text.slice(0, end);
    return text;
  }

  async #readHead(): Promise<void> {
    for (let length = HEAD_LENGTH; length <= LONGEST_HEAD && !this.headIsAll; length *= 4) {
      const text = await this.lengthenHead(length);
      if (text.includes("\0") || this.head.split(LINE_BREAK, HEAD_LINES).length === HEAD_LINES) break;
    }
    if (this.headIsAll && this.head.trim() === "") {
      throw this.error("empty", "the file is empty. Check that it was saved or copied whole.");
    }
    if (this.head.includes("\0")) {
      this.#refuseIfNoText();
      const line = 1 + lineBreaksIn(this.head, this.head.indexOf("\0"));
      throw this.error("bad-syntax", "it has a zero byte, which no text has. Save or download the file again.", line);
    }
  }

  #refuseIfNoText(): void {
    const diagnosis = diagnose(this.bytes.start, this.encoding);
    if (diagnosis) throw this.error(...diagnosis);
  }

  /** Decodes until a line has ended, and returns where the last whole line held ends. */
  async #readPastLineEnd(): Promise<number> {
    for (const before = this.#held.length; !this.#ended;) {
      const piece = await this.#readPiece();
      // A carriage return at the very end may be half of a line break.
      let end = piece.lastIndexOf("\n") + 1;
      if (end === 0 && piece.length > 1) end = piece.lastIndexOf("\r", piece.length - 2) + 1;
      if (end > 0 && !this.#ended) return this.#held.length - piece.length + end;
      if (this.#held.length - before > LONGEST_LINE) {
        const line = this.#lineAfter("");
        throw this.tooLarge(`the line is longer than ${grouped(LONGEST_LINE)} characters. Check the file.`, line);
      }
    }
    return this.#held.length;
  }

  async #readPiece(): Promise<string> {
    this.options.signal?.throwIfAborted();
    const { value, done } = await this.bytes.chunks.next(), piece = this.#decode(value);
    this.#ended = done!;
    this.#held += piece;
    return piece;
  }

  #decode(chunk?: Uint8Array): string {
    // Deno's lenient decoder is four times as quick, and a chunk in ASCII needs no other.
    const isAfterWhole = this.#endsInAscii && chunk?.length;
    this.#endsInAscii = this.encoding === "utf-8" && !!chunk && chunk[chunk.length - 1] < 128;
    const ascii = isAfterWhole && this.#mayBeAscii ? LENIENT.decode(chunk) : undefined;
    if (ascii?.length === chunk?.length && ascii?.includes("\ufffd") === false) return ascii;
    this.#mayBeAscii &&= ascii === undefined;
    try {
      return this.decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      this.#refuseIfNoText();
      // From the second character on, since the chunk may begin inside a sound one.
      const lenient = new TextDecoder(this.encoding).decode(chunk), skipped = lenient.search(/[^\ufffd]|$/);
      const line = this.#lineAfter(lenient.slice(0, Math.max(0, lenient.indexOf("\ufffd", skipped))));
      const hint = phrase`files from Excel on Windows are often ${option("encoding", "windows-1252")}`;
      const remedy = phrase`Name its encoding with ${option("encoding")} (${hint}), or save it as UTF-8.`;
      throw this.error("bad-encoding", phrase`the text is not valid ${this.encoding.toUpperCase()}. ${remedy}`, line);
    }
  }

  #lineAfter(more: string): number {
    return this.line + lineBreaksIn(this.#held + more);
  }
}

/** The table in a workbook or a Parquet file, whose readers are loaded only now. Nothing for what may be text. */
async function gridIn(
  bytes: OpenBytes,
  limits: Limits,
  options: TextOptions,
  wanted?: Wanted,
): Promise<Grid | undefined> {
  const { name: file, sheet } = options, container = containerOf(bytes.start), refusal = refusalOf(bytes.start);
  if (refusal) throw new InputError("wrong-file", refusal, { file });
  if (sheet !== undefined && container !== "zip") {
    throw new InputError(
      "wrong-file",
      phrase`this is no workbook, so it has no sheets. Leave out ${option("sheet")}.`,
      { file },
    );
  }
  if (!container) return;
  const { PackedFile } = await import("./packed_file.ts"), { ranges, givenBytes } = await bytes.whole();
  const packed = (kind: string) => new PackedFile(ranges, givenBytes, limits, options, kind);
  if (container === "parquet") return (await import("./parquet/parquet.ts")).openParquet(packed("the Parquet file"));
  return (await import("./workbook/workbook.ts")).openWorkbook(packed("the workbook"), sheet, wanted);
}

/** A copy in one piece. V8 indexes that faster than a slice or a sum of strings, which it must unwrap each time. */
export function flat(text: string): string {
  return [text.slice(0, 1), text.slice(1)].join("");
}

/** The encoding that a byte-order mark names. None starts in ASCII, which spares most runs the library's start-up. */
async function markedEncoding(start: Uint8Array): Promise<string | null> {
  return start[0] > 127 ? (await import("npm:@exodus/bytes@1.16.0/encoding-lite.js")).getBOMEncoding(start) : null;
}

/** The encoding in an XML declaration. One that can be read as ASCII is not in UTF-16, whatever it says. */
function declaredEncoding(start: Uint8Array): string | undefined {
  return /^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf-?16)([\w.-]+)/i.exec(String.fromCharCode(...start))?.[1];
}

function strictDecoder(encoding: string | undefined, given: TextOptions): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const remedy = phrase`Give ${option("encoding")} a name such as utf-8, latin1 or shift_jis.`;
    const problem = phrase`encoding ${quoted(encoding!)} is unknown. ${remedy}`;
    if (given.encoding) throw new OptionError("bad-option", phrase`The ${problem}`);
    throw new InputError("bad-encoding", phrase`the ${problem}`, { file: given.name, line: 1 });
  }
}
