// The routes of predict, motifs and export, and the questions about a result.
import { assert } from "../support/assert.ts";
import { coterie, inFolder, ROOT } from "../support/command.ts";
import { clique, randomEdges, range, toLines } from "../support/graphs.ts";
import { assertProblem, form, okText, startServer } from "../support/server.ts";

const example = (name) => Deno.readTextFileSync(`${ROOT}examples/${name}`);
const graph = example("kitchen.csv"), communities = example("kitchen-cuisines.cmty"), sets = "basil,cocoa\n";

Deno.test("predict, motifs and export", async (t) => {
  await using server = await startServer();
  const post = (path, body) => server.post(`/v1/${path}`, typeof body === "string" ? body : form(body));
  const result = await okText(post("detect", graph)), bare = await okText(post("detect?no-network", graph));

  await t.step(
    "answer what the command writes",
    () =>
      inFolder({ graph, communities, sets, result, bare }, async (cwd) => {
        const cases = [
          ["predict", graph, "predict graph --json"],
          ["predict?size=3&node=basil&node=cocoa", graph, "predict graph --json --size 3 --node basil --node cocoa"],
          ["predict?holdout=0.2&seed=3", graph, "predict graph --json --holdout 0.2 --seed 3"],
          ["predict?method=community-gan&epochs=2", graph, "predict graph --json --method community-gan --epochs 2"],
          ["predict", { graph, sets }, "predict graph --json --sets sets"],
          ["predict", JSON.stringify({ graph, sets }), "predict graph --json --sets sets"],
          ["motifs?effort=0", graph, "motifs graph --json --effort 0"],
          ["motifs?size=4", { graph, communities }, "motifs graph --json --size 4 --communities communities"],
          ["detect?resample=3&format=csv", graph, "detect graph --resample 3"],
          ["detect?around=basil,cocoa&format=csv", graph, "detect graph --around basil,cocoa"],
          ["detect?seed=3", { graph, like: result }, "detect graph --format json --seed 3 --like result"],
          ["evaluate?matches", { found: result, truth: communities }, "evaluate result communities --json --matches"],
          ["export?around=basil", result, "export result --format json --around basil"],
          ["export?min-size=10", result, "export result --format json --min-size 10"],
          ["export?format=csv&partition", `{"result":${result}}`, "export result --partition"],
          ...["cmty", "gexf", "graphml", "html"].map((format) => {
            return [`export?format=${format}`, { result: bare, graph }, `export bare --graph graph --format ${format}`];
          }),
        ];
        for (const [path, body, line] of cases) {
          const { code, stdout } = await coterie(line.split(" "), { cwd });
          assert.equal(code, 0, line);
          assert.ok(await okText(post(path, body)) === stdout, path);
        }
      }),
  );

  await t.step("refuse bad input with a code, and with options spelled as parameters", async () => {
    const cases = [
      ["predict?holdout=0.1&top=3", graph, 400, "conflicting-options", "holdout", "either ?holdout or ?top"],
      ["predict?top=3", { graph, sets }, 400, "conflicting-options", "sets", "either the part sets or ?top"],
      ["predict?disjoint", graph, 400, "missing-option", "disjoint", "Add holdout=0.1"],
      ["predict?epochs=2", graph, 400, "conflicting-options", "epochs", "Add method=community-gan"],
      ["predict?method=leiden", graph, 400, "bad-option", "method", "agm or community-gan"],
      ["motifs?size=7", graph, 400, "bad-option", "size", "from 2 to 6"],
      ["motifs", { communities }, 400, "missing-option", undefined, "graph is missing"],
      ["export?min-size=0", result, 400, "bad-option", "min-size", "?min-size must be"],
      ["export?format=gexf", bare, 422, "unsuitable", "graph", "Add the part graph"],
    ];
    for (const [path, body, status, code, option, text] of cases) {
      const problem = await assertProblem(post(path, body), status, text);
      assert.deepEqual([problem.code, problem.option], [code, option], path);
    }
    await assertProblem(post("predict?node=nobody", graph), 422, '"nobody" is not a node');
    const { file, line } = await assertProblem(post("predict", { graph, sets: `${sets}basil,nobody\n` }), 422);
    assert.deepEqual([file, line], ["sets", 2]);
    await assertProblem(post("export", graph), 422, "not a saved result");
    await assertProblem(post("export?format=gexf", { result: bare, graph: "a b\n" }), 422, "the same graph");
  });

  await t.step("spell their notes likewise", async () => {
    const notesOf = async (path, body) => {
      const response = await post(path, body);
      await okText(response);
      return JSON.parse(response.headers.get("coterie-notes")).join();
    };
    assert.match(await notesOf("motifs?effort=0", graph), /A higher \?effort may/);
    assert.match(await notesOf("export?min-size=1000", result), /Lower \?threshold or \?min-size/);
  });
});

Deno.test("they keep to the limits on size and memory", async () => {
  await using server = await startServer({ COTERIE_MAX_MB: "1" });
  const refused = (path, body, ...texts) => assertProblem(server.post(`/v1/${path}`, body), 413, ...texts);
  for (const task of ["predict", "motifs"]) await refused(task, "*Vertices 900000\n*Edges\n1 2\n", "25,000 nodes");
  await refused("predict?top=4000&node=basil&node=cocoa", graph, "8,000 scores, and 6,250 are allowed. Lower ?top.");
  await refused("predict", form({ graph, sets: sets.repeat(7000) }), "7,000 scores");
  await refused("predict", form({ graph, sets: sets.repeat(20_000) }), "sets: the file is over 128 kB");

  const chain = toLines(range(24_000).map((at) => [at, at + 1]));
  const crowded = form({
    graph: toLines(clique(range(300))),
    communities: toLines(range(150).map((at) => range(300 - at))),
  });
  const { code, detail } = await refused("motifs?communities-layout=cmty", crowded, "30 MB are allowed");
  assert.deepEqual([code, detail.includes("raise")], ["too-much-memory", false]);
  // A bound that the client has lowered is the client's to raise.
  await refused("predict?max-memory=8", chain, "8 MB are allowed", "raise ?max-memory");

  const star = `graph { ${"h".repeat(100_000)} -- { ${range(1000).join(" ")} } }`;
  const saved = await okText(server.post("/v1/detect", star));
  await refused("export?format=gexf", saved, "answer would be over 3 MB");
});

Deno.test("and to the limit on time", async () => {
  await using server = await startServer({ COTERIE_MAX_SECONDS: "0.5" });
  const refused = (path, body, text) => assertProblem(server.post(`/v1/${path}`, body), 422, text);
  await refused("predict?method=community-gan&epochs=10000", graph, "Lower ?epochs");
  const dense = toLines(randomEdges(600, 140_000, 1));
  for (const path of ["motifs?effort=1000", "predict?size=6&top=6000"]) {
    assert.equal((await refused(path, dense, "took over 0.5 s")).code, "too-much-work");
  }
  await okText(server.post("/v1/motifs", graph));
});
