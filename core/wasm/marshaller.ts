import type { Heap, Vector } from "./heap.ts";
import { type KernelArguments, LAYOUTS, SIGNATURES } from "./kernels.generated.ts";

const STRUCT_BYTES = 4096;

/** Turns a kernel's arguments into numbers: an array becomes its address, and an object is laid out as its struct. */
export class Marshaller {
  readonly #structs: DataView;
  #used = 0;

  constructor(heap: Heap) {
    const { buffer, byteOffset } = heap.allocate(Uint8Array, STRUCT_BYTES, false);
    this.#structs = new DataView(buffer, byteOffset, STRUCT_BYTES);
  }

  /** Writes the numbers to `target`. The structs of the call before are overwritten. */
  marshal(kernel: keyof KernelArguments, values: readonly unknown[], target: Float64Array): void {
    this.#used = 0;
    for (let i = 0; i < values.length; i++) target[i] = this.#lower(SIGNATURES[kernel][i], values[i]);
  }

  #lower(kind: string, value: unknown): number {
    if (typeof value !== "object") return Number(value);
    if (kind === "vector") {
      const { length, buffer, byteOffset } = value as Vector;
      if (length > 0 && buffer instanceof ArrayBuffer) {
        throw new Error("A kernel was given an array from outside its memory.");
      }
      return byteOffset;
    }
    const fields = LAYOUTS[kind], start = this.#used;
    this.#used += (fields[fields.length - 1][2] + 15) & ~7;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i], fieldKind = field[1], at = start + field[2];
      const lowered = this.#lower(fieldKind, (value as Record<string, unknown>)[field[0]]);
      if (fieldKind === "f64") this.#structs.setFloat64(at, lowered, true);
      else if (fieldKind === "f32") this.#structs.setFloat32(at, lowered, true);
      else if (fieldKind === "bool") this.#structs.setUint8(at, lowered);
      else this.#structs.setUint32(at, lowered, true);
    }
    return this.#structs.byteOffset + start;
  }
}
