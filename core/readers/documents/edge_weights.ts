import { enlarged } from "../../collections/buffers.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import { bareName, roleOf } from "../../table/column_names.ts";
import { Row } from "../../table/row.ts";
import { InputError } from "../../text/errors.ts";
import { option, phrase } from "../../text/message.ts";
import { isNumber } from "../../text/numbers.ts";
import { counted, listedBriefly, quoted } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { warnOfNegativeTies, WeightColumn } from "../weights.ts";
import type { Cursor } from "./cursor.ts";

const MOST_CANDIDATES = 8, MOST_NAMES = 1000;

/** An attribute that may hold the weights. Its texts are read as a table's column is. */
class Candidate {
  /** By row, with NaN for none. */
  values: Float64Array = new Float64Array(0);
  /** By row, where a value that is not positive stands. */
  positions: Int32Array = new Int32Array(0);
  hasWords = false;
  fault?: InputError;
  readonly #cell = new Row();

  /** `isSure` says that it is the weight even if it is not a number. */
  constructor(readonly name: string, readonly isSure: boolean, readonly column: WeightColumn) {}

  add(row: number, value: PropertyValue, position: number): void {
    const weight = Number.isFinite(value) ? value as number : this.#read(`${value}`.trim(), position);
    const { length } = this.values;
    if (row >= length) {
      this.values = enlarged(this.values, 2 * row + 16).fill(NaN, length);
      this.positions = enlarged(this.positions, 2 * row + 16);
    }
    this.values[row] = weight;
    if (weight <= 0) this.positions[row] = position;
  }

  #read(text: string, position: number): number {
    if (text === "") return NaN;
    try {
      this.#cell.begin(text, position);
      this.#cell.push(0, text.length);
      if (!this.fault && (this.isSure || text[0] !== "{")) return this.column.read(this.#cell, 0);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fault = error;
    }
    this.hasWords ||= !isNumber(text);
    return NaN;
  }
}

/** Finds the attribute that holds the edges' weights: the one asked for, `weight`, or one such as `value`. */
export class EdgeWeights {
  readonly #byName = new Map<string, Candidate | undefined>();
  readonly #candidates: Candidate[] = [];

  constructor(readonly input: Input, readonly cursor: Cursor) {}

  offer(row: number, name: string, value: PropertyValue): void {
    const candidate = this.#byName.get(name) ?? (this.#byName.has(name) ? undefined : this.#consider(name));
    if (value !== "") candidate?.add(row, value, this.cursor.position());
  }

  /** Gives the edges their weights, and says where those came from. An edge without one weighs 1. */
  apply(): string | undefined {
    const { input, cursor } = this, { file, builder, options: { weight, weights } } = input;
    const chosen = this.#candidates.find(({ isSure }) => isSure) ?? this.#candidates.find(({ hasWords }) => !hasWords);
    if (!chosen && weight !== undefined) {
      const known = this.#byName.size > 0 ? listedBriefly([...this.#byName.keys()], 20) : "none";
      const problem = `the edges have no attribute ${quoted(weight)}; they have ${known}`;
      throw file.error("not-found", phrase`${problem}. Correct ${option("weight")}, or leave it out.`);
    }
    if (!chosen) return;
    const { name, values, positions } = chosen, { ends } = builder;
    if (!weights) {
      const negatives = values.reduce((count, value) => count + Number(value < 0), 0);
      return void (negatives > 0 && warnOfNegativeTies(file, negatives));
    }
    try {
      if (chosen.fault) throw chosen.fault;
      chosen.column.finish();
    } catch (error) {
      throw error instanceof InputError ? cursor.error(error.code, error.phrase, error.line) : error;
    }
    let missing = 0;
    builder.reweigh((row) => {
      if (values[row] > 0) return values[row];
      if (!(values[row] <= 0)) return missing++, 1;
      return ends[2 * row] === ends[2 * row + 1] ? 1 : input.linkWeight(values[row], cursor.place(positions[row]));
    });
    builder.edgeProperties.omit(name);
    return `weights from ${quoted(name)}${missing > 0 ? `, and 1 for ${counted(missing, "edge")} without` : ""}`;
  }

  #consider(name: string): Candidate | undefined {
    const { file, options: { weight, decimal } } = this.input;
    const role = weight === undefined ? roleOf(name) : bareName(name) === bareName(weight) && "weight";
    const isSure = role === "weight", candidates = this.#candidates;
    // One file may spell it both "weight" and "Weight".
    let candidate = isSure ? candidates.find((other) => other.isSure) : undefined;
    const hasRoom = candidates.length < MOST_CANDIDATES && this.#byName.size < MOST_NAMES;
    if (!candidate && (isSure || (role === "likely weight" && hasRoom))) {
      candidates.push(candidate = new Candidate(name, isSure, new WeightColumn(file, 0, decimal)));
    }
    if (this.#byName.size < MOST_NAMES) this.#byName.set(name, candidate);
    return candidate;
  }
}
