/** So many short texts stay in the nearest cache. */
const RUN = 256;

/**
 * Brings a run of texts from `first` on into the cache, and returns where the run ends. A community's ids lie all over
 * the heap. A loop that only reads their lengths waits for many at once, and one that reads their characters for each
 * in turn, which takes ten times as long.
 */
export function fetchRun(texts: readonly string[], first: number): number {
  const last = Math.min(first + RUN, texts.length);
  let lengths = 0;
  for (let at = first; at < last; at++) lengths |= texts[at].length;
  // No length is negative, but one that went unused need not be read.
  return lengths < 0 ? first : last;
}

/** Calls `work` on each run of the texts, once that is in the cache. */
export function inFetchedRuns(texts: readonly string[], work: (first: number, last: number) => void): void {
  for (let first = 0; first < texts.length;) work(first, first = fetchRun(texts, first));
}
