// Follows communities from period to period. A "track" is one community over all the periods in which it lasts.
import { groupByKey, indicesWhere, lookUp } from "../../core/collections/indices.ts";
import { type Lineage, traceLineage } from "../../core/metrics/lineage.ts";
import type { Change } from "../../core/result/changes.ts";
import type { Flow } from "../../core/result/result.ts";
import { type Partition, renumbered } from "../shared/partition.ts";
import { membershipsOf, Silences, type Track } from "./silences.ts";
import { countUp, mostCommon, tallyByGroup } from "./tally.ts";

/** A community of which less than this share turns up, beside what is usual in the period, is all but silent. */
const LEAST_TURNOUT = 1 / 3;
/** Pairs come and go in any log. What happens to a community that never has this many members is not listed. */
const LEAST_LISTED = 3;
/** A track may take the number of a community of the whole log that holds this share of its memberships. */
const LEAST_LIKENESS = 1 / 3;

/** A period's groups, changes and flows, in the communities' lasting numbers. */
export interface Traced {
  numbers: number[];
  changes: Change[];
  flows: Flow[];
}

export class Tracker {
  readonly #tracks: Track[] = [];
  /** As `Traced`, but by tracks. */
  readonly #periods: Traced[] = [];
  /** Each period's number of nodes with edges. */
  readonly #sizes: number[] = [];
  /** For each node, the last period in which it had an edge and its track then, or −1. */
  readonly #lastPeriods: Int32Array;
  readonly #lastTracks: Int32Array;
  /** The track that it is taken to belong to, or −1. That is its last, unless a single edge took it there. */
  readonly #ownTracks: Int32Array;
  /** For each group of the whole log, the track that last held most of it, or −1. */
  readonly #heirs: Int32Array;

  constructor(readonly whole: Partition) {
    this.#lastPeriods = new Int32Array(whole.groups.length).fill(-1);
    this.#lastTracks = this.#lastPeriods.slice();
    this.#ownTracks = this.#lastPeriods.slice();
    this.#heirs = new Int32Array(whole.count).fill(-1);
  }

  /** These nodes by the communities that they were last in. Newcomers go by their group in the whole log. */
  expected(nodes: Int32Array): Partition {
    const { groups, count } = this.whole, { length } = this.#tracks;
    const labels = nodes.map((node) => {
      const track = this.#ownTracks[node] < 0 ? this.#heirs[groups[node]] : this.#ownTracks[node];
      return track < 0 ? length + groups[node] : this.#current(track);
    });
    return renumbered(labels, length + count);
  }

  /** Takes the next period, in which these nodes had edges and were so divided. `isSure` goes by their places. */
  add(nodes: Int32Array, division: Partition, isSure: (place: number) => boolean): void {
    const period = this.#periods.length, later = listGroups(division);
    const { tracks: before, cover, nodeCount } = this.#earlierCover(nodes);
    const lineage = traceLineage(cover, later, nodeCount);
    const { predecessors, changes } = this.#withSuccessors(
      lineage,
      before,
      later.map((places) => lookUp(nodes, places)),
    );
    const numbers = Array.from(predecessors, (place, group) => {
      const isOfNewcomers =
        2 * later[group].filter((at) => this.#lastTracks[nodes[at]] < 0).length > later[group].length;
      return place >= 0
        ? before[place]
        : this.#tracks.push({ first: period, isOfNewcomers, period, size: 0, greatestSize: 0, shares: new Map() }) - 1;
    });
    // Only the rest of the log shows whether a community has ended.
    const named = changes.filter(({ kind }) => kind !== "end" && period > 0).map(({ kind, from, to }) => {
      return { kind, from: from.map((place) => before[place]), to: to.map((place) => numbers[place]) };
    });
    for (const { kind, from, to } of named) {
      if (kind === "merge") from.slice(1).forEach((part) => this.#tracks[part].host = to[0]);
    }
    const previous = nodes.map((node) => this.#lastPeriods[node] === period - 1 ? this.#lastTracks[node] : -1);
    const flows = tallyByGroup(division, previous).flatMap((tally, group) => {
      return Array.from(tally, ([from, count]) => ({ from, to: numbers[group], nodes: count }));
    });
    this.#sizes.push(nodes.length);
    this.#periods.push({ numbers, changes: named, flows });
    this.#remember(nodes, later, numbers, period);
    nodes.forEach((node, place) => {
      const home = this.#ownTracks[node] < 0 ? this.#heirs[this.whole.groups[node]] : this.#ownTracks[node];
      this.#ownTracks[node] = isSure(place) ? this.#lastTracks[node] : home;
    });
  }

  /**
   * All periods, with the ends added. `ids` are the numbers of the whole log's communities, by group. Each goes to the
   * track that shares most with it, and other tracks are numbered on from `lastNumber`.
   */
  finish(ids: readonly number[], lastNumber: number): Traced[] {
    const tracks = this.#tracks, numbers = new Int32Array(tracks.length), taken = new Set<number>();
    const claims = tracks.flatMap((own, track) => {
      const least = LEAST_LIKENESS * membershipsOf(own);
      return [...own.shares].filter(([group, count]) => group < ids.length && count >= least)
        .map(([group, count]) => ({ track, id: ids[group], count }));
    });
    for (const { track, id } of claims.sort((a, b) => b.count - a.count)) {
      if (numbers[track] === 0 && !taken.has(id)) taken.add(numbers[track] = id);
    }
    const present = this.#periods.map(({ numbers }, period) => ({ tracks: numbers, nodes: this.#sizes[period] }));
    const silences = new Silences(tracks, present, this.#lastTracks);
    tracks.forEach(({ period, host }, track) => {
      numbers[track] ||= ++lastNumber;
      if (host !== undefined || !silences.hasEnded(track)) return;
      this.#periods[period + 1]?.changes.push({ kind: "end", from: [track], to: [] });
    });
    const numbered = (list: number[]) => list.map((track) => numbers[track]);
    const listed = (list: number[]) => list.filter((track) => tracks[track].greatestSize >= LEAST_LISTED);
    return this.#periods.map((period) => ({
      numbers: numbered(period.numbers),
      changes: period.changes.filter(({ kind, to }) => kind !== "birth" || silences.wasBorn(to[0])).map((
        { kind, from, to },
      ) => ({
        kind,
        from: numbered(listed(from)),
        to: numbered(listed(to)),
      }))
        .filter(({ from, to }) => from.length !== to.length),
      flows: period.flows.map(({ from, to, nodes }) => ({ from: numbers[from], to: numbers[to], nodes }))
        .sort((a, b) => a.from - b.from || a.to - b.to),
    }));
  }

  #current(track: number): number {
    for (let host; (host = this.#tracks[track].host) !== undefined;) track = host;
    return track;
  }

  /**
   * The tracks that these nodes were last in, each with those of the nodes. So absent members count against no match.
   * Only a track that is all but silent is filled up to its greatest size, lest a few stragglers seem to be all of it.
   */
  #earlierCover(nodes: Int32Array): { tracks: number[]; cover: Int32Array[]; nodeCount: number } {
    const known = indicesWhere(nodes.length, (at) => this.#ownTracks[nodes[at]] >= 0);
    const own = known.map((at) => this.#current(this.#ownTracks[nodes[at]]));
    const groups = listGroups(renumbered(own, this.#tracks.length)), tracks = groups.map(([first]) => own[first]);
    const turnout = Math.min(1, known.length / tracks.reduce((sum, track) => sum + this.#tracks[track].size, 0));
    let nodeCount = nodes.length;
    const cover = groups.map((places, at) => {
      const { size, greatestSize } = this.#tracks[tracks[at]], present = lookUp(known, places);
      if (present.length >= Math.max(LEAST_LISTED, LEAST_TURNOUT * turnout * size)) return present;
      return Int32Array.from(
        { length: Math.max(greatestSize, present.length) },
        (_, member) => present[member] ?? nodeCount++,
      );
    });
    return { tracks, cover, nodeCount };
  }

  /**
   * Where a period sees only some of a community's nodes, those of the next may be all others. So a group that would be
   * born goes on as the track of its group in the whole log, if nothing else does. Such tracks are added to `before`.
   */
  #withSuccessors({ predecessors, changes }: Lineage, before: number[], groups: Int32Array[]): Lineage {
    const going = [...predecessors, ...changes.flatMap(({ kind, from }) => kind === "merge" ? from : [])];
    const taken = new Set(going.map((place) => before[place]));
    const left = changes.filter(({ kind, to: [group] }) => {
      if (kind !== "birth") return true;
      const homes = new Map<number, number>();
      for (const node of groups[group]) countUp(homes, this.whole.groups[node]);
      const home = mostCommon(homes), heir = this.#heirs[home];
      if (heir < 0 || taken.has(this.#current(heir)) || 2 * homes.get(home)! <= groups[group].length) return true;
      taken.add(this.#current(heir));
      predecessors[group] = before.push(this.#current(heir)) - 1;
      return false;
    });
    return { predecessors, changes: left };
  }

  #remember(nodes: Int32Array, groups: Int32Array[], tracks: number[], period: number): void {
    const holders = new Map<number, Map<number, number>>();
    groups.forEach((places, group) => {
      const number = tracks[group], track = this.#tracks[number], size = places.length;
      Object.assign(track, { period, size, greatestSize: Math.max(track.greatestSize, size) });
      for (const node of lookUp(nodes, places)) {
        const home = this.whole.groups[node];
        this.#lastPeriods[node] = period;
        this.#lastTracks[node] = number;
        countUp(track.shares, home);
        countUp(holders.get(home) ?? holders.set(home, new Map()).get(home)!, number);
      }
    });
    for (const [home, tally] of holders) this.#heirs[home] = mostCommon(tally);
  }
}

function listGroups({ groups, count }: Partition): Int32Array[] {
  const { offsets, order } = groupByKey(groups, count);
  return Array.from({ length: count }, (_, group) => order.subarray(offsets[group], offsets[group + 1]));
}
