// The part of Deno's interface that the command uses, and the same made from Node's modules.

export type FileInfo = Pick<Deno.FileInfo, "isFile" | "isDirectory" | "size" | "mode" | "dev" | "ino">;

export interface OpenFile extends Disposable, Pick<Deno.FsFile, "read" | "readSync" | "write" | "syncData"> {
  /** Goes to a position that counts from the start of the file. */
  seekSync(position: number, fromStart: 0): void;
}

type OpenOptions = Pick<Deno.OpenOptions, "write" | "createNew" | "mode">;

export interface System {
  args: string[];
  build: { os: string };
  stdin: Pick<OpenFile, "read">;
  stdout: Pick<OpenFile, "write">;
  stderr: Pick<typeof Deno.stderr, "writeSync" | "isTerminal">;
  open(path: string, options?: OpenOptions): Promise<OpenFile>;
  openSync(path: string, options?: OpenOptions): OpenFile;
  statSync(path: string): FileInfo;
  readDirSync(path: string): Iterable<{ name: string }>;
  realPathSync(path: string): string;
  chmodSync(path: string, mode: number): void;
  renameSync(from: string, to: string): void;
  removeSync(path: string): void;
  addSignalListener(signal: Deno.Signal & NodeJS.Signals, hear: () => void): void;
  exit(status: number): void;
}

/** A shell's status for a process that a signal ended is this and the signal's number. */
const SIGNALLED = 128;
/** Another program may have set a shared pipe not to wait. It is then tried again after this long. */
const RETRY_MS = 2;

const wouldBlock = (error: unknown) => (error as NodeJS.ErrnoException).code === "EAGAIN";

export function nodeSystem(): System {
  const fs = process.getBuiltinModule("node:fs"), { isatty } = process.getBuiltinModule("node:tty");
  const { promisify } = process.getBuiltinModule("node:util");
  const [open, read, write, syncData] = [
    promisify(fs.open),
    promisify(fs.read),
    promisify(fs.write),
    promisify(fs.fdatasync),
  ];
  const flagsOf = ({ write, createNew }: OpenOptions) => createNew ? "wx" : write ? fs.constants.O_WRONLY : "r";

  function fileOf(descriptor: number): OpenFile {
    // Without a seek, both kinds of read go on from the descriptor's own position.
    let position: number | null = null;
    return {
      read: async (bytes) => (await whenReady(() => read(descriptor, bytes, 0, bytes.length, null))).bytesRead || null,
      write: async (bytes) => (await whenReady(() => write(descriptor, bytes))).bytesWritten,
      seekSync: (to) => position = to,
      readSync(bytes) {
        const count = fs.readSync(descriptor, bytes, 0, bytes.length, position);
        if (position !== null) position += count;
        return count || null;
      },
      syncData: () => syncData(descriptor),
      [Symbol.dispose]: () => fs.closeSync(descriptor),
    };
  }

  function tellSync(bytes: Uint8Array): number {
    try {
      return isatty(2) ? toTerminal(process.stderr, bytes) : fs.writeSync(2, bytes);
    } catch (error) {
      if (!wouldBlock(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
      return 0;
    }
  }

  return {
    args: process.argv.slice(2),
    build: { os: process.platform === "win32" ? "windows" : process.platform },
    stdin: fileOf(0),
    stdout: isatty(1) ? { write: (bytes) => Promise.resolve(toTerminal(process.stdout, bytes)) } : fileOf(1),
    stderr: { writeSync: tellSync, isTerminal: () => isatty(2) },
    open: async (path, options = {}) => fileOf(await open(path, flagsOf(options), options.mode)),
    openSync: (path, options = {}) => fileOf(fs.openSync(path, flagsOf(options), options.mode)),
    statSync(path) {
      const stat = fs.statSync(path);
      return { ...stat, isFile: stat.isFile(), isDirectory: stat.isDirectory() };
    },
    readDirSync: (path) => fs.readdirSync(path, { withFileTypes: true }),
    realPathSync: fs.realpathSync.native,
    chmodSync: fs.chmodSync,
    renameSync: fs.renameSync,
    removeSync: fs.unlinkSync,
    addSignalListener: (signal, hear) => process.once(signal, hear),
    exit(status) {
      // Node would wait for a read or a write that a pipe holds up. The signal itself does not.
      if (status > SIGNALLED) process.kill(process.pid, status - SIGNALLED);
      process.exit(status);
    },
  };
}

/** Node's own streams know the text encoding of a console on Windows. */
function toTerminal(stream: NodeJS.WriteStream, bytes: Uint8Array): number {
  stream.write(bytes);
  return bytes.length;
}

async function whenReady<T>(attempt: () => Promise<T>): Promise<T> {
  while (true) {
    try {
      return await attempt();
    } catch (error) {
      if (!wouldBlock(error)) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
