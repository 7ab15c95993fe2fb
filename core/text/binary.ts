// Tells from a file's first bytes what it is, where that is not text.
// deno-lint-ignore-file no-control-regex
import { option, type Phrase, phrase } from "./message.ts";

const NO_TABLE = "not a graph or a table. Give an edge list, a workbook, or a graph's file such as GraphML.";
const EXPORT = "which is not read. Export the table as CSV or Parquet.";

/** Each pattern is long enough, or has a byte, that no table starts with it. */
const REFUSED: [signature: RegExp, what: string][] = [
  [
    /^\xd0\xcf\x11\xe0/,
    "an old Office file such as .xls, or a workbook with a password. Save it as .xlsx without one, or as CSV.",
  ],
  [/^(?:BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x04\x22\x4d\x18)/, "compressed, but not with gzip. Unpack it first."],
  [/^(?:7z\xbc\xaf|Rar!\x1a|[^]{257}ustar(?:\0| {2}\0))/, "an archive. Unpack it, and give the file in it."],
  [/^(?:\xff\xfe\0\0|\0\0\xfe\xff)/, "text in UTF-32, which is not read. Save it as UTF-8."],
  [/^PARE[^]{0,3}\0/, "an encrypted Parquet file. Write it again without encryption."],
  [/^SQLite format 3\0/, `an SQLite database, ${EXPORT}`],
  [/^(?:ARROW1|FEA1)\0/, `an Arrow or Feather file, ${EXPORT}`],
  [/^\x89HDF/, `an HDF5 file, ${EXPORT}`],
  [/^\x93NUMPY/, `a NumPy array, ${EXPORT}`],
  [/^\x80[\x02-\x05]/, `a Python pickle, ${EXPORT}`],
  [/^MATLAB \d\.\d MAT-file/, `a MATLAB file, ${EXPORT}`],
  [/^(?:RDX\d\n)?X\n\0\0\0/, `a file of R's, ${EXPORT}`],
  [/^%PDF-\d/, `a PDF document, ${NO_TABLE}`],
  [/^\{\\rtf\d/, `a document in RTF, ${NO_TABLE}`],
  [/^\x89PNG/, `a PNG image, ${NO_TABLE}`],
  [/^\xff\xd8\xff/, `a JPEG image, ${NO_TABLE}`],
  [/^GIF8[79]a[^]{0,7}\0/, `a GIF image, ${NO_TABLE}`],
  [/^(?:II\*\0|MM\0\*|BM[^]{4}\0{4}|RIFF[^]{4}WEBP)/, `an image, ${NO_TABLE}`],
  [/^(?:\0\0\0[^]ftyp|RIFF[^]{4}(?:WAVE|AVI )|OggS\0|ID3[\x02-\x04]\0)/, `a picture, a sound or a video, ${NO_TABLE}`],
  [/^(?:\x7fELF|MZ\x90\0|\xcf\xfa\xed\xfe|\0asm)/, `a program, ${NO_TABLE}`],
];

/** The control characters that no text has. Tabs, line breaks, escapes and DOS's end-of-file mark are not among them. */
const CONTROLS = /[\0-\x08\x0e-\x19\x1c-\x1f]/g;

/** The container of tables that a file is, if any. */
export function containerOf(start: Uint8Array): "zip" | "parquet" | undefined {
  const text = String.fromCharCode(...start.subarray(0, 5));
  return /^PK(?:\x03\x04|\x05\x06)/.test(text) ? "zip" : text === "PAR1\x15" ? "parquet" : undefined;
}

/** Why a file that starts with a known signature is not read. */
export function refusalOf(start: Uint8Array): string | undefined {
  const text = String.fromCharCode(...start), what = REFUSED.find(([signature]) => signature.test(text))?.[1];
  return what && `this is ${what}`;
}

/** What a file that failed as text is instead, if its start shows that. */
export function diagnose(start: Uint8Array, encoding: string): ["bad-encoding" | "wrong-file", Phrase] | undefined {
  const wide = wideEncodingOf(start);
  if (wide === encoding) return;
  if (wide) {
    return ["bad-encoding", phrase`this looks like UTF-16 without a byte-order mark. Use ${option("encoding", wide)}.`];
  }
  // Random bytes are controls one time in ten.
  const isBinary = start.includes(0) ||
    20 * (String.fromCharCode(...start).match(CONTROLS)?.length ?? 0) > start.length;
  return isBinary ? ["wrong-file", phrase`this is a binary file, ${NO_TABLE}`] : undefined;
}

/** The UTF-16 in which the bytes are sound text with ASCII's separators and line breaks in it, if there is one. */
function wideEncodingOf(start: Uint8Array): string | undefined {
  return ["utf-16le", "utf-16be"].find((encoding) => {
    const text = new TextDecoder(encoding).decode(start, { stream: true });
    return text.search(CONTROLS) < 0 && /[\t\n\r ,;]/.test(text) && text.split("\ufffd").length <= 2;
  });
}
