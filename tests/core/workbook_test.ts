import { gzipSync } from "node:zlib";
import { InputError, LimitError, readAttributes, readCover, readGraph, readSets } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { fixture, rowsOf, rowsXml, workbookOf, zipOf } from "../support/grids.ts";
import { assertReads, inPieces, sketched } from "../support/reading.ts";

const PEOPLE = fixture("people.xlsx"), { edges } = sketched("a-b=1 b-c=2 c-a=3 c-d=4 d-e=5 e-f=6 f-d=7");
const oneCell = (text) => rowsXml([[text]]);

Deno.test("a workbook is read from bytes, a Blob, a stream and a gzip, whatever its name", async () => {
  for (const source of [PEOPLE, PEOPLE.slice().buffer, new Blob([PEOPLE]), inPieces(PEOPLE, 3), gzipSync(PEOPLE)]) {
    await assertReads(source, edges, { name: "people.csv" });
  }
});

Deno.test("each reader takes its own sheet of one workbook", async () => {
  const graph = await readGraph(PEOPLE);
  assert.deepEqual((await readAttributes(PEOPLE, { graph })).columns.used, { number: ["age"] });
  assert.deepEqual((await readCover(PEOPLE)).communities.map(({ members }) => members.join("")), ["abc", "def"]);
  assert.deepEqual((await readSets(PEOPLE, graph)).sets, [["a", "e"]]);
});

Deno.test("a workbook's cells are text, in both calendars, and rows keep their numbers", async () => {
  for (const name of ["types.xlsx", "types-1904.xlsx"]) {
    assert.deepEqual(await rowsOf(fixture(name)), {
      1: ["3", `1${"0".repeat(23)}`, "0.1", "-2.5", "true", "", "007", " a & <b> 😀", "00042", "0.5", "1.5"],
      4: ["2024-02-29", "2024-01-05T10:00:07", "09:30:00"],
    });
  }
});

Deno.test("formulas give their results, and rich, escaped and unplaced cells their text", async () => {
  const strings =
    "<si><t>a_x000A_b</t></si><si><r><t>ri</t></r><r><t>ch</t></r><rPh><r><t>no</t></r></rPh></si><si><t/></si>";
  const rows =
    `<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c><f>1+1</f><v>2.0</v><extLst><x:v>9</x:v></extLst></c></row>
    <!-- </row>${oneCell("in a comment")} -->
    <x:row><x:c t='str'><x:f>A1</x:f><x:v>&#233;</x:v></x:c><c t="str"><f>""</f><v/></c><c><v>9007199254740993</v></c></x:row>`;
  assert.deepEqual(await rowsOf(workbookOf({ rows }, { strings })), {
    1: ["a\nb", "rich", "", "2"],
    2: ["é", "", "9007199254740993"],
  });
  const unsaved = workbookOf({ Sums: '<row r="3"><c r="A3"><f>1+1</f><v></v></c></row>' });
  await assertRefused(() => readGraph(unsaved), InputError, 'sheet "Sums" row 3', "without its result");
});

Deno.test("plain rows and others mix over many chunks", async () => {
  const rows = range(6000).map((row) => [`né ${row}`, row % 50 ? `${row}` : "a &amp; b"]);
  const read = await rowsOf(workbookOf({ rows: rowsXml(rows) }));
  assert.deepEqual(Object.values(read), rows.map((cells) => cells.map((text) => text.replace("&amp;", "&"))));
});

Deno.test("a cell that is merged down a column stands in each of its rows", async () => {
  const rows = Object.values(await rowsOf(fixture("merged.xlsx"))).map(String);
  assert.deepEqual(rows, ["club,member,years", "chess,ann,1", "chess,bob,2", "golf,cy,3"]);
});

Deno.test("the sheet is the one asked for, or the only one that can be meant", async () => {
  const chosen = async (names, wanted, sheet) => {
    const sheets = Object.fromEntries(
      names.map((name) => [name, name === "Blank" ? '<row><c s="1"/></row>' : oneCell(name)]),
    );
    return (await rowsOf(workbookOf(sheets), { sheet }, wanted))[1][0];
  };
  assert.equal(await chosen(["Blank", "Data", ".lookup"], "edges"), "Data");
  assert.equal(await chosen(["Parties", "my_links2", "Communities"], "edges"), "my_links2");
  assert.equal(await chosen(["Ties", "NodeAttributes"], "nodes"), "NodeAttributes");
  assert.equal(await chosen(["Ties", "Ground truth"], "groups"), "Ground truth");
  for (const sheet of ["ÉTÉ", 2, "2"]) assert.equal(await chosen(["Edges", "été"], "edges", sheet), "été");
  for (const names of [["Edges old", "Edges new"], ["North", "South"]]) {
    await assertRefused(() => chosen(names, "edges"), InputError, ...names, "`sheet`");
  }
  await assertRefused(() => chosen(["North", "South"], "edges", 3), InputError, 'no sheet "3"', '"North" and "South"');
  await assertRefused(() => chosen(["Blank", "South"], "edges", 1), InputError, 'sheet "Blank" is empty');
  for (const other of ["a b\n", fixture("people-edges.parquet")]) {
    await assertRefused(() => readGraph(other, { sheet: 1 }), InputError, "no workbook", "`sheet`");
  }
});

Deno.test("an error names the sheet and the row", async () => {
  const rows = rowsXml([["source", "target", "weight"], ["a", "b", "1"], [], ["b", "c", "many"]]);
  await assertRefused(
    () => readGraph(workbookOf({ Ties: rows }), { name: "x.xlsx" }),
    InputError,
    'x.xlsx sheet "Ties" row 4:',
  );
});

Deno.test("other zip archives are called what they are", async () => {
  const kinds = {
    "content.xml": ".ods",
    "word/document.xml": "Word",
    "xl/workbook.bin": ".xlsb",
    "edges.csv": "Unpack",
  };
  for (const [part, text] of Object.entries(kinds)) {
    await assertRefused(() => readGraph(zipOf({ [part]: "a,b" })), InputError, text);
  }
});

Deno.test("a workbook that is cut off or has a changed byte is refused, or read as it was", async () => {
  const book = workbookOf({ rows: rowsXml([["oak", "elm"], ["elm", "fir"]]) }, { level: 0 }),
    whole = await rowsOf(book);
  for (let at = 5; at < book.length; at += 3) {
    await assertRefused(() => rowsOf(book.subarray(0, at)), InputError, "cut off or damaged");
    const read = await rowsOf(book.with(at, book[at] ^ 1)).catch((error) => error);
    if (!(read instanceof InputError)) assert.deepEqual(read, whole);
  }
});

Deno.test("a small workbook cannot stand for a huge one", async () => {
  const refused = (book, limits, text) => assertRefused(() => rowsOf(book, { limits }), LimitError, text);
  const blanks = workbookOf({ rows: oneCell("a") + `<row/>${" ".repeat(1e6)}`.repeat(90) }, { level: 6 });
  await refused(blanks, {}, "too much for a file of its size");
  await refused(blanks, { bytes: 1e6 }, "inflates to over");
  // The directory of parts now says that the sheet is small.
  const view = new DataView(blanks.buffer), entry = Buffer.from(blanks).lastIndexOf("PK\x01\x02");
  view.setUint32(entry + 24, 1000, true);
  await assertRefused(() => rowsOf(blanks), InputError, "damaged");

  const far = (row) => `<row r="${row}"><c r="XFD${row}"><v>1</v></c></row>`;
  assert.deepEqual(await rowsOf(workbookOf({ rows: far(1_048_576) })), { 1_048_576: ["1"] });
  await refused(workbookOf({ rows: range(20_000, 1).map(far).join("") }), {}, "cells, empty ones included");
  const repeats = '<row><c t="s"><v>0</v></c></row>'.repeat(2000), long = `<si><t>${"a".repeat(1e6)}</t></si>`;
  await refused(workbookOf({ repeats }, { strings: long }), {}, "of text in its cells");
  await refused(workbookOf({ repeats }, { strings: long }), { values: 1e5 }, "without a new element");
  await refused(
    workbookOf({ repeats }, { strings: "<si><t>a</t></si>".repeat(101) }),
    { nodes: 100 },
    "different texts",
  );
  await assertRefused(() => readGraph(PEOPLE, { limits: { edges: 3 } }), LimitError, "edges");
});
