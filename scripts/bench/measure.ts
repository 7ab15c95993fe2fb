import { existsSync } from "node:fs";

export const GNU_TIME = "/usr/bin/time";
const MOST_RUNS = 9;

/** What to run, and where. */
export interface Bench {
  /** For temporary files. */
  folder: string;
  bigclam?: string;
  python?: string;
  /** Another checkout of Coterie, to run beside this one. */
  before?: string;
  /** The Deno that runs the server. */
  deno?: string;
  /** Where to draw F1 against time. */
  chart?: string;
  threads: number;
  /** In seconds. */
  timeout: number;
  /** The names of the jobs or programs that were asked for, if any were. */
  only?: string;
  isChosen(program: { name: string }): boolean;
}

interface Run {
  seconds: number;
  cpuSeconds?: number;
  megabytes?: number;
  /** What it printed. */
  output: string;
}

export type Measurement = Run | { failure: string };

/** The median of a few runs of a command: no further run is begun once they have taken `enough` seconds. */
export async function measure(args: string[], timeout: number, enough = 12): Promise<Measurement> {
  return medianRun((await inTurn([() => runOnce(args, timeout)], enough))[0]);
}

/**
 * Each program's runs. They take turns, so that all meet the same machine, and one drops out once it has failed or has
 * taken `enough` seconds.
 */
export async function inTurn(
  programs: ((round: number) => Promise<Measurement>)[],
  enough: number,
  rounds = MOST_RUNS,
): Promise<Measurement[][]> {
  const runs = programs.map((): Measurement[] => []), spent = programs.map(() => 0);
  for (let round = 0; round < rounds; round++) {
    for (const [at, program] of programs.entries()) {
      if (spent[at] > enough) continue;
      const run = runs[at][round] = await program(round);
      spent[at] += "failure" in run ? Infinity : run.seconds;
    }
  }
  return runs;
}

/** The run of median time, or the failure. */
export function medianRun(runs: Measurement[]): Measurement {
  return runs.find((run) => "failure" in run) ?? median(runs as Run[], ({ seconds }) => seconds);
}

/** How many times as long one program takes as another: the median over the rounds that both finished. */
export function timeRatio(runs: Measurement[], others: Measurement[]): number | undefined {
  const ratios = runs.flatMap((run, round) => {
    const other = others.at(round);
    return other && "seconds" in run && "seconds" in other ? [run.seconds / other.seconds] : [];
  });
  return median(ratios, Number);
}

export function median<Item>(items: Item[], valueOf: (item: Item) => number): Item {
  return items.toSorted((a, b) => valueOf(a) - valueOf(b))[(items.length - 1) >> 1];
}

/** Seconds, CPU seconds and peak MB, for a table. */
export function runCells({ seconds, cpuSeconds, megabytes }: Run): string[] {
  return [seconds.toFixed(seconds < 1 ? 3 : 2), cpuSeconds?.toFixed(2) ?? "", megabytes?.toFixed(0) ?? ""];
}

/** A run on the clock. CPU time and peak memory are measured where there is GNU time. */
export async function runOnce(args: string[], timeout: number): Promise<Measurement> {
  const isMetered = Deno.build.os === "linux" && existsSync(GNU_TIME);
  // A signal would end `time` and leave the program running, so `timeout` stands between them.
  const [program, ...rest] = isMetered ? [GNU_TIME, "-f", "used %U %S %M", "timeout", `${timeout}`, ...args] : args;
  const signal = isMetered ? undefined : AbortSignal.timeout(1000 * timeout), start = performance.now();
  const { success, code, stdout, stderr } = await new Deno.Command(program, { args: rest, signal }).output();
  const seconds = (performance.now() - start) / 1000, messages = new TextDecoder().decode(stderr);
  if (success) {
    const output = new TextDecoder().decode(stdout);
    if (!isMetered) return { seconds, output };
    const [user, system, kilobytes] = /used (\S+) (\S+) (\d+)\s*$/.exec(messages)!.slice(1).map(Number);
    return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024, output };
  }
  if (seconds >= timeout) return { failure: `over ${timeout}` };
  console.error(messages.slice(-500));
  return { failure: `failed with status ${code}` };
}
