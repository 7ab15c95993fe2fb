import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { InputError, OptionError } from "../../core/text/errors.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { displayName, fileError, statOf } from "../files.ts";

const QUOTE = 34, NEWLINE = 10;

/** Whether a path names another file system, as in `hdfs:///edges` or `s3a://bucket/edges`. */
function isRemote(path: string): boolean {
  return /^(?!file:)[a-z][a-z\d+.-]+:\//i.test(path);
}

function localPath(path: string): string {
  return resolve(path.replace(/^file:(?:\/\/)?(?=\/)/i, ""));
}

/** The edges' path for Spark. It may be a pattern, unless a local file has that very name. */
export function inputPlace(path: string): string {
  if (path === "-") throw new OptionError("bad-option", "Spark cannot read standard input. Name a file or a folder.");
  if (isRemote(path)) return path;
  const local = localPath(path);
  if (statOf(local)) return `file:${local.replace(/[\\*?[\]{}]/g, "\\$&")}`;
  if (/[*?[{]/.test(path)) return `file:${local}`;
  const text = "no such file or folder. Check the name, or give its scheme, as in hdfs:///edges.";
  throw new InputError("unreadable", text, { file: displayName(path) });
}

/** The folder of a result. A local one gets its name only once it is whole; elsewhere Spark's `_SUCCESS` marks that. */
export class OutputFolder {
  /** Where Spark is to write. */
  readonly place: string;
  #draft?: string;

  constructor(readonly path: string) {
    this.place = path;
    if (isRemote(path)) return;
    this.#checkFree();
    try {
      this.#draft = resolve(localPath(path), `../.coterie-${crypto.randomUUID()}.tmp`);
      Deno.mkdirSync(this.#draft);
    } catch (error) {
      throw fileError(error, path, "Give -o a new folder, in one that exists and that you may write.");
    }
    this.place = `file:${this.#draft}/parts`;
  }

  /** An executor that does not share this disk leaves its part on its own, and Spark reports success all the same. */
  async commit(rows: number): Promise<void> {
    if (!this.#draft) return;
    const parts = `${this.#draft}/parts`, names = Array.from(Deno.readDirSync(parts), ({ name }) => name);
    let written = 0;
    for (const name of names) if (name.startsWith("part-")) written += await rowsIn(`${parts}/${name}`);
    if (written !== rows) {
      const problem = `Only ${grouped(written)} of the result's ${counted(rows, "row")} arrived`;
      const remedy = "Give -o a folder that all of them see, as on hdfs: or s3a:.";
      throw new InputError("unreadable", `${problem}, so not all executors share this folder's disk. ${remedy}`);
    }
    for (const name of names) if (name.endsWith(".crc")) Deno.removeSync(`${parts}/${name}`);
    this.#checkFree();
    Deno.renameSync(parts, localPath(this.path));
  }

  [Symbol.dispose](): void {
    if (this.#draft) Deno.removeSync(this.#draft, { recursive: true });
    this.#draft = undefined;
  }

  #checkFree(): void {
    if (!statOf(localPath(this.path))) return;
    throw new OptionError(
      "bad-option",
      `${displayName(this.path)} exists. Give -o a new folder, so that nothing is lost.`,
    );
  }
}

/** The rows of a CSV file below its header. An id in quotes may hold a line break. */
async function rowsIn(path: string): Promise<number> {
  let rows = 0, isQuoted = false;
  for await (const bytes of createReadStream(path)) {
    for (let at = 0; at < bytes.length; at++) {
      if (bytes[at] === QUOTE) isQuoted = !isQuoted;
      else if (bytes[at] === NEWLINE && !isQuoted) rows++;
    }
  }
  return Math.max(0, rows - 1);
}
