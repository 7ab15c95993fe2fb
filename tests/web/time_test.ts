import { assert } from "../support/assert.ts";
import { coterie, ROOT } from "../support/command.ts";
import { okText, startServer } from "../support/server.ts";

Deno.test("the endpoint follows a log through time as the command does", async () => {
  await using server = await startServer();
  const input = Deno.readTextFileSync(`${ROOT}examples/office.csv`);
  for (const every of ["month", "30"]) {
    const { stdout } = await coterie(["detect", "-", "--time=sent", `--every=${every}`, "--format=json"], { input });
    assert.equal(await okText(server.post(`/v1/detect?time=sent&every=${every}`, input)), stdout);
  }
  const saved = await okText(server.post("/v1/detect?time=1&every=month", input));
  const { stdout } = await coterie(["export", "-", "--period=2025-02", "--format=graphml"], { input: saved });
  assert.equal(await okText(server.post("/v1/export?period=2025-02&format=graphml", saved)), stdout);
  const refused = await server.post("/v1/detect?time=sent", input);
  assert.equal(refused.status, 400);
  assert.match(await refused.text(), /every/);
});
