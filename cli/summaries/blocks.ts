import type { Attributes } from "../../core/graph/attributes.ts";
import { columnFacts, describeMark, describeStructure, fileFact, matchFact } from "../../core/result/descriptions.ts";
import type { Community, Result } from "../../core/result/result.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { AS_FLAG } from "../spelling.ts";
import { describeFound, factLines, memberNamer } from "./reading.ts";
import { table } from "./table.ts";

const BLOCKS_SHOWN = 10;
const ATTRIBUTES_SHOWN = 4;

/** How a table was read, what became of its columns, and how its nodes matched the graph's. */
export function describeAttributes(
  { name, ids, columns, reading }: Attributes,
  graphNodes: number,
  only: { onlyInGraph: number; onlyInTable: number },
): string {
  const used = Object.values(columns.used).flat().length;
  return `Read ${name}: ${counted(ids.length, "node")} and ${counted(used, "column")} in use.\n` +
    factLines([fileFact(reading), ...columnFacts(columns, AS_FLAG), matchFact(graphNodes, only)]);
}

/** Blocks, how they relate, and what marks each. */
export function describeBlocks(result: Result, seconds: number): string {
  const { communities, affinity, structure, evidence, lossCurve, method } = result;
  const found = describeFound(communities.length, seconds);
  if (communities.length === 0) return found;
  const shown = communities.slice(0, BLOCKS_SHOWN), some = shown.length < communities.length;
  const header = ["", ...shown.map(({ id }) => `${id}`)];
  const rows = shown.map(({ id }, r) => [`${id}`, ...shown.map((_, s) => affinity?.[r][s].toFixed(2) ?? "")]);
  const nameMembers = memberNamer(result), isRelated = affinity && communities.length > 1;
  const way = result.treatment.direction === "used" ? "from each row to each column" : "between them";
  const between = result.overlappingNodes > 0
    ? `${counted(result.overlappingNodes, "node")} in two communities and the others in one`
    : "each node in one community";
  return found + [
    `  Method: ${method}, with ${between}.\n`,
    evidence && `  Their number was chosen by the evidence; -k sets it.\n`,
    lossCurve && lossLine(lossCurve),
    isRelated && `  Structure: ${describeStructure(structure)}.\n`,
    `${some ? "The largest, with their" : "Their"} strongest members:\n`,
    ...shown.map((community) => blockLines(community, shown, nameMembers(community.members))),
    isRelated && `Links ${way}, over those that chance would give:\n${table([header, ...rows])}`,
  ].filter(Boolean).join("");
}

function lossLine(curve: number[]): string {
  return `  Loss: from ${curve[0].toPrecision(4)} to ${curve.at(-1)!.toPrecision(4)} in ${
    counted(curve.length - 1, "round")
  }.\n`;
}

function blockLines({ id, members, attributes = [] }: Community, shown: Community[], strongest: string): string {
  const size = grouped(members.length).padStart(grouped(shown[0].members.length).length);
  const label = `${id}`.padStart(`${shown.length}`.length);
  const start = `  ${label}  ${size} ${members.length === 1 ? "node " : "nodes"}  `;
  const marks = attributes.slice(0, ATTRIBUTES_SHOWN).map(describeMark).join(", ");
  return `${start}${strongest}\n${marks && `${" ".repeat(start.length)}marked by ${marks}\n`}`;
}
