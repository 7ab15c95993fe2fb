import { inFetchedRuns } from "../collections/texts.ts";
import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";

export const PIECE_LENGTH = 65_536;

/** Joins short texts into pieces of some 64 kB, or of this length. */
export function* inPieces(texts: Iterable<string>, length: number = PIECE_LENGTH): Generator<string> {
  let piece = "";
  for (const text of texts) {
    piece += text;
    if (piece.length < length) continue;
    yield piece;
    piece = "";
  }
  if (piece !== "") yield piece;
}

/** Refuses ids with half of a character, as JSON can write one. In UTF-8 they would all become the same. */
export function checkWellFormed(ids: readonly string[]): void {
  inFetchedRuns(ids, (first, last) => {
    for (let at = first; at < last; at++) {
      if (ids[at].isWellFormed()) continue;
      const problem = `UTF-8 cannot hold the broken character in ${quoted(ids[at])}`;
      throw new InputError("unsuitable", `${problem}. Correct it, or use json.`);
    }
  });
}
