import { Scratch } from "../scratch";
import { SparseRows } from "../sparse_rows";
import { Doubles, Ints } from "../vector";

/** In place of a group: the community matches none, or it holds most of more than one. */
export const NO_MATCH: i32 = -1;
export const HOLDS_SEVERAL: i32 = -2;

/** A division's groups, and how the communities meet them. */
@unmanaged @final
export class Meetings {
  degrees: Doubles;
  groups: Ints;
  groupCount: i32;
  /** By group: its Σd. */
  whole: Doubles;
  /** By group, zero at first: the volume that communities have in it, but for those that hold several. */
  reached: Doubles;
  /** By community: the first group that it matches, and its own Σd. */
  matches: Ints;
  volumes: Doubles;
  // `FINE` of algorithms/agm/constants.ts.
  held: f64;
  matching: f64;
}

/** Compares each of these communities with the groups that it meets. In order. */
export function meetGroups(lo: i32, hi: i32, scratch: Scratch, communities: SparseRows, meetings: Meetings): void {
  const shared = scratch.marks<f64>(meetings.groupCount), met = scratch.take<i32>(meetings.groupCount);
  const whole = meetings.whole;
  for (let community = lo; community < hi; community++) {
    const members = communities.indicesOf(community);
    let metCount = 0, own: f64 = 0, held = 0, match = NO_MATCH;
    for (let i = 0, size = communities.length(community); i < size; i++) {
      const group = meetings.groups[members[i]], degree = meetings.degrees[members[i]];
      met[metCount] = group;
      metCount += <i32>(shared[group] == 0);
      shared[group] += degree;
      own += degree;
    }
    for (let i = 0; i < metCount; i++) held += <i32>(shared[met[i]] > meetings.held * whole[met[i]]);
    for (let i = metCount - 1; i >= 0; i--) {
      const group = met[i], volume = shared[group];
      if (volume >= meetings.matching * (own + whole[group] - volume)) match = group;
      if (held <= 1) meetings.reached[group] += volume;
      shared[group] = 0;
    }
    meetings.matches[community] = held > 1 ? HOLDS_SEVERAL : match;
    meetings.volumes[community] = own;
  }
}
