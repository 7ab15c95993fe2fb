// The guide's recipes, from its own text. They need Chromium, python3 with pandas, and Rscript with jsonlite.
import { assert } from "../support/assert.ts";
import { openPage } from "../support/browser.ts";
import { inFolder, ROOT } from "../support/command.ts";
import { clique } from "../support/graphs.ts";
import { npm, run, serveFolder, withTarball } from "../support/install.ts";

const GUIDE = Deno.readTextFileSync(`${ROOT}docs/guide/recipes.md`);

/** The first block of this language under a heading. */
const block = (heading, language) =>
  new RegExp(`^\`\`\`${language}\\b.*\\n([^]*?)^\`\`\``, "m").exec(GUIDE.slice(GUIDE.indexOf(`# ${heading}\n`)))[1];

/** Ids that a table's reader or a spreadsheet might change. */
const GROUPS = [
  ["007", "7", "7.0", "NA", "null", " a", "a", "#x", "é", "12345678901234567890"],
  ["=x", "'=x", "@b", "-5", "'c", "a;b", "a,b", 'q"r', "Total", "source"],
];
const EDGES = GROUPS.flatMap(clique).map(([source, target]) => ({ source, target }));

/** Each recipe, and then lines that run its function on the edges in a file. */
const FRAMES = [
  [
    "pandas",
    "python",
    "python3",
    `import json
communities(pd.DataFrame(json.load(open("edges.json")))).to_json("found.json", orient="records")`,
  ],
  ["R", "r", "Rscript", `jsonlite::write_json(communities(jsonlite::fromJSON("edges.json")), "found.json")`],
];

/** How many pixels of the page have each of these colours, but for rounding. */
async function countPixels(page, colours) {
  return await page.evaluate(async ([png, colours]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height), counts = colours.map(() => 0);
    for (let at = 0; at < data.length; at += 4) {
      counts[colours.findIndex((colour) => colour.every((part, i) => Math.abs(part - data[at + i]) < 4))]++;
    }
    return counts;
  }, [(await page.screenshot()).toString("base64"), colours]);
}

Deno.test("the guide's recipes work", (t) =>
  withTarball((tarball) =>
    inFolder({
      "package.json": "{}",
      "index.html": block("In a Vite app", "html"),
      "edges.json": JSON.stringify(EDGES),
    }, async (cwd) => {
      await npm(cwd, ...block("In a Vite app", "sh").replace("git+URL", tarball).trim().split(" ").slice(1));

      for (const library of ["Cytoscape.js", "sigma"]) {
        await t.step(`${library} draws two communities of three nodes`, async () => {
          await Deno.writeTextFile(`${cwd}/main.js`, block(library, "js"));
          await run(cwd, "npx", "vite", "build");
          await using site = serveFolder(`${cwd}/dist`);
          await using page = await openPage({ viewport: { width: 600, height: 400 } });
          await page.goto(`${site.url}/index.html`);
          let counts;
          for (let looks = 0; looks < 100 && !counts?.[1]; looks++) {
            counts = await countPixels(page, [[0x00, 0x72, 0xb2], [0xe6, 0x9f, 0x00], [0x00, 0x9e, 0x73]]);
          }
          const [first, second, third] = counts;
          assert.ok(first > 300 && Math.abs(first / second - 1) < 0.25 && third === 0, `${counts}`);
        });
      }

      const env = { PATH: `${cwd}/node_modules/.bin:${Deno.env.get("PATH")}`, LC_ALL: "C.UTF-8" };
      for (const [heading, language, program, more] of FRAMES) {
        await t.step(`${heading} gets its ids back as they were`, async () => {
          await Deno.writeTextFile(`${cwd}/recipe`, `${block(heading, language)}${more}\n`);
          const printed = await run({ cwd, env }, program, "recipe");
          for (const id of ["007", "7", "NA", "@ann", "1e3", "1000"]) {
            assert.match(printed, RegExp(`^\\d +${id} +[12] `, "m"));
          }
          const groups = Map.groupBy(JSON.parse(Deno.readTextFileSync(`${cwd}/found.json`)), (row) => row.community);
          assert.deepEqual(
            Array.from(groups.values(), (rows) => rows.map(({ node }) => node).sort()).sort(),
            GROUPS.map((ids) => ids.toSorted()).sort(),
          );
          await Deno.remove(`${cwd}/found.json`);
        });
      }
    })
  ));
