import { MB } from "../../core/options/limits.ts";
import { asEscape, inUnits } from "../../core/text/wording.ts";
import type { EncodedAnswer } from "../engine/protocol.ts";
import { ELSEWHERE, Problem } from "./problem.ts";

/** A client has this long to send its body, and as long to take the answer. */
const TRANSFER_SECONDS = 60;
const DRAIN_MS = { all: 3000, pause: 300 };
/** Notes are left out of their header from this length on, since proxies refuse long ones. */
const LONGEST_NOTES = 3000;

/** A request's body, counted as it comes. `onSize` hears of each new size, and may refuse it, as `signal` may. */
export async function receive(
  request: Request,
  most: number,
  signal: AbortSignal,
  onSize: (bytes: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const check = (bytes: number) => {
    if (bytes > most) {
      throw new Problem(413, `The body is over ${inUnits(most)}. ${ELSEWHERE}`, {}, { code: "too-large" });
    }
  };
  const coding = request.headers.get("content-encoding") ?? "identity";
  if (!/^(?:identity|(?:x-)?gzip)$/i.test(coding)) {
    const headers = { "accept-encoding": "gzip" };
    throw new Problem(415, "The body is compressed, but not with gzip. Use that, or none.", headers);
  }
  signal.throwIfAborted();
  check(Number(request.headers.get("content-length")));
  const reader = request.body?.getReader();
  let body = new Uint8Array(0), size = 0, isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    reader?.cancel().catch(() => {});
  }, 1000 * TRANSFER_SECONDS);
  // This ends a waiting read, and leaves the rest of the body to be drained.
  const letGo = () => reader?.releaseLock();
  const cutOff = () => {
    throw signal.reason ?? new Problem(400, "The body was cut off. Send it again.");
  };
  signal.addEventListener("abort", letGo);
  try {
    for (let chunk; (chunk = (await reader?.read().catch(cutOff))?.value);) {
      check(size + chunk.length);
      onSize(size + chunk.length);
      // Chunks are not kept, as each may be a few bytes of a far larger buffer.
      if (size + chunk.length > body.length) {
        body = new Uint8Array(body.buffer.transfer(Math.min(most, 2 * (size + chunk.length))));
      }
      body.set(chunk, size);
      size += chunk.length;
    }
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", letGo);
    letGo();
  }
  if (isLate) {
    throw new Problem(408, `The body took over ${TRANSFER_SECONDS} s to arrive. Gzip it, or send a smaller one.`);
  }
  return new Uint8Array(body.buffer.transferToFixedLength(size));
}

/**
 * Reads and drops what is left of a refused body, and says whether that was all. Many clients read no answer while they
 * are sending, and would see a broken connection in its place. It gives up after a while, when the client lingers,
 * or at the signal.
 */
export async function drain({ body }: Request, signal: AbortSignal): Promise<boolean> {
  if (!body || body.locked) return true;
  const reader = body.getReader(), end = performance.now() + DRAIN_MS.all;
  while (performance.now() < end && !signal.aborted) {
    const pause = Promise.withResolvers<undefined>();
    const timer = setTimeout(() => pause.resolve(undefined), DRAIN_MS.pause);
    const next = await Promise.race([reader.read().catch(() => undefined), pause.promise]);
    clearTimeout(timer);
    if (!next?.value) return next?.done ?? false;
  }
  return false;
}

/** The response of an answer. `onSent` is called once its bytes have been taken, or given up. */
export function respond({ pieces, mediaType, notes }: EncodedAnswer, onSent: () => void): Response {
  const headers = {
    "content-type": `${mediaType}; charset=utf-8`,
    "content-length": `${sizeOf(pieces)}`,
    // Compressing a large answer would hold up the thread that takes all requests.
    "cache-control": "no-store, no-transform",
    ...notes.length > 0 && { "coterie-notes": notesHeader(notes) },
  };
  if (pieces.length <= 1 && sizeOf(pieces) < 2 * MB) {
    onSent();
    return new Response(pieces[0] ?? "", { headers });
  }
  let timer: ReturnType<typeof setTimeout>;
  const end = () => {
    clearTimeout(timer);
    pieces.length = 0;
    onSent();
  };
  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        timer = setTimeout(() => {
          controller.error(new Error("A client did not take its answer."));
          end();
        }, 1000 * TRANSFER_SECONDS);
      },
      pull(controller) {
        const piece = pieces.shift();
        if (piece) return controller.enqueue(piece);
        controller.close();
        end();
      },
      cancel: end,
    },
    { highWaterMark: 0 },
  );
  return new Response(body, { headers });
}

export function sizeOf(pieces: Uint8Array[]): number {
  return pieces.reduce((bytes, { length }) => bytes + length, 0);
}

/** A JSON list in ASCII, so that users' names in it stay text. */
function notesHeader(notes: string[]): string {
  const text = JSON.stringify(notes).replace(/[^ -~]/g, asEscape);
  return text.length <= LONGEST_NOTES ? text : notesHeader(notes.slice(0, -1));
}
