import { assert } from "../support/assert.ts";
import { finish, ROOT } from "../support/command.ts";
import { gzip, range, toLines } from "../support/graphs.ts";
import { LONG, PATIENT, SMALL } from "../support/jobs.ts";
import {
  assertProblem,
  BEHIND_PROXY,
  eventually,
  form,
  fromClient,
  IS_LINUX,
  okText,
  pause,
  startServer,
} from "../support/server.ts";

const MB = 2 ** 20;

Deno.test("size", async (t) => {
  await using server = await startServer({ COTERIE_MAX_MB: "2" });
  const refused = (path, body, ...texts) => assertProblem(server.post(`/v1/${path}`, body), 413, ...texts);

  await t.step("a body is refused by its declared length, or as it streams", async () => {
    await refused("detect", "a b\n".repeat(MB), "over 2 MB");
    let sent = 0;
    const peak = () => IS_LINUX ? server.megabytes("VmHWM") : 0, before = peak();
    const huge = new ReadableStream({
      pull: (stream) =>
        (sent += 2 ** 16) > 200 * MB ? stream.close() : stream.enqueue(new Uint8Array(2 ** 16).fill(10)),
    });
    await refused("detect", huge, "over 2 MB");
    // The client gets to finish and to read the refusal, but what it sent was not kept.
    assert.ok(sent > 200 * MB);
    assert.ok(peak() - before < 150, `${peak() - before} MB`);
  });

  await t.step("and after inflation", async () => {
    const bomb = await gzip(`# ${"-".repeat(1000)}\n`.repeat(30_000));
    await refused("detect", bomb, "over 2 MB");
    await refused(
      "info",
      form({ graph: SMALL, attributes: await gzip(`id,a\n${"0,x\n".repeat(MB)}`) }),
      "attributes",
      "over 2 MB",
    );
  });

  await t.step("a short file cannot stand for a huge graph", async () => {
    const names = (prefix) => range(3000).map((at) => prefix + at).join(" ");
    await refused("info", "*Vertices 900000\n*Edges\n1 2\n", "50,000 nodes");
    await refused("info", `graph { { ${names("a")} } -- { ${names("b")} } }`, "250,000 edges");
    await refused("info", toLines(range(30_000).map((at) => [`a${at}`, `b${at}`])), "50,000 nodes");
  });

  await t.step("nor for a huge answer or a huge fit", async () => {
    const hub = "h".repeat(100_000), body = `graph { ${hub} -- { ${range(1000).join(" ")} } }`;
    await refused("detect?format=gexf", body, "answer would be over 6 MB");
    const chain = toLines(range(20_000).map((at) => [at, at + 1]));
    await refused(
      "detect?method=block-model&k=1000&max-memory=4096",
      chain,
      "40 MB are allowed. To go on, give a smaller ?k",
    );
  });

  await t.step("a job that outgrows a small one's allowance is still done", async () => {
    const pairs = toLines(range(20_000).map((at) => [2 * at, 2 * at + 1]));
    assert.equal(JSON.parse(await okText(server.post("/v1/info", pairs))).nodes, 40_000);
  });
});

Deno.test("too much work is refused, at once where it can be foreseen", async () => {
  await using server = await startServer({ COTERIE_MAX_SECONDS: "5" });
  await assertProblem(server.post(LONG.path, SMALL), 422, "samples", "?epochs");
  const hub = toLines(range(20_000).map((at) => ["hub", `a${at}`, `b${at}`]));
  await assertProblem(
    server.post("/v1/evaluate?found-layout=cmty&truth-layout=cmty", form({ found: hub, truth: hub })),
    422,
    "steps",
  );
  await assertProblem(
    server.post("/v1/evaluate?found-layout=cmty", form({ found: hub, graph: hub.replace(/\tb\d+/g, "") })),
    422,
    "steps",
  );
  await using hasty = await startServer({ COTERIE_MAX_SECONDS: "0.3" });
  const ring = toLines(range(3000).flatMap((at) => [1, 2, 7].map((step) => [at, (at + step) % 3000])));
  await assertProblem(
    hasty.post("/v1/detect?method=gcdnmf&k=200&rounds=100000&start=random", ring),
    422,
    "took over 0.3 s",
  );
  await okText(hasty.post("/v1/info", SMALL));
});

Deno.test("long jobs block neither the health check nor a small job, and too many are turned away", async () => {
  await using server = await startServer({ ...PATIENT, ...BEHIND_PROXY });
  const leaving = new AbortController(), answers = [];
  const jobs = range(5).map((client) =>
    server.post(LONG.path, LONG.body, { signal: leaving.signal, headers: fromClient(client) }).then(
      (answer) => answers.push(answer),
      () => {},
    )
  );
  await eventually(() => answers.length === 2, "two were turned away");
  await okText(server.get("/healthz"));
  await Promise.all(range(8).map(() => okText(server.post("/v1/detect", SMALL))));
  assert.equal(answers.length, 2);
  for (const answer of answers) {
    assert.equal(answer.headers.get("retry-after"), "5");
    await assertProblem(answer, 503);
  }

  leaving.abort();
  await Promise.all(jobs);
  // It could only run once the three others have stopped.
  await eventually(async () => {
    const response = await server.post("/v1/info", LONG.body);
    return await response.text() && response.ok;
  }, "a large job ran");
  if (!IS_LINUX) return;
  await eventually(async () => {
    const before = server.cpuSeconds();
    await pause(300);
    return server.cpuSeconds() - before < 0.02;
  }, "the server fell idle");
});

Deno.test("a long job with a small body gives up its place among the small ones", async () => {
  await using server = await startServer(PATIENT);
  const leaving = new AbortController();
  const jobs = range(2).map(() =>
    server.post("/v1/detect?method=community-gan&epochs=10000&passes=14", SMALL, { signal: leaving.signal }).then(
      (answer) => answer.text(),
      () => "left",
    )
  );
  await pause(200);
  await okText(server.post("/v1/detect", SMALL));
  leaving.abort();
  assert.ok((await Promise.all(jobs)).includes("left"));
});

Deno.test("clients that stall in their bodies keep no other out", async () => {
  await using server = await startServer();
  const address = { hostname: "127.0.0.1", port: Number(new URL(server.url).port) };
  const start = new TextEncoder().encode("POST /v1/info HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000\r\n\r\na b\n");
  const stalled = await Promise.all(range(100).map(() => Deno.connect(address)));
  await Promise.all(stalled.map((connection) => connection.write(start)));
  for (const body of [SMALL, LONG.body]) await okText(server.post("/v1/info", body));
  for (const connection of stalled) connection.close();
  await okText(server.post("/v1/info", SMALL));
  assert.doesNotMatch(server.log, /error/i);
});

Deno.test("a handler that is disposed of in the middle of its jobs lets the process end", async () => {
  const program = `import { createHandler } from ${JSON.stringify(`${ROOT}web/handler.ts`)};
    const handler = createHandler({ maxSeconds: 3600 }), init = { method: "POST", body: ${JSON.stringify(SMALL)} };
    const answers = [1, 2, 3].map(() => handler(new Request("http://localhost${LONG.path}", init)));
    setTimeout(handler[Symbol.dispose], 200);
    console.log((await Promise.all(answers)).map(({ status }) => status).join());`;
  const { stdout } = await finish(
    new Deno.Command(Deno.execPath(), { args: ["eval", program], cwd: ROOT, stdout: "piped", stderr: "piped" }).spawn(),
  );
  assert.equal(stdout, "408,408,408\n");
});
