import { assert } from "../support/assert.ts";
import { declaringParquet, fixture, workbookOf } from "../support/grids.ts";
import { assertProblem, form, okText, startServer } from "../support/server.ts";

Deno.test("the endpoint reads workbooks and Parquet, within its limits", async () => {
  await using server = await startServer();
  const json = async (path, body) => JSON.parse(await okText(server.post(path, body)));
  const book = fixture("people.xlsx"),
    edges = fixture("people-edges.parquet"),
    fit = "/v1/detect?method=block-model&k=2";
  const { communities } = await json(fit, form({ graph: edges, attributes: book }));
  assert.deepEqual(communities.map(({ members }) => members.toSorted().join("")).sort(), ["abc", "def"]);
  assert.deepEqual((await json(`${fit}&sheet=3&attribute-sheet=Nodes`, book)).communities, communities);
  const covers = form({ found: fixture("people-groups.parquet"), truth: book });
  assert.equal((await json("/v1/evaluate?truth-sheet=groups", covers)).f1, 1);
  for (const codec of ["gzip", "zstd", "brotli", "lz4"]) {
    assert.deepEqual(await json("/v1/info", fixture(`people-${codec}.parquet`)), await json("/v1/info", edges));
  }

  await assertProblem(server.post("/v1/info?sheet=9", book), 422, "Edge list");
  await assertProblem(server.post("/v1/info", book.subarray(0, 2000)), 422, "cut off");
  await assertProblem(server.post("/v1/info", workbookOf({ rows: "<row/>".repeat(3e6) })), 413, "8 MB");
  await assertProblem(server.post("/v1/info", declaringParquet({ rows: 3e6 })), 413, "rows");
  await assertProblem(server.post("/v1/info", declaringParquet({ size: 2e7, codec: 1 })), 413, "8 MB");
});
