import { type ReadCoverOptions, readPackedCover } from "../core/readers/covers/read_cover.ts";
import type { Cover } from "../core/result/given_cover.ts";
import { withOptionNames } from "./option_names.ts";
import type { InputFile } from "./task.ts";

/** Reads communities, which may be packed. The task's names for the options of this one file start with its role. */
export function readCoverFile(
  role: string,
  { source, ...hooks }: InputFile,
  options: ReadCoverOptions,
): Promise<Cover> {
  const names = { layout: `${role}Layout`, sheet: `${role}Sheet`, column: "truthColumn" };
  return withOptionNames(names, readPackedCover(source, { ...options, ...hooks }));
}
