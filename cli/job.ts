import type { RunOptions } from "../core/options/run.ts";
import type { Seekable } from "../core/text/bytes.ts";
import type { Message } from "../core/text/message.ts";
import { listed } from "../core/text/wording.ts";
import type { Host, InputFile } from "../tasks/task.ts";
import { bytesOf, displayName, Output, rangesOfFile } from "./files.ts";
import { ProgressBar } from "./progress_bar.ts";
import { describeNotes } from "./summaries/reading.ts";
import { IS_DENO, system } from "./system.ts";
import { tell } from "./terminal.ts";

/** The signals that stop a run, each with the exit status that shells expect of it. */
const STOPS = [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]] as const;

/** A command that may take long: it shows progress, stops cleanly on Ctrl-C, and ends with a summary. */
export class Job implements Host {
  /** How long `work` took. */
  seconds = 0;
  readonly #isQuiet: boolean;
  readonly #bar?: ProgressBar;
  readonly #inputs = new Map<string, InputFile>();
  readonly #outputs: Output[] = [];
  readonly #owned: Disposable[] = [];

  /** A job that is not `isLong` has nothing to clean up, and so leaves signals to end it at once. */
  constructor({ quiet = false }: { quiet?: boolean }, isLong = true) {
    this.#isQuiet = quiet;
    if (!isLong) return;
    this.#bar = quiet ? undefined : new ProgressBar();
    // Past a limit on the size of files, a write should fail and be cleaned up, not end the process.
    // Node ignores that signal by itself, and would stop doing so as it exits if it had a listener.
    if (system.build.os !== "windows" && IS_DENO) system.addSignalListener("SIGXFSZ", () => {});
    for (const [signal, status] of system.build.os === "windows" ? STOPS.slice(0, 1) : STOPS) {
      system.addSignalListener(signal, () => {
        this[Symbol.dispose]();
        tell(`coterie: stopped.${this.#files().length > 0 ? " No file was written." : ""}\n`);
        system.exit(status);
      });
    }
  }

  output(path: string | undefined, inputs: string[], flag?: string): Output {
    this.#outputs.push(new Output(path, inputs, flag));
    return this.#outputs.at(-1)!;
  }

  /** Disposes of something when the job ends or is stopped, the latest first. */
  own<T extends Disposable>(thing: T): T {
    this.#owned.push(thing);
    return thing;
  }

  /** A file whose reading shows as progress. The same path gives the same object. */
  input(path: string): InputFile {
    const source: Seekable = { [Symbol.asyncIterator]: () => this.#announced(path), ranges: () => rangesOfFile(path) };
    if (!this.#inputs.has(path)) this.#inputs.set(path, { source, name: displayName(path) });
    return this.#inputs.get(path)!;
  }

  async work<T>(step: (run: RunOptions) => Promise<T>): Promise<T> {
    const start = performance.now();
    try {
      return await step({ onProgress: (progress) => this.#bar?.show(progress) });
    } finally {
      this.seconds = (performance.now() - start) / 1000;
      this.#bar?.clear();
    }
  }

  /** Tells what was read, done and written. A quiet job tells only the notes. */
  report(summary: () => string, notes: Message[] = []): void {
    const files = this.#files();
    tell((this.#isQuiet ? "" : summary()) + describeNotes(notes));
    if (!this.#isQuiet && files.length > 0) tell(`Wrote ${listed(files, "and")}.\n`);
  }

  [Symbol.dispose](): void {
    this.#bar?.clear();
    for (const output of this.#outputs) output.discard();
    while (this.#owned.length > 0) this.#owned.pop()![Symbol.dispose]();
  }

  #files(): string[] {
    return this.#outputs.flatMap(({ path }) => path === undefined ? [] : [displayName(path)]);
  }

  async *#announced(path: string): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of bytesOf(path)) {
      bytes += chunk.length;
      this.#bar?.say(`reading: ${Math.round(bytes / 1e6)} MB`);
      yield chunk;
    }
    this.#bar?.clear();
  }
}
