import { discard, enlarged } from "../../../core/collections/buffers.ts";
import { mix } from "../../../core/collections/random.ts";

/** Finds the places of numbers that are not negative, such as nodes', in a list to which it adds. */
export class NumberIndex {
  #numbers: Int32Array = new Int32Array(48);
  /** Side by side: a number plus 1, and its place. At most three quarters are taken. */
  #slots = new Int32Array(128);
  #count = 0;

  static of(numbers: Int32Array): NumberIndex {
    const index = new NumberIndex();
    for (let i = 0; i < numbers.length; i++) index.add(numbers[i]);
    return index;
  }

  /** In the order in which they were first added. It is of no use once more are. */
  get numbers(): Int32Array {
    return this.#numbers.subarray(0, this.#count);
  }

  /** The place of a number, or −1. */
  find(number: number): number {
    const slot = this.#slotOf(number);
    return this.#slots[slot] === 0 ? -1 : this.#slots[slot + 1];
  }

  add(number: number): number {
    if (this.#count === this.#numbers.length) this.#grow();
    const slots = this.#slots, slot = this.#slotOf(number);
    if (slots[slot] === 0) {
      slots[slot] = number + 1;
      slots[slot + 1] = this.#count;
      this.#numbers[this.#count++] = number;
    }
    return slots[slot + 1];
  }

  #grow(): void {
    const count = this.#count, size = this.#slots.length;
    discard(this.#slots);
    this.#slots = new Int32Array(2 * size);
    this.#numbers = enlarged(this.#numbers, 2 * count);
    for (this.#count = 0; this.#count < count;) this.add(this.#numbers[this.#count]);
  }

  #slotOf(number: number): number {
    const slots = this.#slots, mask = slots.length - 2;
    let slot = mix(number) & mask;
    while (slots[slot] !== 0 && slots[slot] !== number + 1) slot = (slot + 2) & mask;
    return slot;
  }
}
