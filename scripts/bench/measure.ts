import { existsSync } from "node:fs";

const GNU_TIME = "/usr/bin/time";
const MOST_RUNS = 9;
/** No further run is begun once the runs have taken this long. */
const ENOUGH_SECONDS = 12;

export type Measurement = { seconds: number; megabytes?: number } | { failure: string };

/** The median of a few runs of a command, on the clock. Peak memory is measured where there is GNU time. */
export async function measure(args: string[], timeout: number): Promise<Measurement> {
  const runs: { seconds: number; megabytes?: number }[] = [];
  for (let spent = 0; runs.length < MOST_RUNS && spent < ENOUGH_SECONDS;) {
    const run = await runOnce(args, timeout);
    if ("failure" in run) return run;
    runs.push(run);
    spent += run.seconds;
  }
  return runs.sort((a, b) => a.seconds - b.seconds)[(runs.length - 1) >> 1];
}

async function runOnce(args: string[], timeout: number): Promise<Measurement> {
  const isMetered = Deno.build.os === "linux" && existsSync(GNU_TIME);
  // A signal would end `time` and leave the program running, so `timeout` stands between them.
  const [program, ...rest] = isMetered ? [GNU_TIME, "-f", "peak %M", "timeout", `${timeout}`, ...args] : args;
  const signal = isMetered ? undefined : AbortSignal.timeout(1000 * timeout), start = performance.now();
  const { success, code, stderr } = await new Deno.Command(program, { args: rest, stdout: "null", signal }).output();
  const seconds = (performance.now() - start) / 1000, messages = new TextDecoder().decode(stderr);
  if (success) {
    return { seconds, megabytes: isMetered ? Number(/peak (\d+)\s*$/.exec(messages)![1]) / 1024 : undefined };
  }
  if (seconds >= timeout) return { failure: `over ${timeout}` };
  console.error(messages.slice(-500));
  return { failure: `failed with status ${code}` };
}
