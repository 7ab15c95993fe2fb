// Run-length coding for strengths. They are sorted, so in a large community most equal the one before.

/** Writes n repeats of the value before as −n. No value may be negative. */
export function packRuns(values: readonly number[]): number[] {
  const packed: number[] = [];
  for (let at = 0; at < values.length; at++) {
    if (values[at] !== values[at - 1]) packed.push(values[at]);
    else if (packed[packed.length - 1] < 0) packed[packed.length - 1]--;
    else packed.push(-1);
  }
  return packed;
}

export function unpackRuns(packed: readonly number[]): number[] {
  const values: number[] = [];
  for (const value of packed) {
    if (value >= 0) values.push(value);
    else for (let left = -value; left > 0; left--) values.push(values[values.length - 1]);
  }
  return values;
}
