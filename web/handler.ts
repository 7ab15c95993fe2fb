/**
 * Coterie's HTTP endpoint and page, as a function from `Request` to `Response`. It needs no permission.
 *
 * @module
 */
import { TASK_NAMES } from "../tasks/tasks.ts";
import { allowOrigins, requireToken } from "./server/access.ts";
import { ASSETS } from "./server/assets.ts";
import { type Client, clientOf, type Connection } from "./server/client.ts";
import { compress, Hono } from "./server/hono.ts";
import { Jobs } from "./server/jobs.ts";
import { Problem } from "./server/problem.ts";
import { type HandlerOptions, settleServer } from "./server/settings.ts";
import { drain } from "./server/transfer.ts";

export type { Connection, HandlerOptions };

/**
 * What `createHandler` makes.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createHandler, type Handler } from "@coterie/coterie/handler";
 *
 * const handler: Handler = createHandler();
 * await handler.shutdown(0);
 * assert.equal((await handler(new Request("http://localhost/"))).status, 503);
 * ```
 */
export interface Handler extends Disposable {
  /** Answers a request. Its connection tells whose share of the queue it takes. */
  (request: Request, connection?: Connection): Promise<Response>;
  /**
   * Refuses new requests with 503, and likewise the jobs that have not ended after this many seconds.
   * Resolves when each request has its response, and the handler is disposed of.
   */
  shutdown(seconds: number): Promise<void>;
}

/**
 * Makes the handler, for `Deno.serve` or to call. Its jobs run in workers, which keep the process alive until it is
 * disposed of.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createHandler } from "@coterie/coterie/handler";
 *
 * using handler = createHandler();
 * const request = new Request("http://localhost/v1/detect?format=cmty", { method: "POST", body: "oak elm\n" });
 * assert.equal(await (await handler(request)).text(), "elm\toak\n");
 * ```
 */
export function createHandler(options: HandlerOptions = {}): Handler {
  const settings = settleServer(options), stopping = new AbortController(), closing = new AbortController();
  const jobs = new Jobs(settings, stopping.signal), app = new Hono<{ Bindings: { client: Client } }>({ strict: false });
  const onlyBy = (path: string, allow: string) =>
    app.all(path, () => new Problem(405, `${path} takes ${allow}.`, { allow }).response());
  app.use(allowOrigins(settings.origins), (_, next) => {
    stopping.signal.throwIfAborted();
    return next();
  });
  for (const task of TASK_NAMES) {
    app.post(`/v1/${task}`, requireToken(settings.token), ({ req, env }) => jobs.answer(task, req.raw, env.client));
    onlyBy(`/v1/${task}`, "POST");
  }
  for (const [path, serve] of Object.entries(ASSETS)) {
    app.get(path, compress({ encoding: "gzip" }), serve);
    onlyBy(path, "GET, HEAD");
  }
  app.notFound(() => new Problem(404, "There is nothing at this path. See /v1/openapi.json.").response());
  // An error's message may cite the user's file, so it goes to that user and into no log.
  app.onError((error) =>
    (error instanceof Problem ? error : Problem.of({ kind: "internal", message: error.message })).response()
  );

  const answer = async (request: Request, connection?: Connection) => {
    const response = await app.fetch(request, { client: clientOf(request, connection, settings.clientHeader) });
    response.headers.set("x-content-type-options", "nosniff");
    if (!response.ok && !await drain(request, closing.signal)) response.headers.set("connection", "close");
    return response;
  };
  const pending = new Set<Promise<Response>>();
  const handle = (request: Request, connection?: Connection) => {
    const response = answer(request, connection).finally(() => pending.delete(response));
    pending.add(response);
    return response;
  };
  const close = () => {
    closing.abort();
    jobs.close();
  };
  const shutdown = async (seconds: number) => {
    stopping.abort(Problem.unavailable("The server is shutting down.", 1));
    const timer = setTimeout(close, 1000 * seconds);
    while (pending.size > 0) await Promise.allSettled(pending);
    clearTimeout(timer);
    close();
  };
  return Object.assign(handle, { shutdown, [Symbol.dispose]: close });
}
