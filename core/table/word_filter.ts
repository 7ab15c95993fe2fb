/** Rules out that a text is one of a few words, in any case, by its length and its two ends alone. */
export class WordFilter {
  /** For each pair of a first and a last letter, a bit for each length. */
  readonly #lengths = new Int32Array(4096);

  constructor(words: readonly string[]) {
    this.add(words);
  }

  add(words: readonly string[]): void {
    for (const word of words.flatMap((word) => [word, word.toUpperCase()]).filter(Boolean)) {
      this.#lengths[place(word.charCodeAt(0), word.charCodeAt(word.length - 1))] |= 1 << word.length;
    }
  }

  mayMatch(first: number, last: number, length: number): boolean {
    return (this.#lengths[place(first, last)] & (1 << length)) !== 0;
  }

  mayHold(text: string, start: number, end: number): boolean {
    return this.mayMatch(text.charCodeAt(start), text.charCodeAt(end - 1), end - start);
  }
}

/** Capitals differ from their small letters by 32, in the Latin and the Cyrillic alphabet. */
function place(first: number, last: number): number {
  return ((first & 31) << 7) | ((last | 32) & 127);
}
