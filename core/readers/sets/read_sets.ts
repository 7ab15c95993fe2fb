import { asGraph, type GraphLike } from "../../graph/graph_like.ts";
import { NodeIndex } from "../../graph/node_index.ts";
import { settleOptions } from "../../options/options.ts";
import { type Sample, takeSample } from "../../table/sample.ts";
import { guessSeparator, type SeparatorName, SEPARATORS } from "../../table/separator.ts";
import { unguarded } from "../../table/spreadsheet_cells.ts";
import { Table } from "../../table/table.ts";
import type { Source } from "../../text/bytes.ts";
import { TEXT_HOOKS, TEXT_OPTIONS, TextFile, type TextOptions } from "../../text/text_file.ts";
import { grouped, listed, quoted } from "../../text/wording.ts";
import { readingOf } from "../reader.ts";
import { findSetColumns, namesColumns } from "./set_layout.ts";

const MOST_SETS = 5_000_000;
const SETS_OPTIONS = { ...TEXT_OPTIONS, size: { type: "integer", min: 2, max: 6, help: "" } } as const;

/**
 * The options of `readSets`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readGraph, readSets, type ReadSetsOptions } from "@coterie/coterie";
 *
 * const graph = await readGraph("a b\nb c\nc a\n");
 * const options: ReadSetsOptions = { size: 2 };
 * assert.deepEqual((await readSets("a b c\n", graph, options)).sets, [["a", "b"]]);
 * ```
 */
export interface ReadSetsOptions extends TextOptions {
  /** The nodes in a set. Cells after those are ignored. */
  size?: number;
}

/**
 * Sets of a graph's nodes, and how the file was taken, as a phrase for people.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readGraph, readSets, type SetList } from "@coterie/coterie";
 *
 * const { sets }: SetList = await readSets("a c\n", await readGraph("a b\nb c\nc a\n"));
 * assert.deepEqual(sets, [["a", "c"]]);
 * ```
 */
export interface SetList {
  sets: string[][];
  reading: string;
}

/**
 * Reads pairs or sets of a graph's nodes for `predict`, one a row. Under a header, only the columns of nodes are read.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readGraph, readSets } from "@coterie/coterie";
 *
 * const graph = await readGraph("oak elm\nelm fir\n");
 * const { sets } = await readSets("Source;Target;Label\noak;fir;1\n", graph);
 * assert.deepEqual(sets, [["oak", "fir"]]);
 * ```
 */
export async function readSets(source: Source, network: GraphLike, options: ReadSetsOptions = {}): Promise<SetList> {
  const graph = asGraph(network), settled = settleOptions(SETS_OPTIONS, options, TEXT_HOOKS);
  const index = new NodeIndex(graph), { size } = settled, sets: string[][] = [];
  const idOf = (cell: string) => unguarded(cell) !== cell && index.find(cell) < 0 ? unguarded(cell) : cell;
  const isNode = (cell: string) => index.find(idOf(cell)) >= 0;
  return await TextFile.use(source, settled, async (file) => {
    const table = new Table(await chooseSample(file, isNode), {
      namesColumns: (cells) => cells.filter(isNode).length < 2 && namesColumns(cells, graph.ids),
      isNode,
      isRagged: true,
    });
    const { names: header, sample: { rows } } = table, columns = findSetColumns(table, size);
    await table.scan([columns?.[0] ?? 0], (row) => {
      const cells = row.cells();
      if (header && cells.length > header.length) throw table.tooWide(row);
      const ids = (columns?.map((column) => cells[column]) ?? cells).filter(Boolean).map(idOf);
      const mayBeTitle = sets.length === 0 && !header && !isNode(cells[0]) && /\p{L}/u.test(cells[0]);
      const hint = mayBeTitle ? " If this line is a title or a header, delete it." : "";
      index.ofSet(ids, size, (code, problem) => file.error(code, problem + hint, row.line));
      if (sets.push(ids) > MOST_SETS) {
        throw file.error("too-large", `there are over ${grouped(MOST_SETS)} sets. Score them in parts.`);
      }
    });
    if (sets.length === 0) {
      const cell = rows.at(-1)?.cells[0];
      const hint = cell && !header ? `, and ${quoted(cell)} is not a node of the graph` : "";
      throw file.error("empty", `there is no set to score${hint}. Give 2 to 6 nodes a row.`, rows.at(-1)?.line);
    }
    table.describe();
    const labels = columns?.map((at) => table.label(at));
    file.decide("nodes", labels ? `nodes from ${listed(labels, "and")}` : "every cell is a node");
    return { sets, reading: readingOf(file, "sets").decisions.join("; ") };
  }, "sets");
}

/** The sample by the separator that makes the most cells nodes. Sets may differ in size, so even rows say little. */
async function chooseSample(file: TextFile, isNode: (cell: string) => boolean): Promise<Sample> {
  let best!: Sample, most = -1, failure: unknown;
  for (const separator of new Set([guessSeparator(file.head), ...Object.keys(SEPARATORS) as SeparatorName[]])) {
    const sample = await takeSample(file, separator).catch((error) => void (failure ??= error));
    const nodes = sample?.rows.flatMap(({ cells }) => cells.filter(isNode)).length ?? -1;
    if (nodes > most) [best, most] = [sample!, nodes];
  }
  if (failure && most <= 0) throw failure;
  return best;
}
