// The worker that the server and the page run tasks in. Both load it as a bundle.
import { InputError, LimitError, OptionError, WorkError } from "../../core/errors.ts";
import { answer } from "./answer.ts";
import type { Failure, Order, Reply } from "./protocol.ts";

const scope = globalThis as unknown as {
  onmessage(event: MessageEvent<Order>): void;
  postMessage(reply: Reply, moved?: ArrayBuffer[]): void;
};

let running: AbortController | undefined;

scope.onmessage = async ({ data: order }) => {
  if (order === "cancel") return running?.abort();
  const { signal } = running = new AbortController();
  try {
    const made = await answer(order, {
      signal,
      onProgress: order.allowance ? undefined : (progress) => scope.postMessage({ progress }),
    });
    scope.postMessage({ answer: made }, made.pieces.map(({ buffer }) => buffer));
  } catch (error) {
    const { message, file, line } = error as InputError;
    scope.postMessage({ failure: { kind: signal.aborted ? "cancelled" : kindOf(error), message, file, line } });
  }
};

function kindOf(error: unknown): Failure["kind"] {
  if (error instanceof WorkError) return "work";
  if (error instanceof LimitError) return "size";
  return error instanceof InputError ? "input" : error instanceof OptionError ? "usage" : "internal";
}
