// A task may call an option otherwise than the library does, as `truthColumn` for the `column` of one file.
import { InputError, OptionError } from "../core/text/errors.ts";
import { type Message, message } from "../core/text/message.ts";

/** `names` has the task's name for each of the library's that differs. */
export function renamed(names: Record<string, string>, { code, phrase }: Message): Message {
  const parts = phrase.map((part) =>
    typeof part === "string" ? part : { ...part, option: names[part.option] ?? part.option }
  );
  return message(code, parts);
}

/** Makes the error of a step mention options by the task's names. */
export function withOptionNames<T>(names: Record<string, string>, step: Promise<T>): Promise<T> {
  return step.catch((error) => {
    const isMessage = error instanceof InputError || error instanceof OptionError;
    throw isMessage ? Object.assign(error, renamed(names, error)) : error;
  });
}
