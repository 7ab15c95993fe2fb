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

/**
 * The median of a few runs of a command, on the clock: no further run is begun once they have taken `enough` seconds.
 * CPU time and peak memory are measured where there is GNU time.
 */
export async function measure(args: string[], timeout: number, enough = 12): Promise<Measurement> {
  const runs: Run[] = [];
  for (let spent = 0; runs.length < MOST_RUNS && spent <= enough;) {
    const run = await runOnce(args, timeout);
    if ("failure" in run) return run;
    runs.push(run);
    spent += run.seconds;
  }
  return runs.sort((a, b) => a.seconds - b.seconds)[(runs.length - 1) >> 1];
}

/** Seconds, CPU seconds and peak MB, for a table. */
export function runCells({ seconds, cpuSeconds, megabytes }: Run): string[] {
  return [seconds.toFixed(seconds < 1 ? 3 : 2), cpuSeconds?.toFixed(2) ?? "", megabytes?.toFixed(0) ?? ""];
}

async function runOnce(args: string[], timeout: number): Promise<Measurement> {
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
