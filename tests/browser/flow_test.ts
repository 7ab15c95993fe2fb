// The flow diagram of a log, its periods, and time on the page.
import { detect, graphFromEdges, writeReport } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { HOSTILE, openPage } from "../support/browser.ts";
import { coterie, inFolder } from "../support/command.ts";
import { openFirefox } from "../support/firefox.ts";
import { clique, range } from "../support/graphs.ts";
import { logOf } from "../support/logs.ts";
import { startServer } from "../support/server.ts";
import { assertClean } from "./assert_clean.ts";
import { pointsIn, shapesOf, sheetOf, textsOf } from "./read_view.ts";
import { drop, example, run, settled } from "./use_page.ts";

const OFFICE = ["detect", "examples/office.csv", "--time=sent", "--every=month"];
const SAVED = (await coterie([...OFFICE, "--format=json"])).stdout, { periods } = JSON.parse(SAVED).timeline;
const exported = async (...flags) => (await coterie(["export", "-", ...flags], { input: SAVED })).stdout;
const heading = async (page) => (await page.painted(), await page.locator("h1").textContent());

/** 30 cliques in 60 periods, of which 10 and 11 are empty. The first clique is silent in 5, and ends after 49. */
async function longReport() {
  const rows = range(60).filter((time) => time < 10 || time > 11).flatMap((time) => {
    const teams = range(30).filter((team) => team > 0 || (time !== 5 && time < 50));
    const sizeOf = (team) => team === 0 ? 7 : team < 20 ? 6 : 5;
    return teams.flatMap((team) => clique(range(sizeOf(team), 10 * team))).map(([source, target]) => ({
      source,
      target,
      time,
    }));
  });
  const graph = graphFromEdges(rows);
  return await writeReport(await detect(graph, { every: 1 }), graph);
}

async function crowdedReport() {
  const graph = logOf({
    teams: 40,
    periods: 4,
    absence: 0,
    groupOf: (team, period) => team === 39 && period > 1 ? 38 : team,
  });
  return await writeReport(await detect(graph, { every: 1 }), graph);
}

async function barsOf(page) {
  return (await shapesOf(page, "bars")).map(({ points, fill, "fill-opacity": opacity }) => {
    const [[left, top], , [, bottom]] = pointsIn(points);
    return { left, top, height: bottom - top, fill, isLit: opacity === undefined };
  });
}

Deno.test("the report of a log", async (t) => {
  await inFolder(
    {
      "office.html": await exported("--format=html"),
      "crowded.html": await crowdedReport(),
      "long.html": await longReport(),
    },
    async (folder) => {
      await using page = await openPage();
      const visit = async (address) => (await page.goto("about:blank"), await page.goto(`file://${folder}/${address}`));

      await t.step("draws a bar for each community and a ribbon for each flow, to one scale", async () => {
        await visit("office.html");
        const bars = await barsOf(page),
          columns = Map.groupBy(bars.toSorted((a, b) => a.left - b.left), ({ left }) => left);
        const sizes = periods.map(({ communities }) => communities.map(({ members }) => members.length).sort());
        const scale = Math.max(...bars.map(({ height }) => height)) / Math.max(...sizes.flat());
        assert.deepEqual(
          [...columns.values()].map((own) => own.map(({ height }) => Math.round(height / scale)).sort()),
          sizes,
        );
        for (const own of columns.values()) {
          own.sort((a, b) => a.top - b.top);
          assert.ok(own.slice(1).every(({ top }, at) => top > own[at].top + own[at].height));
        }
        const ribbons = (await shapesOf(page, "ribbons")).map(({ points }) => pointsIn(points));
        assert.deepEqual(
          ribbons.map((ring) => Math.round((ring.at(-1)[1] - ring[0][1]) / scale)).sort(),
          periods.flatMap(({ flows }) => flows.map(({ nodes }) => nodes)).sort(),
        );
        const ends = ribbons.map((ring) => ({
          left: ring[0][0],
          start: ring[0][1],
          end: ring[ring.length / 2 - 1][1],
        }));
        assert.ok(ends.every((a) => ends.every((b) => a.left !== b.left || a.start < b.start === a.end < b.end)));
        assert.equal(new Set(bars.map(({ fill }) => fill)).size, 7);
        assert.deepEqual(await textsOf(page, "periods"), periods.map(({ label }) => label));
        assert.equal((await shapesOf(page, "changes")).filter(({ name }) => name === "circle").length, 3);
        assert.match(
          (await textsOf(page, "caption")).join(" "),
          /In 2025-03, 1 and 6 merged into 1\. In 2025-04, 2 split/,
        );
        assert.deepEqual(await page.panel("Changes").locator("li").allTextContents(), [
          "2025-03 1 and 6 merged into 1",
          "2025-04 2 split into 2 and 7",
          "2025-05 5 began",
        ]);
        assert.equal(new TextDecoder().decode((await page.saved("Download PNG")).slice(1, 4)), "PNG");
      });

      await t.step("follows a community through the periods, by keyboard, Back and reload", async () => {
        await visit("office.html");
        await page.button("Community 6").press("Enter");
        await page.panel("Community 6").getByText("It has members in 2 periods").waitFor();
        const lit = (await barsOf(page)).filter(({ isLit }) => isLit);
        assert.equal(lit.length, 2);
        await assertClean(page, "a community in the diagram");
        await page.emulateMedia({ colorScheme: "light" });
        await page.button("Open 2025-02").press("Enter");
        assert.equal(await heading(page), "Period 2025-02");
        assert.deepEqual((await shapesOf(page, "outlines")).map(({ fill }) => fill), [lit[0].fill]);
        await page.button("Next period").press("Enter");
        await page.getByText("Community 6 has no members in this period").waitFor();
        await page.panel("Changes since 2025-02").waitFor();
        await assertClean(page, "a period");
        await page.keyboard.press("Enter");
        await page.reload();
        assert.equal(await heading(page), "Period 2025-04");
        await page.goBack();
        assert.equal(await heading(page), "Period 2025-03");
        await page.button("← Diagram").click();
        await page.panel("Community 6").getByText("It has members in 2 periods").waitFor();
        await page.keyboard.press("Escape");
        await page.panel("Community 6").waitFor({ state: "detached" });
      });

      await t.step("gives the downloads of a period, of the whole log and of all periods", async () => {
        await visit("office.html#period=2025-04");
        const file = await page.exported("GEXF");
        assert.equal(file.name, "office-2025-04-communities.gexf");
        assert.equal(await file.text(), await exported("--period=2025-04", "--format=gexf"));
        await page.getByLabel("Period", { exact: true }).selectOption("whole");
        assert.equal(await heading(page), "The whole log");
        assert.equal(await page.exportedText("CSV"), await exported("--period=whole", "--format=csv"));
        await page.button("← Diagram").click();
        assert.equal(await page.exportedText("CSV"), await exported("--format=csv"));
        // A report holds none of the attributes in the graph's file.
        const expected = JSON.parse(SAVED);
        delete expected.network.edgeProperties;
        assert.deepEqual(JSON.parse(await page.exportedText("JSON")), expected);
      });

      await t.step("keeps a name in all periods, and in a report that is downloaded from one", async () => {
        await visit("office.html#period=2025-05&pick=community:7");
        const name = HOSTILE[1].slice(0, 20);
        await page.getByLabel("Name", { exact: true }).fill(name);
        await page.button("Previous period").click();
        await page.panel("Changes since 2025-03").getByText(name).waitFor();
        await Deno.writeTextFile(`${folder}/named.html`, await page.exportedText("Report"));
        await page.evaluate(() => localStorage.clear());
        await visit("named.html");
        assert.ok((await textsOf(page, "names")).includes(name));
        const named = (await page.exportedText("CSV")).split("\n").filter((row) => row.includes(name));
        assert.deepEqual([...new Set(named.map((row) => row.slice(-7)))], ["2025-04", "2025-05", "2025-06"]);
      });

      await t.step("says what it cuts, marks gaps, and scrolls on a phone", async () => {
        await page.setViewportSize({ width: 360, height: 640 });
        await visit("long.html");
        const layers = Map.groupBy(await sheetOf(page), ({ layer }) => layer);
        assert.deepEqual(
          [layers.get("gaps").length, layers.get("periods").length, layers.has("bridges")],
          [1, 36, true],
        );
        const caption = page.locator("figcaption"), frame = page.locator(".frame");
        assert.match(
          await caption.textContent(),
          /24 of 30 communities in 36 of the 58 periods, 0 to 37\. Smaller or/,
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
        await assertClean(page, "a long log on a phone");
        await page.panel("Changes").getByRole("button", { name: "Community" }).click();
        await caption.getByText(/24 to 59/).waitFor();
        await caption.getByText("end: it has no members").waitFor();
        assert.ok(await frame.evaluate(({ scrollLeft }) => scrollLeft > 1000));
        await page.button("Earlier").click();
        await caption.getByText(/0 to 37/).waitFor();
        await visit("long.html#pick=community:30");
        await caption.getByText("Community 30 is highlighted").waitFor();
      });

      await t.step("draws a small community that merges, and follows a bar that is clicked", async () => {
        await page.setViewportSize({ width: 1400, height: 900 });
        await visit("crowded.html");
        assert.match((await textsOf(page, "caption")).join(" "), /of 40 communities/);
        const drawn = await textsOf(page, "names"),
          [told] = await page.panel("Changes").locator("li span").allTextContents();
        assert.match(told, /merged/);
        assert.ok(told.match(/\d+/g).every((id) => drawn.includes(id)));
        const canvas = page.locator(".frame canvas"), { x, width } = await page.button("Open 0").boundingBox();
        for (let y = 50; !await canvas.getAttribute("title"); y += 5) {
          await canvas.hover({ position: { x: x + width / 2, y } });
        }
        const [title] = (await canvas.getAttribute("title")).split(":");
        await page.mouse.down();
        await page.mouse.up();
        await page.panel(title).waitFor();
      });
    },
  );
});

Deno.test("the page takes a column of times, and leads to what that needs", async () => {
  await using server = await startServer();
  await using page = await openPage();
  const field = (name) => page.locator(`[name=${name}]`);
  const followError = async (name) => {
    await page.button(`Go to “${name}”`).click();
    assert.equal(await page.evaluate(() => document.activeElement.name), name);
  };
  await page.goto(server.url);
  await drop(page, ".zone", { "office.csv": example("office.csv") });
  await settled(page);
  assert.equal(await field("every").count(), 0);
  await field("time").selectOption("sent");
  await page.locator(".preview th").first().getByText("time").waitFor();
  await settled(page);
  await page.button("Run").click();
  await followError("every");
  await field("every").fill("month");
  assert.equal(await field("date-order").count(), 0);
  await run(page);
  assert.equal(await page.exportedText("CSV"), await exported("--format=csv"));
  assert.deepEqual(JSON.parse(await page.exportedText("JSON")), JSON.parse(SAVED));
  await page.button("Open 2025-03").click();
  await page.reload();
  assert.equal(await heading(page), "office.csv: 2025-03");
  assert.equal(await page.exportedText("GraphML"), await exported("--period=2025-03", "--format=graphml"));

  await page.goto(server.url);
  await drop(page, ".zone", { "months.json": SAVED });
  await page.button("Open 2025-03").waitFor();
  assert.deepEqual(JSON.parse(await page.exportedText("JSON")), JSON.parse(SAVED));

  await page.goto(server.url);
  await drop(page, ".zone", { "calls.csv": "from,to,day\na,b,01/02/2024\nb,c,01/03/2024\nc,a,01/03/2024\n" });
  await field("time").selectOption("day");
  await followError("date-order");
  await field("date-order").selectOption("day-first");
  await field("every").fill("month");
  await run(page);
  await page.button("Open 2024-03").waitFor();

  await page.goto(server.url);
  await drop(page, "h1", { "office.csv": example("office.csv"), "people.csv": example("office-people.csv") });
  await field("time").selectOption("sent");
  await field("every").fill("month");
  await run(page);
  await page.button("Community 3").click();
  assert.match(await page.panel("Community 3").textContent(), /has 10 nodes, and is marked by/);
});

Deno.test("Firefox draws the flow diagram, and opens a period", async () => {
  await inFolder({ "office.html": await exported("--format=html") }, async (folder) => {
    await using page = await openFirefox(folder);
    await page.goto(`file://${folder}/office.html`);
    assert.equal((await barsOf(page)).length, periods.flatMap(({ communities }) => communities).length);
    await page.press("Open 2025-03");
    await page.painted();
    assert.deepEqual(await page.texts("h1"), ["Period 2025-03"]);
  });
});
