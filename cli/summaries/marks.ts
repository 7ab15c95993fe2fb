import type { Attributes } from "../../core/graph/attributes.ts";
import { communitiesOfLevel, leadingLevel, withRoles } from "../../core/result/levels.ts";
import { describeTests, markEvidence, markLabel } from "../../core/result/marks.ts";
import type { Level, Result } from "../../core/result/result.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { describeAttributes } from "./blocks.ts";

/** How many marks are shown at the main level, at any other, and of one community. */
const SHOWN = { main: 24, other: 3, each: 3 };

/** How the describing table was read, if there is one. */
export function describeTable(table: Attributes | undefined, { description }: Result): string {
  if (!table || !description) return "";
  const nodes = table.ids.length - description.onlyInTable + description.onlyInGraph;
  return describeAttributes(
    { ...table, name: table.name ?? "the saved graph", columns: description },
    nodes,
    description,
  );
}

/** What marks the largest communities of each level. Nothing for a result that was not described. */
export function describeMarks(result: Result): string {
  const { description, communities, levels } = result, main = leadingLevel(levels);
  if (!description?.tests || !communities.some(({ marks }) => marks)) return "";
  if (!communities.some(({ marks }) => marks?.length)) {
    return `Nothing stands out in any community, after ${counted(description.tests, "test")}.\n`;
  }
  const lines = [main, ...levels.filter((level) => level !== main)].flatMap((level) => {
    return levelLines(result, level, level === main ? SHOWN.main : SHOWN.other);
  });
  return [...lines, describeTests(description)].map((line) => `${line}\n`).join("");
}

function levelLines(result: Result, level: Level, most: number): string[] {
  const all = communitiesOfLevel(result, level), marked = all.filter(({ marks }) => marks?.length);
  const where = result.levels.length > 1 ? ` at level ${withRoles(level)}` : "";
  if (marked.length === 0) return all.some(({ marks }) => marks) ? [`Nothing stands out${where}.`] : [];
  const shown = marked.toSorted((a, b) => b.members.length - a.members.length).slice(0, most);
  const share = `${grouped(marked.length)} of ${counted(all.length, "community", "communities")}`;
  const idWidth = Math.max(...shown.map(({ id }) => `${id}`.length)),
    sizeWidth = grouped(shown[0].members.length).length;
  const rows = shown.flatMap(({ id, members, marks }) => {
    const start = `  ${`${id}`.padStart(idWidth)}  ${grouped(members.length).padStart(sizeWidth)} nodes  `;
    return marks!.slice(0, Math.min(SHOWN.each, Math.floor(most / shown.length))).map((mark, at) => {
      return `${at === 0 ? start : " ".repeat(start.length)}${markLabel(mark)} (${markEvidence(mark)})`;
    });
  });
  return [`Something marks ${share}${where}${shown.length < marked.length ? ". The largest" : ""}:`, ...rows];
}
