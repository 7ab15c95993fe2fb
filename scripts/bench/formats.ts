import { WRITERS } from "../../core/writers/write_result.ts";
import { generate } from "../../mod.ts";
import { FLAVOURS, type Plain } from "../graph_texts.ts";
import { pathOf } from "./contestants.ts";
import { writeTexts } from "./data_sets.ts";
import type { Bench } from "./measure.ts";

/** The size of the larger graph. A matrix holds only its first nodes, or it would have billions of cells. */
const EDGES = 2_000_000, MATRIX_NODES = 6000;
/** A sheet ends at about a million rows, so it holds only a share of the edges. */
const TABLES = {
  "Parquet of numbers": { ending: "parquet", share: 1, isNamed: false },
  "Parquet of names": { ending: "parquet", share: 1, isNamed: true },
  "workbook of names": { ending: "xlsx", share: 0.25, isNamed: true },
};
const DENO = [Deno.execPath(), "run", "-q", "-A", `--lock=${pathOf("../deno.lock")}`];

/** What one process measured of itself. */
interface Timing {
  /** Of the first run, and of the quickest. */
  first: number;
  best: number;
  bytes: number;
  /** How far its peak memory rose. */
  megabytes?: number;
  /** The part of `best` that pandas takes to load a table. */
  loading?: number;
}

/** Times each reader and writer on one graph and on a tenth of it, and the peers' readers on that tenth. */
export async function benchFormats(bench: Bench): Promise<void> {
  const { folder, python, isChosen } = bench, graphs = [EDGES / 10, EDGES].map(plantedGraph);
  const matrices = [MATRIX_NODES / Math.sqrt(10), MATRIX_NODES].map((nodes) =>
    firstNodes(graphs[0], Math.round(nodes))
  );
  const ours = (...args: string[]) => ourTiming(args, bench);
  const heading = "MB | MB/s | first run | MB of memory | 10× the input: time | memory";
  console.log(`| reader | ${heading} | NetworkX's time ÷ ours | graphology's |\n|---${"|--:".repeat(8)}|`);
  for (const [name, { format, write }] of Object.entries(FLAVOURS)) {
    if (!isChosen({ name: format })) continue;
    const [small, large] = (format === "matrix" ? matrices : graphs).map((graph, at) =>
      writeTexts(`${folder}/${at}`, write(graph))
    );
    const [ofSmall, ofLarge] = [await ours("read", small), await ours("read", large)];
    const peers = [
      python && await timing([python, pathOf("networkx_readers.py"), name, small], bench),
      await timing([...DENO, pathOf("graphology_readers.ts"), name, small], bench),
    ];
    const ratios = peers.map((peer) => peer ? (peer.best / ofSmall!.best).toFixed(1) : "");
    console.log(`| ${[name, ...cells(ofSmall!, ofLarge!), ...ratios].join(" | ")} |`);
  }
  if (python) await benchTables(python, graphs, bench);
  console.log(`\n| writer | ${heading} |\n|---${"|--:".repeat(6)}|`);
  const paths = graphs.map((graph, at) => writeTexts(`${folder}/${at}`, FLAVOURS["named CSV"].write(graph)));
  for (const name of Object.keys(WRITERS).filter((name) => isChosen({ name }))) {
    const [ofSmall, ofLarge] = await Array.fromAsync(paths, (path) => ours(name, path));
    console.log(`| ${[name, ...cells(ofSmall!, ofLarge!)].join(" | ")} |`);
  }
}

/** Times Parquet and workbooks that pandas wrote, beside pandas. It builds no graph, but only numbers the nodes. */
async function benchTables(python: string, graphs: Plain[], bench: Bench): Promise<void> {
  const pandas = (...args: string[]) => timing([python, pathOf("pandas_tables.py"), ...args], bench);
  const heading = "rows | MB | seconds | MB of memory | 10× the rows: time | pandas: load | and number the nodes";
  console.log(`\n| table | ${heading} |\n|---${"|--:".repeat(7)}|`);
  for (const [name, { ending, share, isNamed }] of Object.entries(TABLES)) {
    if (!bench.isChosen({ name: ending })) continue;
    const [small, large] = await Array.fromAsync(graphs, async ({ names, edges }, at) => {
      const rows = edges.slice(0, share * edges.length), path = `${bench.folder}/${at}.${ending}`;
      const table = { names: isNamed ? names : Object.keys(names), edges: rows };
      await pandas("write", writeTexts(`${bench.folder}/${at}`, FLAVOURS["named CSV"].write(table)), path);
      return { ...(await ourTiming(["read", path], bench))!, rows: rows.length, path };
    });
    const { rows, bytes, best, megabytes } = large, peer = await pandas("read", large.path);
    const ours = [
      rows,
      (bytes / 1e6).toFixed(1),
      best.toFixed(2),
      megabytes?.toFixed(0),
      (best / small.best).toFixed(1),
    ];
    console.log(`| ${[name, ...ours, peer?.loading?.toFixed(2), peer?.best.toFixed(2)].join(" | ")} |`);
  }
}

function ourTiming(args: string[], bench: Bench): Promise<Timing | undefined> {
  return timing([...DENO, pathOf("time_format.ts"), ...args], bench);
}

function cells(small: Timing, large: Timing): string[] {
  const { bytes, best, first, megabytes } = large,
    tenfold = (ratio: number) => (10 * ratio * small.bytes / bytes).toFixed(1);
  const memory = megabytes && small.megabytes ? tenfold(megabytes / small.megabytes) : "";
  return [
    ...[1, best, first].map((seconds) => (bytes / 1e6 / seconds).toFixed(0)),
    megabytes?.toFixed(0) ?? "",
    tenfold(best / small.best),
    memory,
  ];
}

/** Its edges are sorted, as those of most published files are, and its names have 14 letters on average. */
function plantedGraph(count: number): Plain {
  const pairs = [...generate({ edges: count, seed: 2027 }).edges].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const syllables = "ba kor mi tul ra nes si lo pen da".split(" "),
    nodes = pairs.reduce((most, pair) => Math.max(most, ...pair), 0) + 1;
  const names = Array.from(
    { length: nodes },
    (_, node) => `${node + 100_000}`.replace(/./g, (digit) => syllables[Number(digit)]),
  );
  return { names, edges: pairs.map(([a, b]) => [a, b, 1 + (a + b) % 9]) };
}

function firstNodes({ names, edges }: Plain, count: number): Plain {
  return { names: names.slice(0, count), edges: edges.filter(([a, b]) => a < count && b < count) };
}

/** Nothing if the program has no reader for the format, or takes too long. */
async function timing([program, ...args]: string[], { timeout }: Bench): Promise<Timing | undefined> {
  const { stdout } = await new Deno.Command(program, {
    args,
    stderr: "inherit",
    signal: AbortSignal.timeout(1000 * timeout),
  }).output();
  return stdout.length > 0 ? JSON.parse(new TextDecoder().decode(stdout)) : undefined;
}
