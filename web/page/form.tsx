import type { TablePreview } from "../../core/readers/preview.ts";
import { describeSize } from "../../core/result/descriptions.ts";
import type { ComponentChildren, JSX } from "../../report/view/preact.ts";
import { ThemeButton } from "../../report/view/theme.tsx";
import type { Inspection } from "../../tasks/info.ts";
import { among, type FormValues, PAGE_CONFIG } from "./config.ts";
import { filesOf } from "./draft.ts";
import { fieldsFor, suitsFiles } from "./fields.ts";
import { Files, type FilesProps } from "./files.tsx";
import { OptionsForm } from "./options_form.tsx";
import { showResult } from "./places.ts";
import { PICKED_IN_PREVIEW, Preview, ROLES } from "./preview.tsx";
import { Reading } from "./reading.tsx";
import { RunBar } from "./run_bar.tsx";
import type { KeptResult } from "./shelf.ts";
import { useAnswer } from "./use_answer.ts";
import type { Run } from "./use_run.ts";

interface FormProps extends FilesProps {
  run: Run;
  /** Whether files that have just come are being looked at. */
  isPlacing: boolean;
  refused?: File[];
  /** The result that the form was opened from. */
  returnsTo?: KeptResult;
  /** What stands beside the form. */
  children: ComponentChildren;
}

/** Where files and options are chosen, and a run is started. */
export function Form(
  { draft, run, isPlacing, refused, returnsTo, onChange, onFiles, children }: FormProps,
): JSX.Element {
  const { graph, saved } = draft, offered = fieldsFor(draft);
  const values = among(offered.map(({ name }) => name), draft.values), reading = among(PAGE_CONFIG.reading, values);
  const read = useAnswer<Inspection>({ task: "inspect", files: filesOf(draft), values: reading }),
    facts = read.value;
  const ofGraph = among(PAGE_CONFIG.graphOptions, values);
  const { value: preview, isNew } = useAnswer<TablePreview>({ task: "preview", files: { graph }, values: ofGraph });
  // An option that is set, or that the reader asks for, has its field whatever the file.
  const isWanted = (name: string) => name in values || name === read.failure?.option;
  const fields = offered.filter(({ name }) => isWanted(name) || suitsFiles(name, facts));
  const typed = preview ? fields.filter(({ name }) => !PICKED_IN_PREVIEW.includes(name)) : fields;
  const setValues = (values: FormValues) => onChange({ ...draft, values });

  const isRunning = run.controller !== undefined, isReady = graph || (saved && saved.kind !== "result without graph");
  const failure = isRunning
    ? undefined
    : read.failure ?? (run.failed?.draft === draft ? run.failed.failure : undefined);
  // Times need a length of period, which is then the field to fill.
  const askedFor = failure?.code === "missing-option" && failure.option === "time" && values.time
    ? "every"
    : failure?.option;
  const size = facts && describeSize(facts, !!facts.weights);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (!isRunning && !isPlacing && isReady) run.start(draft, values);
  };
  return (
    <form class="start" aria-busy={isPlacing || isNew || read.isPending} onSubmit={onSubmit}>
      <div class={graph ? "sheet divided" : "sheet"}>
        <header>
          <h1>Coterie</h1>
          <div class="tools">
            {returnsTo && <button type="button" onClick={() => showResult(returnsTo.key)}>Back to the result</button>}
            <ThemeButton />
          </div>
        </header>
        <p class="lead">
          Find the communities in a network, overlaps included. <b>Your file never leaves this machine:</b>{" "}
          it is read and fitted here, in your browser.
        </p>
        <fieldset class="inputs" aria-label="Files and options" disabled={isRunning}>
          <Files draft={draft} onChange={onChange} onFiles={onFiles} />
          {preview && <Preview preview={preview} values={draft.values} onChange={setValues} />}
          {graph && !isNew && <OptionsForm fields={typed} values={draft.values} onChange={setValues} />}
        </fieldset>
        <div class="beside">
          {facts && !read.failure && (
            <Reading
              facts={facts}
              notes={read.notes!}
              isDirected={values.directed === "true"}
            />
          )}
          {children}
        </div>
        <footer class="quiet">
          Programs can call this server too: see <a href="v1/openapi.json">its OpenAPI document</a>.
        </footer>
      </div>
      {(isReady || isPlacing) && (
        <RunBar
          {...{ run, failure, refused }}
          isBusy={isRunning || isPlacing}
          action={saved ? "Open" : "Run"}
          status={read.isPending || isPlacing ? "Reading…" : size}
          field={[...typed.map(({ name }) => name), ...preview ? ROLES : []].find((name) =>
            name.replace(/^no-/, "") === askedFor
          )}
        />
      )}
    </form>
  );
}
