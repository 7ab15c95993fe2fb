import { snappyUncompress } from "npm:hyparquet@1.35.6/src/snappy.js";
import type { PackedFile } from "../packed_file.ts";
import { readerOf } from "./encodings.ts";

/** Inflates a page that says it has `size` bytes, and holds no more than that. */
export type Codec = (packed: Uint8Array, size: number) => Uint8Array;

type Inflate = (packed: Uint8Array, options: { maxOutputLength: number }) => Uint8Array;
type Library = typeof import("npm:hyparquet-compressors@1.1.6");

/** The codecs of Node's zlib, which are faster than the library's: each one's function, and a constant of its own. */
const IN_ZLIB: Record<string, [inflate: string, constant: string] | undefined> = {
  GZIP: ["gunzipSync", "Z_FINISH"],
  BROTLI: ["brotliDecompressSync", "BROTLI_OPERATION_FINISH"],
  ZSTD: ["zstdDecompressSync", "ZSTD_e_end"],
};

const IN_LIBRARY: Record<string, ((library: Library) => Codec) | undefined> = {
  GZIP: (library) => library.decompressGzip,
  BROTLI: (library) => library.decompressBrotli,
  ZSTD: (library) => (packed, size) => library.decompressZstd(packed, new Uint8Array(size)),
  LZ4_RAW: (library) => (packed, size) => library.decompressLz4Raw(checkedLz4(packed, size), size),
  LZ4: (library) => (packed, size) => library.decompressLz4(checkedFrames(packed, size), size),
};

export async function loadCodec(file: PackedFile, name = "unknown"): Promise<Codec> {
  if (name === "UNCOMPRESSED") return (packed) => packed;
  if (name === "SNAPPY") return unsnap;
  const [inflate, constant] = IN_ZLIB[name] ?? [], fromLibrary = IN_LIBRARY[name];
  if (!fromLibrary) {
    throw file.error("wrong-file", `its compression (${name}) is not read. Write it with snappy or zstd.`);
  }
  const zlib = inflate && Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:zlib");
  // Deno 2.5 has a function for zstd that only throws.
  if (zlib && constant! in zlib.constants) {
    return (packed, size) => (Reflect.get(zlib, inflate) as Inflate)(packed, { maxOutputLength: size });
  }
  const library = await import("npm:hyparquet-compressors@1.1.6").catch(() => {
    throw file.error("unreadable", `the decoder for ${name} could not be loaded. Check the connection, and try again.`);
  });
  return fromLibrary(library);
}

function unsnap(packed: Uint8Array, size: number): Uint8Array {
  const page = new Uint8Array(size);
  snappyUncompress(packed, page);
  return page;
}

/** A block of LZ4 that inflates to `size` bytes. The library would go on through billions without writing them. */
function checkedLz4(block: Uint8Array, size: number): Uint8Array {
  let at = 0;
  const extended = (length: number) => {
    for (let more = length === 15 ? 255 : 0; more === 255;) length += more = block[at++];
    return length;
  };
  while (at < block.length) {
    const token = block[at++], literals = extended(token >> 4);
    size -= literals;
    if ((at += literals) >= block.length) break;
    at += 2;
    size -= 4 + extended(token & 15);
  }
  if (size !== 0) throw new RangeError("The block has another size.");
  return block;
}

/** The same for Hadoop's frames, which each give their two sizes before a block. Some writers leave those out. */
function checkedFrames(packed: Uint8Array, size: number): Uint8Array {
  const { view } = readerOf(packed), frames: [block: Uint8Array, size: number][] = [];
  let at = 0, left = size;
  while (at + 8 < packed.length && left > 0) {
    const own = view.getUint32(at), end = at + 8 + view.getUint32(at + 4);
    frames.push([packed.subarray(at + 8, end), own]);
    [at, left] = [end, left - own];
  }
  if (at !== packed.length || left !== 0) return checkedLz4(packed, size);
  for (const [block, size] of frames) checkedLz4(block, size);
  return packed;
}
