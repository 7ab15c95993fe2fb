// What the flow diagram shows of a timeline, and in which order from top to bottom.
import type { Flow } from "../../../core/result/result.ts";
import { Ties } from "../../layout/ties.ts";
import { flowsOf } from "../../time/kept_timeline.ts";
import { type DatedChange, type History, sizeOf, type Stage } from "./history.ts";

/** More would leave no room to read them. */
export const MOST = { periods: 36, bars: 24 };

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

/** The periods from `first` on, with their largest communities. One that is `followed` and its partners come first. */
export function excerptOf(history: History, first: number, followed?: number): Excerpt {
  const periods = history.periods.slice(first, first + MOST.periods), last = first + periods.length - 1;
  const isWithin = ({ period }: { period: number }) => period >= first && period <= last;
  const flows = periods.flatMap((own, at) => at > 0 ? flowsOf(own).map((one) => ({ ...one, period: first + at })) : []);
  const all = history.lives.values().map(({ stages }) => stages.filter(isWithin)).filter(({ length }) => length > 0);
  const idOf = ([{ community }]: Stage[]) => community.id,
    peakOf = (stages: Stage[]) => Math.max(...stages.map(sizeOf));
  const partners = new Set(
    followed === undefined ? [] : history.changesOf(followed).flatMap(({ from, to }) => [...from, ...to]),
  );
  const urgency = (stages: Stage[]) => idOf(stages) === followed ? 2 : Number(partners.has(idOf(stages)));
  const largestFirst = [...all].sort((a, b) => peakOf(b) - peakOf(a));

  const filled = new Int32Array(last + 1), drawn = new Set<number>();
  for (const stages of largestFirst.toSorted((a, b) => urgency(b) - urgency(a))) {
    if (stages.some(({ period }) => filled[period] === MOST.bars)) continue;
    for (const { period } of stages) filled[period]++;
    drawn.add(idOf(stages));
  }
  const lanes = largestFirst.filter((stages) => drawn.has(idOf(stages)));
  const among = flows.filter(({ from, to }) => drawn.has(from) && drawn.has(to));
  return {
    history,
    first,
    last,
    lanes: new Map(inOrder(lanes.map(idOf), among).map((at) => [idOf(lanes[at]), lanes[at]])),
    leftOut: largestFirst.filter((stages) => !drawn.has(idOf(stages))),
    flows: among,
    changes: history.changes.filter(isWithin).filter(({ from, to }) => [...from, ...to].some((id) => drawn.has(id))),
  };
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
  return [...new Set(chains)].flat();
}
