import type { Parameter } from "./parameter.ts";

/** What the page is built with: its engine's URL, the options of `detect`, the names of those about reading, and the examples' texts. */
export const STOCK: { engine: string; parameters: Parameter[]; reading: string[]; examples: Record<string, string> } =
  JSON.parse(
    document.getElementById("stock")!.textContent!,
  );

export interface Files {
  graph?: File;
  attributes?: File;
}

/** The options that the user has set, as a query has them. */
export type Settings = Record<string, string>;

export const EXAMPLES: { title: string; graph: string; attributes?: string; settings?: Settings }[] = [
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
  return name ? new File([STOCK.examples[name]], name) : undefined;
}
