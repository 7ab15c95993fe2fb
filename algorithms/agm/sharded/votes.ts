/** Sums the votes of one node's neighbours for communities or labels, which are known by their places in an index. */
export class Votes {
  readonly sums: Float64Array;
  /** Those that have any, in the order met. */
  readonly met: number[] = [];

  constructor(count: number) {
    this.sums = new Float64Array(count);
  }

  /** The weight must be positive. */
  add(choice: number, weight: number): void {
    if (this.sums[choice] === 0) this.met.push(choice);
    this.sums[choice] += weight;
  }

  clear(): void {
    for (let choice; (choice = this.met.pop()) !== undefined;) this.sums[choice] = 0;
  }
}
