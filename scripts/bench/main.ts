/**
 * Times whole commands, from file to result, and scores what they write: Coterie and its peers, one after the other.
 * docs/benchmarks.md has the options and the figures.
 *
 * @module
 */
import { parseArgs } from "node:util";
import { benchAttributed } from "./attributed.ts";
import { generatedBlocks, generatedSets, setsIn } from "./data_sets.ts";
import { benchFormats } from "./formats.ts";
import { benchOverlapping } from "./overlapping.ts";
import { benchWeb } from "./web.ts";

const { values: options } = parseArgs({
  args: Deno.args,
  options: {
    attributed: { type: "boolean" },
    formats: { type: "boolean" },
    web: { type: "boolean" },
    deno: { type: "string" },
    data: { type: "string" },
    sets: { type: "string" },
    only: { type: "string" },
    bigclam: { type: "string" },
    python: { type: "string" },
    threads: { type: "string", default: "2" },
    timeout: { type: "string", default: "900" },
  },
});
const isChosen = (list?: string) => ({ name }: { name: string }) => !list || list.split(",").includes(name);

const folder = await Deno.makeTempDir({ prefix: "coterie-bench-" });
try {
  const [run, generated] = options.attributed
    ? [benchAttributed, generatedBlocks]
    : [options.web ? benchWeb : benchOverlapping, generatedSets];
  if (!options.python && !options.web) {
    console.error("Skipping the Python peers: give an interpreter that has them with --python.");
  }
  const { threads, timeout, only, data, sets } = options;
  const bench = { ...options, folder, threads: Number(threads), timeout: Number(timeout), isChosen: isChosen(only) };
  if (options.formats) await benchFormats(bench);
  else await run((data ? setsIn(data) : generated(folder)).filter(isChosen(sets)), bench);
} finally {
  await Deno.remove(folder, { recursive: true });
}
