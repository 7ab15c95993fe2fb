import { coverOf } from "../../core/result/cover.ts";
import { headOf } from "../../core/result/findings.ts";
import { detect, graphFromEdges, readAttributes, readGraph, writeReport } from "../../mod.ts";
import { assert } from "../support/assert.ts";
import { openPage } from "../support/browser.ts";
import { inFolder, ROOT } from "../support/command.ts";
import { clique, plantedGraph, range, sum } from "../support/graphs.ts";
import { levelOf, nestedGroups } from "../support/nested_groups.ts";
import { nodesOf, pointsIn, shapesOf, sheetOf, surrounds, textsOf } from "./read_view.ts";

const example = (name) => Deno.readTextFileSync(`${ROOT}examples/${name}`);
const fitted = async (graph, options) => ({ graph, result: await detect(graph, options) });
const captionOf = (page) => page.locator("figcaption").textContent();
const degreeOf = ({ ids, offsets }, id) => offsets[ids.indexOf(id) + 1] - offsets[ids.indexOf(id)];

/** `page.show` opens the report afresh at an address. */
async function withReport({ graph, result }, look, title) {
  await inFolder({ "report.html": await writeReport(result, graph, { title }) }, async (folder) => {
    await using page = await openPage({ offline: true });
    page.show = async (address = {}) => {
      await page.goto("about:blank");
      await page.goto(`file://${folder}/report.html#${new URLSearchParams(address)}`);
      await page.painted();
    };
    await page.show();
    await look(page, folder);
  });
}

/** A result of one level with these lists of ids. */
function divided(graph, lists) {
  const cover = coverOf(graph.ids, [levelOf(graph, "broad", lists, { main: true })]);
  return { graph, result: { ...headOf(graph, "agm", { seed: 0 }), warnings: [], ...cover } };
}

Deno.test("in a graph with much overlap", async (t) => {
  const found = await fitted(graphFromEdges(plantedGraph({ nodes: 500 }, 3).edges)), { graph, result } = found;
  const largest = result.communities.filter(({ level }) => level === result.levels.at(-1).level).slice(0, 3);
  await withReport(found, async (page) => {
    await t.step("an outline holds the nodes that are strongest in its community, and no stranger", async () => {
      for (const { level } of result.levels) {
        await page.show({ level });
        const communities = result.communities.filter((community) => community.level === level);
        const strengthIn = ({ members, strengths }, id) => strengths[members.indexOf(id)] ?? 0;
        const isStrongest = (own, id) =>
          communities.every((other) => other === own || strengthIn(own, id) > strengthIn(other, id));
        const nodes = await nodesOf(page), outlines = await shapesOf(page, "outlines");
        assert.ok(outlines.length > 1 && nodes.length === graph.ids.length);
        for (const outline of outlines) {
          const inside = graph.ids.filter((_, node) => surrounds(outline, nodes[node].at));
          assert.ok(
            inside.length > 0 && communities.some((own) =>
              inside.every((id) => own.members.includes(id)) &&
              own.members.every((id) => inside.includes(id) || !isStrongest(own, id))
            ),
          );
        }
      }
    });

    await t.step("the outline of a picked community holds all its members and no other node", async () => {
      for (const { id, members } of largest) {
        await page.show({ pick: `community:${id}` });
        const nodes = await nodesOf(page), [outline, ...others] = await shapesOf(page, "outlines");
        assert.deepEqual([nodes.filter(({ isLit }) => isLit).length, others], [members.length, []]);
        for (const { at, isLit } of nodes) assert.equal(surrounds(outline, at), isLit);
      }
    });

    await t.step("a picked community's strongest members are the ones named, at any zoom", async () => {
      for (const { id, members, strengths } of largest) {
        await page.show({ pick: `community:${id}` });
        for (const key of ["0", "-"]) {
          const named = await textsOf(page, "names");
          assert.ok(named.length >= 2);
          assert.deepEqual(named.map((name) => strengths[members.indexOf(name)]), strengths.slice(0, named.length));
          await page.locator(".frame").press(key);
        }
      }
    });

    await t.step("the overview names the nodes with most edges, on a phone too", async () => {
      const degrees = graph.ids.map((id) => degreeOf(graph, id)).sort((a, b) => b - a);
      for (const [width, height] of [[390, 800], [1400, 900]]) {
        await page.setViewportSize({ width, height });
        await page.show();
        const named = await textsOf(page, "names");
        assert.ok(named.length >= 6);
        assert.equal(degreeOf(graph, named[0]), degrees[0]);
      }
    });

    await t.step("a picked node alone has a ring, and an overlap has as many as its caption says", async () => {
      const [[one, other, shared]] = clique(largest.concat(result.communities.slice(-40)))
        .filter(([a, b]) => a !== b && a.level === b.level)
        .map(([a, b]) => [a, b, a.members.filter((id) => b.members.includes(id))])
        .sort((a, b) => b[2].length - a[2].length);
      assert.ok(shared.length > 1);
      await page.show({ level: one.level, pick: `node:${shared[0]}` });
      assert.equal((await shapesOf(page, "rings")).length, 1);
      assert.equal((await textsOf(page, "names"))[0], shared[0]);
      await page.show({ pick: `community:${one.id},${other.id}` });
      assert.equal((await shapesOf(page, "rings")).length, shared.length);
      assert.ok((await captionOf(page)).includes(`Rings mark ${shared.length} shared nodes.`));
    });
  });
});

Deno.test("in a graph that is too large to draw", async (t) => {
  // Two chains share 2,000 nodes. "hub" has neighbours all along them, and "star" has too many to draw.
  const chain = range(7000).map((at) => `n${at}`), spokes = range(146).map((at) => chain[47 * at]);
  const graph = graphFromEdges([
    ...chain.slice(1).map((id, at) => [id, chain[at]]),
    ...spokes.map((id) => ["hub", id]),
    ...chain.map((id) => ["star", id]),
  ]);
  await withReport(divided(graph, [["hub", "star", ...chain.slice(0, 5000)], chain.slice(3000)]), async (page) => {
    const find = async (id) => {
      await page.getByRole("searchbox").fill(id);
      await page.keyboard.press("Enter");
      await page.panel(`Node ${id}`).waitFor();
    };

    await t.step("a node's view has all its neighbours, or says how many it has", async () => {
      await find("hub");
      assert.deepEqual([(await nodesOf(page)).length, (await shapesOf(page, "edges")).length], [147, 146]);
      assert.match(await captionOf(page), /^Node hub with 146 neighbours, and 146 edges/);
      await find("star");
      assert.equal((await nodesOf(page)).length, 6000);
      assert.match(await captionOf(page), /^Node star with the 5,999 best linked of 7,000 neighbours/);
    });

    await t.step("a node that is picked within a community says how many of its neighbours are there", async () => {
      await page.show({ open1: "community:1", pick: "node:hub" });
      const lit = (await nodesOf(page)).filter(({ isLit }) => isLit).length - 1;
      assert.ok(lit < 146 && (await captionOf(page)).includes(`this picture has ${lit} of its 146 neighbours`));
    });

    await t.step("an overlap says how many of its nodes are drawn and ringed", async () => {
      await page.show({ open1: "community:1,2", pick: "community:1,2" });
      const caption = (await captionOf(page)).replaceAll(",", ""), rings = (await shapesOf(page, "rings")).length;
      assert.ok(caption.includes(`${(await nodesOf(page)).length} strong or shared members of 7002 nodes`), caption);
      assert.ok(rings > 0 && caption.includes(`Rings mark ${rings} of the 2000 shared nodes`), caption);
    });
  });
});

Deno.test("a community has one colour in the list, on the map, inside its parent and when it is opened", async () => {
  const nested = nestedGroups(320), { communities } = nested.result;
  const hexOf = (rgb) => `#${rgb.match(/\d+/g).map((part) => Number(part).toString(16).padStart(2, "0")).join("")}`;
  await withReport(nested, async (page) => {
    const listed = async (id) =>
      hexOf(await page.locator(`button.community:text-is("${id}") i`).first().evaluate((i) => i.style.background));
    const onMap = async (id) => {
      const { x, y } = (await shapesOf(page, "numbers")).find(({ text }) => text === `${id}`);
      const discs = await shapesOf(page, "communities");
      return discs.find(({ cx, cy, r }) => Math.hypot(cx - x, cy - y) < Number(r)).fill;
    };
    const group = communities.find(({ id }) => id === 5),
      child = communities.findLast(({ parent, members }) => parent === 5 && members.length > 5);
    for (const [{ id, members }, map] of [[group, {}], [child, { open1: "inside:5", level1: 3 }]]) {
      await page.show(map);
      const colour = await listed(id);
      assert.equal(await onMap(id), colour);
      await page.show({ open1: `community:${id}`, pick: `community:${id}` });
      assert.deepEqual([(await shapesOf(page, "outlines"))[0].stroke, await listed(id)], [colour, colour]);
      await page.show({ open1: `node:${members[0]}`, level1: communities[id - 1].level });
      assert.ok((await nodesOf(page)).some(({ fill }) => fill === colour));
    }
  });
});

Deno.test("a directed fit counts its arcs, and each has an arrowhead at its target", async () => {
  const arcs = [...clique([..."abcd"]), ...clique([..."wxyz"]), ["b", "a"], ["z", "w"], ["w", "d"]];
  const graph = graphFromEdges(arcs, { directed: true });
  await withReport(await fitted(graph, { method: "block-model", k: 2 }), async (page) => {
    assert.match(await page.locator("header p").textContent(), /8 nodes and 15 arcs/);
    assert.match(await captionOf(page), /^8 nodes and 15 arcs\./);
    const nodes = await nodesOf(page),
      best = (score) => graph.ids[nodes.map(score).indexOf(Math.min(...nodes.map(score)))];
    const drawn = (await shapesOf(page, "arrowheads")).map(({ points }) => {
      const [[x, y], left, right] = pointsIn(points),
        back = Math.atan2(left[1] + right[1] - 2 * y, left[0] + right[0] - 2 * x);
      const source = best(({ at }) => -Math.cos(Math.atan2(at[1] - y, at[0] - x) - back));
      return `${source},${best(({ at }) => Math.hypot(at[0] - x, at[1] - y))}`;
    });
    assert.deepEqual(drawn.sort(), arcs.map(String).sort());
  });
});

Deno.test("an edge of weight 0 is not drawn, and a fit without direction has no arrowheads", async () => {
  const graph = await readGraph("source,target,weight\na,b,1\nb,c,2\nc,a,1\nc,x,0\nx,y,1\ny,z,3\nz,x,1\n");
  await withReport(await fitted(graph), async (page) => {
    assert.deepEqual([(await shapesOf(page, "edges")).length, await shapesOf(page, "arrowheads")], [6, []]);
    assert.match(await captionOf(page), /^6 nodes and 6 edges\./);
  });
});

Deno.test("the two kinds of a two-mode graph are circles and squares, and the legend names them", async () => {
  const [people, clubs] = [range(12).map((at) => `p${at}`), range(4).map((at) => `club${at}`)];
  const plain = graphFromEdges(
    people.flatMap((id, at) => clubs.slice(at < 6 ? 0 : 2).slice(0, 2).map((club) => [id, club])),
  );
  const modes = { names: ["person", "club"], sides: Uint8Array.from(plain.ids, (id) => Number(clubs.includes(id))) };
  const halves = [0, 1].map((
    half,
  ) => [...people.slice(6 * half, 6 * half + 6), ...clubs.slice(2 * half, 2 * half + 2)]);
  await withReport(divided({ ...plain, modes }, halves), async (page) => {
    const shapes = (await shapesOf(page, "nodes")).map(({ name }) => name);
    assert.deepEqual(shapes, plain.ids.map((id) => clubs.includes(id) ? "polygon" : "circle"));
    assert.match(await captionOf(page), /Circles are “person” nodes, and squares “club” nodes/);
    const legend = (await shapesOf(page, "legend")).map(({ name, text }) => text || name);
    assert.deepEqual(legend.slice(-4), ["circle", "person", "polygon", "club"]);
  });
});

Deno.test("the trials of k read from left to right, and the chosen k is marked", async () => {
  const { graph, result } = nestedGroups(),
    trials = [{ k: 16, auc: 0.7 }, { k: 8, auc: 0.9 }, { k: 4, auc: 0.9 }, { k: 2, auc: 0.6 }];
  await withReport({ graph, result: { ...result, trials } }, async (page) => {
    const panel = page.panel("Trials of k"),
      points = pointsIn(await panel.locator("polyline").first().getAttribute("points"));
    assert.deepEqual(await panel.locator("li").allTextContents(), [
      "AUC on hidden edges: from 0.6 at k 2 to 0.7 at k 16",
      "chosen: k = 8, with 0.9",
    ]);
    assert.deepEqual(
      await panel.locator(".chosen circle").evaluate((dot) =>
        ["cx", "cy"].map((axis) => Number(dot.getAttribute(axis)))
      ),
      points[2],
    );
  });
});

Deno.test("blocks have their chosen k marked, and their marks explained", async () => {
  const attributes = await readAttributes(example("market-traders.csv"));
  const found = await fitted(await readGraph(example("market.csv")), { attributes });
  await withReport(found, async (page) => {
    const chosen = `chosen: k = ${found.result.communities.length},`, meaning = /×2 means that it is twice as common/;
    assert.ok((await page.panel(/^Evidence for each k/).textContent()).includes(chosen));
    assert.match(await page.panel("Communities").textContent(), meaning);
    await page.button("Community 1").click();
    assert.match(await page.panel("Community 1").textContent(), meaning);
  });
});

Deno.test("an exported figure", async (t) => {
  const found = await fitted(await readGraph(example("kitchen.csv"))), { communities } = found.result;
  communities[1].name = "Pasta & <sauce>";
  await withReport(found, async (page, folder) => {
    await t.step("has the title, the caption, and a legend in the picture's colours", async () => {
      const sheet = await sheetOf(page), [title, ...caption] = await textsOf(page, "caption");
      assert.deepEqual([title, caption.join(" ")], ["What goes with what", await captionOf(page)]);
      const legend = sheet.filter(({ layer }) => layer === "legend"), nodes = await nodesOf(page);
      for (const [at, { id, name, members }] of communities.entries()) {
        const [swatch, head, rest] = legend.slice(3 * at),
          own = members.find((member) => communities.filter((one) => one.members.includes(member)).length === 1);
        assert.deepEqual(
          [swatch.fill, head.text],
          [nodes[found.graph.ids.indexOf(own)].fill, name ? `${id} ${name}:` : `${id}:`],
        );
        assert.ok(rest.text.startsWith(`${members.length} nodes`));
      }
      assert.ok((await textsOf(page, "numbers")).includes("2 Pasta & <sauce>"));
      assert.ok(sheet.every(({ name, y, height }) => name !== "text" || Number(y) < Number(height)));
    });

    await t.step("looks in rsvg as its PNG does", async () => {
      await Deno.writeFile(`${folder}/figure.svg`, await page.saved("Download SVG"));
      const { stdout } = await new Deno.Command("rsvg-convert", { args: ["--zoom", "3", `${folder}/figure.svg`] })
        .output();
      const [own, theirs] = await Promise.all(
        [await page.saved("Download PNG"), stdout].map((png) => blurred(page, png)),
      );
      assert.deepEqual(own.size, theirs.size);
      const differences = own.values.map((value, at) => Math.abs(value - theirs.values[at]));
      assert.ok(sum(differences) / differences.length < 1 && differences.every((difference) => difference < 64));
    });

    await t.step("says so if it is a detail", async () => {
      for (const key of "++") await page.locator(".frame").press(key);
      const caption = (await textsOf(page, "caption")).join(" ");
      assert.ok(caption.includes(`This detail has ${(await nodesOf(page)).length} of the nodes.`), caption);
    });
  }, "What goes with what");
});

/** A PNG's size, and its channels at a twelfth of that, where the smoothing of edges no longer shows. */
function blurred(page, png) {
  return page.evaluate(async (text) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(text)]));
    const [width, height] = [image.width, image.height].map((side) => Math.floor(side / 12));
    const context = Object.assign(new OffscreenCanvas(width, height).getContext("2d"), {
      imageSmoothingQuality: "high",
    });
    context.drawImage(image, 0, 0, width, height);
    return { size: [image.width, image.height], values: [...context.getImageData(0, 0, width, height).data] };
  }, png.toBase64());
}
