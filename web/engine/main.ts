// The worker that the server and the page run tasks in. Both load it as a bundle.
import type { Progress } from "../../core/options/run.ts";
import { threadHost } from "../../core/wasm/workers.ts";
import { answer } from "./answer.ts";
import { collectAbove, collectGarbage } from "./garbage.ts";
import type { Order, Reply } from "./protocol.ts";

const scope = globalThis as unknown as {
  onmessage(event: MessageEvent<Order>): void;
  postMessage(reply: Reply, moved?: Transferable[]): void;
};

let running: AbortController | undefined;

// In Deno 2.9 a worker's own workers take a second to start, so its parent starts them. The shared memory goes by a
// port, since the parent would keep it alive if it passed through.
if ("Deno" in globalThis) {
  threadHost.start = (life, seat) => {
    const { port1, port2: port } = new MessageChannel();
    // It ends with its fit, or else a job of many fits would keep a worker and a memory for each.
    const script = `onmessage = ({ data: port }) => port.onmessage = ({ data }) => (${life})(data).finally(close);`;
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
  if (order === "tidy") {
    collectGarbage();
    return scope.postMessage({ isTidy: true });
  }
  running = new AbortController();
  const onProgress = order.allowance ? undefined : (progress: Progress) => scope.postMessage({ progress });
  const stopCollecting = order.allowance && collectAbove(order.allowance.processBytes);
  const outcome = await answer(order, { signal: running.signal, onProgress });
  stopCollecting?.();
  scope.postMessage(outcome, "answer" in outcome ? outcome.answer.pieces.map(({ buffer }) => buffer) : []);
};
