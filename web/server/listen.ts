import type { Handler } from "../handler.ts";

interface Server {
  addr: { port: number };
  /** Stops listening, and resolves when the responses have been sent. */
  shutdown(): Promise<unknown>;
}

/** From Deno 2.8.3 on, `Deno.serve` does not notice that an HTTP/1 client has hung up after a body of over 1 kB. */
const MISSES_HANG_UPS = !/^2\.(?:[0-7]\.|8\.[0-2]\b)/.test(Deno.version.deno);

/** Deploy kills the process 5 s after its SIGINT. Jobs have until `jobs`, and their answers until `answers`. */
const LAST_SECOND = { jobs: 4, answers: 4.6 };

/**
 * Serves until a signal ends the process, and says where once it is ready. Where Deno's own server would let the job of
 * a client who has left run on, `node:http` takes its place; but never on Deploy, which hands its requests to Deno's.
 */
export async function listen(handler: Handler, hostname: string, port: number, isDeploy = false): Promise<void> {
  const server = isDeploy || !MISSES_HANG_UPS
    ? Deno.serve({ hostname, port, onListen() {} }, handler)
    : await listenAsNode(handler, hostname, port);
  stopOnSignal(handler, server);
  console.error(`Listening on http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${server.addr.port}/`);
}

function stopOnSignal(handler: Handler, server: Server): void {
  let isStopping = false;
  const stop = async () => {
    // A launcher such as npx may pass on a signal that the terminal has sent too.
    if (isStopping) return;
    isStopping = true;
    setTimeout(() => Deno.exit(), 1000 * LAST_SECOND.answers);
    await handler.shutdown(LAST_SECOND.jobs);
    await server.shutdown();
    Deno.exit();
  };
  Deno.addSignalListener("SIGINT", stop);
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", stop);
}

async function listenAsNode(handler: Handler, hostname: string, port: number): Promise<Server> {
  // It would throw a missing permission where nothing can catch it.
  Deno.listen({ hostname, port }).close();
  const { serve } = await import("npm:@hono/node-server@2.2.0");
  return new Promise((resolve, reject) => {
    const server = serve({
      fetch: (request, { incoming }) => handler(request, { remoteAddr: { hostname: incoming.socket.remoteAddress } }),
      hostname,
      port,
      // By default it closes an idle connection after 5 s, when a proxy or a busy client may just be sending on it.
      serverOptions: { keepAliveTimeout: 65_000 },
      overrideGlobalObjects: false,
    }, (addr) => resolve({ addr, shutdown: () => new Promise((closed) => server.close(closed)) }));
    server.once("error", reject);
  });
}
