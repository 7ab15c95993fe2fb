import { chromium } from "npm:playwright-core@1.66.1";
import { describeSize } from "../../core/result/descriptions.ts";
import { detect, generate, graphFromEdges, readGraph, writeReport, writeResult } from "../../mod.ts";
import { ROOT } from "../bundle/esbuild.ts";
import { launchOptions } from "../browsers.ts";
import type { DataSet } from "./data_sets.ts";
import { type Bench, median } from "./measure.ts";
import { startServer } from "./server.ts";

const COLD_STARTS = 15;
/** The most nodes that a report draws, and how often they are laid out. */
const LAYOUT = { nodes: 6000, runs: 7 };
/** Pairs of runs are timed for this long, after a third of it to warm up, and at least `least` times. */
const PAIRS = { seconds: 6, least: 5 };

/**
 * Times the endpoint beside the library, from a cold start and warm, and the layout, writing and opening of a report.
 */
export async function benchWeb(sets: DataSet[], { folder, deno = Deno.execPath() }: Bench): Promise<void> {
  const small = await Deno.readFile(`${ROOT}examples/kitchen.csv`);
  for (const entry of [["web/main.ts"], ["cli/main.ts", "serve"]]) {
    const times: number[] = [];
    for (let run = 0; run < COLD_STARTS; run++) {
      const start = performance.now();
      await using server = await startServer(deno, entry);
      await server.post("detect", small);
      times.push(performance.now() - start);
    }
    console.log(`From starting ${entry.join(" ")} to its first result: ${median(times, Number).toFixed(0)} ms.`);
  }

  await timeLayout();

  console.log(
    "\n| graph | library, ms | HTTP, ms | added | report written, s | opened, s | MB |\n|---|--:|--:|--:|--:|--:|--:|",
  );
  await using server = await startServer(deno, ["web/main.ts"], { COTERIE_MAX_MB: "16" });
  for (const set of sets) {
    const bytes = await Deno.readFile((await set.prepare()).edges), encoder = new TextEncoder();
    const [own, served] = await timeInTurn(async () => {
      const graph = await readGraph(bytes);
      for (const piece of writeResult(await detect(graph), "json", { graph })) encoder.encode(piece);
    }, () => server.post("detect", bytes));
    const added = `${(served - own).toFixed(1)} ms, ${(100 * (served / own - 1)).toFixed(0)}%`;
    const report = (await timeReport(bytes, `${folder}/report.html`)).map((figure) => figure.toFixed(2));
    console.log(`| ${[set.name, own.toFixed(1), served.toFixed(1), added, ...report].join(" | ")} |`);
  }
}

/** Writing the report of the largest graph that is drawn as nodes, nearly all of which is its layout. */
async function timeLayout(): Promise<void> {
  const graph = graphFromEdges(generate({ nodes: LAYOUT.nodes }).edges),
    result = await detect(graph),
    times: number[] = [];
  for (let run = 0; run < LAYOUT.runs; run++) times.push(await timed(() => writeReport(result, graph)));
  const [first, usual] = [times[0], median(times, Number)].map((time) => (time / 1000).toFixed(2));
  console.log(`Laying out ${describeSize(graph.counts, false)}: ${first} s at first, and then ${usual} s.`);
}

/** The median milliseconds of each, run in turn so that both meet the same machine. */
async function timeInTurn(...contenders: (() => Promise<unknown>)[]): Promise<number[]> {
  const times = contenders.map((): number[] => []), start = performance.now();
  for (
    let seconds = 0;
    seconds < PAIRS.seconds || times[0].length < PAIRS.least;
    seconds = (performance.now() - start) / 1000
  ) {
    for (const [at, contender] of contenders.entries()) {
      const time = await timed(contender);
      if (seconds > PAIRS.seconds / 3) times[at].push(time);
    }
  }
  return times.map((own) => median(own, Number));
}

/** Seconds from the result to the file, seconds from asking for the file to its picture, and its MB. */
async function timeReport(bytes: Uint8Array, path: string): Promise<number[]> {
  const graph = await readGraph(bytes), result = await detect(graph);
  const written = await timed(async () => await Deno.writeTextFile(path, await writeReport(result, graph)));
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const opened = await timed(async () => {
      await page.goto(`file://${path}`);
      await page.waitForSelector('.frame[aria-busy="false"]');
    });
    return [written / 1000, opened / 1000, Deno.statSync(path).size / 2 ** 20];
  } finally {
    await browser.close();
  }
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
