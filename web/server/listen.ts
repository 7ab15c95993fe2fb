type Handler = (request: Request) => Promise<Response>;

/** From Deno 2.8.3 on, `Deno.serve` does not notice that an HTTP/1 client has hung up after a body of over 1 kB. */
const MISSES_HANG_UPS = !/^2\.(?:[0-7]\.|8\.[0-2]\b)/.test(Deno.version.deno);

/**
 * Serves until the process ends, and says where once it is ready. Where Deno's own server would let the job of a client
 * who has left run on, `node:http` takes its place; but never on Deploy, which hands its requests to Deno's.
 */
export async function listen(handler: Handler, hostname: string, port: number, isDeploy = false): Promise<void> {
  const address = isDeploy || !MISSES_HANG_UPS
    ? Deno.serve({ hostname, port, onListen() {} }, handler).addr
    : await listenAsNode(handler, hostname, port);
  console.error(`Listening on http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${address.port}/`);
}

async function listenAsNode(fetch: Handler, hostname: string, port: number): Promise<{ port: number }> {
  // It would throw a missing permission where nothing can catch it.
  Deno.listen({ hostname, port }).close();
  const { serve } = await import("npm:@hono/node-server@2.2.0");
  return new Promise((resolve, reject) => {
    // By default it closes an idle connection after 5 s, when a proxy or a busy client may just be sending on it.
    const serverOptions = { keepAliveTimeout: 65_000 };
    serve({ fetch, hostname, port, serverOptions, overrideGlobalObjects: false }, resolve).once("error", reject);
  });
}
