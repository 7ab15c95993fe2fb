// No client can keep the others out, or make them wait behind all of its jobs.
import { createHandler } from "../../web/handler.ts";
import { assert } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { LONG, PATIENT, SMALL } from "../support/jobs.ts";
import {
  assertProblem,
  BEHIND_PROXY,
  eventually,
  fromClient,
  IS_LINUX,
  okText,
  pause,
  startServer,
} from "../support/server.ts";

const SHARE_USED = "as one client may";

/** One client asks for all three large places, and gets two. Another's job is then done once those are given up. */
async function assertPlaceIsLeft(server, greedy, other) {
  const leaving = new AbortController(), answers = [];
  const jobs = range(3).map((at) =>
    server.post(LONG.path, LONG.body, { signal: leaving.signal, ...greedy(at) })
      .then((answer) => answers.push(answer), () => {})
  );
  await eventually(() => answers.length === 1, "one was turned away");
  assert.equal(answers[0].headers.get("retry-after"), "5");
  await assertProblem(answers[0], 503, SHARE_USED);
  const waiting = server.post("/v1/info", LONG.body, other);
  await pause(500);
  leaving.abort();
  await Promise.all(jobs);
  await okText(waiting);
}

Deno.test({
  name: "a client is known by its connection's address, whatever its headers say",
  // Only there is all of 127.0.0.0/8 this machine.
  ignore: !IS_LINUX,
  async fn() {
    await using server = await startServer(PATIENT);
    using client = Deno.createHttpClient({ localAddress: "127.0.0.2" });
    const names = ["x-forwarded-for", "x-real-ip", "x-deno-client-address", "cf-connecting-ip"];
    const claiming = (at) => ({ headers: names.map((name) => [name, `192.0.2.${at}:80`]) });
    await assertPlaceIsLeft(server, claiming, { client });
  },
});

Deno.test("on Deploy that is the address which the runtime has from the platform's proxy", async () => {
  await using server = await startServer({ ...PATIENT, DENO_DEPLOY: "true", DENO_TRUST_PROXY_HEADERS: "1" });
  const from = (address) => ({ headers: { "x-deno-client-address": address } });
  const answers = [];
  const send = (address) =>
    server.post(LONG.path, LONG.body, from(address)).then((answer) => answers.push(answer), () => {});
  const jobs = range(3).map((port) => send(`[::ffff:192.0.2.1]:${1000 + port}`));
  await eventually(() => answers.length === 1, "one was turned away");
  await assertProblem(answers[0], 503, SHARE_USED);
  // Of two more clients, one gets the last place.
  jobs.push(send("[::ffff:192.0.2.2]:1000"), send("[2001:db8::1]:1000"));
  await eventually(() => answers.length === 2, "another was turned away");
  await assertProblem(answers[1], 503, "as it can take");
  await server.stop("SIGKILL");
  await Promise.all(jobs);
  assert.equal(answers.length, 2);
});

Deno.test("behind a proxy, only the entry that the proxy added counts", async () => {
  await using server = await startServer({ ...PATIENT, ...BEHIND_PROXY });
  const claiming = (at) => ({ headers: { "x-forwarded-for": `198.51.100.${at}, 192.0.2.1` } });
  await assertPlaceIsLeft(server, claiming, { headers: fromClient(2) });
  await assert.rejects(startServer({ COTERIE_CLIENT_HEADER: "X-Real-IP: 1" }), /is no header's name/);
});

/** Calls a handler as `Deno.serve` does. */
function post(handler, hostname, path, body, init) {
  const request = new Request(`http://localhost${path}`, { method: "POST", body, ...init });
  return handler(request, { remoteAddr: { transport: "tcp", hostname, port: 1000 } });
}

/** A body that never gets past these bytes, until its `end` is called. */
function stalled(bytes) {
  let controller;
  const body = new ReadableStream({ start: (given) => (controller = given).enqueue(new Uint8Array(bytes).fill(10)) });
  return { body, end: () => controller.error(new Error("left")) };
}

/** Whether each of these addresses in turn is let in with a stalled body of this size. */
async function admitted(handler, addresses, bytes, headerOf = () => ({})) {
  const bodies = addresses.map(() => stalled(bytes)), responses = [];
  for (const [at, address] of addresses.entries()) {
    responses.push(post(handler, address, "/v1/info", bodies[at].body, { headers: headerOf(at) }));
    await pause(0);
  }
  for (const { end } of bodies) end();
  return (await Promise.all(responses)).map(({ status }) => status !== 503);
}

Deno.test("the ways to write one address, and the addresses of one IPv6 network, are one client", async () => {
  using handler = createHandler({ clientHeader: "x-real-ip" });
  const LARGE = 2 ** 20 + 1;
  for (
    const addresses of [
      ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1:81", "192.0.2.10"],
      ["192.0.2.1", "[::FFFF:192.0.2.1]:80", "192.0.2.1", "::ffff:192.0.2.2"],
      ["2001:db8::1", "2001:DB8:0:0:a:b:c:d", "[2001:db8::2:3]:80", "2001:db8:0:1::1"],
      ["2001:db8:1:2::", "2001:db8:1:2:3::", "2001:0db8:1:2::9", "2001:db8:1::2"],
      ["unknown", "unknown", "unknown", "::1"],
    ]
  ) {
    const named = (at) => ({ "x-real-ip": addresses[at] }), proxy = addresses.map(() => "127.0.0.1");
    assert.deepEqual(await admitted(handler, addresses, LARGE), [true, true, false, true], `${addresses}`);
    assert.deepEqual(await admitted(handler, proxy, LARGE, named), [true, true, false, true], `${addresses}`);
  }
  const unknown = range(4).map(() => undefined);
  assert.deepEqual(await admitted(handler, unknown, LARGE), [true, true, true, false]);
});

Deno.test("a client gets half of the room for small bodies, and the next half of the rest", async () => {
  using handler = createHandler();
  const addresses = ["192.0.2.1", "192.0.2.2", "192.0.2.3"].flatMap((address) => range(20).map(() => address));
  const isIn = await admitted(handler, addresses, 2 ** 20);
  assert.deepEqual(range(3).map((at) => isIn.slice(20 * at, 20 * at + 20).filter(Boolean).length), [16, 8, 4]);
});

Deno.test("a client gets half of the places for small jobs, and another's job does not wait for them", async () => {
  using handler = createHandler();
  const ended = [];
  const send = async (address) => {
    const response = await post(handler, address, "/v1/detect", SMALL);
    if (response.ok) ended.push(address);
    else await assertProblem(response, 503, SHARE_USED);
  };
  await Promise.all([...range(70).map(() => send("192.0.2.1")), send("192.0.2.2")]);
  assert.equal(ended.length, 32 + 1);
  // Its job is the third to start, on an engine that is warm.
  assert.notEqual(ended.at(-1), "192.0.2.2");
});

Deno.test("clients take turns", async () => {
  using handler = createHandler();
  const ended = [];
  await Promise.all(["192.0.2.1", "192.0.2.1", "192.0.2.2"].map(async (address) => {
    await okText(post(handler, address, "/v1/info", LONG.body));
    ended.push(address);
  }));
  assert.deepEqual(ended, ["192.0.2.1", "192.0.2.2", "192.0.2.1"]);
});

Deno.test("a client that does not take its answers keeps no other out", async () => {
  using handler = createHandler();
  // Some 2.9 MB as GEXF.
  const body = `graph { ${"h".repeat(10_000)} -- { ${range(280).join(" ")} } }`, responses = [];
  for (const _ of range(12)) responses.push(await post(handler, "192.0.2.1", "/v1/detect?format=gexf", body));
  await okText(post(handler, "192.0.2.2", "/v1/detect?format=gexf", body));
  assert.deepEqual(responses.map(({ status }) => status), range(12).map((at) => at < 6 ? 200 : 503));
  for (const response of responses) await response.body.cancel();
  await okText(post(handler, "192.0.2.1", "/v1/detect?format=gexf", body));
});
