import { snappyUncompress } from "npm:hyparquet@1.35.6/src/snappy.js";
import type { PackedFile } from "../packed_file.ts";

/** Inflates a page that says it has `size` bytes, and holds no more than that. */
export type Codec = (packed: Uint8Array, size: number) => Uint8Array;

type Zlib = Record<string, ((packed: Uint8Array, options: { maxOutputLength: number }) => Uint8Array) | undefined>;

/** Each codec's function in Node's zlib, which is faster where it exists, and in the library for browsers. */
const FUNCTIONS = {
  GZIP: ["gunzipSync", "decompressGzip"],
  BROTLI: ["brotliDecompressSync", "decompressBrotli"],
  ZSTD: ["zstdDecompressSync", "decompressZstd"],
  LZ4: ["", "decompressLz4"],
  LZ4_RAW: ["", "decompressLz4Raw"],
} as const;

export async function loadCodec(file: PackedFile, name: string): Promise<Codec> {
  if (name === "UNCOMPRESSED") return (packed) => packed;
  if (name === "SNAPPY") return unsnap;
  if (!Object.hasOwn(FUNCTIONS, name)) {
    throw file.error("wrong-file", `its compression (${name ?? "unknown"}) is not read. Write it with snappy or zstd.`);
  }
  const [inZlib, inLibrary] = FUNCTIONS[name as keyof typeof FUNCTIONS];
  const zlib = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:zlib") as unknown as Zlib | undefined;
  if (zlib?.[inZlib]) return (packed, size) => zlib[inZlib]!(packed, { maxOutputLength: size });
  const library = await import("npm:hyparquet-compressors@1.1.6");
  if (inLibrary !== "decompressZstd") return library[inLibrary];
  return (packed, size) => library.decompressZstd(packed, new Uint8Array(size));
}

function unsnap(packed: Uint8Array, size: number): Uint8Array {
  const page = new Uint8Array(size);
  snappyUncompress(packed, page);
  return page;
}
