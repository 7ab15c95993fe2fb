import { InputError } from "../core/errors.ts";

const encoder = new TextEncoder();

/** The reader of standard output has gone. */
export class ClosedPipe extends Error {}

export function writeAll(target: { writeSync(bytes: Uint8Array): number }, text: string): void {
  for (let bytes = encoder.encode(text); bytes.length > 0;) bytes = bytes.subarray(target.writeSync(bytes));
}

/** Writes to standard output, which is for results. */
export function print(text: string): void {
  try {
    writeAll(Deno.stdout, text);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) throw new ClosedPipe();
    throw new InputError(`${systemReason(error)}. Write the result somewhere else with -o.`, {
      file: "standard output",
    });
  }
}

/** Writes to standard error, which is for people. A result is not lost because nobody listens there. */
export function tell(text: string): void {
  try {
    writeAll(Deno.stderr, text);
  } catch {
    return;
  }
}

/** What the operating system said, without its error number and the call that failed. */
export function systemReason(error: unknown): string {
  const reason = (error as Error).message.replace(/ \(os error.*/s, "");
  return reason[0].toLowerCase() + reason.slice(1);
}
