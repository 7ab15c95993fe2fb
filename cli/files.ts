import { checkSize, type Ranges } from "../core/text/bytes.ts";
import { InputError, OptionError } from "../core/text/errors.ts";
import { printable } from "../core/text/wording.ts";
import { type FileInfo, lacksPermission, type OpenFile, system } from "./system.ts";
import { type Piece, print, systemReason, writeBehind } from "./terminal.ts";

const READ_BYTES = 1 << 18, READS_PER_TURN = 8;
const CHECK_NAME = "Check the name of the file, and that you may read it.";

/** A path as messages call it. */
export function displayName(path: string): string {
  return path === "-" ? "standard input" : printable(path, 200);
}

/** The bytes of a file, of standard input for `-`, or of all parts in a folder of CSV that Spark has finished. */
export async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    const parts = statOf(`${path}/_SUCCESS`)
      ? Array.from(system.readDirSync(path), ({ name }) => name).filter((name) => /^part-.*\.csv$/.test(name))
      : [];
    for (const name of parts.sort()) yield* bytesOf(`${path}/${name}`);
    if (parts.length > 0) return;
    using opened = path === "-" ? undefined : await system.open(path);
    const stat = opened && statOf(path), buffer = new Uint8Array(READ_BYTES);
    checkSize(stat?.size ?? 0, displayName(path));
    for (let reads = 1;; reads++) {
      // A read through the event loop costs a copy and a wait for another thread, but lets Ctrl-C be heard.
      const isDirect = stat?.isFile && reads % READS_PER_TURN > 0;
      const count = isDirect ? opened!.readSync(buffer) : await (opened ?? system.stdin).read(buffer);
      if (count === null) return;
      yield buffer.subarray(0, count);
    }
  } catch (error) {
    throw fileError(error, path, CHECK_NAME);
  }
}

/** A file's bytes in any order. A pipe or standard input can only be read from start to end. */
export function rangesOfFile(path: string): Ranges | undefined {
  const stat = path === "-" ? undefined : statOf(path);
  if (!stat?.isFile) return;
  function read(start: number, end: number): Uint8Array {
    try {
      using file = system.openSync(path);
      const bytes = new Uint8Array(end - start);
      let size = 0;
      file.seekSync(start, 0);
      for (let count; size < bytes.length && (count = file.readSync(bytes.subarray(size)));) size += count;
      return bytes.subarray(0, size);
    } catch (error) {
      throw fileError(error, path, CHECK_NAME);
    }
  }
  return { size: stat.size, read };
}

/** Where a result goes: standard output, or a file that is replaced only once the result is whole. */
export class Output {
  readonly #flag: string;
  /** Absent for standard output. */
  readonly path?: string;
  /** The file to replace, with links followed. Absent for a device or a pipe, which is written to as it is. */
  readonly #target?: string;
  readonly #mode?: number;
  #draft?: string;

  /** Checks at once, before any long work, that `path` can be written and is no input. */
  constructor(path: string | undefined, inputs: string[], flag = "-o") {
    this.#flag = flag;
    if (path === undefined || path === "-" || path === "/dev/stdout") return;
    this.path = path;
    const existing = statOf(path);
    if (existing?.isDirectory) {
      throw new OptionError("bad-option", `${displayName(path)} is a folder. Give ${flag} the name of a file.`);
    }
    if (existing && !existing.isFile) return;
    try {
      const [, folder, name] = /^(.*[/\\])?(.*)$/s.exec(path)!;
      this.#target = existing ? system.realPathSync(path) : `${system.realPathSync(folder ?? ".")}/${name}`;
      this.#mode = existing?.mode ?? undefined;
      if (existing && inputs.some((input) => isInput(path, existing, input))) {
        const remedy = `Give ${flag} another name, so that it is not lost.`;
        throw new OptionError("bad-option", `${displayName(path)} is the input. ${remedy}`);
      }
      if (existing) system.openSync(path, { write: true })[Symbol.dispose]();
      this.#openDraft()[Symbol.dispose]();
      this.discard();
    } catch (error) {
      throw fileError(error, path, `Give ${flag} a file that you may write, in a folder that exists.`);
    }
  }

  async write(pieces: Iterable<Piece>): Promise<void> {
    await this.draft(pieces);
    await this.commit();
  }

  /** Writes all, but leaves an existing file as it is until `commit`. */
  async draft(pieces: Iterable<Piece>): Promise<void> {
    if (this.path === undefined) {
      for (const piece of pieces) await print(piece);
      return;
    }
    await this.#orDiscard(async () => {
      using file = this.#target ? this.#openDraft() : await system.open(this.path!, { write: true });
      await writeBehind(file, pieces);
      if (this.#draft) await file.syncData();
    });
  }

  commit(): Promise<void> {
    return this.#orDiscard(() => {
      if (this.#draft && this.#mode !== undefined) system.chmodSync(this.#draft, this.#mode);
      if (this.#draft) system.renameSync(this.#draft, this.#target!);
      this.#draft = undefined;
    });
  }

  /** Whether both would go to the same place. */
  collidesWith(other: Output): boolean {
    return this.path === other.path || (this.#target !== undefined && this.#target === other.#target);
  }

  /** Removes a file that was begun. */
  discard(): void {
    if (this.#draft) system.removeSync(this.#draft);
    this.#draft = undefined;
  }

  async #orDiscard(step: () => void | Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      this.discard();
      const remedy = `Make room, close it in other programs, or give ${this.#flag} another name.`;
      throw fileError(error, this.path!, `Nothing was written. ${remedy}`);
    }
  }

  #openDraft(): OpenFile {
    const draft = this.#target!.replace(/[^/\\]*$/, `.coterie-${crypto.randomUUID()}.tmp`);
    const file = system.openSync(draft, { write: true, createNew: true, mode: this.#mode });
    this.#draft = draft;
    return file;
  }
}

function isInput(path: string, { dev, ino }: FileInfo, input: string): boolean {
  // Deno's own stat of standard input needs every permission.
  const source = input === "-" ? process.getBuiltinModule("node:fs").fstatSync(0) : statOf(input);
  if (ino) return dev === source?.dev && ino === source.ino;
  return input !== "-" && source !== undefined && system.realPathSync(input) === system.realPathSync(path);
}

export function statOf(path: string): FileInfo | undefined {
  try {
    return system.statSync(path);
  } catch {
    return undefined;
  }
}

export function fileError(error: unknown, path: string, remedy: string): unknown {
  if (error instanceof InputError || error instanceof OptionError) return error;
  const file = displayName(path);
  if (!lacksPermission(error)) {
    return new InputError("unreadable", `${systemReason(error)}. ${remedy}`, { file });
  }
  // Deno tells this case from other missing permissions by its words alone.
  if (!error.message.includes("--allow-all")) return error;
  return new InputError("unreadable", "Deno opens this only with --allow-all. Use - and redirect instead.", { file });
}
