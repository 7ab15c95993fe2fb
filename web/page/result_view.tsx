import type { Result } from "../../core/result/result.ts";
import { type OutputFormat, writeResult } from "../../core/writers/write_result.ts";
import { dataInReport, type ReportData } from "../../report/report_data.ts";
import { Explorer } from "../../report/view/explorer.tsx";
import { type JSX, useEffect, useState } from "../../report/view/preact.ts";
import { blobOf, fileNameFor } from "../../report/view/saving.ts";
import { among, PAGE_CONFIG } from "./config.ts";
import { runTask } from "./run_task.ts";
import type { KeptResult } from "./shelf.ts";

/** A result from the shelf, in the view that its report has. */
export function ResultView({ result, onLeave }: { result: KeptResult; onLeave(): void }): JSX.Element {
  const { name, report, inputs: { graph, values } } = result, [data, setData] = useState<ReportData>();
  useEffect(() => void report.text().then((text) => setData(dataInReport(text))), []);
  if (!data) return <p class="opening quiet" role="status" tabIndex={-1} data-home>Opening…</p>;

  const writeWithGraph = async (named: Result, format: OutputFormat) => {
    const saved = new File([blobOf(writeResult(named, "json"), "application/json")], "the result");
    const options = { ...among(PAGE_CONFIG.graphOptions, values), format };
    const { value, failure } = await runTask({ task: "export", files: { result: saved, graph }, values: options });
    if (!value) throw new Error(failure!.message);
    return value;
  };
  return (
    <Explorer
      data={data}
      title={data.title ?? name}
      fileName={fileNameFor(data.title, name)}
      report={() => report.text()}
      writeWithGraph={graph && writeWithGraph}
    >
      <button type="button" class="primary" onClick={onLeave}>Change files or options</button>
    </Explorer>
  );
}
