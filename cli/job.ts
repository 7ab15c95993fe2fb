import { type InputFile, readGraphFile } from "../tasks/task.ts";
import { aboutFile } from "../core/text/errors.ts";
import type { Options } from "../core/options/flags.ts";
import type { Graph } from "../core/graph/graph.ts";
import type { Progress } from "../core/options/run.ts";
import { listed } from "../core/text/wording.ts";
import { displayName, inputFile, Output } from "./files.ts";
import { ProgressBar } from "./progress_bar.ts";
import { describeNotes, describeReading } from "./summaries/reading.ts";
import { tell } from "./terminal.ts";

/** The signals that stop a run, each with the exit status that shells expect of it. */
const STOPS = [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129]] as const;

/** A command that may take long: it shows progress, stops cleanly on Ctrl-C, and ends with a summary. */
export class Job {
  /** How long `work` took. */
  seconds = 0;
  /** The graph that the summary starts with. */
  read?: { name: string; graph: Graph };
  readonly #options: Options;
  readonly #bar?: ProgressBar;
  readonly #outputs: Output[] = [];
  readonly #owned: Disposable[] = [];

  constructor(options: Options) {
    this.#options = options;
    this.#bar = options.quiet ? undefined : new ProgressBar();
    // Past a limit on the size of files, a write should fail and be cleaned up, not end the process.
    if (Deno.build.os !== "windows") Deno.addSignalListener("SIGXFSZ", () => {});
    for (const [signal, status] of Deno.build.os === "windows" ? STOPS.slice(0, 1) : STOPS) {
      Deno.addSignalListener(signal, () => {
        this[Symbol.dispose]();
        tell(`coterie: stopped.${this.#files().length > 0 ? " No file was written." : ""}\n`);
        Deno.exit(status);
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

  /** A file whose reading shows as progress. */
  input(path: string): InputFile {
    const { source, name } = inputFile(path);
    return { source: this.#announced(source), name };
  }

  async readGraph(path: string, more: Options = {}, properties = false): Promise<Graph> {
    const file = this.input(path), graph = await readGraphFile(file, { ...this.#options, ...more }, properties);
    this.read = { name: file.name, graph };
    return graph;
  }

  /** Runs the long part. What it finds wrong is said of the graph's file, unless it names another. */
  async work<T>(task: (hooks: { onProgress: (progress: Progress) => void }) => Promise<T>): Promise<T> {
    const start = performance.now();
    try {
      return await aboutFile(this.read?.name, () => task({ onProgress: (progress) => this.#bar?.show(progress) }));
    } finally {
      this.seconds = (performance.now() - start) / 1000;
      this.#bar?.clear();
    }
  }

  /** Tells what was read, done and written. A quiet job tells only the notes. */
  report(summary: () => string, notes: string[] = []): void {
    const { read } = this, { quiet } = this.#options, files = this.#files();
    if (!quiet) tell((read ? describeReading(read.name, read.graph) : "") + summary());
    tell(describeNotes([...read?.graph.reading?.warnings ?? [], ...notes]));
    if (!quiet && files.length > 0) tell(`Wrote ${listed(files, "and")}.\n`);
  }

  [Symbol.dispose](): void {
    this.#bar?.clear();
    for (const output of this.#outputs) output.discard();
    while (this.#owned.length > 0) this.#owned.pop()![Symbol.dispose]();
  }

  #files(): string[] {
    return this.#outputs.flatMap(({ path }) => path === undefined ? [] : [displayName(path)]);
  }

  async *#announced(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    for await (const chunk of chunks) {
      this.#bar?.say(`reading: ${Math.round((bytes += chunk.length) / 1e6)} MB`);
      yield chunk;
    }
  }
}
