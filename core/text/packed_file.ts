import { INFLATION, type Limits, MB, TEXT_PER_BYTE } from "../options/limits.ts";
import type { Ranges } from "./bytes.ts";
import { type InputCode, InputError, LimitError, OptionError } from "./errors.ts";
import type { Phrase } from "./message.ts";
import { grouped, inUnits } from "./wording.ts";

/** An amount that reading a file uses up. */
export class Quota {
  constructor(private left: number, private readonly refusal: () => LimitError) {}

  /** Refuses the file if this much is not left. */
  check(amount: number): void {
    if (amount > this.left) throw this.refusal();
  }

  spend(amount: number): void {
    this.check(amount);
    this.left -= amount;
  }
}

/** A workbook or a Parquet file: bytes that are read in any order, and that may stand for far more than they are. */
export class PackedFile {
  constructor(
    readonly ranges: Ranges,
    /** Its size as it came, which may have been gzipped. */
    private readonly givenBytes: number,
    readonly limits: Limits,
    private readonly options: { name?: string; signal?: AbortSignal },
    /** What it is, as in "the workbook". */
    private readonly kind: string,
  ) {}

  async read(start: number, end: number): Promise<Uint8Array> {
    this.checkSignal();
    if (!(start >= 0 && start <= end && end <= this.ranges.size)) throw this.damaged();
    const bytes = await this.ranges.read(start, end);
    if (bytes.length !== end - start) throw this.damaged();
    return bytes;
  }

  checkSignal(): void {
    this.options.signal?.throwIfAborted();
  }

  /** What it may inflate to, by the same rule as a gzip. */
  bytesQuota(): Quota {
    return this.#quota(1, (most) => `inflates to over ${inUnits(most)}`);
  }

  /** Each cell, even an empty one, counts as the byte that it would take in a text. */
  cellsQuota(): Quota {
    return this.#quota(1, (most) => `has over ${grouped(most)} cells, empty ones included`);
  }

  /** A text that is stored once may stand in any number of cells. */
  textQuota(): Quota {
    return this.#quota(TEXT_PER_BYTE, (most) => `has over ${inUnits(most)} of text in its cells`);
  }

  /** Runs a step of a library or a decoder, whose failure means that the bytes are not as the format has them. */
  async decoding<T>(step: () => T | Promise<T>): Promise<T> {
    try {
      return await step();
    } catch (error) {
      this.checkSignal();
      throw error instanceof InputError || error instanceof OptionError ? error : this.damaged();
    }
  }

  error(code: InputCode, text: string | Phrase, line?: number, lineName?: string): InputError {
    return new InputError(code, text, { file: this.options.name, line, lineName });
  }

  damaged(kind: string = this.kind): InputError {
    return this.error("unreadable", `${kind} is cut off or damaged. Download or save it again.`);
  }

  /** Refuses more than `most` of something, such as "rows". */
  checkCount(count: number, most: number, what: string, remedy = "Use a part of it."): void {
    if (count > most) throw this.#tooLarge(`has over ${grouped(most)} ${what}, the most that are read. ${remedy}`);
  }

  #quota(factor: number, excess: (most: number) => string): Quota {
    const bySize = factor * (INFLATION.free + INFLATION.ratio * this.givenBytes), { bytes } = this.limits;
    if (bytes <= bySize) {
      return new Quota(bytes, () => this.#tooLarge(`${excess(bytes)}, the most that is read. Use a part of it.`));
    }
    const reason = "too much for a file of its size. If that is right, save the table as CSV.";
    return new Quota(bySize, () => this.#tooLarge(`${excess(Math.floor(bySize / MB) * MB)}, ${reason}`));
  }

  #tooLarge(text: string): LimitError {
    return new LimitError("too-large", `${this.kind} ${text}`, { file: this.options.name });
  }
}
