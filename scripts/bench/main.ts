/**
 * Times every job in every interface on graphs of many shapes, or what an option asks for instead.
 * docs/internals/benchmarks.md has the options and the figures.
 *
 * @module
 */
import { parseArgs } from "node:util";
import { benchAccuracy } from "./accuracy.ts";
import { benchAttributed } from "./attributed.ts";
import { type DataSet, generatedBlocks, generatedSets, setsIn } from "./data_sets.ts";
import { benchFormats } from "./formats.ts";
import { benchKernels } from "./kernels.ts";
import { benchMatrix } from "./matrix.ts";
import { benchOverlapping } from "./overlapping.ts";
import { benchPeriods } from "./periods.ts";
import { benchScaling } from "./scaling.ts";
import { shapedSets } from "./shapes.ts";
import { benchSpark, sparkSets } from "./spark.ts";
import { benchSteps } from "./steps.ts";
import { benchWeb } from "./web.ts";

const { values: options } = parseArgs({
  args: Deno.args,
  options: {
    peers: { type: "boolean" },
    accuracy: { type: "boolean" },
    steps: { type: "boolean" },
    scaling: { type: "boolean" },
    kernels: { type: "boolean" },
    spark: { type: "boolean" },
    attributed: { type: "boolean" },
    formats: { type: "boolean" },
    periods: { type: "boolean" },
    web: { type: "boolean" },
    deno: { type: "string" },
    data: { type: "string" },
    sets: { type: "string" },
    real: { type: "string" },
    only: { type: "string" },
    bigclam: { type: "string" },
    python: { type: "string" },
    before: { type: "string" },
    chart: { type: "string" },
    edges: { type: "string", default: "300000" },
    threads: { type: "string", default: "2" },
    timeout: { type: "string", default: "900" },
  },
});
const isChosen = (list?: string) => ({ name }: { name: string }) => !list || list.split(",").includes(name);

function unknownSet(name: string): never {
  throw new Error(`No folder of --data has a set named ${name}.`);
}

const folder = await Deno.makeTempDir({ prefix: "coterie-bench-" });
try {
  const { threads, timeout, only, data, sets } = options;
  const bench = { ...options, folder, threads: Number(threads), timeout: Number(timeout), isChosen: isChosen(only) };
  const chosen = (generated: (folder: string) => DataSet[]) =>
    (data ? setsIn(data) : generated(folder)).filter(isChosen(sets));
  if (!options.python && !options.web && !options.scaling && !options.steps && !options.kernels && !options.spark) {
    console.error("Skipping the Python peers: give an interpreter that has them with --python.");
  }
  if (options.peers) await benchOverlapping(chosen(generatedSets), bench);
  else if (options.accuracy) await benchAccuracy(chosen(generatedSets), bench);
  else if (options.steps) await benchSteps(chosen(() => []));
  else if (options.scaling) await benchScaling(bench);
  else if (options.spark) {
    await benchSpark([...data ? chosen(() => []) : [], ...sparkSets(folder).filter(isChosen(sets))], bench);
  } else if (options.kernels) await benchKernels(chosen(generatedSets), bench);
  else if (options.attributed) await benchAttributed(chosen(generatedBlocks), bench);
  else if (options.formats) await benchFormats(bench);
  else if (options.periods) await benchPeriods(Number(options.edges), bench);
  else if (options.web) await benchWeb(chosen(generatedSets), bench);
  else {
    const real = data ? setsIn(data) : [], names = (options.real ?? "com-dblp").split(",");
    const first = data ? names.map((name) => real.find((set) => set.name === name) ?? unknownSet(name)) : [];
    await benchMatrix([...first, ...shapedSets(folder, Number(options.edges)).filter(isChosen(sets))], bench);
  }
} finally {
  await Deno.remove(folder, { recursive: true });
}
