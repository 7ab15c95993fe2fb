import { allDeclarations, type Section } from "../../core/options/flags.ts";
import type { Spelling } from "../../core/text/message.ts";
import { asLabel } from "../engine/spellings.ts";

/** What scripts/bundle builds the page with. */
export interface PageConfig {
  engineUrl: string;
  /** The options of `detect`, and the parameters among them that `info` takes too. */
  sections: Section[];
  reading: string[];
  /** Those of them that are about the graph's file, which `export` takes too. */
  graphOptions: string[];
  /** For each input format, what it takes of the options that not all of them take. */
  formatOptions: Record<string, string[]>;
  /** The methods whose fit a table can shape. */
  attributeMethods: string[];
  /** The examples' texts, by the names of their files. */
  examples: Record<string, string>;
}

export const PAGE_CONFIG: PageConfig = JSON.parse(document.getElementById("config")!.textContent!);

export const AS_LABEL: Spelling = asLabel(allDeclarations(PAGE_CONFIG.sections));

/** The options that the user has set, as a query has them. */
export type FormValues = Record<string, string>;

export function among(names: string[], values: FormValues): FormValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}

/** An empty value is none. */
export function withValue(values: FormValues, name: string, value: string): FormValues {
  const { [name]: _, ...others } = values;
  return value ? { ...values, [name]: value } : others;
}

export const EXAMPLES: { title: string; graph: string; attributes?: string; settings?: FormValues }[] = [
  { title: "Ingredients", graph: "kitchen.csv" },
  { title: "Calls between services", graph: "services.csv" },
  {
    title: "Traders, with a table",
    graph: "market.csv",
    attributes: "market-traders.csv",
    settings: { directed: "true" },
  },
];

export function exampleFile(name?: string): File | undefined {
  return name ? new File([PAGE_CONFIG.examples[name]], name) : undefined;
}
