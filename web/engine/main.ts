// The worker that the server and the page run tasks in. Both load it as a bundle.
import { InputError, LimitError, OptionError } from "../../core/text/errors.ts";
import { threadHost } from "../../core/wasm/workers.ts";
import { answer } from "./answer.ts";
import type { Failure, Order, Reply } from "./protocol.ts";

const scope = globalThis as unknown as {
  onmessage(event: MessageEvent<Order>): void;
  postMessage(reply: Reply, moved?: Transferable[]): void;
};

let running: AbortController | undefined;

// In Deno 2.9 a worker's own workers take a second to start, so its parent starts them. The seat goes by a port, since
// the parent would keep the job's memory alive if it passed through.
if ("Deno" in globalThis) {
  threadHost.start = (life, seat) => {
    const { port1, port2: port } = new MessageChannel();
    const script = `onmessage = ({ data: port }) => port.onmessage = ({ data }) => (${life})(data);`;
    port1.postMessage(seat);
    scope.postMessage({ thread: { script, port } }, [port]);
    return () => port1.close();
  };
}

// An engine that starts ahead of its first job compiles the usual path meanwhile.
setTimeout(() => {
  const body = new TextEncoder().encode("source,target\na,b\nb,c\nc,a\nc,d\nd,e\ne,f\nf,d\n");
  if (!running) answer({ task: "detect", query: "", input: { body, type: "" } }, {});
});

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
  if (error instanceof LimitError && error.code === "too-much-work") return "work";
  if (error instanceof LimitError) return "size";
  return error instanceof InputError ? "input" : error instanceof OptionError ? "usage" : "internal";
}
