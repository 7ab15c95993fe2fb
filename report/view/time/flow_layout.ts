// Where the bars and ribbons of the flow diagram lie, in pixels.
import type { Change } from "../../../core/result/changes.ts";
import { printable } from "../../../core/text/wording.ts";
import type { Names } from "../names.ts";
import { type Font, widthOf } from "../picture/renderers.ts";
import type { Excerpt } from "./excerpt.ts";
import { sizeOf } from "./history.ts";

export const HEAD: Font = { size: 12, isBold: true }, NUMBER: Font = { size: 11, isBold: true };
export const NAME: Font = { size: 11.5, isFlushLeft: true };
/** The room for the periods' labels, and that which a mark takes beside its bar. */
export const TOP = 44, MARK = 20;
const MARGIN = 20, SPACE = 11, LEAST_BAR = 2, LEAST_ROW = 22, LONGEST_NAME = 24;
/** From one column to the next. A gap in time widens it by the factor `gap`. */
const STEP = { least: 76, most: 420, gap: 1.5 };
/** The share of the free height that the fullest column takes. The rest lets the others keep level with it. */
const FILLED = 0.88, SWEEPS = 12;

export interface Bar {
  id: number;
  period: number;
  size: number;
  left: number;
  top: number;
  height: number;
  /** How it came about, and whether it is its community's last. */
  change?: Change["kind"];
  ends?: boolean;
  /** Only on the first bar of a community. */
  name?: string;
}

export interface Ribbon {
  from: Bar;
  to: Bar;
  height: number;
  /** How far below the top of each bar it meets that one. */
  leaves: number;
  enters: number;
}

export interface FlowLayout {
  width: number;
  height: number;
  barWidth: number;
  step: number;
  columns: { period: number; middle: number; bars: Bar[] }[];
  /** Each community's bars, earliest first. */
  lanes: Bar[][];
  ribbons: Ribbon[];
  /** From a bar to its community's next, where no nodes go that way. They have no height. */
  bridges: Ribbon[];
}

/** It fills the `room`, and is larger where that is too little. */
export function layOutFlow(
  excerpt: Excerpt,
  room: { width: number; height: number },
  nameOfNumber: Names["nameOfNumber"],
): FlowLayout {
  const { history, first, last } = excerpt, lanes = barsOf(excerpt, nameOfNumber);
  const byPeriod = Map.groupBy(lanes.flat(), ({ period }) => period);
  const columns = Array.from({ length: last - first + 1 }, (_, at) => {
    return { period: first + at, middle: 0, bars: byPeriod.get(first + at) ?? [] };
  });

  const barWidth = Math.max(20, ...lanes.map(([{ id }]) => widthOf(`${id}`, NUMBER) + 8));
  const label = Math.max(...columns.map(({ period }) => widthOf(history.periods[period].label, HEAD))) + 20;
  const roomBeside = (bars: Bar[]) =>
    Math.max(label / 2, ...bars.map(({ name }) => name ? widthOf(name, NAME) + barWidth / 2 + MARK : 0));
  const left = MARGIN + roomBeside(columns[0].bars),
    right = MARGIN + Math.max(barWidth + MARK, roomBeside(columns.at(-1)!.bars));
  let steps = 0;
  const offsets = columns.map(({ period }, at) => steps += at === 0 ? 0 : history.followsGap(period) ? STEP.gap : 1);
  const step = Math.max(STEP.least, label + 4, Math.min(STEP.most, (room.width - left - right) / (steps || 1)));
  const needed = left + steps * step + right, width = Math.max(room.width, Math.round(needed));
  columns.forEach((column, at) => column.middle = (width - needed) / 2 + left + offsets[at] * step);

  const height = Math.max(room.height, TOP + MARGIN + LEAST_ROW * Math.max(...columns.map(({ bars }) => bars.length)));
  const bottom = height - MARGIN / 2;
  const scale = FILLED * Math.min(...columns.map(({ bars }) => {
    return (bottom - TOP - bars.length * (SPACE + LEAST_BAR)) / bars.reduce((sum, { size }) => sum + size, 0);
  }));
  for (const { middle, bars } of columns) {
    for (const bar of bars) {
      Object.assign(bar, { left: middle - barWidth / 2, height: Math.max(LEAST_BAR, scale * bar.size) });
    }
  }
  const ribbons = ribbonsOf(excerpt, columns, scale), bridges = bridgesOf(lanes, ribbons);
  level(columns.map(({ bars }) => bars), [...ribbons, ...bridges], bottom);
  return { width, height, barWidth, step, columns, lanes, ribbons, bridges };
}

/** With their marks, and not yet placed. */
function barsOf({ lanes, changes }: Excerpt, nameOfNumber: Names["nameOfNumber"]): Bar[][] {
  const bars = new Map(
    lanes.entries().map(([id, stages]) => {
      const name = nameOfNumber(id);
      return [
        id,
        stages.map((stage, at): Bar => ({
          ...{ id, period: stage.period, size: sizeOf(stage), left: 0, top: 0, height: 0 },
          ...at === 0 && name && { name: printable(name, LONGEST_NAME) },
        })),
      ];
    }),
  );
  for (const { kind, from, to, period } of changes) {
    const marked = kind === "end" ? from : kind === "split" ? to.filter((id) => !from.includes(id)) : to;
    for (const id of marked) {
      const bar = bars.get(id)?.find((bar) => bar.period === (kind === "end" ? period - 1 : period));
      if (bar) Object.assign(bar, kind === "end" ? { ends: true } : { change: kind });
    }
  }
  return [...bars.values()];
}

/** The ribbons at a bar are centred on it, in the order of their other ends. */
function ribbonsOf({ flows, first, lanes }: Excerpt, columns: FlowLayout["columns"], scale: number): Ribbon[] {
  const barOf = (id: number, period: number) => columns[period - first].bars.find((bar) => bar.id === id);
  const ranks = new Map(lanes.keys().map((id, rank) => [id, rank]));
  const ribbons = flows.toSorted((a, b) =>
    ranks.get(a.from)! - ranks.get(b.from)! || ranks.get(a.to)! - ranks.get(b.to)!
  )
    .flatMap((flow) => {
      const from = barOf(flow.from, flow.period - 1), to = barOf(flow.to, flow.period);
      return from && to ? { from, to, height: scale * flow.nodes, leaves: 0, enters: 0 } : [];
    });
  for (const [end, offset] of [["from", "leaves"], ["to", "enters"]] as const) {
    for (const [bar, own] of Map.groupBy(ribbons, (ribbon) => ribbon[end])) {
      let below = (bar.height - own.reduce((sum, { height }) => sum + height, 0)) / 2;
      for (const ribbon of own) {
        ribbon[offset] = below;
        below += ribbon.height;
      }
    }
  }
  return ribbons;
}

function bridgesOf(lanes: Bar[][], ribbons: Ribbon[]): Ribbon[] {
  const reached = new Set(ribbons.filter(({ from, to }) => from.id === to.id).map(({ to }) => to));
  return lanes.flatMap((bars) => bars.slice(1).map((to, at) => ({ from: bars[at], to })))
    .filter(({ to }) => !reached.has(to))
    .map(({ from, to }) => ({ from, to, height: 0, leaves: from.height / 2, enters: to.height / 2 }));
}

/** Spreads each column over the height, and then moves each bar to where its ribbons are most level. */
function level(columns: Bar[][], ribbons: Ribbon[], bottom: number): void {
  for (const bars of columns) {
    const space = (bottom - TOP - bars.reduce((sum, { height }) => sum + height, 0)) / bars.length;
    bars.forEach((bar, at) => bar.top = at === 0 ? TOP + space / 2 : bars[at - 1].top + bars[at - 1].height + space);
  }
  const pulls = Map.groupBy(
    ribbons.flatMap(({ from, to, height, leaves, enters }) => [
      { bar: from, other: to, shift: enters - leaves, height: height || 1 },
      { bar: to, other: from, shift: leaves - enters, height: height || 1 },
    ]),
    ({ bar }) => bar,
  );
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const bars of sweep % 2 ? columns : columns.toReversed()) {
      for (const bar of bars) {
        const own = pulls.get(bar) ?? [], total = own.reduce((sum, { height }) => sum + height, 0);
        if (total > 0) {
          bar.top = own.reduce((sum, { other, shift, height }) => sum + (other.top + shift) * height, 0) / total;
        }
      }
      separate(bars, bottom);
    }
  }
  const all = columns.flat(), above = Math.min(...all.map(({ top }) => top - TOP));
  const below = Math.min(...all.map(({ top, height }) => bottom - top - height));
  for (const bar of all) bar.top += (below - above) / 2;
}

/** Takes the mean of pushing the bars down and pushing them up, so that the diagram drifts neither way. */
function separate(bars: Bar[], bottom: number): void {
  let stacked = 0, lowest = -Infinity, highest = Infinity;
  const above = bars.map(({ height }) => (stacked += height + SPACE) - height - SPACE);
  const shifts = bars.map(({ top }, at) => Math.max(TOP, Math.min(top - above[at], bottom - stacked + SPACE)));
  const down = shifts.map((shift) => lowest = Math.max(lowest, shift));
  const up = shifts.toReversed().map((shift) => highest = Math.min(highest, shift)).reverse();
  bars.forEach((bar, at) => bar.top = above[at] + (down[at] + up[at]) / 2);
}
