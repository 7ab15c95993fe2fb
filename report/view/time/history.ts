import type { Change } from "../../../core/result/changes.ts";
import { counted, listed, printable } from "../../../core/text/wording.ts";
import type { IndexedCommunity, KeptPeriod, KeptTimeline } from "../../report_data.ts";
import type { Names } from "../names.ts";

/** A community in one period, which is known by its place in the timeline. */
export interface Stage {
  period: number;
  community: IndexedCommunity;
}

/** A community through time. */
export interface Life {
  id: number;
  /** Earliest first. */
  stages: Stage[];
  /** The first in which it is largest. */
  peak: Stage;
}

export interface DatedChange extends Change {
  period: number;
}

/** A timeline, looked up by community. */
export class History {
  readonly periods: KeptPeriod[];
  /** By number, largest first. */
  readonly lives: Map<number, Life>;
  /** Earliest first. */
  readonly changes: DatedChange[];

  constructor(readonly timeline: KeptTimeline) {
    this.periods = timeline.periods;
    const all = this.periods.flatMap(({ communities }, period) =>
      communities.map((community) => ({ period, community }))
    );
    const lives = Array.from(Map.groupBy(all, ({ community }) => community.id), ([id, stages]) => {
      return { id, stages, peak: stages.reduce((peak, stage) => sizeOf(stage) > sizeOf(peak) ? stage : peak) };
    });
    lives.sort((a, b) => sizeOf(b.peak) - sizeOf(a.peak) || a.id - b.id);
    this.lives = new Map(lives.map((life) => [life.id, life]));
    this.changes = this.periods.flatMap(({ changes }, period) => changes.map((change) => ({ ...change, period })));
  }

  changesOf(id: number): DatedChange[] {
    return this.changes.filter(({ from, to }) => from.includes(id) || to.includes(id));
  }

  /** Whether periods without edges lie just before this one. */
  followsGap(period: number): boolean {
    return period > 0 && this.periods[period - 1].end !== this.periods[period].start;
  }

  /** "2025-01 to 2025-06", or one label. */
  span(first: number, last: number): string {
    return [...new Set([first, last])].map((period) => printable(this.periods[period].label)).join(" to ");
  }
}

export function sizeOf({ community }: Stage): number {
  return community.members.length;
}

/** "1 merge and 2 births". */
export function countChanges(changes: Change[]): string {
  const kinds = Array.from(Map.groupBy(changes, ({ kind }) => kind), ([kind, own]) => counted(own.length, kind));
  return listed(kinds, "and") || "no birth, end, merge or split";
}

/** "7", or "7 (Sales)". */
export function titleOf(id: number, nameOfNumber: Names["nameOfNumber"]): string {
  const name = nameOfNumber(id);
  return name ? `${id} (${printable(name)})` : `${id}`;
}
