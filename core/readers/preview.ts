import { GraphBuilder } from "../graph/graph_builder.ts";
import type { Source } from "../text/bytes.ts";
import { InputError } from "../text/errors.ts";
import { TextFile } from "../text/text_file.ts";
import { chooseColumns, chooseEnds, tableOfEdges } from "./edge_table/columns.ts";
import { declaredFormat, formatByShape } from "./formats.ts";
import type { ReadOptions } from "./options.ts";
import { Input } from "./reader.ts";

const ROWS_SHOWN = 8;

/** The first rows of a table of edges, and the columns from 0 that would be taken. Those in doubt are absent. */
export interface TablePreview {
  names?: string[];
  rows: string[][];
  source?: number;
  target?: number;
  weight?: number;
  time?: number;
}

/** Looks at the start of a file. Resolves to nothing if that is no table of edges. */
export function previewTable(content: Source, options: ReadOptions = {}): Promise<TablePreview | undefined> {
  return TextFile.use(content, options, async (file) => {
    const input = new Input(file, new GraphBuilder(), options);
    if ((options.inputFormat ?? declaredFormat(file) ?? await formatByShape(input)) !== "edges") return;
    const table = await tableOfEdges(input), { names, width, body } = table;
    const rows = body.slice(0, ROWS_SHOWN).map(({ cells }) =>
      Array.from({ length: width }, (_, at) => cells[at] ?? "")
    );
    for (const choose of [chooseColumns, chooseEnds]) {
      try {
        const { source, target, weight, time } = { weight: undefined, time: undefined, ...choose(table, options) };
        return { names, rows, source, target, time, weight: options.weights === false ? undefined : weight };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    return { names, rows };
  }, "edges");
}
