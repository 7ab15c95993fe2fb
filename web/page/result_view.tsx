import type { Result } from "../../core/result/result.ts";
import { type OutputFormat, writeResult } from "../../core/writers/write_result.ts";
import { graphIn } from "../../report/kept_graph.ts";
import { dataInReport, type ReportData } from "../../report/report_data.ts";
import { type JSX, useEffect, useState } from "../../report/view/preact.ts";
import { blobOf, fileNameFor } from "../../report/view/saving.ts";
import { Viewer } from "../../report/view/viewer.tsx";
import { PAGE_CONFIG } from "./config.ts";
import { filesOf } from "./draft.ts";
import { type Outcome, runTask } from "./run_task.ts";
import type { KeptResult } from "./shelf.ts";

interface Opened {
  report: Blob;
  data: ReportData;
}

/** A result from the shelf, in the view that its report has. */
export function ResultView({ result, onLeave }: { result: KeptResult; onLeave(): void }): JSX.Element {
  const { name, inputs, inputs: { graph, values } } = result;
  const [{ value: opened, failure }, setOpened] = useState<Outcome<Opened>>({});
  useEffect(() => {
    const title = document.title;
    document.title = `${name}: communities`;
    open(result).then(setOpened);
    return () => document.title = title;
  }, []);
  const leaveButton = (
    <button type="button" class="primary" data-home onClick={onLeave}>
      Change files or options
    </button>
  );
  if (failure) return <p class="opening" role="alert">{failure.message} {leaveButton}</p>;
  if (!opened) return <p class="opening quiet" role="status" tabIndex={-1} data-home>Opening…</p>;

  const { report, data } = opened;
  const writeWithGraph = async (named: Result, format: OutputFormat) => {
    // Without its times, the graph's file does not tell the periods' edges.
    const periods = named.timeline && !values.time ? { graph: graphIn(data) } : {};
    const saved = new File([blobOf(writeResult(named, "json", periods), "application/json")], "the result");
    const files = { result: saved, ...filesOf(inputs) };
    const { value, failure } = await runTask({ task: "write", files, values: { ...values, format } });
    if (!value) throw new Error(failure!.message);
    return value;
  };
  return (
    <Viewer
      data={data}
      title={data.title ?? name}
      fileName={fileNameFor(data.title, name)}
      report={() => report.text()}
      writeWithGraph={graph && writeWithGraph}
    >
      {leaveButton}
    </Viewer>
  );
}

/** A report that an earlier release left on the shelf is written again, as its drawings may not suit this view. */
async function open({ name, report, engineUrl }: KeptResult): Promise<Outcome<Opened>> {
  const { value, failure } = engineUrl === PAGE_CONFIG.engineUrl
    ? { value: report }
    : await runTask({ task: "reopen", files: { result: new File([report], name) } });
  return value ? { value: { report: value, data: dataInReport(await value.text()) } } : { failure };
}
