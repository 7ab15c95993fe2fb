/**
 * Coterie's HTTP endpoint and page, as a function from `Request` to `Response`. It needs no permission.
 *
 * @module
 */
import { TASK_NAMES } from "../tasks/tasks.ts";
import { allowOrigins, requireToken } from "./server/access.ts";
import { ASSETS } from "./server/assets.ts";
import { compress, Hono } from "./server/hono.ts";
import { Jobs } from "./server/jobs.ts";
import { Problem } from "./server/problem.ts";
import { type HandlerOptions, settleServer } from "./server/settings.ts";
import { drain } from "./server/transfer.ts";

export type { HandlerOptions };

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
export function createHandler(options: HandlerOptions = {}): ((request: Request) => Promise<Response>) & Disposable {
  const settings = settleServer(options), jobs = new Jobs(settings), app = new Hono({ strict: false });
  const onlyBy = (path: string, allow: string) =>
    app.all(path, () => new Problem(405, `${path} takes ${allow}.`, { allow }).response());
  app.use(allowOrigins(settings.origins));
  for (const task of TASK_NAMES) {
    app.post(`/v1/${task}`, requireToken(settings.token), ({ req }) => jobs.answer(task, req.raw));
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

  const handle = async (request: Request) => {
    const response = await app.fetch(request);
    response.headers.set("x-content-type-options", "nosniff");
    if (!response.ok && !await drain(request)) response.headers.set("connection", "close");
    return response;
  };
  return Object.assign(handle, { [Symbol.dispose]: () => jobs.close() });
}
