import { InputError, OptionError } from "../core/errors.ts";
import { printable } from "../core/wording.ts";
import { print, systemReason, writeAll } from "./terminal.ts";

const READ_BYTES = 1 << 18;

/** A path as messages call it. */
export function displayName(path: string): string {
  return path === "-" ? "standard input" : printable(path, 200);
}

/** A file's bytes, or those of standard input for `-`. */
export async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    const file = path === "-" ? Deno.stdin : await Deno.open(path), buffer = new Uint8Array(READ_BYTES);
    for (let count; (count = await file.read(buffer)) !== null;) yield buffer.subarray(0, count);
  } catch (error) {
    throw fileError(error, path, "Check the name of the file, and that you may read it.");
  }
}

/** Where a result goes: standard output, or a file that is replaced only once the result is whole. */
export class Output {
  readonly #path?: string;
  /** The file to replace, with links followed. Absent for a device or a pipe, which is written to as it is. */
  readonly #target?: string;
  readonly #mode?: number;
  #draft?: string;

  /** Checks at once, before any long work, that `path` can be written and is not the input. */
  constructor(path: string | undefined, input: string) {
    if (path === undefined || path === "-" || path === "/dev/stdout") return;
    this.#path = path;
    const existing = statOf(path);
    if (existing?.isDirectory) throw new OptionError(`${displayName(path)} is a folder. Give -o the name of a file.`);
    if (existing && !existing.isFile) return;
    try {
      this.#target = existing ? Deno.realPathSync(path) : path;
      this.#mode = existing?.mode ?? undefined;
      if (existing && isInput(path, existing, input)) {
        throw new OptionError(`${displayName(path)} is the input. Give -o another name, so that it is not lost.`);
      }
      if (existing) Deno.openSync(path, { write: true }).close();
      this.#openDraft().close();
      this.discard();
    } catch (error) {
      throw fileError(error, path, "Give -o a file that you may write, in a folder that exists.");
    }
  }

  async write(pieces: Iterable<string>): Promise<void> {
    const path = this.#path;
    if (path === undefined) {
      for (const piece of pieces) await print(piece);
      return;
    }
    try {
      {
        using file = this.#target ? this.#openDraft() : await Deno.open(path, { write: true });
        for (const piece of pieces) await writeAll(file, piece);
        if (this.#draft) await file.syncData();
      }
      if (this.#draft && this.#mode !== undefined) Deno.chmodSync(this.#draft, this.#mode);
      if (this.#draft) Deno.renameSync(this.#draft, this.#target!);
      this.#draft = undefined;
    } catch (error) {
      this.discard();
      throw fileError(
        error,
        path,
        "Nothing was written. Make room, close it in other programs, or give -o another name.",
      );
    }
  }

  /** Removes a file that was begun. */
  discard(): void {
    if (this.#draft) Deno.removeSync(this.#draft);
    this.#draft = undefined;
  }

  #openDraft(): Deno.FsFile {
    const draft = this.#target!.replace(/[^/\\]*$/, `.coterie-${Deno.pid}-${Date.now()}.tmp`);
    const file = Deno.openSync(draft, { write: true, createNew: true, mode: this.#mode });
    this.#draft = draft;
    return file;
  }
}

function isInput(path: string, { dev, ino }: Deno.FileInfo, input: string): boolean {
  // Deno's own stat of standard input needs every permission.
  const source = input === "-" ? process.getBuiltinModule("node:fs").fstatSync(0) : statOf(input);
  if (ino) return dev === source?.dev && ino === source.ino;
  return input !== "-" && source !== undefined && Deno.realPathSync(input) === Deno.realPathSync(path);
}

function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

function fileError(error: unknown, path: string, remedy: string): unknown {
  if (error instanceof InputError || error instanceof OptionError || error instanceof Deno.errors.NotCapable) {
    return error;
  }
  return new InputError(`${systemReason(error)}. ${remedy}`, { file: displayName(path) });
}
