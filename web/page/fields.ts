// Which options the form offers. All follows from their declarations, so a new option needs no change here.
import { flagName, parameterName } from "../../core/options/flags.ts";
import type { OptionDeclaration } from "../../core/options/options.ts";
import { spell } from "../../core/text/message.ts";
import type { Inspection } from "../../tasks/info.ts";
import { AS_LABEL, PAGE_CONFIG } from "./config.ts";
import { type Draft, roleOfTable } from "./draft.ts";

/** The page sets these itself. */
const HIDDEN = ["format", "network"];
/** Without a table, these name attributes in the graph's own file. */
const OWN_ATTRIBUTES = ["columns", "attribute-sheet"];
/** These do the same for the description. A describing table is read with the options that any table has. */
const OWN_DESCRIPTION = ["describe-columns", "describe-sheet"];
/** These apply once a column of times is named. */
const OF_TIMES = ["every", "date-order"];
/** Those that only some formats take. */
const OF_SOME_FORMATS = Object.values(PAGE_CONFIG.formatOptions).flat();

export interface FormField {
  name: string;
  heading: string;
  declaration: OptionDeclaration;
}

/** The options that mean something with these files and this method. */
export function fieldsFor(draft: Draft): FormField[] {
  const { attributes, saved, values } = draft, hasTable = attributes !== undefined;
  const hasAttributes = hasTable || OWN_ATTRIBUTES.some((name) => name in values);
  const isShaped = hasTable ? roleOfTable(draft) === "attributes" : hasAttributes;
  const method = values.method ?? (isShaped ? "block-model" : "agm");
  const suitsTable = (file: string | undefined, name: string) => {
    if (file === "describe") return !hasTable && OWN_DESCRIPTION.includes(name);
    return file !== "attributes" || hasAttributes || OWN_ATTRIBUTES.includes(name);
  };
  return PAGE_CONFIG.sections.flatMap(({ heading, options, methods = [method], file }) => {
    const applies = (option: string) => methods.includes(method) && suitsTable(file, flagName(option));
    return Object.entries(options).filter(([option]) => applies(option) && !HIDDEN.includes(option)).map(
      ([option, declaration]) => {
        return { name: parameterName(option, declaration), heading: spell(heading, AS_LABEL), declaration };
      },
    );
  }).filter(({ name }) => !saved || PAGE_CONFIG.graphOptions.includes(name))
    .filter(({ name }) => "time" in values || !OF_TIMES.includes(name));
}

/** Whether an option means something in the files as they were read. Until they are, most may. */
export function suitsFiles(name: string, facts?: Inspection): boolean {
  const { reading, attributes } = facts ?? {}, isNamed = (option: string) => flagName(option) === name;
  const ofTable = name.startsWith("attribute-") ? attributes?.reading : undefined;
  const isGrid = (ofTable ?? reading)?.messages.decisions.some(({ code }) => code === "grid");
  // The dates themselves settle this, or else the reader asks for it.
  if (name === "date-order") return false;
  if (name.endsWith(isGrid ? "separator" : "sheet")) return false;
  return !reading || !OF_SOME_FORMATS.some(isNamed) || PAGE_CONFIG.formatOptions[reading.format].some(isNamed);
}
