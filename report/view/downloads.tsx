import type { Result } from "../../core/result/result.ts";
import { type OutputFormat, writeResult, WRITERS } from "../../core/writers/write_result.ts";
import { graphIn } from "../kept_graph.ts";
import { resultOf } from "../kept_result.ts";
import { withData } from "../report_data.ts";
import { withNames } from "./names.ts";
import { type JSX, useRef, useState } from "./preact.ts";
import { blobOf, download } from "./saving.ts";
import type { ViewState } from "./view_state.ts";

/** What the report or the page adds to the downloads. */
export interface Sources {
  /** The text of the report, as it was before any name was given. */
  report(): string | Promise<string>;
  /** Writes a format that holds the graph from the graph's own file, which has more than a report keeps. */
  writeWithGraph?(result: Result, format: OutputFormat): Promise<Blob>;
}

const USES: Record<OutputFormat | "html", [title: string, use: string]> = {
  html: ["Report", "this view as one file, which works offline"],
  csv: ["CSV", "a row for each membership, for a spreadsheet"],
  json: ["JSON", "the whole result, which Coterie opens again"],
  gexf: ["GEXF", "the graph with its communities, for Gephi"],
  graphml: ["GraphML", "the same for Cytoscape, igraph or NetworkX"],
  cmty: ["CMTY", "a community a line, without its name"],
};

interface DownloadsProps extends Sources {
  view: Pick<ViewState, "data" | "whole" | "nameOfNumber" | "fileName">;
}

/** A menu of every format, each with the names that were given. */
export function Downloads({ report, writeWithGraph, view }: DownloadsProps): JSX.Element {
  const { data, whole, nameOfNumber, fileName } = view, menu = useRef<HTMLDivElement>(null);
  const [status, setStatus] = useState("");
  const write = async (format: keyof typeof USES) => {
    if (format === "html") return blobOf([withData(await report(), withNames(whole, nameOfNumber))], "text/html");
    const result = resultOf(withNames(data, nameOfNumber)), { graph, mediaType } = WRITERS[format];
    if (graph && writeWithGraph) return await writeWithGraph(result, format);
    return blobOf(writeResult(result, format, { graph: graph && graphIn(data) }), mediaType);
  };
  const save = async (format: keyof typeof USES) => {
    setStatus("Writing…");
    try {
      download(`${fileName}-communities.${format}`, await write(format));
      setStatus("");
      menu.current?.hidePopover();
    } catch (error) {
      setStatus((error as Error).message);
    }
  };
  return (
    <>
      <button type="button" popovertarget="downloads" aria-label="Download" onClick={() => setStatus("")}>
        ↓ Download
      </button>
      <div ref={menu} id="downloads" class="menu" popover="auto">
        {Object.entries(USES).filter(([format]) => format !== "cmty" || !data.timeline).map((
          [format, [title, use]],
        ) => (
          <button
            key={format}
            type="button"
            onClick={() => save(format as keyof typeof USES)}
          >
            <b>{title}</b> <small>{use}</small>
          </button>
        ))}
        <output>{status}</output>
      </div>
    </>
  );
}
