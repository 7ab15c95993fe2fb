import { Random } from "../../core/collections/random.ts";
import { communityMap, readResult } from "../../mod.ts";
import { TASK_NAMES } from "../../tasks/tasks.ts";
import { CLI, contestants, LOCKED_DENO, pathOf } from "./contestants.ts";
import { type DataSet, writeRows } from "./data_sets.ts";
import { commandArguments, type Files, type Job, JOBS, type Request, spelt } from "./jobs.ts";
import { type Bench, inTurn, measure, type Measurement, medianRun, runOnce, timeRatio } from "./measure.ts";
import { startServer } from "./server.ts";
import { tinySet } from "./shapes.ts";

/** A command is run again until this many seconds are spent on it. A race needs several rounds to be judged. */
const ENOUGH_SECONDS = { alone: 0.4, racing: 8 };
const PHASES_SHOWN = 4;

/** The input on which each job goes through each interface. On others, only the default fit does. */
const THOROUGH = "planted";
/** The jobs whose time depends most on a graph's shape. The first input and the thorough one get the others too. */
const BY_SHAPE = ["agm", "leiden", "community-gan", "block-model", "report", "motifs", "predict", "evaluate", "export"];
/** The jobs that run in turn with igraph's Leiden, and those that run only if they are asked for. */
const RACED = ["agm", "leiden"], SLOW = ["resample-20"];

/**
 * Times jobs on each input. The first input is the one that the others' time per edge is held against, after the time
 * for a tiny one is taken off. That time is the command's, or the library's if there is no command.
 */
export async function benchMatrix(sets: DataSet[], bench: Bench): Promise<void> {
  const jobs = JOBS.filter((job) => bench.only ? bench.isChosen(job) : !SLOW.includes(job.name));
  const startUps = new Map<Job, number>(), references = new Map<Job, number>();
  const tiny = await filesOf(tinySet(bench.folder), bench);
  for (const job of jobs) {
    const run = job.request ? (await byCommand(job.request(tiny), bench))[0] : (await inLibrary(job, tiny, bench))[0];
    startUps.set(job, secondsOf(run));
  }
  console.log(
    "| input | job | seconds: command | library | HTTP | peak MB | per edge ÷ first input's | " +
      "igraph's Leiden ÷ command | longest phases in the library |\n|---|---|--:|--:|--:|--:|--:|--:|---|",
  );
  for (const set of sets) {
    const files = await filesOf(set, bench), getsAll = bench.only || set === sets[0] || set.name === THOROUGH;
    for (const job of jobs.filter(({ name }) => set.jobs?.includes(name) ?? (getsAll || BY_SHAPE.includes(name)))) {
      const request = job.request?.(files), isThorough = set.name === THOROUGH || job.name === "agm" || !request;
      const peer = RACED.includes(job.name) && !set.jobs ? igraphCommand(files, bench) : undefined;
      const [command, lead] = request ? await byCommand(request, bench, peer) : [];
      const [library, phases] = isThorough ? await inLibrary(job, files, bench) : [];
      const cells = [command, library, isThorough ? request && await overHttp(request, bench) : undefined];
      const perEdge = (secondsOf(command ?? library) - startUps.get(job)!) / files.edges;
      if (!references.has(job)) references.set(job, perEdge);
      const row = [
        set.name,
        job.name,
        ...cells.map((cell) => !cell ? "" : "failure" in cell ? cell.failure : cell.seconds.toPrecision(3)),
        cells.flatMap((cell) => cell && "megabytes" in cell ? cell.megabytes!.toFixed(0) : []).join(" / "),
        Number.isFinite(perEdge) ? (perEdge / references.get(job)!).toFixed(1) : "",
        lead?.toFixed(2),
        phases,
      ];
      console.log(`| ${row.join(" | ")} |`);
    }
  }
}

function secondsOf(cell?: Measurement): number {
  return cell && "seconds" in cell ? cell.seconds : NaN;
}

/** Makes a set's saved result, and from that a table with a category and a number that roughly follow its groups. */
async function filesOf(set: DataSet, { folder, threads, timeout }: Bench): Promise<Files> {
  const { edges: graph, rows = 0 } = await set.prepare(), { reading = {} } = set, result = `${folder}/result.json`;
  const saving = { task: "detect", files: { graph }, options: { ...reading, output: result } };
  const run = await runOnce([...CLI, ...commandArguments(saving, threads)], timeout);
  if ("failure" in run) throw new Error(`The default fit of ${set.name}: ${run.failure}.`);
  const saved = (await readResult(await Deno.readFile(result), { network: false })).result, random = new Random(2027);
  const nodes = Object.entries(communityMap(saved)).map(([id, community]) => {
    const kind = random.next() < 0.7 ? (community ?? 0) % 10 : random.below(10);
    return [id, `kind ${kind}`, `colour ${random.below(6)}`, (kind + 4 * random.next()).toFixed(2)];
  });
  const table = writeRows(`${folder}/nodes.tsv`, [["id", "kind", "colour", "size"], ...nodes]);
  const edges = Math.max(rows, saved.graph.edges);
  return { graph, reading, edges, result, table, node: nodes[0][0], output: `${folder}/output` };
}

function igraphCommand({ graph, output }: Files, bench: Bench): string[] | undefined {
  return contestants(bench).find(({ name }) => name === "leiden")?.command({ edges: graph, prefix: output })?.args;
}

/** The command's run, and how many times as long the peer takes in turn with it. */
async function byCommand(request: Request, bench: Bench, peer?: string[]): Promise<[Measurement, number?]> {
  const programs = [[...CLI, ...commandArguments(request, bench.threads)], ...peer ? [peer] : []];
  const turns = programs.map((args) => () => runOnce(args, bench.timeout));
  const [ours, theirs] = await inTurn(turns, peer ? ENOUGH_SECONDS.racing : ENOUGH_SECONDS.alone);
  return [medianRun(ours), theirs && timeRatio(theirs, ours)];
}

/** From the file to the written output, in a process that has just loaded the library. */
async function inLibrary(job: Job, files: Files, { threads, timeout }: Bench): Promise<[Measurement, string]> {
  const args = [...LOCKED_DENO, pathOf("time_job.ts"), job.name, `${threads}`, JSON.stringify(files)];
  const run = await measure(args, timeout, 0);
  if ("failure" in run) return [run, ""];
  const phases = Object.entries<number>(JSON.parse(run.output)).sort((a, b) => b[1] - a[1]);
  return [
    { ...run, seconds: phases.reduce((sum, [, seconds]) => sum + seconds, 0) },
    phases.slice(0, PHASES_SHOWN).map(([name, seconds]) => `${name} ${seconds.toFixed(2)}`).join(", "),
  ];
}

/** The first request to a server that has just started, with its limits raised. Nothing if it has no such route. */
async function overHttp(request: Request, { deno, timeout }: Bench): Promise<Measurement | undefined> {
  const { task, files, optionFiles, options } = request, form = new FormData();
  if (!TASK_NAMES.some((name) => name === task)) return;
  for (const [part, path] of Object.entries({ ...files, ...optionFiles })) {
    form.set(part, new File([await Deno.readFile(path)], part));
  }
  const query = spelt(options).filter((pair) => !pair.startsWith("output="));
  const limits = { COTERIE_MAX_MB: "256", COTERIE_MAX_SECONDS: `${timeout}` };
  await using server = await startServer(deno ?? Deno.execPath(), ["web/main.ts"], limits);
  const start = performance.now();
  try {
    await server.post(`${task}?${query.join("&")}`, form);
  } catch (error) {
    console.error((error as Error).message);
    return { failure: "refused" };
  }
  return { seconds: (performance.now() - start) / 1000, megabytes: server.peakMegabytes(), output: "" };
}
