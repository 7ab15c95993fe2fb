import { ATTRIBUTES_HEADING, type InputFiles } from "../tasks/inputs.ts";
import type { InputFile } from "../tasks/task.ts";
import type { Options, Sections } from "../core/options/flags.ts";
import { checkInputs } from "./command.ts";
import { inputFile } from "./files.ts";

/** A task's options, with the flag that names the file of attributes. */
export function withTableFlag(sections: Sections): Sections {
  const help = "a table about the nodes, wide or long, or a .content file";
  const attributes = { type: "text", placeholder: "FILE", help } as const;
  return { ...sections, [ATTRIBUTES_HEADING]: { attributes, ...sections[ATTRIBUTES_HEADING] } };
}

/** GRAPH and --attributes. Where they are one file whose attributes --columns names, it is read once. */
export function inputFiles(path: string, options: Options, open: (path: string) => InputFile = inputFile): InputFiles {
  const tablePath = options.attributes as string | undefined;
  checkInputs({ "GRAPH": path, "--attributes": tablePath });
  const hasTable = tablePath !== undefined && !(tablePath === path && options.columns);
  return { graph: open(path), attributes: hasTable ? open(tablePath) : undefined };
}
