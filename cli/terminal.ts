import { InputError } from "../core/text/errors.ts";
import { system } from "./system.ts";

const encoder = new TextEncoder();
/** Enough for the usual piece. */
const ROOM_BYTES = 1 << 19;

/** Text, or its bytes in UTF-8. */
export type Piece = string | Uint8Array;

/** The reader of standard output has gone. */
export class ClosedPipe extends Error {}

/** Writes without blocking, so that Ctrl-C is heard even while nobody reads the other end. */
export async function writeAll(target: { write(bytes: Uint8Array): Promise<number> }, text: Piece): Promise<void> {
  let bytes = typeof text === "string" ? encoder.encode(text) : text;
  while (bytes.length > 0) bytes = bytes.subarray(await target.write(bytes));
}

/** Makes each piece while the one before is written. */
export async function writeBehind(target: Parameters<typeof writeAll>[0], pieces: Iterable<Piece>): Promise<void> {
  // Deno takes ten times as long to encode into new bytes.
  const room = new Uint8Array(ROOM_BYTES);
  let writing: Promise<void> | undefined;
  try {
    for (const piece of pieces) {
      await writing;
      const encoded = typeof piece === "string" ? encoder.encodeInto(piece, room) : undefined;
      writing = writeAll(target, encoded?.read === piece.length ? room.subarray(0, encoded.written) : piece);
    }
  } finally {
    await writing;
  }
}

export function writeAllSync(target: { writeSync(bytes: Uint8Array): number }, text: string): void {
  for (let bytes = encoder.encode(text); bytes.length > 0;) bytes = bytes.subarray(target.writeSync(bytes));
}

/** Writes to standard output, which is for results. */
export async function print(text: Piece): Promise<void> {
  try {
    await writeAll(system.stdout, text);
  } catch (error) {
    const { name, code } = error as NodeJS.ErrnoException;
    if (name === "BrokenPipe" || code === "EPIPE") throw new ClosedPipe();
    const file = "standard output";
    throw new InputError("unreadable", `${systemReason(error)}. Send the output somewhere else.`, { file });
  }
}

/** Writes to standard error, which is for people. A result is not lost because nobody listens there. */
export function tell(text: string): void {
  try {
    writeAllSync(system.stderr, text);
  } catch {
    return;
  }
}

/** What the operating system said, without the error code and the failed call that Node and Deno add. */
export function systemReason(error: unknown): string {
  const reason = (error as Error).message.replace(/^E[A-Z]+: ([^,]+),.*| \(os error.*/s, "$1");
  return reason[0].toLowerCase() + reason.slice(1);
}
