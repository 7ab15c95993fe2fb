import type { Cover } from "../metrics/evaluate.ts";
import { settleOptions } from "../options.ts";
import { FORMAT_VERSION } from "../result.ts";
import type { Source } from "../text/bytes.ts";
import { TEXT_HOOKS, TEXT_OPTIONS, TextFile, type TextOptions } from "../text/text_file.ts";
import { readCoverRows } from "./cover_rows.ts";

/** The options of `readCover`. */
export interface ReadCoverOptions extends TextOptions {
  /** `cmty` has a community a line, and `table` a node and its label a row. By default the content decides. */
  layout?: "cmty" | "table";
}

export const LAYOUT_OPTION = {
  type: "choice",
  choices: ["cmty", "table"],
  help: "a community a line, or a node a row",
} as const;

/**
 * Reads communities for `evaluate`: any of Coterie's outputs, a community a line, or a table of node and label.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readCover } from "@coterie/coterie";
 *
 * const { communities } = await readCover("node,label\noak,tall\nelm,tall\nbox,low\n");
 * assert.deepEqual(communities, [{ members: ["oak", "elm"] }, { members: ["box"] }]);
 * ```
 */
export async function readCover(source: Source, options: ReadCoverOptions = {}): Promise<Cover> {
  const settled = settleOptions({ ...TEXT_OPTIONS, layout: LAYOUT_OPTION }, options, TEXT_HOOKS);
  return await TextFile.use(source, settled, (file) => {
    if (/^\s*<\?xml/.test(file.head)) throw file.error("this is XML. Export a table of node and label.");
    const isJson = !settled.layout && /^\s*(?:\{\s*["}]|\[\s*[[{\]])/.test(file.head);
    return isJson ? readSavedResult(file) : readCoverRows(file, settled.layout);
  });
}

async function readSavedResult(file: TextFile): Promise<Cover> {
  let text = "", saved;
  for (let isLast = false; !isLast;) {
    const block = await file.nextBlock();
    text += block.text;
    isLast = block.isLast;
  }
  try {
    saved = JSON.parse(text);
  } catch (error) {
    const line = Number(/\(line (\d+)/.exec((error as Error).message)?.[1]) || undefined;
    throw file.error("the JSON is cut off or damaged. Write the result again.", line);
  }
  if (saved.formatVersion > FORMAT_VERSION) {
    throw file.error(`this result has format version ${Number(saved.formatVersion)}. Use a newer Coterie to read it.`);
  }
  const areIds = (ids: unknown) => Array.isArray(ids) && ids.every((id) => typeof id === "string" && id !== "");
  const { communities, unassigned = [] } = saved;
  if (
    !Array.isArray(communities) || !communities.every((community) => areIds(community?.members)) || !areIds(unassigned)
  ) {
    throw file.error('this JSON is not a Coterie result, which has "communities" with ids as text in their "members".');
  }
  return { communities, unassigned, reading: "a saved result" };
}
