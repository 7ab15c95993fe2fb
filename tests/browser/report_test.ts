import { LARGE } from "../../scripts/planted.ts";
import { assert, assertClose } from "../support/assert.ts";
import { HOSTILE, openPage, quotedCsv } from "../support/browser.ts";
import { coterie, inFolder, ROOT } from "../support/command.ts";
import { clique, plantedGraph, toLines } from "../support/graphs.ts";
import { column, shapesOf, textsOf } from "./read_view.ts";

const example = (name) => Deno.readTextFileSync(`${ROOT}examples/${name}`);

/** Has the command write a report, and opens that from disk, offline. `look` also gets the result and its table. */
function withReport(files, flags, look, options = {}) {
  return inFolder(files, async (cwd) => {
    const detect = (...more) => coterie(["detect", "graph", ...flags, ...more], { cwd });
    assert.equal((await detect("-o", "report.html", ...options.title ? ["--title", options.title] : [])).code, 0);
    const [json, csv] = await Promise.all([detect("--format", "json"), detect()]);
    await using page = await openPage({ offline: true, colorScheme: options.colorScheme });
    await page.goto(`file://${cwd}/report.html`);
    await page.painted();
    await look(page, JSON.parse(json.stdout), csv.stdout);
    assert.deepEqual(page.asked, [`GET file://${cwd}/report.html`]);
  });
}

const sharedBy = (a, b) => a.members.filter((member) => b.members.includes(member));

Deno.test("a report opens offline, and shows what the result holds", async (t) => {
  await withReport({ graph: example("kitchen.csv") }, [], async (page, { communities, network }, csv) => {
    const strengthsOf = (node) =>
      communities.flatMap(({ members, strengths }) => strengths[members.indexOf(node)] ?? []).sort((a, b) => b - a);

    await t.step(
      "each edge is a line, each shared node a pie of its strengths, and each community has its number",
      async () => {
        const shapes = await shapesOf(page), paths = shapes.filter(({ name }) => name === "path").map(({ d }) => d);
        assert.equal(shapes.filter(({ layer }) => layer === "edges").length, network.sources.length);
        const turns = paths.filter((d) => d.includes("A")).map((d) => {
          const numbers = d.match(/-?[\d.]+/g).map(Number), [x, y] = numbers;
          const angleOf = ([px, py]) => Math.atan2(py - y, px - x) / (2 * Math.PI);
          return (angleOf(numbers.slice(-2)) - angleOf(numbers.slice(2)) + 1) % 1;
        });
        const shares = network.nodes.map(strengthsOf).filter(({ length }) => length > 1).flatMap((own) => {
          return own.map((strength) => strength / own.reduce((a, b) => a + b));
        });
        assert.ok(shares.length > 0);
        assertClose(turns, shares, 0.01);
        const texts = await textsOf(page);
        for (const { id } of communities) assert.ok(texts.includes(`${id}`), `${id}`);
      },
    );

    await t.step("the list sorts", async () => {
      const list = page.panel("Communities"), sizes = communities.map(({ members }) => `${members.length}`);
      assert.deepEqual(await column(list, 2), sizes);
      await page.button("Size ↕").click();
      await page.button("Size ↓").click();
      assert.deepEqual(await column(list, 2), sizes.toSorted((a, b) => a - b));
      assert.ok((await list.textContent()).includes(communities[0].members.slice(0, 3).join(", ")));
    });

    await t.step("the overlaps are those of the result", async () => {
      const counts = communities.flatMap((a, at) => communities.slice(0, at).map((b) => sharedBy(a, b).length));
      const shown = await column(page.panel("Overlaps"), 2);
      assert.deepEqual(shown.map((text) => parseInt(text)), counts.filter(Boolean).sort((a, b) => b - a));
    });

    await t.step("the keyboard finds a node, follows it to a community, and moves the picture", async () => {
      const node = network.nodes.find((node) => strengthsOf(node).length > 1), before = await textsOf(page);
      await page.getByRole("searchbox").focus();
      await page.keyboard.type(` ${node.toUpperCase()}`);
      await page.keyboard.press("Enter");
      assert.deepEqual(
        await column(page.panel(`Node ${node}`), 2),
        strengthsOf(node).map((strength) => strength.toFixed(3)),
      );
      for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      await page.getByRole("region", { name: /^Community \d+$/ }).waitFor();
      await page.keyboard.press("Escape");
      assert.deepEqual(await textsOf(page), before);

      const firstDisc = async () => (await shapesOf(page)).find(({ name }) => name === "circle");
      const start = await firstDisc();
      await page.locator(".frame").press("ArrowUp");
      assertClose(Number((await firstDisc()).cy), Number(start.cy) + 80);
      await page.locator(".frame").press("0");
      assert.deepEqual(await firstDisc(), start);
    });

    await t.step("a click picks the node under it", async () => {
      const { cx, cy } = (await shapesOf(page)).find(({ name }) => name === "circle");
      await page.locator(".frame").click({ position: { x: Number(cx), y: Number(cy) } });
      await page.panel(`Node ${network.nodes.find((node) => strengthsOf(node).length === 1)}`).waitFor();
    });

    await t.step("the table is the command's, and the image is a PNG of three times the size", async () => {
      assert.equal(await page.exportedText("CSV"), csv);
      const png = await page.saved("Download PNG"),
        width = await page.locator(".frame").evaluate((frame) => frame.clientWidth);
      assert.deepEqual(
        [String.fromCharCode(...png.slice(1, 4)), new DataView(png.buffer).getUint32(16)],
        ["PNG", 3 * width],
      );
    });
  });
});

Deno.test("names and the title stay text", async () => {
  const graph = quotedCsv([...clique(HOSTILE), ...clique(["a", "b", "c", HOSTILE[0]])]);
  const attributes = `id,${HOSTILE[0]}\n${
    [..."abc"].map((id) => `${id},</script>\n`).join("")
  }__proto__,x\n=cmd|calc,x\n`;
  for (const flags of [[], ["--attributes", "attributes", "-k", "2"]]) {
    await withReport({ graph, attributes }, flags, async (page, _, csv) => {
      assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [HOSTILE[1], HOSTILE[1]]);
      for (const name of HOSTILE) {
        await page.getByRole("searchbox").fill(name);
        await page.keyboard.press("Enter");
        assert.equal(await page.locator(".inspector h2").textContent(), `Node ${name}`);
        assert.ok((await textsOf(page)).some((text) => text.startsWith(name.slice(0, 20))));
      }
      assert.deepEqual([await page.locator("img, svg[onload]").count(), await page.locator("script").count()], [0, 2]);
      assert.equal(await page.exportedText("CSV"), csv);
    }, { title: HOSTILE[1] });
  }
});

Deno.test("blocks come with their marks, their affinity and the fit's curve, in the dark too", async () => {
  const files = { graph: example("market.csv"), table: example("market-traders.csv") };
  await withReport(files, ["--attributes", "table", "--directed", "--method", "gcdnmf"], async (page, result) => {
    const cells = await page.panel("Affinity").locator("tbody td").allTextContents();
    assert.deepEqual(cells, result.affinity.flat().map((value) => value.toFixed(2)));
    const [{ column, value }] = result.communities[0].attributes;
    assert.ok((await page.panel("Communities").textContent()).includes(`marked by ${column}: ${value}`));
    const points = await page.getByRole("img", { name: /^By round, loss/ }).locator("polyline").getAttribute("points");
    assert.equal(points.split(" ").length, result.lossCurve.length);

    const backgrounds = () =>
      page.evaluate(() => [
        getComputedStyle(document.documentElement).backgroundColor,
        `rgb(${
          document.querySelector("canvas").getContext("2d").getImageData(1, 1, 1, 1).data.slice(0, 3).join(", ")
        })`,
      ]);
    assert.deepEqual(await backgrounds(), ["rgb(18, 22, 29)", "rgb(18, 22, 29)"]);
    await page.button("Light theme").click();
    await page.painted();
    assert.deepEqual(await backgrounds(), ["rgb(255, 255, 255)", "rgb(255, 255, 255)"]);
  }, { colorScheme: "dark" });
});

Deno.test("a large graph opens on a map, from which a community or a node is opened", async () => {
  const graph = `${toLines(plantedGraph({ ...LARGE, nodes: 9000 }, 1).edges)}lone\tlone\n`;
  await withReport({ graph }, ["--level", "fine"], async (page, { communities }, csv) => {
    const caption = page.locator("figcaption"), count = communities.length.toLocaleString("en");
    assert.ok((await caption.textContent()).startsWith(`A map of ${count} communities`));
    const discs = (await shapesOf(page)).filter(({ name }) => name === "circle");
    assert.ok(discs.length >= communities.length);
    await page.locator(".frame").click({ position: { x: Number(discs.at(-1).cx), y: Number(discs.at(-1).cy) } });
    const [, id, size] = /^Community (\d+): (\d+) nodes/.exec(await caption.textContent());
    assert.equal(Number(size), communities.find((community) => community.id === Number(id)).members.length);
    await page.button("Whole graph").click();

    await page.button(`Community ${communities[0].id}`).press("Enter");
    await page.painted();
    const texts = await textsOf(page);
    assert.ok(
      communities[0].members.filter((member) => texts.includes(member)).length > communities[0].members.length / 2,
    );
    for (const node of [communities.at(-1).members[0], "lone"]) {
      await page.getByRole("searchbox").fill(node);
      await page.keyboard.press("Enter");
      await page.panel(`Node ${node}`).waitFor();
      assert.ok((await textsOf(page)).includes(node));
    }
    assert.equal(await page.exportedText("CSV"), csv);
  });
});

Deno.test("a graph with no community still gets its report", async () => {
  await withReport({ graph: "a a\nb b\n" }, [], async (page) => {
    assert.match(await page.locator(".note").last().textContent(), /Only self-loops/);
    assert.deepEqual(new Set(await textsOf(page)), new Set(["a", "b"]));
  });
});
