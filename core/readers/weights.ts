import type { Row } from "../table/row.ts";
import type { SeparatorName } from "../table/separator.ts";
import { option, type Phrase, phrase } from "../text/message.ts";
import {
  ambiguousNumber,
  type DecimalMark,
  parseNumber,
  parsePlainNumber,
  provenDecimalMark,
} from "../text/numbers.ts";
import type { TextFile } from "../text/text_file.ts";
import { counted, quoted } from "../text/wording.ts";

const OTHER_COLUMN = phrase`name the weight column with ${option("weight")}, or use ${option("weights", false)}.`;

/** How a table of all pairs may say which are tied. */
const TRUTH = new Map(Object.entries({ true: 1, yes: 1, false: 0, no: 0 }));
const NO_WEIGHT = phrase`the weight is missing. Fill it in, ${OTHER_COLUMN}`;

/** What to say of a weight that is not a finite number of at least 0. */
function weightProblem(written: string, weight: number, mark: DecimalMark): Phrase {
  const problem = weight < 0
    ? "is negative, and a community is made of positive ties. Remove such edges,"
    : weight === Infinity
    ? "is too large. Correct it,"
    : provenDecimalMark([written])
    ? `is not a number with a decimal ${mark}, as the others are. Correct it,`
    : "is not a number. Correct it,";
  return phrase`weight ${quoted(written)} ${problem} ${OTHER_COLUMN}`;
}

export function warnOfNegativeTies(file: TextFile, count: number): void {
  file.warn("negative-weights", `Weights are ignored, so ${counted(count, "negative tie")} counted as a link.`);
}

/** Reads the weights of one column, all with the same decimal mark. */
export class WeightColumn {
  /** The weights that had a say in the mark: the first that left it in doubt, and the one that showed it. */
  readonly clues: { cell: string; line: number }[] = [];
  #mark?: DecimalMark;
  /** The first weight, such as 1,234, that was read before anything showed the mark to be a point. */
  #doubt?: { cell: string; line: number };

  constructor(
    readonly file: TextFile,
    readonly column: number,
    mark?: DecimalMark,
    readonly separator?: SeparatorName,
  ) {
    this.#mark = mark;
  }

  get hasPoints(): boolean {
    return this.#mark === "point";
  }

  get mark(): DecimalMark {
    return this.#mark ?? "point";
  }

  read(row: Row, column: number = this.column): number {
    if (row.isEmpty(column)) throw this.file.error("bad-value", NO_WEIGHT, row.line);
    const markCode = this.#mark === "point" ? 46 : this.#mark === "comma" ? 44 : -1;
    const plain = parsePlainNumber(row.text, row.start(column), row.end(column), markCode);
    return plain >= 0 ? plain : this.readWritten(row.cell(column), row.line);
  }

  /** Refuses a column whose decimal mark is still in doubt. A point is doubtful only between semicolons. */
  finish(): void {
    if (!this.#mark && this.#doubt && (this.#doubt.cell.includes(",") || this.separator === "semicolon")) {
      throw this.#ambiguous(this.#doubt);
    }
  }

  readWritten(cell: string, line: number): number {
    // NetworkX writes an edge's attributes as a Python dictionary.
    if (cell.startsWith("{")) cell = /['"]weight['"]:\s*(?:np\.\w+\()?([^,)}]*)/.exec(cell)?.[1] ?? "1";
    if (!this.#mark) {
      this.#mark = provenDecimalMark([cell]);
      if (this.#mark || (!this.#doubt && /[.,]/.test(cell))) this.clues.push({ cell, line });
      if (this.#mark === "comma" && this.#doubt) throw this.#ambiguous(this.#doubt);
      if (!this.#mark) this.#doubt = this.clues[0];
    }
    const weight = TRUTH.get(cell.toLowerCase()) ?? parseNumber(cell, this.mark);
    if (Number.isFinite(weight)) return weight + 0;
    throw this.file.error("bad-value", weightProblem(cell, weight, this.mark), line);
  }

  #ambiguous({ cell, line }: { cell: string; line: number }): Error {
    return this.file.error("ambiguous", phrase`weight ${quoted(cell)} ${ambiguousNumber(cell)}`, line);
  }
}
