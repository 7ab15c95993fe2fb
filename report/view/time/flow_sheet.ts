// The flow diagram's caption, and the diagram as a figure to take away.
import { describeChange } from "../../../core/result/changes.ts";
import { counted, grouped, printable } from "../../../core/text/wording.ts";
import type { ReportData } from "../../report_data.ts";
import { nodesOf } from "../../time/kept_timeline.ts";
import { percent } from "../percent.ts";
import { type Entry, listCommunities, Sheet, swatch } from "../picture/sheet.ts";
import { type FlowLayout, layOutFlow } from "./flow_layout.ts";
import { countChanges, sizeOf, type Stage, titleOf } from "./history.ts";
import { colourOfNumber, type FlowContent, paintChange, paintFlow, paintGap } from "./paint_flow.ts";

/** A file is the same from any screen. */
const ROOM = { width: 960, height: 480 };
/** A file's caption tells up to so many changes one by one. */
const MOST_TOLD = 12;
const MEANINGS = {
  birth: "birth: a new community",
  end: "end: it has no members after this",
  merge: "merge: another has joined it",
  split: "split: it has left another",
};

export function flowSheet(content: FlowContent, data: ReportData): Sheet {
  const { excerpt, theme, nameOfNumber } = content, layout = layOutFlow(excerpt, ROOM, nameOfNumber);
  return new Sheet({
    width: layout.width,
    height: layout.height,
    theme,
    title: data.title,
    legend: [communityEntries(content, data), symbolEntries(content, layout)],
    caption: `${flowCaption(content)} ${tellChanges(content)}`,
    paint: (draw) => paintFlow(content, layout, draw, true),
  });
}

/** What the diagram shows, what it leaves out, and how to read it. */
export function flowCaption({ excerpt, followed, nameOfNumber }: FlowContent): string {
  const { history, first, last, lanes, leftOut } = excerpt, { length } = history.periods, shown = last - first + 1;
  const total = (all: Stage[][]) => all.flat().reduce((sum, stage) => sum + sizeOf(stage), 0);
  const drawn = total([...lanes.values()]);
  const some = leftOut.length > 0 ? `${grouped(lanes.size)} of ` : "";
  const periods = `${shown < length ? `${shown} of the ` : ""}${counted(length, "period")}`;
  return [
    `${some}${counted(lanes.size + leftOut.length, "community", "communities")} in ${periods}, ${
      history.span(first, last)
    }.`,
    some &&
    `Smaller or steadier ones are left out, with their ribbons and ${
      percent(1 - drawn / (drawn + total(leftOut)))
    } of the memberships.`,
    "A bar's height goes with its nodes, and a ribbon's with those that go from one bar to the next.",
    `The rest of a bar is absent from the neighbouring period${some && ", or in a community that is left out"}.`,
    history.periods.some((_, at) => at > first && at <= last && history.followsGap(at)) &&
    "A grey band stands for periods without edges.",
    lanes.has(followed!) && `Community ${titleOf(followed!, nameOfNumber)} is highlighted.`,
  ].filter(Boolean).join(" ");
}

/** The ids of the strongest members of a community in a period. */
export function strongestOf({ ids, timeline }: ReportData, { period, community }: Stage): string {
  const nodes = nodesOf(timeline!.periods[period]);
  return community.members.slice(0, 3).map((member) => printable(ids[nodes[member]], 26)).join(", ");
}

/** The marks that the diagram has. */
export function symbolEntries({ theme, excerpt: { history } }: FlowContent, layout: FlowLayout): Entry[] {
  const kinds = new Set(layout.lanes.flat().flatMap(({ change, ends }) => [change, ends && "end"]));
  const marks = (Object.keys(MEANINGS) as (keyof typeof MEANINGS)[]).filter((kind) => kinds.has(kind));
  const dots: Entry["symbol"] = (draw, [x, y]) => {
    draw.style({ fill: theme.neutral });
    for (const offset of [-6, 0, 6]) draw.disc([x + offset, y], 1);
  };
  const gap: Entry["symbol"] = (draw, centre) => paintGap(draw, theme, centre, 14);
  return [
    ...marks.map((kind): Entry => ({ text: MEANINGS[kind], symbol: (draw, at) => paintChange(draw, theme, at, kind) })),
    layout.bridges.length > 0 && { symbol: dots, text: "it lasts, in silence or with other nodes" },
    layout.columns.slice(1).some(({ period }) => history.followsGap(period)) &&
    { symbol: gap, text: "periods without edges" },
  ].filter((entry) => entry !== false);
}

function communityEntries(content: FlowContent, data: ReportData): Entry[] {
  const { excerpt: { history, lanes }, followed, nameOfNumber } = content;
  const ids = [...new Set([followed!, ...history.lives.keys()])].filter((id) => lanes.has(id));
  return listCommunities(ids.map((id) => ({ id })), ({ id }) => {
    const stages = lanes.get(id)!, sizes = stages.map(sizeOf), name = nameOfNumber(id);
    const least = Math.min(...sizes), most = Math.max(...sizes);
    const strongest = name ? "" : `, such as ${strongestOf(data, stages[sizes.indexOf(most)])}`;
    return {
      symbol: swatch(colourOfNumber(content, id)),
      title: name ? `${id} ${printable(name)}:` : `${id}:`,
      text: `${least < most ? `${grouped(least)} to ` : ""}${counted(most, "node")}${strongest}`,
    };
  });
}

function tellChanges({ excerpt: { history, changes }, nameOfNumber }: FlowContent): string {
  if (changes.length === 0 || changes.length > MOST_TOLD) return `They have ${countChanges(changes)}.`;
  return Array.from(Map.groupBy(changes, ({ period }) => period), ([period, own]) => {
    const told = own.map((change) => describeChange(change, (id) => titleOf(id, nameOfNumber)));
    return `In ${history.span(period, period)}, ${told.join("; ")}.`;
  }).join(" ");
}
