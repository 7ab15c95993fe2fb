// An earlier result for `like`, which takes only json.
import { writeResult } from "../../core/writers/write_result.ts";
import { resultOf } from "../../report/kept_result.ts";
import { dataInReport } from "../../report/report_data.ts";
import { withNames } from "../../report/view/names.ts";
import { blobOf } from "../../report/view/saving.ts";
import type { Saved } from "./draft.ts";

export async function asEarlier({ file, kind }: Saved): Promise<File> {
  return kind === "report" ? await earlierFrom(file, file.name) : file;
}

/** The result in a report, with the names given in this browser. A damaged report is left for the run to refuse. */
export async function earlierFrom(report: Blob, name: string): Promise<File> {
  try {
    const result = resultOf(withNames(dataInReport(await report.text())));
    return new File([blobOf(writeResult(result, "json"), "application/json")], name);
  } catch {
    return new File([report], name);
  }
}
