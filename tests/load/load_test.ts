import { Random } from "../../core/collections/random.ts";
import { detect, readAttributes, readGraph, writeResult } from "../../mod.ts";
import { LARGE, SPARSE } from "../../scripts/planted.ts";
import { assert } from "../support/assert.ts";
import { ROOT } from "../support/command.ts";
import { gzip, plantedGraph, range, toLines } from "../support/graphs.ts";
import { assertProblem, BEHIND_PROXY, form, fromClient, IS_LINUX, pause, startServer } from "../support/server.ts";

const SECONDS = 60, CLIENTS = 8;

const example = (name) => Deno.readTextFileSync(`${ROOT}examples/${name}`);

/** A request, with what the library answers to the same. */
async function good(name, text, options = {}, table = undefined) {
  const graph = await readGraph(text), attributes = table && await readAttributes(table, { graph });
  const answer = [...writeResult(await detect(graph, { ...options, attributes }), "json", { graph })].join("");
  return {
    name,
    query: `?${new URLSearchParams(options)}`,
    body: table ? form({ graph: text, attributes: table }) : text,
    answer,
  };
}

Deno.test("a minute of good, bad, oversized and abandoned requests gets right answers in flat memory", async () => {
  const sparse = toLines(plantedGraph(SPARSE, 1).edges),
    large = toLines(plantedGraph({ ...LARGE, nodes: 30_000 }, 1).edges);
  const kinds = [
    ...await Promise.all(range(3).map((seed) => good("small", example("kitchen.csv"), { seed }))),
    await good("attributes", example("market.csv"), { k: 3 }, example("market-traders.csv")),
    await good("game", example("kitchen.csv"), { method: "community-gan" }),
    await good("medium", sparse),
    await good("large", large),
    { name: "bad weight", body: "source,target,weight\na,b,1\nb,c,lots\n", status: 422 },
    { name: "binary", body: Uint8Array.from(range(5000), (at) => at * 37), status: 422 },
    { name: "bad option", query: "?k=none", body: sparse, status: 400 },
    { name: "oversized", body: new Uint8Array(17 * 2 ** 20).fill(10), status: 413 },
    { name: "bomb", body: await gzip(`# ${"-".repeat(1000)}\n`.repeat(40_000)), status: 413 },
    { name: "abandoned", query: "?method=community-gan&epochs=150", body: sparse, leavesAfter: 40 },
  ];
  await using server = await startServer(BEHIND_PROXY);
  const end = performance.now() + 1000 * SECONDS, answered = new Map(), megabytes = [];
  let turnedAway = 0;
  const send = async ({ name, query = "", body, answer, status, leavesAfter }, headers) => {
    const leaving = new AbortController();
    const sent = server.post(`/v1/detect${query}`, body, { signal: leaving.signal, headers });
    if (leavesAfter) return await Promise.all([sent.catch(() => {}), pause(leavesAfter).then(() => leaving.abort())]);
    const response = await sent;
    if (response.status === 503) {
      assert.ok(response.headers.get("retry-after") > 0);
      turnedAway++;
      await assertProblem(response, 503);
      return await pause(20);
    }
    if (status) await assertProblem(response, status);
    else assert.ok(await response.text() === answer, `${name}: ${response.status}`);
    answered.set(name, 1 + (answered.get(name) ?? 0));
  };
  const client = async (number) => {
    const random = new Random(number);
    while (performance.now() < end) await send(kinds[random.below(kinds.length)], fromClient(number));
  };
  const watch = async () => {
    for (; IS_LINUX && performance.now() < end; await pause(250)) megabytes.push(server.megabytes());
  };
  await Promise.all([watch(), ...range(CLIENTS).map(client)]);

  for (const { name, leavesAfter } of kinds) {
    assert.ok(leavesAfter || answered.get(name) > 0, `no ${name} one was answered`);
  }
  assert.equal(server.log.trim().split("\n").length, 1, server.log);
  if (!IS_LINUX) return;
  // The first quarter fills the engines and the allocator's pools.
  const quarters = range(4).map((at) => megabytes.slice(at * megabytes.length / 4, (at + 1) * megabytes.length / 4));
  const medians = quarters.map((values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]));
  await pause(6000);
  console.log(Object.fromEntries(answered), {
    turnedAway,
    medians,
    peak: server.megabytes("VmHWM"),
    idle: server.megabytes(),
  });
  assert.ok(medians[3] < 1.15 * medians[1], `${medians}`);
});
