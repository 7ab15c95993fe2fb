import { PIECE_LENGTH } from "../../core/writers/pieces.ts";
import { writeAllSync } from "../terminal.ts";

const READ_BYTES = 1 << 16;

/** The lines of a stream in which each ends with a line feed. */
export function* linesOf(source: { readSync(buffer: Uint8Array): number | null }): Generator<string> {
  const buffer = new Uint8Array(READ_BYTES), decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let rest = "";
  for (let count; (count = source.readSync(buffer)) !== null;) {
    const lines = decoder.decode(buffer.subarray(0, count), { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
}

/** Writes lines in large pieces, and waits while the reader is behind. */
export class LineWriter {
  #text = "";

  constructor(readonly target: { writeSync(bytes: Uint8Array): number }) {}

  write(line: string): void {
    this.#text += `${line}\n`;
    if (this.#text.length >= PIECE_LENGTH) this.flush();
  }

  flush(): void {
    writeAllSync(this.target, this.#text);
    this.#text = "";
  }
}
