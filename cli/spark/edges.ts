import type { GraphBuilder } from "../../core/graph/graph_builder.ts";
import type { Tally } from "../../core/readers/reader.ts";
import { type Batch, cite, type Complaint, inOrder, readBatch, tableAtStart } from "./batches.ts";
import { CAUSES_SHOWN, malformedRow, type Plan, type Report } from "./protocol.ts";

/** A batch's edges as they are listed, repeats and all, and its part of the summary. */
export async function edgesOf(
  batch: Batch,
  { layout, skipsMalformed = false }: Plan,
): Promise<{ rows: ReturnType<GraphBuilder["listRows"]>; report: Report }> {
  const table = await tableAtStart(batch, layout), faults: Parameters<Complaint>[] = [];
  const counts = table && layout.countsLines?.find(({ file }) => file === batch.file);
  const firstLine = counts ? counts.line + 1 : table?.firstLine;
  const { edges, placeOf } = await readBatch(batch, layout, (...fault) => faults.push(fault), firstLine);
  const causes = faults.sort(([a], [b]) => inOrder(a, b)).slice(0, CAUSES_SHOWN).map(([place, cause]) => {
    return { ...place, text: malformedRow(cite(place, layout), cause, skipsMalformed) };
  });
  const { input: { builder, noLinks, blankEnds }, negativeTies } = edges;
  const located = ({ count, first }: Tally) => count > 0 ? { ...placeOf(first as number), count } : undefined;
  return {
    rows: builder.listRows(),
    report: {
      rowsRead: batch.rows.length,
      negativeTies,
      noLinks: located(noLinks),
      blankEnds: located(blankEnds),
      skippedRows: faults.length,
      causes,
    },
  };
}
