// What the terminal, the page and the report all say of files and results.
import type { ColumnKind, ColumnReport, LeftOutReason } from "../graph/attributes.ts";
import type { GraphCounts, Reading } from "../graph/graph.ts";
import type { GraphInfo } from "../graph/info.ts";
import { option, type Phrase, phrase, spell, type Spelling } from "../text/message.ts";
import { counted, grouped, listedBriefly, printable } from "../text/wording.ts";
import type { CommunityKind, Structure, TellingAttribute, Treatment } from "./result.ts";

const COLUMNS_SHOWN = 12;

export const KIND_MEANINGS: Record<CommunityKind, string> = {
  tight: "dense groups, which may overlap",
  broad: "parts into which the graph divides",
  block: "nodes that link alike, though perhaps not to each other",
};

const STRUCTURES: Record<Structure, string> = {
  assortative: "communities link to themselves more than chance would have it",
  disassortative: "communities link to each other rather than to themselves",
  mixed: "some communities link to themselves, and some rather to others",
};

const COLUMN_KINDS: Record<ColumnKind, string> = {
  number: "As numbers",
  date: "As dates",
  count: "As counts",
  flag: "As yes or no",
  category: "As categories",
  list: "As lists of categories",
};

const REASONS: Record<LeftOutReason, string | Phrase> = {
  "names": "Left out, as it only names the nodes",
  "class": phrase`Left out, as the class that ends each row (${option("columns")} can name it)`,
  "constant": "Left out, as the same for all",
  "empty": "Left out, as empty",
  "not chosen": "Left out, as asked",
};

const MERGERS: Record<Treatment["repeatedEdges"], string> = {
  "merged": "merged, keeping the heaviest",
  "summed": "added up",
  "summed-each-way": "added up in each direction, keeping the heavier",
  "averaged": "merged, at their mean weight",
};

export type Fact = [label: string, text: string];

export function describeSize(
  { nodes, edges, zeroWeightEdges }: Pick<GraphCounts, "nodes" | "edges"> & Partial<GraphCounts>,
  isWeighted: boolean,
): string {
  const links = zeroWeightEdges ? `, ${grouped(edges - zeroWeightEdges)} of them with a positive weight` : "";
  return `${counted(nodes, "node")} and ${counted(edges, isWeighted ? "weighted edge" : "edge")}${links}`;
}

export function kindsFact(modes: NonNullable<GraphInfo["modes"]>): Fact {
  return ["Two kinds of node", modes.map(({ name, nodes }) => `${grouped(nodes)} ${printable(name)}`).join(" and ")];
}

export function fileFact({ gzipped, encoding, decisions }: Reading): Fact {
  return ["File", [gzipped && "gzipped", encoding !== "utf-8" && encoding, ...decisions].filter(Boolean).join("; ")];
}

/** What was dropped or merged. */
export function edgesFact(
  counts: GraphCounts,
  isWeighted: boolean,
  isDirected: boolean,
  repeats: Treatment["repeatedEdges"] = "merged",
): Fact {
  const { isolatedNodes, selfLoops, repeatedEdges } = counts;
  const merger = (isWeighted || repeats !== "merged") && MERGERS[repeats];
  const treatment = [
    isDirected ? "direction kept" : "direction ignored",
    selfLoops > 0 && `${counted(selfLoops, "self-loop")} dropped`,
    repeatedEdges > 0 &&
    `${counted(repeatedEdges, "repeated edge")} ${merger || "merged"}`,
    isolatedNodes > 0 && `${counted(isolatedNodes, "node")} without edges`,
  ];
  return ["Edges", treatment.filter(Boolean).join("; ")];
}

/** What became of a table's columns. */
export function columnFacts({ used, leftOut }: ColumnReport, spelling?: Spelling): Fact[] {
  const facts = <Key extends string>(labels: Record<Key, string | Phrase>, lists: Partial<Record<Key, string[]>>) =>
    (Object.keys(labels) as Key[]).filter((key) => lists[key]).map((key): Fact => {
      const names = lists[key]!, many = names.length > 4 * COLUMNS_SHOWN;
      const count = many ? `${counted(names.length, "column")}: ` : "";
      return [spell(labels[key], spelling), count + listedBriefly(names, many ? 4 : COLUMNS_SHOWN)];
    });
  return [...facts(COLUMN_KINDS, used), ...facts(REASONS, leftOut)];
}

/** How the nodes of a table match the graph's. */
export function matchFact(graphNodes: number, only: { onlyInGraph: number; onlyInTable: number }): Fact {
  const [both, table, graph] = [graphNodes - only.onlyInGraph, only.onlyInTable, only.onlyInGraph].map(grouped);
  return ["Nodes", `${both} in both files, ${table} only in the table, ${graph} only in the graph`];
}

export function describeFirmness(firmness: number): string {
  return firmness >= 0.85 ? "firm" : firmness >= 0.6 ? "fairly firm" : "weak";
}

export function describeStructure(structure?: Structure): string {
  return structure ? `${structure}; ${STRUCTURES[structure]}` : "none; the links fall about as chance would have it";
}

export function describeMark({ column, value, lift }: TellingAttribute): string {
  return `${printable(column, 24)}${value === undefined ? "" : `: ${printable(value, 24)}`} (×${lift.toFixed(1)})`;
}
