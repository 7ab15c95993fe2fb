import { writeReport } from "../../mod.ts";
import { openPage } from "../support/browser.ts";
import { inFolder } from "../support/command.ts";
import { nestedGroups } from "../support/nested_groups.ts";
import { startServer } from "../support/server.ts";
import { assertClean } from "./assert_clean.ts";
import { drop, example, run, settled } from "./use_page.ts";

Deno.test("axe finds nothing in the views of a report, in either theme", async () => {
  const { result, graph } = nestedGroups();
  await inFolder({ "report.html": await writeReport(result, graph) }, async (folder) => {
    await using page = await openPage();
    const views = [
      "",
      "pick=node:hinge&search=1",
      "pick=community:3",
      "open1=inside:3&level1=3&pick=community:7,8",
      "pick=search:a0",
    ];
    for (const view of views) {
      await page.goto(`file://${folder}/report.html#${view}`);
      await page.painted();
      await assertClean(page, view);
    }
    await page.setViewportSize({ width: 360, height: 640 });
    await page.button("Download").click();
    await assertClean(page, "the menu, on a phone");
  });
});

Deno.test("axe finds nothing in the states of the page, in either theme", async () => {
  await using server = await startServer();
  await using page = await openPage();
  await page.goto(server.url);
  await assertClean(page, "empty");
  await page.button("Traders, with a table").click();
  await page.locator("[name=method]").selectOption("gcdnmf");
  await run(page);
  await assertClean(page, "a result with affinities and curves");

  await page.button("Change files or options").click();
  await drop(page, ".zone", { "kitchen.csv": example("kitchen.csv") });
  await page.getByText("Not used, as this is another graph").waitFor();
  await page.locator("[name=method]").selectOption("community-gan");
  await page.getByText("More options").click();
  await page.locator("[name=epochs]").fill("x");
  await settled(page);
  await page.button("Run").click();
  await page.getByRole("alert").waitFor();
  await assertClean(page, "all options, a note, an error and a kept result");

  await page.locator("[name=epochs]").fill("10000");
  await page.button("Run").click();
  await page.getByRole("progressbar").waitFor();
  await assertClean(page, "running");
});
