import { detect, METHOD_OPTION } from "../../algorithms/detect.ts";
import { METHODS } from "../../algorithms/methods.ts";
import { InputError, OptionError } from "../../core/errors.ts";
import type { Declarations } from "../../core/options.ts";
import { READ_OPTIONS } from "../../core/readers/options.ts";
import { readGraph } from "../../core/readers/read_graph.ts";
import { type Progress, RUN_OPTIONS } from "../../core/run.ts";
import { listed } from "../../core/wording.ts";
import { FORMAT_OPTION, type OutputFormat, writeResult, WRITERS } from "../../core/writers/write_result.ts";
import { type Command, type Options, pick, READING_HEADING } from "../command.ts";
import { bytesOf, displayName, Output } from "../files.ts";
import { ProgressBar } from "../progress_bar.ts";
import { describeReading, describeResult, describeWarnings } from "../summary.ts";
import { tell } from "../terminal.ts";

const FIT_OPTIONS: Declarations = Object.assign({}, ...Object.values(METHODS).map(({ options }) => options), {
  method: METHOD_OPTION,
  ...RUN_OPTIONS,
});

/** The signals that stop a run, each with the exit status that shells expect of it. */
const STOPS = [["SIGINT", 130], ["SIGTERM", 143]] as const;

export const DETECT: Command = {
  summary: "find the communities in an edge list",
  description:
    "Finds the overlapping communities of GRAPH, an edge list or a CSV table of edges. It needs no option.\n" +
    "The result has a row for each node in each of its communities. A summary goes to standard error.",
  operands: ["GRAPH"],
  sections: {
    "Output": {
      output: { type: "text", short: "o", placeholder: "FILE", help: "write the result here, not to standard output" },
      format: FORMAT_OPTION,
      quiet: { type: "flag", short: "q", default: false, help: "show no progress and no summary, only notes" },
    },
    "The fit": FIT_OPTIONS,
    [READING_HEADING]: READ_OPTIONS,
  },
  examples: [
    ["coterie detect edges.csv -o groups.csv", "all communities, with strengths"],
    ["coterie detect edges.txt.gz -k 20 -o groups.json", "at most 20, saved in full"],
    ["coterie detect edges.csv --level coarse", "a few large groups"],
    ["coterie detect calls.csv --weight minutes", "with the weights of a named column"],
  ],
  run,
};

async function run([path]: string[], options: Options): Promise<void> {
  const outputPath = options.output as string | undefined, name = displayName(path);
  const format = options.format as OutputFormat | undefined ?? formatOf(outputPath);
  const output = new Output(outputPath, path), bar = options.quiet ? undefined : new ProgressBar();
  for (const [signal, status] of Deno.build.os === "windows" ? STOPS.slice(0, 1) : STOPS) {
    Deno.addSignalListener(signal, () => {
      bar?.clear();
      output.discard();
      tell(`coterie: stopped.${outputPath ? " No file was written." : ""}\n`);
      Deno.exit(status);
    });
  }
  try {
    const graph = await readGraph(announced(bytesOf(path), bar), { ...pick(options, READ_OPTIONS), name });
    const start = performance.now();
    const onProgress = (progress: Progress) => bar?.show(progress);
    const result = await detect(graph, { ...pick(options, FIT_OPTIONS), onProgress }).catch((error) => {
      throw error instanceof InputError ? new InputError(error.message, { file: name }) : error;
    });
    const seconds = (performance.now() - start) / 1000;
    bar?.clear();
    await output.write(writeResult(result, format));
    if (!options.quiet) tell(describeReading(name, graph) + describeResult(result, seconds));
    tell(describeWarnings(graph, result));
    if (!options.quiet && outputPath && outputPath !== "-") tell(`Wrote ${displayName(outputPath)}.\n`);
  } finally {
    bar?.clear();
  }
}

/** The format that a file's name asks for. A name that promises another kind of file is refused. */
function formatOf(path = "-"): OutputFormat {
  const formats = Object.keys(WRITERS) as OutputFormat[], lower = path.toLowerCase();
  const format = formats.find((format) => WRITERS[format].endings.some((ending) => lower.endsWith(ending)));
  if (format || !/[^/\\]\.(?!txt$|out$)[a-z]\w*$/.test(lower)) return format ?? "csv";
  const endings = listed(formats.map((format) => WRITERS[format].endings[0]), "or");
  throw new OptionError(
    `The ending of ${displayName(path)} names no format that Coterie writes. Use ${endings}, or add --format.`,
  );
}

async function* announced(chunks: AsyncIterable<Uint8Array>, bar?: ProgressBar): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bar?.say(`reading: ${Math.round((bytes += chunk.length) / 1e6)} MB`);
    yield chunk;
  }
}
