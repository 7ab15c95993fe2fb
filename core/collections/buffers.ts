type Numbers = Uint8Array | Uint16Array | Int32Array | Float64Array;

/** A longer copy of an array, which may not be used again. */
export function enlarged<T extends Numbers>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array);
  discard(array);
  return copy;
}

/** Frees an array's memory now, and not at the next collection. */
export function discard(array?: Numbers): void {
  (array?.buffer as ArrayBuffer | undefined)?.transfer(0);
}
