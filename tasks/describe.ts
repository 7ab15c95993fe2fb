// The table that describes a result, as the user's files and options give it.
import { checkTable } from "../algorithms/describe/options.ts";
import type { Attributes } from "../core/graph/attributes.ts";
import type { Graph } from "../core/graph/graph.ts";
import { graphFromEdges } from "../core/graph/graph_from_edges.ts";
import type { Section } from "../core/options/flags.ts";
import { READ_ATTRIBUTES_OPTIONS, type ReadAttributesOptions } from "../core/readers/attributes/options.ts";
import type { Result } from "../core/result/result.ts";
import { OptionError } from "../core/text/errors.ts";
import { type Message, message, option, phrase } from "../core/text/message.ts";
import { counted } from "../core/text/wording.ts";
import { findTable, type InputOptions, sheetOption, TABLE_NAMES, type TablePlace } from "./inputs.ts";
import { renamed, withOptionNames } from "./option_names.ts";
import type { InputFile } from "./task.ts";

/** A task's name for each option of `readAttributes`, where it is about the describing table. */
const OWN_NAMES = {
  columns: "describeColumns",
  dropColumns: "describeDropColumns",
  categories: "describeCategories",
  nodeColumn: "describeNodeColumn",
  layout: "describeLayout",
  header: "describeHeader",
  separator: "describeSeparator",
  sheet: "describeSheet",
} as const;

type Name = keyof typeof OWN_NAMES;

export type DescribeOptions = { [Option in Name as typeof OWN_NAMES[Option]]?: ReadAttributesOptions[Option] };

const NAMES = Object.keys(OWN_NAMES) as Name[];
/** Their names where they are about `attributes`. Without that table, these serve the describing one too. */
const SHARED_NAMES = { ...Object.fromEntries(NAMES.map((name) => [name, name])), ...TABLE_NAMES } as Record<
  Name,
  string
>;

export const DESCRIBE_FILE = "a table about the nodes, which says what marks each community and has no part in the fit";

export const DESCRIBE: Section = {
  heading: "What marks each community",
  file: "describe",
  options: {
    ...Object.fromEntries(NAMES.map((name) => [OWN_NAMES[name], READ_ATTRIBUTES_OPTIONS[name]])),
    describeSheet: sheetOption("the table, in its workbook or else in GRAPH"),
  },
};

interface TableFiles {
  graph?: InputFile;
  attributes?: InputFile;
  describe?: InputFile;
}

/** Takes what is about the describing table out of a task's options, and reads that table. */
export class Describing<Files extends TableFiles, Options extends InputOptions & DescribeOptions> {
  /** The options that are left for the rest of the task. */
  readonly options: Options;
  /** What may be a slip in the table, once it is read. */
  notes: Message[] = [];
  readonly #reading: ReadAttributesOptions;
  readonly #names: Record<string, string>;
  #place?: TablePlace;

  private constructor(public files: Files, given: Options, isOnlyTable: boolean) {
    const rest = { ...given } as Record<string, unknown>, reading: Record<string, unknown> = {};
    const sharesNames = isOnlyTable || (files.describe !== undefined && !files.attributes);
    this.#names = { ...OWN_NAMES, attributes: "describe" };
    for (const name of NAMES) {
      const used = [OWN_NAMES[name], ...sharesNames ? [SHARED_NAMES[name]] : []].filter((own) => own in rest);
      if (used.length === 0) continue;
      if (used.length > 1) {
        const text = phrase`${option(used[0])} and ${option(used[1])} are about the same table. Give one of them.`;
        throw new OptionError("conflicting-options", text);
      }
      [this.#names[name], reading[name]] = [used[0], rest[used[0]]];
      delete rest[used[0]];
    }
    this.options = rest as Options;
    this.#reading = reading;
  }

  /** `isOnlyTable` says that the task has no `attributes`. */
  static async of<Files extends TableFiles, Options extends InputOptions & DescribeOptions>(
    files: Files,
    options: Options,
    isOnlyTable = false,
  ): Promise<Describing<Files, Options>> {
    const describing = new Describing(files, options, isOnlyTable), reading = describing.#reading;
    const [stray] = Object.keys(reading);
    if (files.describe || reading.columns || (reading.sheet !== undefined && files.graph)) {
      describing.#place = await findTable(files.graph, files.describe, reading);
      describing.files = { ...files, graph: describing.#place.graph };
    } else if (stray) throw describing.#withoutTable(stray);
    return describing;
  }

  get isAsked(): boolean {
    return this.#place !== undefined;
  }

  /** Whether the attributes in the graph's own file must be kept for it. */
  get mayUseGraph(): boolean {
    return this.#place?.mayBeOwn ?? false;
  }

  /** The table, if there is one. */
  async read(graph: Graph): Promise<Attributes | undefined> {
    const place = this.#place, { encoding, decimal } = this.options;
    if (!place) return;
    const limits = halved((this.files.describe ?? this.files.graph)?.limits);
    const read = async () => {
      const table = await place.read(graph, { ...this.#reading, encoding, decimal, answers: true, limits });
      checkTable(graph.ids, table);
      return table;
    };
    const table = await withOptionNames(this.#names, read());
    // That a table has nothing to fit is said otherwise by the description.
    const slips = table.reading.messages.warnings.filter(({ code }) => code !== "no-attributes");
    this.notes = slips.map((slip) => renamed(this.#names, slip));
    return table;
  }

  #withoutTable(name: string): OptionError {
    const text = phrase`${option(this.#names[name])} is about a describing table. Add ${option("describe")}.`;
    return new OptionError("missing-option", text);
  }
}

/** The table is held beside the graph and the result to the end, so a host that lowers the limits leaves it half. */
function halved(limits: InputFile["limits"]): InputFile["limits"] {
  return limits && { ...limits, nodes: Math.ceil(limits.nodes / 2), values: Math.ceil(limits.values / 2) };
}

/** The warnings of a description that was just made or, for a saved one, that a filter has taken marks away. */
export function notesOnMarks({ description, communities, warnings }: Result, isNew: boolean): Message[] {
  if (isNew) return warnings.filter(({ code }) => code === "description").map((own) => message(own.code, own.message));
  const unmarked = description ? communities.filter(({ marks }) => !marks).length : 0;
  if (unmarked === 0) return [];
  const loss = `${counted(unmarked, "community has", "communities have")} lost members, and with them the marks.`;
  return [message("description", phrase`${loss} To count those anew, add ${option("describe")}.`)];
}

/** A graph without edges, which stands in for that of a result that was saved without. */
export function nodesOf({ communities, unassigned }: Result): Graph {
  return graphFromEdges([], { nodes: [...communities.flatMap(({ members }) => members), ...unassigned] });
}
