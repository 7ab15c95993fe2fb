import { groupByKey } from "../../collections/indices.ts";
import type { Attributes, ColumnReport, Feature, LeftOutReason, Sample } from "../../graph/attributes.ts";
import { compareIds } from "../../graph/id_table.ts";
import type { Cells } from "./cells.ts";
import { ColumnKeeper } from "./column_keeper.ts";
import type { Encoded } from "./features.ts";
import { ColumnReader } from "./kinds.ts";
import type { NumberStyle } from "./parsing.ts";
import { isRead } from "./selection.ts";
import type { TableContent } from "./tables.ts";

type Part = Encoded & { name: string; key: string; sample: Sample };

/** Turns a table's cells into a matrix of nodes by features, with the columns in the order of their names. */
export function encodeTable(
  cells: Cells,
  content: TableContent,
  style: NumberStyle,
  isUnnamedPair: boolean,
): Omit<Attributes, "reading"> {
  const { ids, columns, zerosOf } = content, keeper = new ColumnKeeper(cells, content, isUnnamedPair);
  const { offsets, order } = groupByKey(cells.columns.subarray(0, cells.count), columns.length);
  const reader = new ColumnReader(cells, ids, columns.filter(isRead).length, style);
  const report: ColumnReport = { used: {}, leftOut: {} }, parts: Part[] = [];
  columns.forEach((choice, at) => {
    const { name, use } = choice;
    if (use === "ids") return;
    if (!isRead(choice)) return void (report.leftOut[use as LeftOutReason] ??= []).push(name);
    const places = order.subarray(offsets[at], offsets[at + 1]), zeros = zerosOf?.(at);
    const outcome = reader.read(choice, places, zeros), column = keeper.keep(name, places, zeros);
    if (typeof outcome === "string") return void (report.leftOut[outcome] ??= []).push(name);
    (report.used[outcome.kind] ??= []).push(name);
    const sample = keeper.sample(column, outcome);
    parts.push(Object.assign(outcome, { name, key: name.toLowerCase(), sample, source: undefined }));
  });
  cells.discard();
  parts.sort((a, b) => compareIds(a.key, b.key) || compareIds(a.name, b.name));
  temperCounts(parts.filter(({ kind }) => kind === "count").map(({ values }) => values!));

  const features: Feature[] = parts.flatMap(({ name, features }) => features.map((own) => ({ column: name, ...own })));
  reader.finish();
  if (features.length === 0) {
    const lack = ids.length === 0 ? "no rows" : "no column that tells nodes apart";
    cells.file.warn("no-attributes", `The table of attributes has ${lack}, so the links alone are used.`);
  }
  const samples = parts.map(({ sample }) => sample), { written } = keeper;
  return { ids, features, ...byNode(parts, ids.length), columns: report, samples, ...(written && { written }) };
}

/** Replaces each count x by log2(1 + x / median), so that units do not matter and huge ones do not drown the rest. */
function temperCounts(lists: Float32Array[]): void {
  const all = new Float32Array(lists.reduce((count, { length }) => count + length, 0));
  for (let list = 0, at = 0; list < lists.length; at += lists[list++].length) all.set(lists[list], at);
  const median = all.sort()[(all.length - 1) >> 1];
  for (const counts of lists) {
    for (let at = 0; at < counts.length; at++) counts[at] = Math.max(1e-3, Math.log2(1 + counts[at] / median));
  }
}

function byNode(parts: Encoded[], nodeCount: number): Pick<Attributes, "offsets" | "indices" | "values"> {
  const offsets = new Int32Array(nodeCount + 1);
  for (const { nodes } of parts) for (let at = 0; at < nodes.length; at++) offsets[nodes[at] + 1]++;
  for (let node = 0; node < nodeCount; node++) offsets[node + 1] += offsets[node];
  const indices = new Int32Array(offsets[nodeCount]), cursors = offsets.slice();
  const all = parts.some(({ values }) => values) ? new Float32Array(indices.length) : undefined;
  let first = 0;
  for (const { features, nodes, slots, values } of parts) {
    for (let at = 0; at < nodes.length; at++) {
      const to = cursors[nodes[at]]++;
      indices[to] = slots ? first + slots[at] : first;
      if (all) all[to] = values ? values[at] : 1;
    }
    first += features.length;
  }
  return { offsets, indices, ...(all && { values: all }) };
}
