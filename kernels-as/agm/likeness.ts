import { Scratch } from "../scratch";
import { Doubles, Ints, Vector } from "../vector";

/** Several partitions of the same nodes. */
@unmanaged @final
export class Partitions {
  count: i32;
  nodeCount: i32;
  degrees: Doubles;
  /** Each node's group, for one partition after another. */
  groups: Ints;
  /** Each partition's number of groups. */
  groupCounts: Ints;
}

@inline
function zeros<T>(count: i32, scratch: Scratch): Vector<T> {
  const vector = scratch.take<T>(count);
  vector.clear(count);
  return vector;
}

/**
 * Writes how alike each of these partitions a is to each b before it, at `a × count + b`: each group's best Jaccard
 * index with a group of the other, by volume, averaged by volume over the groups of both.
 */
export function compareDivisions(lo: i32, hi: i32, scratch: Scratch, all: Partitions, likenesses: Doubles): void {
  const nodeCount = all.nodeCount, degrees = all.degrees, mark = scratch.top;
  for (let a = lo; a < hi; a++) {
    scratch.rewind(mark);
    const groupsA = all.groups.from(a * nodeCount), countA = all.groupCounts[a];
    // The nodes, sorted by their groups in a.
    const ends = zeros<i32>(countA + 1, scratch), order = scratch.take<i32>(nodeCount);
    const volumesA = zeros<f64>(countA, scratch);
    let volume: f64 = 0;
    for (let node = 0; node < nodeCount; node++) {
      ends[groupsA[node] + 1] += 1;
      volumesA[groupsA[node]] += degrees[node];
      volume += degrees[node];
    }
    for (let group = 0; group < countA; group++) ends[group + 1] += ends[group];
    for (let node = 0; node < nodeCount; node++) {
      const at = ends[groupsA[node]];
      order[at] = node;
      ends[groupsA[node]] = at + 1;
    }
    let mostB = 0;
    for (let b = 0; b < a; b++) mostB = max(mostB, all.groupCounts[b]);
    const volumesB = zeros<f64>(mostB, scratch), bestOfB = zeros<f64>(mostB, scratch), shared = zeros<f64>(mostB, scratch);
    const met = scratch.take<i32>(nodeCount);
    for (let b = 0; b < a; b++) {
      const groupsB = all.groups.from(b * nodeCount);
      for (let node = 0; node < nodeCount; node++) volumesB[groupsB[node]] += degrees[node];
      let sum: f64 = 0;
      for (let group = 0, at = 0; group < countA; group++) {
        let metCount = 0, best: f64 = 0;
        for (const end = ends[group]; at < end; at++) {
          const node = order[at], other = groupsB[node];
          met[metCount] = other;
          metCount += <i32>(shared[other] == 0) & <i32>(degrees[node] > 0);
          shared[other] += degrees[node];
        }
        for (let i = 0; i < metCount; i++) {
          const other = met[i], jaccard = shared[other] / (volumesA[group] + volumesB[other] - shared[other]);
          best = max(best, jaccard);
          bestOfB[other] = max(bestOfB[other], jaccard);
          shared[other] = 0;
        }
        sum += best * volumesA[group];
      }
      for (let group = 0, countB = all.groupCounts[b]; group < countB; group++) {
        sum += bestOfB[group] * volumesB[group];
        bestOfB[group] = 0;
        volumesB[group] = 0;
      }
      likenesses[a * all.count + b] = sum / (2 * volume);
    }
  }
}
