// How the server's process lives and ends.
import { createHandler } from "../../web/handler.ts";
import { assert } from "../support/assert.ts";
import { ROOT } from "../support/command.ts";
import { range, toLines } from "../support/graphs.ts";
import { LONG, PATIENT, SMALL } from "../support/jobs.ts";
import {
  assertProblem,
  DEPLOY_MB,
  documentedMegabytes,
  eventually,
  MANUAL,
  okText,
  pause,
  startServer,
} from "../support/server.ts";

const STOPPING = "shutting down", ignore = Deno.build.os === "windows";
/** Some 20 MB as GEXF, which is more than the sockets hold. */
const WIDE = `graph { ${"h".repeat(20_000)} -- { ${range(1000).join(" ")} } }`;

/** Sends a signal and, as Deploy does, SIGKILL 5 s later. The process must have ended by itself before that. */
async function stopAsDeploy(server, signal = "SIGINT") {
  const timer = setTimeout(() => server.stop("SIGKILL"), 5000);
  const status = await server.stop(signal);
  clearTimeout(timer);
  assert.deepEqual([status.code, status.signal], [0, null]);
  assert.doesNotMatch(server.log, /error/i);
}

Deno.test("it outlives the freeing of memory where native calls are partly denied", async () => {
  const permissions = ["--allow-all", "--deny-ffi=/nowhere"];
  await using server = await startServer(PATIENT, [...permissions, "web/main.ts"]);
  // An engine that has worked for a while frees its memory once it has been idle for 5 s.
  await assert.rejects(server.post(LONG.path, LONG.body, { signal: AbortSignal.timeout(1000) }));
  await okText(server.post("/v1/info", LONG.body));
  await pause(6500);
  await okText(server.post("/v1/info", LONG.body));
});

Deno.test("a program ends once its handler is disposed of, even in the middle of a fit on several threads", async () => {
  const program = `import { createHandler } from "${import.meta.resolve("../../web/handler.ts")}";
    using handler = createHandler({ maxSeconds: 300 });
    const body = Array.from({ length: 150_000 }, (_, at) => at + " " + (at >> 3) + "\\n" + at + " " + (at + 1)).join("\\n");
    handler(new Request("http://localhost/v1/detect?resample=1000", { method: "POST", body }));
    await new Promise((resolve) => setTimeout(resolve, Number(Deno.args[0])));`;
  for (const milliseconds of ["1000", "1500"]) {
    const options = { args: ["eval", program, milliseconds], signal: AbortSignal.timeout(60_000) };
    const { success, stderr } = await new Deno.Command(Deno.execPath(), options).output();
    assert.ok(success, new TextDecoder().decode(stderr));
  }
});

Deno.test("by the manual's formula, the defaults leave a tenth of Deploy's memory free", async () => {
  await using server = await startServer();
  const { detail } = await assertProblem(server.post("/v1/info", new Uint8Array(2 ** 25)), 413);
  const needed = documentedMegabytes(/over (\d+) MB/.exec(detail)[1]);
  assert.ok(needed < 0.9 * DEPLOY_MB, `${needed} MB`);
});

Deno.test("the manual gives Deploy's use policy in its own words", () => {
  assert.ok(MANUAL.includes("Highly CPU-intensive load (e.g. machine learning)"));
});

const ENTRIES = {
  "on Deploy": [{ DENO_DEPLOY: "true" }, ["--allow-all", "web/main.ts"], "SIGINT"],
  "in coterie serve": [{}, ["-NE", `${ROOT}cli/main.ts`, "serve"], "SIGTERM"],
};

for (const [where, [env, args, signal]] of Object.entries(ENTRIES)) {
  Deno.test(`after ${signal} ${where}, each request is answered or refused within 5 s`, { ignore }, async () => {
    await using server = await startServer({ ...PATIENT, ...env }, args);
    const whole = await okText(server.post("/v1/detect?format=gexf", WIDE));
    const unread = await server.post("/v1/detect?format=gexf", WIDE);
    const stalled = new ReadableStream({ start: (stream) => stream.enqueue(new TextEncoder().encode("a b\n")) });
    const refused = [server.post(LONG.path, LONG.body), server.post("/v1/info", stalled)];
    await pause(500);
    const stopped = stopAsDeploy(server, signal);
    await eventually(async () => {
      const response = await server.get("/healthz");
      return await response.text() && response.status === 503;
    }, "the health check failed");
    refused.push(server.post("/v1/info", SMALL), server.post("/v1/info", LONG.body));
    assert.ok(await okText(unread) === whole);
    for (const response of await Promise.all(refused)) {
      assert.equal(response.headers.get("retry-after"), "1");
      await assertProblem(response, 503, STOPPING);
    }
    await stopped;
  });

  Deno.test(`after ${signal} ${where}, jobs that were let in are still done`, { ignore }, async () => {
    await using server = await startServer(env, args);
    const ring = toLines(range(2000).flatMap((at) => [1, 2, 7].map((step) => [at, (at + step) % 2000])));
    const expected = await okText(server.post("/v1/detect", ring));
    let answered = 0;
    const jobs = range(30).map(async () => {
      const response = await server.post("/v1/detect", ring);
      // A slow machine may not get through the queue in time.
      if (!response.ok) return await assertProblem(response, 503, STOPPING);
      assert.ok(await response.text() === expected);
      answered++;
    });
    await Promise.race(jobs);
    const before = answered;
    await Promise.all([...jobs, stopAsDeploy(server, signal)]);
    assert.ok(answered > before);
  });

  Deno.test(`after ${signal} ${where}, an answer is sent to its end`, { ignore }, async () => {
    await using server = await startServer(env, args);
    const unread = await server.post("/v1/detect?format=gexf", WIDE), stopped = stopAsDeploy(server, signal);
    await pause(500);
    assert.match(await okText(unread), /<\/gexf>\s*$/);
    await stopped;
  });
}

Deno.test("a handler that shuts down finishes the jobs that run or wait, and takes no more", async () => {
  using handler = createHandler();
  const post = (body) => handler(new Request("http://localhost/v1/detect", { method: "POST", body }));
  const expected = await okText(post(SMALL)), jobs = [SMALL, SMALL, SMALL, LONG.body, LONG.body].map(post);
  // The large engine has yet to start.
  await pause(20);
  const ended = handler.shutdown(60);
  await assertProblem(post(SMALL), 503, STOPPING);
  await ended;
  for (const job of jobs) assert.equal(await okText(job), expected);
});
