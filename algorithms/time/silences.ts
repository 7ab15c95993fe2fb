// A community that has no members in some periods may not have existed, or may only have been quiet by chance.

/** The nats that a silence must be against chance, beside those for the number of tracks. */
const LEAST_EVIDENCE = 3;

/** One community over all the periods in which it lasts. */
export interface Track {
  /** Its first period, and whether most of its members then had never had an edge before. */
  first: number;
  isOfNewcomers: boolean;
  /** The last period in which it had members, and how many. */
  period: number;
  size: number;
  greatestSize: number;
  /** The track that it has merged into. */
  host?: number;
  /** Its memberships in all periods, by the group of the whole log that the node is in. */
  shares: Map<number, number>;
}

export function membershipsOf({ shares }: Track): number {
  return shares.values().reduce((sum, count) => sum + count);
}

/** Judges the periods before and after each track, once the whole log has been followed. */
export class Silences {
  readonly #meanSizes: number[];
  /** For each period: the members of its tracks, as a share of their usual number. */
  readonly #turnouts: number[];
  /** For each track, how many nodes were last seen in it. */
  readonly #left: Int32Array;

  constructor(readonly tracks: Track[], periods: { tracks: number[]; nodes: number }[], lastTracks: Int32Array) {
    this.#meanSizes = tracks.map((track) => membershipsOf(track) / (track.period - track.first + 1));
    this.#turnouts = periods.map(({ tracks, nodes }) => {
      return Math.min(1, nodes / tracks.reduce((sum, track) => sum + this.#meanSizes[track], 0));
    });
    this.#left = new Int32Array(tracks.length);
    for (const track of lastTracks) if (track >= 0) this.#left[track]++;
  }

  /** Whether its members came from elsewhere, or would have been seen earlier if it had existed. */
  wasBorn(track: number): boolean {
    const { first, isOfNewcomers } = this.tracks[track];
    return !isOfNewcomers || this.#isTelling(track, this.#turnouts.slice(0, first));
  }

  /** Whether its members have gone elsewhere, or would have been seen again if it had lasted. */
  hasEnded(track: number): boolean {
    const { period, size } = this.tracks[track];
    return 2 * this.#left[track] < size || this.#isTelling(track, this.#turnouts.slice(period + 1));
  }

  #isTelling(track: number, turnouts: number[]): boolean {
    const members = Math.max(this.#left[track], this.tracks[track].greatestSize);
    const attendance = this.#meanSizes[track] / members;
    const nats = turnouts.reduce((sum, turnout) => sum - members * Math.log1p(-attendance * turnout), 0);
    return nats > LEAST_EVIDENCE + Math.log(this.tracks.length);
  }
}
