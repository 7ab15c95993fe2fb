import type { Graph } from "../core/graph/graph.ts";
import { readResult } from "../core/readers/saved/read_result.ts";
import type { Result } from "../core/result/result.ts";
import type { TextFile } from "../core/text/text_file.ts";
import { graphOf } from "../core/writers/write_result.ts";
import { graphIn } from "./kept_graph.ts";
import { resultOf } from "./kept_result.ts";
import { dataInReport } from "./report_data.ts";

/** What a report was made of. Its drawings are not read, as they belong to the script of the same release. */
export async function readReport(file: TextFile): Promise<{ result: Result; graph: Graph; title?: string }> {
  const text = await file.whole("A report");
  try {
    const data = dataInReport(text), { result } = await readResult(JSON.stringify(resultOf(data)));
    const graph = graphOf(result, graphIn(data));
    if (graph.outWeights || result.treatment.direction !== "used") return { result, graph, title: data.title };
  } catch { /* Whatever is wrong with it, the remedy is the same. */ }
  const problem = "this report is damaged, or is from a release that kept no weights or direction in it";
  throw file.error("unreadable", `${problem}. Open it in a tab of its own, where it needs no page.`);
}
