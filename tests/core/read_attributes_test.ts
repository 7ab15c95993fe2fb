import { Random } from "../../core/collections/random.ts";
import { graphFromEdges, InputError, readAttributes, readCover, readGraph } from "../../mod.ts";
import { assert, assertClose, assertRefused } from "../support/assert.ts";
import { clique, gzip, memberSets, range, sum, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

/** What a fit sees of a table. */
const matrixOf = ({ ids, features, offsets, indices, values }) => ({ ids, features, offsets, indices, values });

/** For each id, the value of each of its features, named as `column=value` or by column and quartile. */
function contentOf({ ids, features, offsets, indices, values }) {
  const name = ({ column, value, quartile }) =>
    quartile ? `${column}#${quartile}` : value ? `${column}=${value}` : column;
  return Object.fromEntries(ids.map((id, node) => {
    const places = range(offsets[node + 1] - offsets[node], offsets[node]);
    return [id, Object.fromEntries(places.map((at) => [name(features[indices[at]]), values?.[at] ?? 1]))];
  }));
}

/** The features that the nodes of a one-column table get, in the order of its rows. */
async function featuresOf(cells, { name = "x", ...options } = {}) {
  const attributes = await readAttributes(toLines([["id", name], ...cells.map((cell, at) => [at, cell])]), options);
  return Object.values(contentOf(attributes)).map((own) => Object.keys(own).join(" "));
}

const HEADER = ["id", "latin", "height", "leaf", "native"];
const TREES = [
  ["ash", "Fraxinus excelsior", 35.5, "broad", "yes"],
  ["elm", "Ulmus glabra", 30, "broad", "yes"],
  ["fir", "Abies alba", 1250.25, "needle", "no"],
  ["oak", "Quercus robur", "", "broad", "yes"],
  ["yew", "Taxus baccata", -2, "needle", ""],
];
const CLEAN = toLines([HEADER, ...TREES], ","), graph = graphFromEdges(clique(TREES.map(([id]) => id)));
const withCells = (change, separator = ",") =>
  toLines([HEADER, ...TREES].map((row, line) => row.map((cell, at) => change(`${cell}`, at, line))), separator);
const LONG = TREES.flatMap(([id, ...cells]) => cells.map((cell, at) => [id, HEADER[at + 1], cell]));

Deno.test("a wide table's numbers, categories, flags and gaps, worked out on paper", async () => {
  const attributes = await readAttributes(CLEAN);
  assert.deepEqual(contentOf(attributes), {
    ash: { "height#3": 1, "leaf=broad": 1, "native=yes": 1 },
    elm: { "height#2": 1, "leaf=broad": 1, "native=yes": 1 },
    fir: { "height#4": 1, "leaf=needle": 1, "native=no": 1 },
    oak: { "leaf=broad": 1, "native=yes": 1 },
    yew: { "height#1": 1, "leaf=needle": 1 },
  });
  assert.deepEqual(attributes.columns, {
    used: { number: ["height"], category: ["leaf"], flag: ["native"] },
    leftOut: { names: ["latin"] },
  });
});

const SAVED = {
  "tabs": withCells((cell) => cell, "\t"),
  "semicolons and decimal commas": withCells((cell) => cell.replace(".", ","), ";"),
  "quotes and thousands": withCells((cell) => `"${cell.replace("1250", "1,250")}"`),
  "spaces around cells": withCells((cell) => ` ${cell} `),
  "a byte order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "UTF-16": new Uint8Array(Uint16Array.from(`\ufeff${CLEAN}`, (letter) => letter.charCodeAt(0)).buffer),
  "gzip": await gzip(CLEAN),
  "a title and empty rows": `Trees of the park,,,,\n,,,,\n${CLEAN.replace("fir", "\n,,,,\nfir")}\n\n`,
  "a comment": `# Measured in spring\n${CLEAN}`,
  "a row of units and one of totals": `${CLEAN.replace("\n", "\n,,m,,\n")}Total,,1313.75,,\n`,
  "two files end to end": CLEAN.replace("fir", `${HEADER}\nfir`),
  "a row given twice": `${CLEAN}${TREES[1]}\n`,
  "R's NA and TRUE": withCells((cell) => ({ "": "NA", yes: "TRUE", no: "FALSE" })[cell] ?? cell),
  "R's row names": withCells((cell, at) => at === 2 || !cell ? cell : `"${cell}"`).replace('"id",', ""),
  "row numbers under #": withCells((cell, at, line) => at > 0 ? cell : `${line || "#"},${cell}`),
  "a row given twice under two indices": `${withCells((cell, at, line) => at > 0 ? cell : `${line || ""},${cell}`)}6,${
    TREES[1]
  }\n`,
  "a footnote": `${CLEAN}Source: the park's office,,,,\n`,
  "units in its cells": withCells((cell, at, line) => at === 2 && line && cell ? `${cell} m` : cell),
  "pandas' index": withCells((cell, at, line) => at > 0 ? cell : `${line ? line - 1 : ""},${cell}`),
  "ids in the last column": toLines([HEADER, ...TREES].map((row) => row.toReversed()), ","),
  "ids under another name, after a name": toLines(
    [HEADER.with(0, "tree"), ...TREES].map(([a, b, ...rest]) => [b, a, ...rest]),
    ",",
  ),
  "a long layout": toLines([["node", "attribute", "value"], ...LONG], ","),
  "a long layout with no header": toLines(LONG),
  "a long layout as pandas melts it": toLines([
    ["tree", "variable", "value"],
    ...LONG.toSorted((a, b) => a[1].localeCompare(b[1])),
  ], ","),
};

for (const [name, content] of Object.entries(SAVED)) {
  Deno.test(`a table with ${name} is read as the clean one`, async () => {
    assert.deepEqual(matrixOf(await readAttributes(content, { graph })), matrixOf(await readAttributes(CLEAN)));
  });
}

Deno.test("numbers fall into soft quartiles by their ranks, in any unit and any order of rows", () =>
  forAll(fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 2, maxLength: 40, size: "max" }), async (drawn) => {
    const numbers = [-21, ...drawn], rows = new Random(1).shuffle(numbers.map((number, at) => [at, number * 1e-7]));
    const content = contentOf(await readAttributes(toLines([["id", "x"], ...rows])));
    for (const [at, number] of numbers.entries()) {
      const middle = sum(numbers.map((other) => other < number ? 1 : other === number ? 0.5 : 0));
      const place = Math.min(3, Math.max(0, 4 * middle / numbers.length - 0.5));
      assertClose(
        range(4).map((q) => content[at][`x#${q + 1}`] ?? 0),
        range(4).map((q) => Math.max(0, 1 - Math.abs(place - q))),
        1e-6,
      );
    }
  }));

Deno.test("each kind of column is told from its values", async () => {
  const quartiles = ["x#2", "x#1", "x#4", "x#3"], flags = ["x=yes", "x=no", "x=no", "x=yes"];
  const cases = [
    [["2024-01-31", "2023-12-01", "2024-10-01", "2024-02-01"], quartiles],
    [["31.01.2024", "1.12.2023", "1.10.2024", "1.2.2024"], quartiles],
    [["1/31/2024", "12/1/2023", "10/1/2024", "2/1/2024"], quartiles],
    [["31 Jan 2024", "1 Dec 2023", "October 1, 2024", "1-Feb-2024"], quartiles],
    [["1/31/24", "12/1/99", "10/1/24", "2/1/24"], quartiles],
    [["31-Jan-24", "01-Dec-23", "01-Oct-24", "01-Feb-24"], quartiles],
    [["2024-01", "2023-12", "2024-10", "2024-02", "unknown"], [...quartiles, ""]],
    [
      ["2024-01-05T09:30:00-05:00", "2024-01-05T08:00:00-05:00", "2024-01-05 1:15 PM", "2024-01-05 12:00 PM"],
      quartiles,
    ],
    [["1.2.10", "1.2.10", "3.1.11"], ["x=1.2.10", "x=1.2.10", "x=3.1.11"]],
    [["CHF 9.50", "CHF -2", "CHF 100", "CHF 10"], quartiles],
    [["BIO 101", "BIO 101", "BIO 205"], ["x=BIO 101", "x=BIO 101", "x=BIO 205"]],
    [["2 years", "1 year", "30 years", "4 years"], quartiles],
    [["($2.00)", "($882.41)", "$70.00", "$8.00"], quartiles],
    [["1.6K", "882", "2M", "40k"], quartiles],
    [["X", "Y", "X"], ["x=X", "x=Y", "x=X"]],
    [["Y", "N", "X", "Y"], ["x=Y", "x=N", "x=X", "x=Y"]],
    [["Y", "n", "N", "yes"], flags],
    [["9%", "2%", "100%", "10%"], quartiles],
    [["$900", "$20", "$1,000,000", "$1,000"], quartiles],
    [["2", "1", "unknown", "4", "?", "3"], ["x#2", "x#1", "", "x#4", "", "x#3"]],
    [["x", "", "", "X"], flags],
    [["1.0", "0.0", "0", "1"], flags],
    [["Red", "red ", "blue", "#N/A", "blue"], ["x=Red", "x=Red", "x=blue", "", "x=blue"]],
    [["tea; jam", "jam", "['jam', 'tea']", "tea|egg"], ["x=jam x=tea", "x=jam", "x=jam x=tea", "x=egg x=tea"]],
  ];
  for (const [cells, expected] of cases) assert.deepEqual(await featuresOf(cells), expected, `${cells}`);
  assert.deepEqual(await featuresOf([7, 30, 7], { name: "dept id" }), ["dept id=7", "dept id=30", "dept id=7"]);
  const long = ["1234567890123456780", "1234567890123456781", "1234567890123456780"];
  assert.deepEqual(await featuresOf(long, { name: "chat id" }), long.map((id) => `chat id=${id}`));
  assert.deepEqual(await featuresOf([7, 30, 7], { categories: ["x"] }), ["x=7", "x=30", "x=7"]);
});

Deno.test("counts of many words are the same in a wide table as in a long one, and are tempered", async () => {
  const count = (node, word) => (node + word) % 7 === 0 ? [1, 2, 2, 6][word % 4] : 0, words = range(140);
  const wide = [
    ["id", ...words.map((word) => `w${word}`)],
    ...range(14).map((node) => [node, ...words.map((word) => count(node, word))]),
  ];
  const long = range(14).flatMap((node) => words.map((word) => [node, `w${word}`, count(node, word)])).filter((row) =>
    row[2]
  );
  const attributes = await readAttributes(toLines(wide)), { w7, w21, w14, w1 } = contentOf(attributes)[0];
  assert.deepEqual(matrixOf(await readAttributes(toLines(long))), matrixOf(attributes));
  assert.deepEqual([w7, w21, w14, w1], [2, 1, 1, undefined]);
});

Deno.test("a LINQS pair gives the graph, the words without the class, and the class as the truth", async () => {
  const rows = range(9).map((
    at,
  ) => [
    `http://page/${at}`,
    ...range(30).map((word) => Number(word % 3 === at % 3)),
    ["staff", "course", "student"][at % 3],
  ]);
  const cites = await readGraph(toLines(range(8).map((at) => [rows[at][0], rows[at + 1][0]]), " "));
  const attributes = await readAttributes(toLines(rows), { graph: cites });
  assert.deepEqual(
    [attributes.ids, attributes.features.length, attributes.columns.leftOut],
    [cites.ids, 30, {
      class: ["32"],
    }],
  );
  assert.deepEqual(
    memberSets(await readCover(toLines(rows))),
    range(3).map((first) => range(3).map((at) => rows[first + 3 * at][0])),
  );
});

Deno.test("columns are picked and dropped by name, in any case, or by number", async () => {
  const usedWith = async (options, table = CLEAN) =>
    Object.values((await readAttributes(table, options)).columns.used).flat().sort();
  assert.deepEqual(await usedWith({ columns: ["Leaf", "3"] }), ["height", "leaf"]);
  assert.deepEqual(await usedWith({ dropColumns: ["leaf,native"] }), ["height"]);
  assert.deepEqual(await usedWith({ columns: ["latin"] }), ["latin"]);
  assert.deepEqual(await usedWith({ dropColumns: ["height"] }, SAVED["a long layout"]), ["leaf", "native"]);
  assert.equal((await readAttributes(CLEAN, { nodeColumn: "latin" })).ids[0], "Abies alba");
  await assertRefused(() => usedWith({ columns: ["girth"] }), InputError, '"girth"', "height");
});

Deno.test("lists with semicolons in a table with commas are lists, under any heading", async () => {
  for (const name of ["goods", "tags"]) {
    const table = toLines(
      [["id", name], ...range(9).map((node) => [node, `tea; ${["jam", "egg", "oil"][node % 3]}`])],
      ",",
    );
    assert.deepEqual(contentOf(await readAttributes(table))[4], { [`${name}=egg`]: 1, [`${name}=tea`]: 1 });
  }
});

Deno.test("a table of 12,000 columns is read, though its header alone is longer than a file's usual head", async () => {
  const genes = range(12_000).map((gene) => `gene${gene}`);
  const rows = range(3).map((cell) => [`cell${cell}`, ...genes.map((_, gene) => Number(gene % 3 === cell))]);
  const { ids, features, indices } = await readAttributes(toLines([["barcode", ...genes], ...rows], ","));
  assert.deepEqual([ids, features.length, indices.length], [["cell0", "cell1", "cell2"], 12_000, 12_000]);
});

Deno.test("row numbers are not taken for ids that are numbers too, nor the word total for a row of totals", async () => {
  const pupils = await readAttributes("No.,Student number,form\n1,3,a\n2,1,b\n3,2,b\n", {
    graph: graphFromEdges(clique([1, 2, 3])),
  });
  assert.deepEqual(contentOf(pupils), { 1: { "form=b": 1 }, 2: { "form=b": 1 }, 3: { "form=a": 1 } });
  const words = await readAttributes("word,count\nmean,3\ntotal,5\nzeal,2\nsum,10\n", { layout: "wide" });
  assert.deepEqual(words.ids, ["mean", "total", "zeal"]);
});

Deno.test("what is taken as missing is counted, and columns with a word among their codes get one note", async () => {
  const rows = [...range(12).map((node) => [node, node % 3 + 1, node % 2 + 1, node % 4 ? "EU" : "NA"]), [
    12,
    "refused",
    "refused",
    "APAC",
  ]];
  const { decisions, warnings } = (await readAttributes(toLines([["id", "q1", "q2", "region"], ...rows]))).reading;
  assert.ok(decisions.includes('"NA" taken as missing in 3 cells'));
  assert.match(warnings.join("\n"), /^Column "q1" .* line 14 .* 1 more column\.$/);
});

Deno.test("a decimal mark that only a late row proves holds for the whole table", async () => {
  const rows = [...range(500).map((node) => [node, `${1 + node % 9}.100`, node % 7]), [500, 20, "0,5"]];
  const [late, early] = await Array.fromAsync(
    [rows, rows.toReversed()],
    (own) => readAttributes(toLines([["id", "mass", "age"], ...own], ";")),
  );
  assert.deepEqual(matrixOf(late), matrixOf(early));
});

Deno.test("a table with nothing of use says so", async () => {
  for (const table of ["id,age\n", "id,name,realm\n1,oak,plant\n2,elm,plant\n"]) {
    const { features, reading } = await readAttributes(table);
    assert.equal(features.length, 0);
    assert.match(reading.warnings[0], /links alone/);
  }
});

const REFUSED = {
  "a node repeated with other values": [`${CLEAN}elm,Ulmus glabra,31,broad,yes\n`, "line 7", '"elm"', "line 3"],
  "every node twice": [
    `id,form,age\n${toLines(range(12).map((at) => [at % 6, `f${at % 2}`, at]), ",")}`,
    "line 8",
    "line 2",
    "one row",
  ],
  "a path for its content": ["trees.csv", "path"],
  "two values for one attribute": [`${SAVED["a long layout"]}ash,height,3\n`, "line 22", '"ash"', '"height"', "line 3"],
  "an infinite value": [CLEAN.replace("30", "inf"), "line 3", '"height"', "infinite"],
  "a number too large to be finite": [CLEAN.replace("30", "-1e999"), "line 3", "infinite"],
  "a word among numbers": [CLEAN.replace("30", "3O"), "line 3", '"3O"', "`categories`"],
  "a date that can be read in two ways": ["id,planted\na,1/2/2020\nb,3/4/2021\n", "line 2", "2024-12-31"],
  "a number that can be read in two ways": ["id;mass\na;1,250\nb;3\nc;7\n", "line 2", '`decimal: "comma"`'],
  "a row without its node": [CLEAN.replace("fir", ""), "line 4", "missing"],
  "a row with a cell too many": [CLEAN.replace("Abies alba", "Abies, alba"), "line 4", "6 cells", "quotes"],
  "another format": ['<?xml version="1.0"?>\n<Workbook></Workbook>\n', "CSV"],
};

for (const [name, [content, ...texts]] of Object.entries(REFUSED)) {
  Deno.test(`a table with ${name} is refused, with the cause`, () =>
    assertRefused(() => readAttributes(content, { name: "trees.csv" }), InputError, "trees.csv", ...texts));
}

Deno.test("a long table of ones needs no header, even if few of its nodes have two rows", async () => {
  const rows = "0\tf2\t1\n0\tf4\t1\n1\tf2\t1\n2\tf4\t1\n3\tf0\t1\n4\tf2\t1\n";
  const { reading, ...bare } = await readAttributes(rows),
    headed = await readAttributes(`node\tattribute\tvalue\n${rows}`);
  assert.deepEqual([reading.format, { ...bare, reading: headed.reading }], ["long", headed]);
});
