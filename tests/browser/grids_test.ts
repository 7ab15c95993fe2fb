import { assert } from "../support/assert.ts";
import { openPage } from "../support/browser.ts";
import { ROOT } from "../support/command.ts";
import { startServer } from "../support/server.ts";

Deno.test("the page reads workbooks and Parquet, and fetches the rarer codecs only for a file that has one", async () => {
  await using server = await startServer();
  await using page = await openPage();
  const hasFetchedCodecs = () => page.asked.some((request) => request.includes("/codecs.js"));
  for (const name of ["people.xlsx", "people-edges.parquet", "people-brotli.parquet", "people-zstd.parquet"]) {
    await page.goto(server.url);
    await page.locator("input[type=file]").first().setInputFiles(`${ROOT}tests/grids/${name}`);
    await page.getByText("Read 6 nodes and 7").waitFor();
    assert.equal(hasFetchedCodecs(), /brotli|zstd/.test(name), name);
  }
});
