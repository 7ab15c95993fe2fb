import type { InputError } from "../../text/errors.ts";
import type { GraphBuilder } from "../../graph/graph_builder.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import { parseNumber } from "../../text/numbers.ts";
import type { TextFile } from "../../text/text_file.ts";
import { counted, listedBriefly, quoted } from "../../text/wording.ts";
import { bareName, roleOf } from "../../table/column_names.ts";
import type { ReadOptions } from "../options.ts";
import { negativeTiesWarning, weightProblem } from "../weights.ts";

const MOST_CANDIDATES = 8, MOST_NAMES = 1000;

/** An attribute that may be the weight. */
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

/**
 * Finds the weights among the edges' attributes: in the one that is asked for, in `weight`, or in one such as `value`.
 */
export class EdgeWeights {
  readonly #byName = new Map<string, Candidate | undefined>();
  readonly #candidates: Candidate[] = [];

  constructor(readonly options: ReadOptions, readonly error: (problem: string) => InputError) {}

  offer(row: number, name: string, value: PropertyValue): void {
    const candidate = this.#byName.get(name) ?? (this.#byName.has(name) ? undefined : this.#consider(name));
    if (!candidate || value === "") return;
    const weight = typeof value === "number"
      ? value
      : parseNumber(`${value}`.trim().replace(/^(\d+),(\d+)$/, "$1.$2"), "point");
    if (row >= candidate.values.length) {
      const { length } = candidate.values, grown = new Float64Array(2 * row + 16).fill(NaN, length);
      grown.set(candidate.values);
      candidate.values = grown;
    }
    candidate.values[row] = weight + 0;
    if (weight >= 0 && weight < Infinity) return;
    if (weight < 0) candidate.negatives++;
    else if (Number.isNaN(weight)) candidate.texts++;
    candidate.fault ??= this.error(weightProblem(`${value}`, weight, "point"));
  }

  /** Gives the edges their weights, and says where those came from. An edge without one weighs 1. */
  apply(file: TextFile, builder: GraphBuilder, warnings: string[]): string | undefined {
    const { weight, weights } = this.options, candidates = this.#candidates;
    const chosen = candidates.find(({ isSure }) => isSure) ?? candidates.find(({ texts }) => texts === 0);
    if (!chosen && weight !== undefined) {
      const known = this.#byName.size > 0
        ? `they have ${listedBriefly([...this.#byName.keys()], 20)}`
        : "they have none";
      throw file.error(`the edges have no attribute ${quoted(weight)}; ${known}. Correct --weight, or leave it out.`);
    }
    if (chosen?.negatives && !weights) {
      warnings.push(negativeTiesWarning(chosen.negatives));
    }
    if (!chosen || !weights) return;
    if (chosen.fault) throw chosen.fault;
    let missing = 0;
    builder.reweigh((row) => chosen.values[row] >= 0 ? chosen.values[row] : (missing++, 1));
    builder.edgeProperties.omit(chosen.name);
    return `weights from ${quoted(chosen.name)}${missing > 0 ? `, and 1 for ${counted(missing, "edge")} without` : ""}`;
  }

  #consider(name: string): Candidate | undefined {
    const { weight } = this.options,
      role = weight === undefined ? roleOf(name) : bareName(name) === bareName(weight) && "weight";
    const isSure = role === "weight", candidates = this.#candidates;
    // One file may spell it both "weight" and "Weight".
    let candidate = isSure ? candidates.find((other) => other.isSure) : undefined;
    if (
      !candidate &&
      (isSure || (role === "likely weight" && candidates.length < MOST_CANDIDATES && this.#byName.size < MOST_NAMES))
    ) {
      candidates.push(candidate = { name, isSure, values: new Float64Array(0), texts: 0, negatives: 0 });
    }
    if (this.#byName.size < MOST_NAMES) this.#byName.set(name, candidate);
    return candidate;
  }
}
