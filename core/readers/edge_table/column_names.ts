/** Pairs of words that name an edge's two ends, the surest first. */
const END_NAMES = (
  "source/target from/to src/dst src/tgt src/dest src/trg src/target source/destination source/dest source/sink " +
  "origin/destination origin/dest start/end desde/hasta origen/destino origem/destino fuente/destino de/para von/nach " +
  "quelle/ziel source/cible origine/destination origine/destinazione van/naar sender/receiver sender/recipient " +
  "caller/callee subject/object head/tail bait/prey parent/child follower/followee follower/followed citing/cited " +
  "ego/alter regulator/target tf/target"
).split(" ").map((pair) => pair.split("/"));

/** Words for what a node is. Two such, or one with 1 and 2 or A and B after it, name an edge's ends. */
const NOUN = "(?:nodes?|vertex|id|name|label|v|var|col|column|person|people|user|member|friend|contact|partner|actor|" +
  "character|hero|author|coauthor|student|employee|player|team|company|country|city|station|airport|page|paper|word|tag|" +
  "item|product|movie|group|gene|protein|interactor|symbol|species|drug|disease|entity|account|customer|neighbou?r)";
const NOUN_PHRASE = new RegExp(`^${NOUN}+$`), ENDS_IN_NOUN = new RegExp(`(?:^${NOUN}|(?=...)${NOUN})$`);

/** Names for a column of weights that is taken whatever it holds, and names that need numbers under them. */
const WEIGHT = /^(?:edge|link)?(?:weights?|gewicht|peso|poids)$/;
const WEIGHT_LIKE =
  /^(?:w|wt|weight.*|.*weight|value|(?:combined)?score|strength|count|n|freq|frequency|similarity|confidence)$/;
const ROW_NUMBER = /^(?:|id|index|no|nr|row|edge|edgeid|unnamed0)$/;

/** A column's name without case, spaces or punctuation. */
export function bareName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Where a header names the two ends. `stem` is what both names share, if they differ only as 1 and 2 do. */
export interface NamedEnds {
  source: number;
  target: number;
  /** True where no node would be called so. */
  sure: boolean;
  stem?: string;
}

/** The columns of the two ends, if these cells name them. */
export function findEnds(cells: readonly string[]): NamedEnds | undefined {
  const names = cells.map((cell) => cell.length <= 60 ? bareName(cell) : "");
  for (const exact of [true, false]) {
    for (const [rank, [first, second]] of END_NAMES.entries()) {
      const named = (word: string) => (name: string) => name === word || (!exact && isQualified(name, word));
      const source = names.findIndex(named(first)), target = names.findIndex(named(second));
      if (source >= 0 && target >= 0) return { source, target, sure: rank < 3 };
    }
  }
  const pairs = names.flatMap((name, source) => {
    const stem = name.slice(0, -1), next = { 0: "1", 1: "2", a: "b", x: "y" }[name.slice(-1)];
    const target = next && ENDS_IN_NOUN.test(stem) ? names.indexOf(stem + next) : -1;
    return target < 0 ? [] : [{ source, target, sure: false, stem }];
  });
  // BioGRID has five such pairs, of which only the official symbols are always there and readable.
  return pairs.find(({ stem }) => stem.startsWith("officialsymbol")) ?? pairs[0];
}

function isQualified(name: string, word: string): boolean {
  return (name.startsWith(word) && NOUN_PHRASE.test(name.slice(word.length))) ||
    (name.endsWith(word) && NOUN_PHRASE.test(name.slice(0, -word.length)));
}

/** Whether a cell is a word for a kind of node, as in the header `Person,Friend`. */
export function namesKindOfNode(cell: string): boolean {
  return cell.length <= 60 && NOUN_PHRASE.test(bareName(cell));
}

export function namesWeight(cell: string): "surely" | "perhaps" | undefined {
  const name = bareName(cell);
  return WEIGHT.test(name) ? "surely" : WEIGHT_LIKE.test(name) ? "perhaps" : undefined;
}

export function namesRowNumber(cell: string): boolean {
  return ROW_NUMBER.test(bareName(cell));
}
