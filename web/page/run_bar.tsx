import { listed, printable } from "../../core/text/wording.ts";
import { type JSX, useLayoutEffect, useRef } from "../../report/view/preact.ts";
import type { Failure } from "../engine/protocol.ts";
import type { Run } from "./use_run.ts";

interface RunBarProps {
  /** What the button says. */
  action: string;
  run: Run;
  isBusy: boolean;
  /** What is known of the files, in a few words. */
  status?: string;
  failure?: Failure;
  /** The field that the failure speaks of, if the form has it. */
  field?: string;
  /** Files that came while the page was busy. */
  refused?: File[];
}

/** The foot of the form, which is always in sight and takes its own room, so that it covers nothing. */
export function RunBar({ action, run, isBusy, status, failure, field, refused }: RunBarProps): JSX.Element {
  const { controller, progress } = run, bar = useRef<HTMLDivElement>(null);
  // A message makes the bar taller, and the room above it smaller.
  useLayoutEffect(() => {
    if (failure) document.querySelector(".fields :focus")?.scrollIntoView({ block: "nearest" });
  }, [failure]);
  const goToField = () => {
    const control = bar.current!.closest("form")!.elements.namedItem(field!) as HTMLElement;
    control.closest("details")?.setAttribute("open", "");
    control.focus();
  };
  const stage = !progress ? "reading" : progress.stage === "done" ? "drawing" : progress.stage;
  return (
    <div ref={bar} class="run">
      {failure && (
        <p class="note error" role="alert" tabIndex={0}>
          {failure.message} {field && <button type="button" class="link" onClick={goToField}>Go to “{field}”</button>}
        </p>
      )}
      {refused && (
        <p class="note" role="alert">
          The page is busy, so it has not taken{" "}
          {listed(refused.map(({ name }) => printable(name)), "or")}. Wait or cancel, and then try again.
        </p>
      )}
      <div class="tools">
        <button type="submit" class="primary" aria-disabled={isBusy} data-home>{action}</button>
        {controller && (
          <>
            <button type="button" onClick={() => controller.abort()}>Cancel</button>
            <progress aria-label="Progress" value={progress?.done} max={progress?.total} />
          </>
        )}
        <span class="quiet" role="status">{controller ? stage : status}</span>
      </div>
    </div>
  );
}
