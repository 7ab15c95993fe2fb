import type { InputCode, InputError } from "../../text/errors.ts";
import { type Phrase, phrase } from "../../text/message.ts";
import type { TextFile } from "../../text/text_file.ts";
import { grouped } from "../../text/wording.ts";
import type { Place } from "../reader.ts";

/** Where a reader is in its file, for messages. */
export class Cursor {
  /** What `position` counts from 1, such as "edge", if not lines. */
  unit?: string;

  constructor(readonly file: TextFile, readonly position: () => number) {}

  place(position: number = this.position()): Place {
    return this.unit ? `${this.unit} ${grouped(position)}` : position;
  }

  error(code: InputCode, text: string | Phrase, position?: number): InputError {
    const { file } = this, place = this.place(position);
    return typeof place === "number" ? file.error(code, text, place) : file.error(code, phrase`${place}: ${text}`);
  }
}
