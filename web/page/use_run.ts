import type { Progress } from "../../core/options/run.ts";
import { currentAddress } from "../../report/view/address.ts";
import { useState } from "../../report/view/preact.ts";
import type { Failure } from "../engine/protocol.ts";
import { among, PAGE_CONFIG } from "./config.ts";
import { type Draft, filesOf, roleOfTable } from "./draft.ts";
import { isFormShown, showResult } from "./places.ts";
import { runTask, type TaskCall } from "./run_task.ts";
import type { Shelf } from "./shelf.ts";

/** A fit may report thousands of steps a second, and the form is rendered for each one that is shown. */
const PROGRESS_MS = 100;

export interface Run {
  /** Present while it runs. */
  controller?: AbortController;
  progress?: Progress;
  /** With the draft that it was of, so that it goes once that changes. */
  failed?: { failure: Failure; draft: Draft };
  /** Fits a draft's graph with these of its values, or opens what it has that is saved. */
  start(draft: Draft, values?: Draft["values"]): Promise<void>;
}

/** The page's long job. Its result goes on the shelf, and is shown unless the user is looking at another. */
export function useRun(shelf: Shelf): Run {
  const [state, setState] = useState<Omit<Run, "start">>({});
  const start: Run["start"] = async (draft, given = draft.values) => {
    const values = draft.saved ? among(PAGE_CONFIG.graphOptions, given) : given;
    const controller = new AbortController(), { signal } = controller, { graph, attributes, like, saved } = draft;
    let shownAt = -Infinity;
    const onProgress = (progress: Progress) => {
      if (progress.stage !== "done" && performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      setState({ controller, progress });
    };
    setState({ controller });
    const { value: report, failure } = await runTask({ ...callFor({ ...draft, values }), signal, onProgress });
    if (report) {
      const time = Date.now(), key = `${time.toString(36)}${Math.random().toString(36).slice(2, 6)}`;
      // A saved result holds its graph, which can be fitted again.
      const use = saved ? attributes && roleOfTable(draft) : draft.use;
      const inputs = { graph: saved?.kind === "result" ? saved.file : graph, attributes, use, like, values };
      await shelf.add({
        key,
        time,
        name: (saved?.file ?? graph!).name,
        report,
        engineUrl: PAGE_CONFIG.engineUrl,
        inputs,
        wasOpened: !!saved,
      });
      if (isFormShown(currentAddress())) showResult(key);
    }
    setState(failure && !signal.aborted ? { failed: { failure, draft } } : {});
  };
  return { ...state, start };
}

function callFor(draft: Draft): TaskCall {
  const { like, saved, values } = draft, files = filesOf(draft);
  if (!saved) return { task: "detect", files: { ...files, like }, values: { ...values, format: "html" } };
  if (saved.kind === "report") return { task: "reopen", files: { result: saved.file } };
  return { task: "export", files: { result: saved.file, ...files }, values: { ...values, format: "html" } };
}
