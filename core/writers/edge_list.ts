const NEWLINE = 10, ZERO = 48;
/** The digits of a 32-bit number and the separator after them. */
const LONGEST_CELL = 11;

/** Edges [a, b, a, b, …] between numbered nodes, a line each. Making strings would take most of the time. */
export function edgeListBytes(ends: Int32Array, separator: string): Uint8Array {
  const bytes = new Uint8Array(LONGEST_CELL * ends.length), between = separator.charCodeAt(0);
  let at = bytes.length;
  for (let i = ends.length - 1; i >= 0; i--) {
    bytes[--at] = i & 1 ? NEWLINE : between;
    let rest = ends[i];
    do {
      const tens = rest / 10 | 0;
      bytes[--at] = ZERO + rest - 10 * tens;
      rest = tens;
    } while (rest > 0);
  }
  return bytes.subarray(at);
}
