import { Validator } from "npm:@seriousme/openapi-schema-validator@2.12.0";
import { FORMATS } from "../../core/readers/formats.ts";
import { TASK_NAMES, TASKS } from "../../tasks/tasks.ts";
import { assert } from "../support/assert.ts";
import { coterie, ROOT } from "../support/command.ts";
import { gzip, memberSets } from "../support/graphs.ts";
import { assertProblem, form, okText, startServer } from "../support/server.ts";

const EDGES = [["a", "b"], ["b", "c"], ["c", "a"], ["x", "y"], ["y", "z"], ["z", "x"]];
const TEXT = EDGES.map((edge) => `${edge}\n`).join(""), GROUPS = [["a", "b", "c"], ["x", "y", "z"]];
const TABLE = "node,colour\na,red\nb,red\nc,red\nx,blue\ny,blue\nz,blue\n";
const typed = (type, more) => ({ headers: { "content-type": type, ...more } }), JSON_TYPE = typed("application/json");

Deno.test("requests", async (t) => {
  await using server = await startServer();
  const detected = async (query, body, init) => JSON.parse(await okText(server.post(`/v1/detect${query}`, body, init)));

  await t.step("a graph comes as the body, as a part or in JSON, gzipped or not", async () => {
    const field = new FormData(), encoded = new Response(form({ graph: TEXT }));
    field.append("graph", TEXT);
    field.append("attributes", new File([], ""));
    const links = EDGES.map(([source, target]) => ({ source, target }));
    const ways = [
      [TEXT],
      [TEXT, typed("application/x-www-form-urlencoded")],
      [await gzip(TEXT)],
      [await gzip(TEXT), typed("text/csv", { "content-encoding": "gzip" })],
      [new Blob([TEXT]).stream()],
      [form({ graph: await gzip(TEXT) })],
      [field],
      [await gzip(await encoded.bytes()), typed(encoded.headers.get("content-type"), { "content-encoding": "gzip" })],
      ...[EDGES, { edges: EDGES }, { graph: TEXT }, { graph: { edges: EDGES }, attributes: null }, { graph: {}, links }]
        .map((value) => [JSON.stringify(value), JSON_TYPE]),
      [`{ /* "a": { */ "graph" : ${JSON.stringify(TEXT)} // b, c\n, }`, JSON_TYPE],
      [JSON.stringify({ title: '"},{\\', edges: EDGES }), JSON_TYPE],
      [JSON.stringify({ edges: EDGES }), typed("application/x-www-form-urlencoded")],
    ];
    for (const [body, init] of ways) assert.deepEqual(memberSets(await detected("", body, init)), GROUPS);
  });

  await t.step("long ids in JSON stay whole", async () => {
    const { communities } = await detected("", '{"graph":[[12345678901234567890,12345678901234567891]]}', JSON_TYPE);
    assert.deepEqual(communities[0].members, ["12345678901234567890", "12345678901234567891"]);
  });

  await t.step("attributes come as a part, or in JSON, and choose the method", async () => {
    const inJson = await detected("?k=2", JSON.stringify({ graph: EDGES, attributes: TABLE }), JSON_TYPE);
    assert.deepEqual(await detected("?k=2", form({ graph: TEXT, attributes: TABLE })), inJson);
    assert.deepEqual([inJson.method, inJson.attributes.used], ["block-model", { category: ["colour"] }]);
    const records = TABLE.trim().split("\n").slice(1).map((row) => row.split(","));
    for (
      const attributes of [
        records.map(([node, colour]) => ({ node, colour })),
        Object.fromEntries(records.map(([node, colour]) => [node, { colour }])),
      ]
    ) {
      assert.deepEqual(await detected("?k=2", JSON.stringify({ graph: EDGES, attributes })), inJson);
    }
    const scores = await okText(
      server.post("/v1/evaluate", JSON.stringify({ found: inJson, truth: GROUPS }), JSON_TYPE),
    );
    assert.equal(JSON.parse(scores).f1, 1);
  });

  await t.step("a flag stands alone, is true or false, or starts with no-", async () => {
    const weighted = "source,target,weight\na,b,2\nb,c,5\n",
      weightsOf = async (query) => (await detected(query, weighted)).treatment.weights;
    for (const query of ["?no-weights", "?weights=false", "?no-weights=1", "?--no-weights"]) {
      assert.equal(await weightsOf(query), "none");
    }
    for (const query of ["", "?weights", "?no-weights=FALSE"]) assert.equal(await weightsOf(query), "used");
    for (const query of ["?tight-only", "?tightOnly=true"]) {
      assert.equal((await detected(query, TEXT)).options.tightOnly, true);
    }
    assert.equal((await detected("?no-network", TEXT)).network, undefined);
  });

  await t.step("a level goes by its name or its number, and a partition has a row for each node", async () => {
    const shared = Deno.readFileSync(`${ROOT}tests/cases/shared-node.txt`);
    for (const level of ["main", "coarse", "fine", 1]) {
      const { options, levels } = await detected(`?level=${level}`, shared);
      assert.deepEqual([options.level, levels.length], [level, 1]);
    }
    const rowsOfBridge = async (query) =>
      (await okText(server.post(`/v1/detect?format=csv&level=fine${query}`, shared))).match(/^bridge,/gm).length;
    for (const query of ["", "&partition=false"]) assert.equal(await rowsOfBridge(query), 2);
    for (const query of ["&partition", "&partition=true"]) assert.equal(await rowsOfBridge(query), 1);
    await assertProblem(server.post("/v1/detect?level=9", shared), 422, "no level 9");
  });

  await t.step("a wrong option or part is refused by name", async () => {
    const refused = (query, body, ...texts) => assertProblem(server.post(`/v1/detect${query}`, body), 400, ...texts);
    await refused("?k=0", TEXT, "k must be a whole number");
    await refused("?k", TEXT, "k needs a value");
    await refused("?level=top", TEXT, "level must be main, coarse, fine or a whole number");
    await refused("?seeds=1", TEXT, "Did you mean ?seed?");
    await refused("?tight-only=maybe", TEXT, "true or false");
    await refused("?epochs=3", TEXT, "belongs to another method");
    await refused("?format=pdf", TEXT, "csv, cmty, json, gexf, graphml or html");
    for (const name of ["output", "attributes", "url", "__proto__"]) {
      await refused(`?${name}=/etc/passwd`, TEXT, "no option");
    }
    await refused("", form({ attributes: TABLE }), "graph is missing");
    await refused("", form({ graph: TEXT, k: "2" }), '"k"', "options go in the query");
    for (
      const more of [
        { k: 2 },
        { options: { k: 2 } },
        { attributes: TABLE },
        { attributes: [{ id: "a" }] },
        { tightOnly: true },
      ]
    ) {
      await assertProblem(server.post("/v1/detect", JSON.stringify({ edges: EDGES, ...more })), 400, "query");
      await assertProblem(
        server.post("/v1/detect", JSON.stringify({ edges: EDGES, ...more }), JSON_TYPE),
        400,
        "query",
      );
    }
    await assertProblem(server.post("/v1/detect", JSON.stringify({ graph: TEXT, k: 2 }), JSON_TYPE), 400, "query");
    await assertProblem(
      server.post("/v1/detect", JSON.stringify({ graph: EDGES, atributes: TABLE }), JSON_TYPE),
      400,
      '"atributes"',
    );
    await assertProblem(server.post("/v1/evaluate", JSON.stringify({ found: GROUPS, truht: GROUPS })), 400, '"truht"');
    await assertProblem(server.post("/v1/evaluate", "a b c\n"), 400, "TRUTH is missing");
  });

  await t.step("a body that the client has mangled is refused, not misread", async () => {
    const curled = server.post("/v1/detect", TEXT.replaceAll("\n", ""), typed("application/x-www-form-urlencoded"));
    await assertProblem(curled, 400, "--data-binary");
    await assertProblem(server.post("/v1/detect", "--x\r\nbroken", typed("multipart/form-data")), 400, "damaged");
    const field = [
      '--x\r\nContent-Disposition: form-data; name="graph"\r\n\r\nZo',
      new Uint8Array([0xeb]),
      ",b\n\r\n--x--\r\n",
    ];
    await assertProblem(
      server.post("/v1/detect", new Blob(field), typed("multipart/form-data; boundary=x")),
      422,
      "UTF-8",
    );
    await assertProblem(server.post("/v1/detect", '{"edges": [', JSON_TYPE), 422, "cut off");
    await assertProblem(server.post("/v1/detect", TEXT, typed("text/csv", { "content-encoding": "br" })), 415, "gzip");
    await assertProblem(server.post("/v1/detect"), 422, "empty");
  });

  await t.step("notes come in a header, in which names stay text", async () => {
    const response = await server.post("/v1/detect?format=csv", "source,target\nZoë😀,b\nzoë😀,b\n");
    assert.equal(response.headers.get("content-type"), "text/csv; charset=utf-8");
    assert.match(await response.text(), /^node,community,strength,level\n/);
    assert.ok(JSON.parse(response.headers.get("coterie-notes")).some((note) => note.includes("Zoë😀")));
  });

  await t.step("other paths and methods get problem documents", async () => {
    await assertProblem(server.get("/v2/detect"), 404);
    await assertProblem(server.get("/deno.json"), 404);
    const response = await server.get("/v1/detect");
    assert.equal(response.headers.get("allow"), "POST");
    await assertProblem(response, 405);
    await assertProblem(server.post("/healthz", "x"), 405);
    assert.deepEqual(JSON.parse(await okText(server.get("/healthz"))), { status: "ok" });
  });

  await t.step("the OpenAPI document is valid, and has each of the command's options", async () => {
    const document = JSON.parse(await okText(server.get("/v1/openapi.json")));
    assert.deepEqual(await new Validator().validate(structuredClone(document)), { valid: true });
    for (const task of TASK_NAMES) {
      const LOCAL = ["output", "quiet", "json", ...Object.keys((await TASKS[task]()).files)];
      const { stdout } = await coterie([task, "--help"]), { parameters } = document.paths[`/v1/${task}`].post;
      const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?--?(?:\[no-\])?([\w-]+)/gm)].map(([, flag]) => flag);
      assert.deepEqual(
        new Set(parameters.map(({ name }) => name)),
        new Set(flags.filter((flag) => !LOCAL.includes(flag))),
      );
      if (!flags.includes("input-format")) continue;
      assert.deepEqual(parameters.find(({ name }) => name === "input-format").schema.enum, Object.keys(FORMATS));
    }
    assert.doesNotMatch(JSON.stringify(document), /\s--?[a-z]/);
    const start = document.paths["/v1/detect"].post.parameters.find(({ name }) => name === "start");
    assert.deepEqual(start["x-methods"], ["community-gan", "gcdnmf"]);
    const schemaOf = (option) =>
      document.paths["/v1/detect"].post.parameters.find(({ name }) => name === option).schema;
    assert.deepEqual([schemaOf("partition").default, schemaOf("header").default], [false, undefined]);
    assert.deepEqual(schemaOf("level").anyOf, [{ enum: ["main", "coarse", "fine"] }, { pattern: "^[1-9][0-9]*$" }]);
  });

  await t.step("nothing of a graph is logged", () => assert.doesNotMatch(server.log, /Zoë|12345678901|passwd/));
});

Deno.test("a token guards the jobs, and nothing else", async () => {
  await using server = await startServer({ COTERIE_TOKEN: "s3same" });
  for (
    const headers of [{}, { authorization: "Bearer s3sam" }, { authorization: "s3same" }, { authorization: "Bearer " }]
  ) {
    for (const path of ["/v1/info/", ...TASK_NAMES.map((task) => `/v1/${task}`)]) {
      const response = await server.post(path, TEXT, { headers });
      assert.equal(response.headers.get("www-authenticate"), "Bearer");
      await assertProblem(response, 401);
    }
  }
  await okText(server.post("/v1/detect", TEXT, { headers: { authorization: "bearer s3same" } }));
  for (const path of ["/", "/healthz", "/v1/openapi.json"]) await okText(server.get(path));
  assert.ok(!server.log.includes("s3same"));
});

Deno.test("only pages of the allowed origins may call it", async () => {
  const from = (origin, more) => ({ headers: { origin, ...more } }), ALLOW = "access-control-allow-origin";
  await using closed = await startServer();
  await assertProblem(closed.post("/v1/info", TEXT, from("https://example.org")), 403);
  await assertProblem(closed.post("/v1/info", TEXT, from("null")), 403);
  await okText(closed.post("/v1/info", TEXT, from(closed.url)));

  await using open = await startServer({
    COTERIE_ORIGINS: "https://a.example, HTTPS://Example.org/",
    COTERIE_TOKEN: "t",
  });
  const asking = from("https://example.org", { "access-control-request-method": "POST" });
  const preflight = await open.get("/v1/info", { method: "OPTIONS", ...asking });
  assert.deepEqual([preflight.status, preflight.headers.get(ALLOW)], [204, "https://example.org"]);
  for (const [authorization, status] of [["Bearer t", 200], ["", 401]]) {
    const response = await open.post("/v1/info", TEXT, from("https://example.org", { authorization }));
    assert.deepEqual([response.status, response.headers.get(ALLOW)], [status, "https://example.org"]);
    await response.text();
  }
  await assertProblem(open.post("/v1/info", TEXT, from("https://example.org.example")), 403);
});

Deno.test("a wrong setting stops the server with a message", async () => {
  await assert.rejects(startServer({ COTERIE_MAX_MB: "lots" }), /COTERIE_MAX_MB must be a number/);
  await assert.rejects(startServer({ COTERIE_ORIGINS: "example.org" }), /is no origin/);
});

Deno.test("coterie serve listens on loopback, and says what it lacks", async () => {
  const serve = (permissions, ...flags) => startServer({}, [...permissions, `${ROOT}cli/main.ts`, "serve", ...flags]);
  await using server = await serve(["-N"], "--port", "0", "--max-mb", "0.01");
  assert.match(server.log, /no token is asked for\.\nListening on http:\/\/127\.0\.0\.1:/);
  await okText(server.post("/v1/info", TEXT));
  await assertProblem(server.post("/v1/info", TEXT.repeat(1000)), 413, "10.2 kB");
  await assert.rejects(
    serve(["-NE"], "--port", new URL(server.url).port),
    /address already in use\. Give another --port/,
  );
  await using usual = await serve(["-NE"]);
  await assertProblem(usual.post("/v1/info", new Uint8Array(2 ** 25)), 413, "over 16 MB");
  await assert.rejects(serve(["-E"]), /Run it with --allow-net/);
  await assert.rejects(serve(["-N"], "--host", "0.0.0.0"), /Without --allow-env/);
});
