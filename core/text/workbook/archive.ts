import crc from "npm:crc-32@1.2.2";
import { unzipRaw, type ZipEntry } from "npm:unzipit@2.1.1";
import { WORKBOOK } from "../../options/limits.ts";
import { CHUNK_BYTES, readToEnd } from "../bytes.ts";
import { InputError } from "../errors.ts";
import type { PackedFile, Quota } from "../packed_file.ts";

/** A zip archive whose parts are inflated as they are read. */
export class Archive {
  readonly #inflated: Quota;

  private constructor(readonly file: PackedFile, private readonly entries: Map<string, ZipEntry>) {
    this.#inflated = file.bytesQuota();
  }

  static async open(file: PackedFile): Promise<Archive> {
    const read = (start: number, length: number) => {
      // Only the list of parts is asked for in a piece this large.
      file.checkCount(length, WORKBOOK.directoryBytes, "bytes in its list of parts");
      return file.read(start, start + length) as Promise<Uint8Array<ArrayBuffer>>;
    };
    const { entries } = await unzipRaw({ getLength: () => Promise.resolve(file.ranges.size), read }).catch((error) => {
      throw error instanceof InputError ? error : file.damaged("the workbook or zip archive");
    });
    // Parts that overlap would be inflated over and over.
    if (entries.reduce((sum, { compressedSize }) => sum + compressedSize, 0) > file.ranges.size) throw file.damaged();
    return new Archive(file, new Map(entries.map((entry) => [keyOf(entry.name), entry])));
  }

  has(part: string): boolean {
    return this.entries.has(keyOf(part));
  }

  /** Refuses at once parts that say they are too large. The library stops a part that is larger than it says. */
  checkSizes(parts: (string | undefined)[]): void {
    this.#inflated.check(parts.reduce((sum, part = "") => sum + (this.entries.get(keyOf(part))?.size ?? 0), 0));
  }

  /** A part's text, in pieces that may end anywhere. */
  async *text(part: string): AsyncGenerator<string> {
    const { file } = this, entry = this.entries.get(keyOf(part));
    if (!entry) throw file.damaged();
    if (entry.encrypted) throw file.error("wrong-file", "this zip archive has a password. Unpack it first.");
    let decoder: TextDecoder | undefined, checksum = 0;
    for await (const chunk of readToEnd(await entry.stream({ chunkSize: CHUNK_BYTES }))) {
      file.checkSignal();
      this.#inflated.spend(chunk.length);
      checksum = crc.buf(chunk, checksum);
      decoder ??= new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[chunk[0]], { fatal: true });
      yield decoder.decode(chunk, { stream: true });
    }
    // The library reads the checksum, but neither tests nor publishes it.
    if (checksum >>> 0 !== Reflect.get(entry, "_rawEntry").crc32) throw file.damaged();
  }
}

/** The names of a workbook's parts have no case, and some writers put backslashes in them. */
function keyOf(part: string): string {
  return part.toLowerCase().replaceAll("\\", "/").replace(/^\//, "");
}
