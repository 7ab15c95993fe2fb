import { allDeclarations, type Section } from "../../core/options/flags.ts";
import type { Spelling } from "../../core/text/message.ts";
import { asLabel } from "../engine/spellings.ts";

/** What scripts/bundle builds the page with. */
export interface PageConfig {
  engineUrl: string;
  /** The options of `detect`, and the parameters among them that `info` takes too. */
  sections: Section[];
  reading: string[];
  /** The examples' texts, by the names of their files. */
  examples: Record<string, string>;
}

export const PAGE_CONFIG: PageConfig = JSON.parse(document.getElementById("config")!.textContent!);

export const AS_LABEL: Spelling = asLabel(allDeclarations(PAGE_CONFIG.sections));

export interface ChosenFiles {
  graph?: File;
  attributes?: File;
}

/** The options that the user has set, as a query has them. */
export type FormValues = Record<string, string>;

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
