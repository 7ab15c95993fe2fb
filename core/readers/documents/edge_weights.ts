import { enlarged } from "../../collections/buffers.ts";
import type { GraphBuilder } from "../../graph/graph_builder.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import { bareName, roleOf } from "../../table/column_names.ts";
import type { InputError } from "../../text/errors.ts";
import { option, type Phrase, phrase } from "../../text/message.ts";
import { parseNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, listedBriefly, quoted } from "../../text/wording.ts";
import type { ReaderOptions } from "../reader.ts";
import { warnOfNegativeTies, weightProblem } from "../weights.ts";

const MOST_CANDIDATES = 8, MOST_NAMES = 1000;

interface Candidate {
  name: string;
  /** Whether it is the weight even if it is not a number. */
  isSure: boolean;
  /** By row, with NaN for none. */
  values: Float64Array;
  texts: number;
  negatives: number;
  fault?: InputError;
}

/** Finds the attribute that holds the edges' weights: the one asked for, `weight`, or one such as `value`. */
export class EdgeWeights {
  readonly #byName = new Map<string, Candidate | undefined>();
  readonly #candidates: Candidate[] = [];

  constructor(readonly options: ReaderOptions, readonly error: (problem: Phrase) => InputError) {}

  offer(row: number, name: string, value: PropertyValue): void {
    const candidate = this.#byName.get(name) ?? (this.#byName.has(name) ? undefined : this.#consider(name));
    if (!candidate || value === "") return;
    const weight = typeof value === "number"
      ? value
      : parseNumber(`${value}`.trim().replace(/^(\d+),(\d+)$/, "$1.$2"), "point");
    if (row >= candidate.values.length) {
      const { length } = candidate.values;
      candidate.values = enlarged(candidate.values, 2 * row + 16).fill(NaN, length);
    }
    candidate.values[row] = weight + 0;
    if (weight >= 0 && weight < Infinity) return;
    if (weight < 0) candidate.negatives++;
    else if (Number.isNaN(weight)) candidate.texts++;
    candidate.fault ??= this.error(weightProblem(`${value}`, weight, "point"));
  }

  /** Gives the edges their weights, and says where those came from. An edge without one weighs 1. */
  apply(file: TextFile, builder: GraphBuilder): string | undefined {
    const { weight, weights } = this.options, candidates = this.#candidates;
    const chosen = candidates.find(({ isSure }) => isSure) ?? candidates.find(({ texts }) => texts === 0);
    if (!chosen && weight !== undefined) {
      const known = this.#byName.size > 0 ? listedBriefly([...this.#byName.keys()], 20) : "none";
      const problem = `the edges have no attribute ${quoted(weight)}; they have ${known}`;
      throw file.error("not-found", phrase`${problem}. Correct ${option("weight")}, or leave it out.`);
    }
    if (chosen?.negatives && !weights) warnOfNegativeTies(file, chosen.negatives);
    if (!chosen || !weights) return;
    if (chosen.fault) throw chosen.fault;
    let missing = 0;
    builder.reweigh((row) => chosen.values[row] >= 0 ? chosen.values[row] : (missing++, 1));
    builder.edgeProperties.omit(chosen.name);
    return `weights from ${quoted(chosen.name)}${missing > 0 ? `, and 1 for ${counted(missing, "edge")} without` : ""}`;
  }

  #consider(name: string): Candidate | undefined {
    const { weight } = this.options;
    const role = weight === undefined ? roleOf(name) : bareName(name) === bareName(weight) && "weight";
    const isSure = role === "weight", candidates = this.#candidates;
    // One file may spell it both "weight" and "Weight".
    let candidate = isSure ? candidates.find((other) => other.isSure) : undefined;
    const hasRoom = candidates.length < MOST_CANDIDATES && this.#byName.size < MOST_NAMES;
    if (!candidate && (isSure || (role === "likely weight" && hasRoom))) {
      candidate = { name, isSure, values: new Float64Array(0), texts: 0, negatives: 0 };
      candidates.push(candidate);
    }
    if (this.#byName.size < MOST_NAMES) this.#byName.set(name, candidate);
    return candidate;
  }
}
