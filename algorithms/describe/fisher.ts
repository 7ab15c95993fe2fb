/** A tail's sum ends where its terms fall under this share of it. */
const NEGLIGIBLE = 1e-17;

/** Fisher's exact one-sided test, in logarithms, so that no p-value is too small to be told from another. */
export class FisherTest {
  readonly #logFactorials: Float64Array;

  constructor(mostNodes: number) {
    const table = this.#logFactorials = new Float64Array(mostNodes + 1);
    // Kahan's summation keeps the last digits over millions of terms.
    for (let n = 2, lost = 0; n <= mostNodes; n++) {
      const term = Math.log(n) - lost;
      table[n] = table[n - 1] + term;
      lost = table[n] - table[n - 1] - term;
    }
  }

  /**
   * ln P(X ≥ count), where X counts the `holders` among `drawn` of `all` nodes, taken at random. It is 0 where `count`
   * is no more than expected, or where the answer is sure to be over `ceiling`.
   */
  logP(count: number, drawn: number, holders: number, all: number, ceiling = 0): number {
    if (count * all <= drawn * holders) return 0;
    const others = all - holders;
    const first = this.#logChoose(holders, count) + this.#logChoose(others, drawn - count) -
      this.#logChoose(all, drawn);
    if (first > ceiling) return 0;
    let sum = 1;
    for (let n = count, term = 1; term > NEGLIGIBLE * sum; n++) {
      term *= (holders - n) * (drawn - n) / ((n + 1) * (others - drawn + n + 1));
      sum += term;
    }
    return first + Math.log(sum);
  }

  #logChoose(n: number, k: number): number {
    const table = this.#logFactorials;
    return table[n] - table[k] - table[n - k];
  }
}
