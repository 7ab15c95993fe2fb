// The script of the page at /.
import { dataInReport } from "../../report/report_data.ts";
import { Explorer } from "../../report/view/explorer.tsx";
import { download } from "../../report/view/parts.tsx";
import { type JSX, render, useEffect, useRef, useState } from "../../report/view/preact.ts";
import { useTheme } from "../../report/view/theme.tsx";
import type { Inspection } from "../../tasks/info.ts";
import { type ChosenFiles, exampleFile, EXAMPLES, type FormValues, PAGE_CONFIG } from "./config.ts";
import { FileZone } from "./file_zone.tsx";
import { fieldsFor, OptionsForm } from "./options_form.tsx";
import { Reading } from "./reading.tsx";
import { useTask } from "./use_task.ts";

function among(names: string[], values: FormValues): FormValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}

function Page(): JSX.Element {
  const [theme, themeButton] = useTheme();
  const [files, setFiles] = useState<ChosenFiles>({}), [typed, setTyped] = useState<FormValues>({});
  const [read, reader] = useTask("info", (text, notes) => ({ facts: JSON.parse(text) as Inspection, notes }));
  const [found, finder] = useTask("detect", (report) => ({ report, data: dataInReport(report) }));

  const fields = fieldsFor(files, typed), settings = among(fields.map(({ name }) => name), typed);
  const reading = among(PAGE_CONFIG.reading, settings);
  useEffect(() => {
    // While an option is being typed, the files are read again only after a pause.
    const pauseMs = document.activeElement?.matches(".fields input") ? 400 : 0;
    const timer = files.graph && setTimeout(() => reader.start(files, reading), pauseMs);
    return () => {
      clearTimeout(timer);
      reader.cancel();
    };
  }, [files, JSON.stringify(reading)]);

  const take = (next: ChosenFiles, values: FormValues) => {
    finder.cancel();
    setFiles(next);
    setTyped(values);
  };
  /** Of two files that come together, the table is the one whose name says so. Another graph starts afresh. */
  const takeGraph = (given: File[]) => {
    const table = given.length > 1
      ? given.find(({ name }) => /node|vertic|attrib|feature|meta|\.content/i.test(name)) ?? given[1]
      : undefined;
    const graph = given.find((file) => file !== table), isAnother = files.graph && graph?.name !== files.graph.name;
    take({ graph, attributes: table ?? (isAnother ? undefined : files.attributes) }, isAnother ? {} : typed);
  };
  // A file that misses the zones would otherwise replace the page.
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer!.files.length > 0) takeGraph([...event.dataTransfer!.files]);
  };

  // A change of view removes the button that had the focus, so the focus moves to the new view.
  const runButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) {
      (runButton.current ?? document.querySelector<HTMLElement>(".frame"))?.focus();
    }
  }, [found.value, found.isRunning]);

  if (found.value) {
    const { data, report } = found.value;
    return (
      <Explorer data={data} name={files.graph!.name} theme={theme}>
        <button
          type="button"
          aria-label="Download the report"
          onClick={() => download("communities.html", new Blob([report], { type: "text/html" }))}
        >
          ↓ Report
        </button>
        {themeButton}
        <button type="button" class="primary" onClick={() => finder.cancel()}>Change files or options</button>
      </Explorer>
    );
  }
  const failure = read.failure ?? found.failure, { progress } = found;
  const onSubmit = (event: Event) => {
    event.preventDefault();
    finder.start(files, { ...settings, format: "html" });
  };
  return (
    <form class="start" onSubmit={onSubmit}>
      <header>
        <h1>Coterie</h1>
        {themeButton}
      </header>
      <p class="lead">
        Find the communities in a network, overlaps included. <b>Your file never leaves this machine:</b>{" "}
        it is read and fitted here, in your browser.
      </p>
      <div class="zones">
        <FileZone
          title="Graph"
          hint="An edge list or table, a matrix, GraphML, GEXF, GML, Pajek, DOT, JSON and more, gzipped or not"
          file={files.graph}
          onFiles={takeGraph}
        />
        <FileZone
          title="Attributes of the nodes"
          hint="Optional: a table with a row for each node"
          file={files.attributes}
          onFiles={([attributes]) => take({ ...files, attributes }, typed)}
        />
      </div>
      <div class="tools">
        <span class="quiet">Or try an example:</span>
        {EXAMPLES.map(({ title, graph, attributes, settings = {} }) => (
          <button
            key={title}
            type="button"
            onClick={() => take({ graph: exampleFile(graph), attributes: exampleFile(attributes) }, settings)}
          >
            {title}
          </button>
        ))}
      </div>
      <div aria-live="polite" hidden={!files.graph || !!read.failure}>
        {read.isRunning && <p class="quiet">Reading…</p>}
        {read.value && <Reading {...read.value} isDirected={settings.directed === "true"} />}
      </div>
      {failure && (
        <p class="note error" role="alert">
          {failure.message}
          {failure.option && <small>Options such as these are in the form below.</small>}
        </p>
      )}
      {files.graph && (
        <>
          <OptionsForm fields={fields} values={settings} onChange={setTyped} />
          <div class="tools run">
            <button type="submit" class="primary" ref={runButton}>Run</button>
            {found.isRunning && (
              <>
                <button type="button" onClick={() => finder.cancel()}>Cancel</button>
                <progress aria-label="Progress" value={progress?.done} max={progress?.total} />
                <span role="status">
                  {!progress ? "reading" : progress.stage === "done" ? "drawing" : progress.stage}
                </span>
              </>
            )}
          </div>
        </>
      )}
      <footer class="quiet">
        Programs can call this server too: see <a href="v1/openapi.json">its OpenAPI document</a>.
      </footer>
    </form>
  );
}

render(<Page />, document.body.appendChild(document.createElement("main")));
