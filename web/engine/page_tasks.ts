// The tasks that only the page asks for. The endpoint does not offer them.
import type { ReadOptions } from "../../core/readers/options.ts";
import { previewTable } from "../../core/readers/preview.ts";
import { isSaved, readPackedJson, readResult } from "../../core/readers/saved/read_result.ts";
import { InputError } from "../../core/text/errors.ts";
import { TextFile } from "../../core/text/text_file.ts";
import { readReport } from "../../report/read_report.ts";
import { isReport } from "../../report/report_data.ts";
import { Describing } from "../../tasks/describe.ts";
import { DETECT } from "../../tasks/detect.ts";
import { INFO, inspect } from "../../tasks/info.ts";
import {
  GRAPH_FILE,
  type GraphFiles,
  type InputOptions,
  READING,
  readingNotes,
  readInputs,
} from "../../tasks/inputs.ts";
import { type FormatOptions, Formatting } from "../../tasks/output.ts";
import { type InputFile, jsonAnswer, type Task } from "../../tasks/task.ts";

/** What Coterie itself has written, if a file is such a thing. */
export type SavedKind = "report" | "result" | "result without graph";

const IDENTIFY: Task<{ file: InputFile }> = {
  summary: "tell a report or a saved result from any other file",
  files: { file: "any file" },
  sections: [],
  shape: "string",
  async run({ file: { source, ...hooks } }) {
    return jsonAnswer(await TextFile.use(source, hooks, savedKindOf) ?? null, []);
  },
};

const REOPEN: Task<{ result: InputFile }> = {
  summary: "write a report again, for this release's view",
  files: { result: "a report" },
  sections: [],
  shape: "string",
  async run({ result: { source, ...hooks } }, _, { signal }) {
    const { result, graph, title } = await TextFile.use(source, hooks, readReport);
    return await new Formatting({ format: "html", title }).write(result, graph, signal);
  },
};

const PREVIEW: Task<{ graph: InputFile }, ReadOptions> = {
  summary: "show the first rows of a table of edges",
  files: { graph: GRAPH_FILE },
  sections: [READING],
  shape: {},
  async run({ graph: { source, ...hooks } }, options) {
    const preview = await previewTable(source, { ...options, ...hooks }).catch((error) => {
      // Where the file may be a table or something else, picking its columns settles that.
      if (!(error instanceof InputError && error.code === "ambiguous")) throw error;
      return previewTable(source, { ...options, ...hooks, inputFormat: "edges" });
    });
    return jsonAnswer(preview ?? null, []);
  },
};

type Files = GraphFiles & { describe?: InputFile };

/** Reads a graph and its tables as `detect` does. */
async function readAll(files: Files, options: InputOptions, properties = false) {
  const describing = await Describing.of(files, options);
  const inputs = await readInputs(describing.files, describing.options, properties || describing.mayUseGraph);
  const describe = await describing.read(inputs.graph);
  return { ...inputs, describe, notes: [...readingNotes(inputs), ...describing.notes] };
}

const INSPECT: Task<Files, InputOptions> = {
  summary: "show how a graph and its table are read, whatever the table is for",
  files: { ...INFO.files, describe: DETECT.files.describe },
  sections: INFO.sections,
  shape: INFO.shape,
  async run(files, options) {
    const { graph, attributes, describe, notes } = await readAll(files, options);
    return jsonAnswer(inspect({ graph, attributes: attributes ?? describe }), notes);
  },
};

const WRITE: Task<Files & { result: InputFile }, InputOptions & FormatOptions> = {
  summary: "write a result with the files and the options that detect had, and no new fit",
  files: { result: "the json output of detect", ...INSPECT.files },
  sections: DETECT.sections,
  shape: "result",
  async run({ result: { source, ...hooks }, ...files }, options, { signal }) {
    const { result, graph: saved } = await readResult(source, hooks), directed = result.treatment.direction === "used";
    const { graph, describe } = await readAll(files, { ...options, directed }, true);
    return await new Formatting(options).write(result, { ...graph, periods: saved?.periods }, signal, describe);
  },
};

export const PAGE_TASKS = {
  identify: () => IDENTIFY,
  reopen: () => REOPEN,
  preview: () => PREVIEW,
  inspect: () => INSPECT,
  write: () => WRITE,
} satisfies Record<string, () => Task>;

export type PageTaskName = keyof typeof PAGE_TASKS;

async function savedKindOf(file: TextFile): Promise<SavedKind | undefined> {
  if (/^\s*<!doctype html/i.test(file.head)) return isReport(await file.whole("A report")) ? "report" : undefined;
  const root = /^\s*\{/.test(file.head) && await readPackedJson(file);
  if (isSaved(root)) return root.network ? "result" : "result without graph";
}
