// What the flow diagram shows of a timeline, and in which order from top to bottom.
import type { Flow } from "../../../core/result/result.ts";
import { Ties } from "../../layout/ties.ts";
import { flowsOf } from "../../time/kept_timeline.ts";
import { type DatedChange, type History, sizeOf, type Stage } from "./history.ts";

/** More would leave no room to read them. */
export const MOST = { periods: 36, bars: 24 };
/** A community that changes is of as much interest as a steady one of so many times its size. */
const CHANGE_WEIGHT = 2;

export interface Excerpt {
  history: History;
  /** The places of the first and the last period. */
  first: number;
  last: number;
  /** The communities that are drawn with their stages in these periods, from top to bottom. */
  lanes: Map<number, Stage[]>;
  /** Those of these periods that there is no room for. */
  leftOut: Stage[][];
  /** Among those that are drawn, each into its `period`. */
  flows: (Flow & { period: number })[];
  /** Those that concern a community that is drawn. */
  changes: DatedChange[];
}

/** The periods from `first` on, with as many of their communities as there is room for. */
export function excerptOf(history: History, first: number, followed?: number): Excerpt {
  const periods = history.periods.slice(first, first + MOST.periods), last = first + periods.length - 1;
  const isWithin = ({ period }: { period: number }) => period >= first && period <= last;
  const present = new Map(
    history.lives.values().map(({ id, stages }) => [id, stages.filter(isWithin)] as const).filter(([, own]) =>
      own.length > 0
    ),
  );
  const changes = history.changes.filter(isWithin), filled = new Int32Array(last + 1), drawn = new Set<number>();
  for (const id of byInterest(present, changes, followed)) {
    const stages = present.get(id)!;
    if (stages.some(({ period }) => filled[period] === MOST.bars)) continue;
    for (const { period } of stages) filled[period]++;
    drawn.add(id);
  }
  const ids = [...present.keys()],
    flows = periods.slice(1).flatMap((own, at) => {
      const among = flowsOf(own).filter(({ from, to }) => drawn.has(from) && drawn.has(to));
      return among.map((flow) => ({ ...flow, period: first + 1 + at }));
    });
  return {
    history,
    first,
    last,
    lanes: new Map(inOrder(ids.filter((id) => drawn.has(id)), flows).map((id) => [id, present.get(id)!])),
    leftOut: ids.filter((id) => !drawn.has(id)).map((id) => present.get(id)!),
    flows,
    changes: changes.filter(({ from, to }) => [...from, ...to].some((id) => drawn.has(id))),
  };
}

/** The followed community comes first, and then the largest. All in a change rank together, so that it is drawn whole. */
function byInterest(present: Map<number, Stage[]>, changes: DatedChange[], followed?: number): number[] {
  const peaks = new Map(present.entries().map(([id, stages]) => [id, Math.max(...stages.map(sizeOf))]));
  const ranks = new Map(peaks);
  for (const { from, to } of changes) {
    const ids = [...from, ...to].filter((id) => present.has(id));
    const rank = ids.includes(followed!)
      ? Number.MAX_SAFE_INTEGER
      : CHANGE_WEIGHT * Math.max(...ids.map((id) => peaks.get(id)!));
    for (const id of ids) ranks.set(id, Math.max(rank, ranks.get(id)!));
  }
  if (present.has(followed!)) ranks.set(followed!, Infinity);
  return [...present.keys()].sort((a, b) => ranks.get(b)! - ranks.get(a)!);
}

/**
 * One order serves all periods, so the nodes that stay never cross each other. The pairs that exchange most nodes are
 * joined first, each time with the two chains turned so that the ribbons between them pass fewest communities.
 */
function inOrder(ids: number[], flows: Flow[]): number[] {
  const places = new Map(ids.map((id, place) => [id, place])), exchanges = new Ties(ids.length);
  for (const { from, to, nodes } of flows) exchanges.add(places.get(from)!, places.get(to)!, nodes);
  const ties = exchanges.strongest(MOST.bars), chains = ids.map((_, place) => [place]);
  const lengthOf = (chain: number[]) => {
    const ranks = new Map(chain.map((place, rank) => [place, rank]));
    return ties.reduce((sum, [a, b, nodes]) => sum + (nodes * Math.abs(ranks.get(a)! - ranks.get(b)!) || 0), 0);
  };
  for (const [a, b] of ties) {
    if (chains[a] === chains[b]) continue;
    const ways = [chains[a], chains[a].toReversed()].flatMap((upper) => {
      return [chains[b], chains[b].toReversed()].map((lower) => [...upper, ...lower]);
    });
    const lengths = ways.map(lengthOf), best = ways[lengths.indexOf(Math.min(...lengths))];
    for (const place of best) chains[place] = best;
  }
  return [...new Set(chains)].flat().map((place) => ids[place]);
}
