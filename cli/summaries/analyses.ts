// What the summary says of stability, of an earlier result and of the communities around some nodes.
import { describeComparison } from "../../core/result/changes.ts";
import { leadingLevel } from "../../core/result/levels.ts";
import type { Result } from "../../core/result/result.ts";
import { describeStability } from "../../core/result/stability.ts";
import { grouped, listedBriefly } from "../../core/text/wording.ts";
import { describeFound, memberNamer } from "./reading.ts";
import { table } from "./table.ts";

const COMMUNITIES_SHOWN = 8;

/** Nothing for a result that was neither resampled nor compared. */
export function describeAnalyses(result: Result): string {
  const main = leadingLevel(result.levels), levels = [main, ...result.levels.filter((level) => level !== main)];
  const stabilities = result.filter?.around ? [] : levels.flatMap((level) => describeStability(result, level) ?? []);
  const changes = describeComparison(result);
  const section = (heading: string, lines: string[]) => lines.length > 0 ? `${[heading, ...lines].join("\n  ")}\n` : "";
  return section("Stability:", stabilities) + section("Since the earlier result:", changes);
}

export function describeAround(result: Result, seconds: number): string {
  const { communities } = result, asked = result.filter!.around!, nameMembers = memberNamer(result);
  const found = describeFound(communities.length, seconds, ` around ${listedBriefly(asked, 6)}`);
  const shown = communities.slice(0, COMMUNITIES_SHOWN), wanted = new Set(asked);
  const rows = shown.map(({ id, level, members, stability }) => {
    const held = `${members.filter((member) => wanted.has(member)).length} of ${asked.length}`;
    return [
      `${id}`,
      `${level}`,
      grouped(members.length),
      held,
      ...stability === undefined ? [] : [stability.toFixed(2)],
    ];
  });
  if (rows.length === 0) return found;
  const [header, ...lines] = table([
    ["number", "level", "nodes", "holds", "stability"].slice(0, rows[0].length),
    ...rows,
  ]).split("\n");
  return `${found}${header}  strongest members\n` +
    shown.map(({ members }, at) => `${lines[at]}  ${nameMembers(members)}\n`).join("");
}
