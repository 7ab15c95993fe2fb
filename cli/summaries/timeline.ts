import { type Change, describeChange } from "../../core/result/changes.ts";
import type { Period, Result } from "../../core/result/result.ts";
import { counted, grouped, listed, printable } from "../../core/text/wording.ts";
import { table } from "./table.ts";

const MOST_SHOWN = { periods: 24, changes: 12, members: 3 };

/** What changed over a log's periods. Nothing for a result without any. */
export function describeTimeline({ timeline }: Result): string {
  if (!timeline?.periods.length) return "";
  const { periods } = timeline, all = periods.flatMap(({ changes }) => changes);
  const kinds = Array.from(Map.groupBy(all, ({ kind }) => kind), ([kind, own]) => counted(own.length, kind));
  const span = periods.length > 1 ? `from ${periods[0].label} to ${periods.at(-1)!.label}` : periods[0].label;
  const lines = [
    `That is the whole log. In its ${counted(periods.length, "period")}, ${span}: ${
      listed(kinds, "and") || "no change"
    }.`,
    ...changeLines(periods),
    ...steadyLine(periods, all),
  ];
  return lines.map((line) => `${line}\n`).join("") + (periods.length <= MOST_SHOWN.periods ? periodTable(periods) : "");
}

/** The changes that concern most nodes, in the order of time. */
function changeLines(periods: Period[]): string[] {
  const latest = new Map<number, string[]>();
  const events = periods.flatMap(({ label, changes, communities }) => {
    const now = new Map(communities.map(({ id, members }) => [id, members]));
    const own = changes.map((change) => {
      const { kind, from, to } = change, isLoss = kind === "merge" || kind === "end";
      const parts = (isLoss ? from : to).map((id) => ({ id, members: (isLoss ? latest : now).get(id) ?? [] }));
      return { label, change, parts, size: parts.reduce((sum, { members }) => sum + members.length, 0) };
    });
    now.forEach((members, id) => latest.set(id, members));
    return own;
  });
  const shown = new Set(events.toSorted((a, b) => b.size - a.size).slice(0, MOST_SHOWN.changes));
  const lines = events.filter((event) => shown.has(event)).map(({ label, change, parts }) => {
    const sizes = parts.slice(0, MOST_SHOWN.members).map(({ id, members }) => {
      const names = members.slice(0, MOST_SHOWN.members).map((node) => printable(node, 24)).join(", ");
      return `${id}: ${counted(members.length, "node")}, such as ${names}`;
    });
    return `  ${label}  ${describeChange(change)} (${sizes.join("; ")}).`;
  });
  const hidden = events.length - shown.size;
  return hidden > 0 ? [...lines, `  The json output lists ${counted(hidden, "smaller change")} too.`] : lines;
}

function steadyLine(periods: Period[], changes: Change[]): string[] {
  if (periods.length < 2) return [];
  const touched = new Set(changes.flatMap(({ from, to }) => [...from, ...to]));
  const last = new Set(periods.at(-1)!.communities.map(({ id }) => id));
  const steady = periods[0].communities.map(({ id }) => id).filter((id) => last.has(id) && !touched.has(id));
  if (steady.length === 0) return [];
  const numbers = steady.length <= MOST_SHOWN.changes ? `: ${listed(steady.map(String), "and")}` : "";
  return [`  ${counted(steady.length, "community", "communities")} lasted throughout with no such change${numbers}.`];
}

function periodTable(periods: Period[]): string {
  const rows = periods.map(({ label, graph, communities, flows }) => {
    const count = (list: Period["flows"]) => list.reduce((sum, { nodes }) => sum + nodes, 0);
    const kept = flows.length > 0
      ? `${Math.round(100 * count(flows.filter(({ from, to }) => from === to)) / count(flows))}%`
      : "";
    return [label, ...[graph.nodes, graph.edges, communities.length].map(grouped), kept];
  });
  return table([["period", "nodes", "edges", "communities", "nodes that stayed"], ...rows]);
}
