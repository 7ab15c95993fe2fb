import type { Change } from "../../../core/result/changes.ts";
import type { Names } from "../names.ts";
import { boxAt, type Point, type Renderer, widthOf } from "../picture/renderers.ts";
import { DIMMED } from "../picture/scene.ts";
import { shortened } from "../picture/sheet.ts";
import type { Theme } from "../theme.tsx";
import type { Excerpt } from "./excerpt.ts";
import { type Bar, type FlowLayout, HEAD, MARK, NAME, NUMBER, type Ribbon, TOP } from "./flow_layout.ts";

/** All that decides how the flow diagram looks, but for its size. */
export interface FlowContent extends Pick<Names, "nameOfNumber"> {
  excerpt: Excerpt;
  theme: Theme;
  followed?: number;
}

/** The strokes of each change's sign. */
const SIGNS: Record<Change["kind"], [Point, Point][]> = {
  birth: [[[-4, 0], [4, 0]], [[0, -4], [0, 4]]],
  end: [[[-3, -3], [3, 3]], [[-3, 3], [3, -3]]],
  merge: [[[-2.5, -3.5], [3.5, 0]], [[-2.5, 3.5], [3.5, 0]]],
  split: [[[2.5, -3.5], [-3.5, 0]], [[2.5, 3.5], [-3.5, 0]]],
};
const ALPHA = { stays: 0.3, moves: 0.55, gap: 0.16 };
const CURVE_POINTS = 32, THINNEST = 0.6, GAP_WIDTH = 14, DOT_STEP = 6;

/** The same for the screen and for a file, but that the screen has buttons for the periods' labels. */
export function paintFlow(content: FlowContent, layout: FlowLayout, draw: Renderer, hasLabels: boolean): void {
  const { excerpt: { history, lanes }, theme } = content, { width, height, barWidth, columns, ribbons } = layout;
  const followed = lanes.has(content.followed!) ? content.followed : undefined;
  const isFollowed = ({ from, to }: Ribbon) => followed === undefined || from.id === followed || to.id === followed;
  // A bar that mostly comes from the followed community, or goes to it, is highlighted too.
  const lit = new Set(
    ribbons.filter(isFollowed).flatMap(({ from, to, height }) => [from, to].filter((bar) => 2 * height > bar.height)),
  );
  const isLit = (bar: Bar) => followed === undefined || bar.id === followed || lit.has(bar);
  const bars = layout.lanes.flat();

  draw.layer("paper");
  draw.style({ fill: theme.paper });
  draw.polygon(boxAt([0, 0], width, height));
  draw.layer("gaps");
  columns.forEach(({ period, middle }, at) => {
    if (at === 0 || !history.followsGap(period)) return;
    paintGap(draw, theme, [(middle + columns[at - 1].middle) / 2, (height + 12) / 2], height - 12);
  });
  draw.layer("bridges");
  for (const { from, to } of layout.bridges) {
    draw.style({ fill: colourOfNumber(content, from.id), alpha: isLit(from) && isLit(to) ? 1 : DIMMED });
    const start: Point = [from.left + barWidth, middleOf(from)], dots = Math.round((to.left - start[0]) / DOT_STEP);
    for (const point of curve(start, [to.left, middleOf(to)], dots)) draw.disc(point, 1);
  }
  draw.layer("ribbons");
  for (const ribbon of ribbons.toSorted((a, b) => b.height - a.height)) {
    const { from, to } = ribbon, alpha = from.id === to.id && followed === undefined ? ALPHA.stays : ALPHA.moves;
    // What a new community takes with it has that one's colour.
    const { id } = to.change === "split" || to.change === "birth" ? to : from;
    draw.style({ fill: colourOfNumber(content, id), alpha: isFollowed(ribbon) ? alpha : DIMMED / 2 });
    draw.polygon(outlineOf(ribbon, barWidth));
  }
  draw.layer("bars");
  for (const bar of bars) {
    draw.style({ fill: colourOfNumber(content, bar.id), alpha: isLit(bar) ? 1 : 1.5 * DIMMED });
    draw.polygon(boxAt([bar.left, bar.top], barWidth, bar.height));
  }
  draw.layer("changes");
  for (const bar of bars.filter(isLit)) {
    if (bar.change) paintChange(draw, theme, [bar.left - MARK / 2, middleOf(bar)], bar.change);
    if (bar.ends) paintChange(draw, theme, [bar.left + barWidth + MARK / 2, middleOf(bar)], "end");
  }
  draw.layer("names");
  for (const bar of bars) paintNames(content, layout, draw, bar, isLit(bar));
  if (!hasLabels) return;
  draw.layer("periods");
  draw.style({ fill: theme.ink });
  for (const { period, middle } of columns) draw.text([middle, TOP / 2], history.periods[period].label, HEAD);
}

export function colourOfNumber({ excerpt, theme }: Pick<FlowContent, "excerpt" | "theme">, id: number): string {
  return theme.palette[excerpt.history.timeline.colours[id]] ?? theme.neutral;
}

export function paintChange(draw: Renderer, { paper, ink }: Theme, [x, y]: Point, kind: Change["kind"]): void {
  draw.style({ fill: paper, stroke: ink });
  draw.disc([x, y], 7);
  draw.style({ stroke: ink, width: 1.5 });
  for (const [from, to] of SIGNS[kind]) draw.line([x + from[0], y + from[1]], [x + to[0], y + to[1]]);
}

export function paintGap(draw: Renderer, { neutral }: Theme, [x, y]: Point, height: number): void {
  draw.style({ fill: neutral, alpha: ALPHA.gap });
  draw.polygon(boxAt([x - GAP_WIDTH / 2, y - height / 2], GAP_WIDTH, height));
}

/** A number stands in its bar if that is tall enough. A name stands before the first column, or else after its bar. */
function paintNames(content: FlowContent, layout: FlowLayout, draw: Renderer, bar: Bar, isLit: boolean): void {
  const { theme, excerpt } = content, { barWidth, step } = layout, { id, name, left } = bar, y = middleOf(bar);
  const fits = bar.height >= NUMBER.size, isFirst = bar.period === excerpt.first;
  if (fits) {
    draw.style({ fill: isLit ? inkOn(colourOfNumber(content, id)) : theme.neutral });
    draw.text([left + barWidth / 2, y], `${id}`, NUMBER);
  }
  draw.style({ fill: isLit ? theme.ink : theme.neutral, stroke: theme.paper, width: 2.5 });
  if (name && isFirst) draw.text([left - (bar.change ? MARK : 6) - widthOf(name, NAME), y], name, NAME);
  const after = [!fits && id, !isFirst && name].filter(Boolean).join(" "), indent = barWidth + (bar.ends ? MARK : 4);
  const room = bar.period === excerpt.last ? Infinity : step - indent - 4;
  if (after) draw.text([left + indent, y], shortened(after, NAME, room), NAME);
}

/** Black or white, whichever stands out more on a colour. */
function inkOn(colour: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21 ? "#000000" : "#ffffff";
}

function outlineOf({ from, to, height, leaves, enters }: Ribbon, barWidth: number): Point[] {
  const side = (below: number) =>
    curve([from.left + barWidth, from.top + leaves + below], [to.left, to.top + enters + below], CURVE_POINTS);
  return [...side(0), ...side(Math.max(THINNEST, height)).reverse()];
}

/** A curve that is level at both ends, in so many steps. */
function curve([left, start]: Point, [right, end]: Point, steps: number): Point[] {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / steps;
    return [left + (right - left) * share, start + (end - start) * share ** 2 * (3 - 2 * share)];
  });
}

function middleOf({ top, height }: Bar): number {
  return top + height / 2;
}
