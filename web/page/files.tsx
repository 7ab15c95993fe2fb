import { listed, printable } from "../../core/text/wording.ts";
import type { JSX } from "../../report/view/preact.ts";
import { exampleFile, EXAMPLES } from "./config.ts";
import { describeInputs, type Draft } from "./draft.ts";
import { FileZone } from "./file_zone.tsx";
import type { Zone } from "./place_files.ts";
import { TableUseChoice } from "./table_use.tsx";

export interface FilesProps {
  draft: Draft;
  onChange(draft: Draft): void;
  onFiles(files: File[], zone?: Zone): void;
}

/** The files of a draft, with a word on each one that is not used. */
export function Files({ draft, onChange, onFiles }: FilesProps): JSX.Element {
  const { graph, attributes, use, like, saved, values, setAside, leftOut = [] } = draft;
  const without = (part: keyof Draft) => () => onChange({ ...draft, [part]: undefined });
  const takeBack = () => {
    onChange({
      graph,
      use,
      like,
      attributes: setAside!.attributes ?? attributes,
      values: { ...setAside!.values, ...values },
    });
  };
  return (
    <>
      <div class="zones">
        <FileZone
          title="Graph"
          hint={saved?.kind === "result without graph"
            ? "The result was saved without its graph. Add the graph's own file."
            : "An edge list or table, a matrix, GraphML, GEXF, GML, JSON and more. A saved result or report opens as it is."}
          zone="graph"
          file={graph}
          onFiles={onFiles}
          onRemove={without("graph")}
        />
        {saved
          ? (
            <FileZone
              title={saved.kind === "report" ? "Report" : "Saved result"}
              hint="It opens as it is, with no new fit"
              file={saved.file}
              onFiles={onFiles}
              onRemove={without("saved")}
            />
          )
          : (
            <FileZone
              title="Attributes of the nodes"
              hint="Optional: a table with a row for each node"
              zone="attributes"
              file={attributes}
              onFiles={onFiles}
              onRemove={without("attributes")}
            />
          )}
        {!saved && (graph || like) && (
          <FileZone
            title="Earlier result"
            hint="Optional: number the communities “like” a json or a report"
            zone="like"
            file={like}
            onFiles={onFiles}
            onRemove={without("like")}
          />
        )}
      </div>
      {attributes && !saved && <TableUseChoice draft={draft} onChange={onChange} />}
      <div class="tools">
        <span class="quiet">Or try an example:</span>
        {EXAMPLES.map(({ title, graph, attributes, settings: values = {} }) => (
          <button
            key={title}
            type="button"
            onClick={() => onChange({ graph: exampleFile(graph), attributes: exampleFile(attributes), values })}
          >
            {title}
          </button>
        ))}
        {!saved && (graph || attributes) && (
          <button
            type="button"
            class="apart"
            onClick={() => onChange({ ...draft, graph: attributes, attributes: graph })}
          >
            Swap graph and table
          </button>
        )}
      </div>
      <div class="notes" role="status">
        {saved && attributes && (
          <p class="note">
            The table {printable(attributes.name)} describes its communities.{" "}
            <button type="button" class="link" onClick={without("attributes")}>Leave the table out</button>
          </p>
        )}
        {saved?.kind === "result without graph" && graph && (
          <p class="note">
            If this graph is newer than the result:{" "}
            <button type="button" class="link" onClick={() => onChange({ graph, like: saved.file, values })}>
              Fit it, and keep the result's numbers
            </button>
          </p>
        )}
        {setAside && (
          <p class="note">
            Not used, as this is another graph: {describeInputs(setAside)}.{" "}
            <button type="button" class="link" onClick={takeBack}>Use for this graph too</button>
          </p>
        )}
        {leftOut.length > 0 && (
          <p class="note">
            Left out:{" "}
            {listed(leftOut.map(({ name }) => printable(name)), "and")}. The page takes one graph, one table and one
            saved result.
          </p>
        )}
      </div>
    </>
  );
}
