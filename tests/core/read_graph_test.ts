import { InputError, OptionError, readGraph } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { gzip, range, toLines } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";
import { assertReads, encoded, inPieces } from "../support/reading.ts";

const NAMED = [
  ["ash", "box"],
  ["box", "elm"],
  ["elm", "ash"],
  ["elm", "fir"],
  ["fir", "oak"],
  ["oak", "yew"],
  ["yew", "fir"],
];
const NUMBERED = [[1, 2], [2, 3], [3, 1], [3, 4], [4, 5], [5, 6], [6, 4]];
const WEIGHTED = NAMED.map((edge, at) => [...edge, [1.5, 2, 1250.25, 0.5, 3, 12, 1][at]]);
const SPACED = NAMED.map((edge) => edge.map((name) => `old ${name}`));
const TAGGED = NAMED.map((edge) => edge.map((name) => `#${name}`));

const csv = (rows) => toLines(rows, ",");
const mapped = (rows, row) => rows.map((edge, at) => `${row(...edge, ...edge.length > 2 ? [] : [at])}\n`).join("");

const ORDINARY = {
  "commas": [csv(NAMED), NAMED],
  "semicolons": [toLines(NAMED, ";"), NAMED],
  "pipes": [toLines(NAMED, "|"), NAMED],
  "decimal commas between pipes": [toLines(WEIGHTED, "|").replaceAll(".", ","), WEIGHTED],
  "decimal commas, a title, and a separator at the end of each line": [
    `Trees of the park\n\nfrom;to;weight\n${toLines(WEIGHTED.map(([a, b, weight]) => [a, b, weight.toFixed(2)]), ";")}`
      .replaceAll(".", ",").replace(/(?<=.)\n/g, ";\n"),
    WEIGHTED,
  ],
  "aligned columns": [mapped(NUMBERED, (a, b) => `   ${a}    ${b} `), NUMBERED],
  "tabs and spaces mixed": [mapped(NAMED, (a, b, at) => `${a}${at % 2 ? "\t" : " "}${b}`), NAMED],
  "a tab before the weight alone": [mapped(NUMBERED, (a, b) => `${a} ${b}\t2`), NUMBERED.map((edge) => [...edge, 2])],
  "a space after each comma": [toLines([["Source", "Target"], ...NAMED], ", "), NAMED],
  "names with spaces between tabs": [toLines(SPACED), SPACED],
  "names with spaces between commas": [csv(SPACED), SPACED],
  "quoted names between spaces": [mapped(SPACED, (a, b) => `"${a}" "${b}"`), SPACED],
  "quotes after a comma and a space": [
    mapped(NAMED, (a, b) => `"${a}, j", "${b}, j"`),
    NAMED.map((e) => e.map((n) => `${n}, j`)),
  ],
  "stray quotes between tabs": ['"Heroes"_(song)\t5" disk\n"open\tb\n', [
    ['"Heroes"_(song)', '5" disk'],
    ['"open', "b"],
  ]],
  "a line break inside quotes": ['from,to,note\r\na,b,"one\r\ntwo"\r\nb,c,\r\n', [["a", "b"], ["b", "c"]]],
  "Windows line ends and a byte-order mark": [`\ufeffsource,target\n${csv(NAMED)}`.replaceAll("\n", "\r\n"), NAMED],
  "old Mac line ends": [csv(NAMED).replaceAll("\n", "\r"), NAMED],
  "empty rows and columns": [`,,,\n,Source,Target,\n\n${mapped(NAMED, (a, b) => `,${a},${b},\n,,,`)}`, NAMED],
  "an empty first column and no header": [mapped(NAMED, (a, b) => `,${a},${b}`), NAMED],
  "Excel's separator hint": [`sep=;\nFrom;To\n${toLines(NAMED, ";")}`, NAMED],
  "a title above the header": [`Trees, by plot (2026)\nsecond draft\n\nSOURCE\tTARGET\n${toLines(NAMED)}`, NAMED],
  "a title and no header": [`Who grows beside whom\n${toLines(NAMED, " ")}`, NAMED],
  "a title of two words above tabs": [`My trees\n${toLines(NAMED)}`, NAMED],
  "a title above numbers": [`Survey 2026\n${csv(NUMBERED)}`, NUMBERED],
  "SNAP's comments": [
    `# Directed graph: x.txt\n# Nodes: 6 Edges: 7\n# FromNodeId\tToNodeId\n${toLines(NUMBERED)}`,
    NUMBERED,
  ],
  "comments among the edges": [
    `% it's "odd\n${toLines(NUMBERED.slice(0, -1), " ")}#7 8\n// done\n6 4 # last\n`,
    NUMBERED,
  ],
  "a named edge commented out": [`${csv(NAMED)}#ash,yew\n# see above, twice\n`, NAMED],
  "hashtags": [csv(TAGGED), TAGGED],
  "hashtags under a header": [`tag,user\n#a,ash\n#b,ash\n#b,box\n`, [["#a", "ash"], ["#b", "ash"], ["#b", "box"]]],
  "a header on a comment line": [`#node1\tnode2\tcombined_score\n${toLines(WEIGHTED)}`, WEIGHTED],
  "an unknown header over numbers": [`wer,wen\n${csv(NUMBERED)}`, NUMBERED],
  "an unknown header over weights": [`wer,wen,Gewicht\n${csv(WEIGHTED)}`, WEIGHTED],
  "a header of kinds of node": [`Person,Buddy\n${csv(NAMED)}`, NAMED],
  "a header of numbered words": [`Character 1,Character 2\n${csv(NAMED)}`, NAMED],
  "nodes that look like such a header": ["node1 node2\nnode3 node4\n", [["node1", "node2"], ["node3", "node4"]]],
  "a header repeated by joining files": [`from,to\n${csv(NAMED.slice(0, 3))}from,to\n${csv(NAMED.slice(3))}`, NAMED],
  "columns in another order": [
    `Id,Weight,Type,Target,Source\n${mapped(WEIGHTED, (a, b, w) => `9,${w},x,${b},${a}`)}`,
    WEIGHTED,
  ],
  "pandas' index": [`,u,w\n${mapped(NUMBERED, (a, b, at) => `${at},${a},${b}`)}`, NUMBERED],
  "row numbers under #": [`#,Who,Whom\n${mapped(NUMBERED, (a, b, at) => `${at + 1},${a},${b}`)}`, NUMBERED],
  "R's row names": [`"from" "to"\n${mapped(NAMED, (a, b, at) => `"${at + 1}" "${a}" "${b}"`)}`, NAMED],
  "a relation between the nodes": [mapped(NAMED, (a, b) => `${a}\tshades\t${b}`), NAMED],
  "counts on the first line": [`6 7\n${toLines(NUMBERED, " ")}`, NUMBERED],
  "the node count on the first line": [`6\n${toLines(NUMBERED, " ")}`, NUMBERED],
  "a third column of weights": [toLines(WEIGHTED, " "), WEIGHTED],
  "a third column of times": [mapped(NUMBERED, (a, b, at) => `${a} ${b} ${1700000000 + at}`), NUMBERED],
  "a third column of years": [`source,target,year\n${mapped(NAMED, (a, b, at) => `${a},${b},${2000 + at}`)}`, NAMED],
  "NetworkX's dictionaries": [
    mapped(WEIGHTED, (a, b, w) => `${a} ${b} ${w === 1 ? "{}" : `{'c': 1, 'weight': ${w}}`}`),
    WEIGHTED,
  ],
  "decimal commas between semicolons": [toLines(WEIGHTED, ";").replaceAll(".", ",").replace("1250", "1.250"), WEIGHTED],
  "decimal commas between spaces": [toLines(WEIGHTED, " ").replaceAll(".", ","), WEIGHTED],
  "thousands, exponents and percents": [
    csv(WEIGHTED).replace("1250.25", '"1,250.25"').replace("12\n", "1.2E+1\n").replace("0.5", "50%"),
    WEIGHTED,
  ],
  "a first column named id that holds nodes": ["id,parent_id,weight\n2,1,0.5\n3,1,2\n", [[2, 1, 0.5], [3, 1, 2]]],
  "a table of row, column and value": ["row,col,value\n1,2,0.5\n2,3,2\n", [[1, 2, 0.5], [2, 3, 2]]],
  "a database's key": [
    `friendship_id,user_id,friend_id\n${mapped(NUMBERED, (a, b, at) => `${at + 1},${a},${b}`)}`,
    NUMBERED,
  ],
  "a named time before the nodes": [`t,i,j\n${mapped(NUMBERED, (a, b) => `20,${a},${b}`)}`, NUMBERED],
  "a timestamp before the nodes": [mapped(NUMBERED, (a, b, at) => `${1385982020 + at} ${a} ${b}`), NUMBERED],
  "fractional timestamps": [mapped(NUMBERED, (a, b, at) => `${a} ${b} ${1082040961.25 + at}`), NUMBERED],
  "start and end that are times": [
    `caller,receiver,start,end\n${mapped(NAMED, (a, b) => `${a},${b},9:00,9:00`)}`,
    NAMED,
  ],
  "a source that is a database": [`tf,target,source\n${mapped(NAMED, (a, b) => `${a},${b},KEGG`)}`, NAMED],
  "R's row names, sorted and under unknown words": [
    `"X1" "X2"\n${mapped(NUMBERED, (a, b, at) => `"${9 - at}" ${a} ${b}`)}`,
    NUMBERED,
  ],
  "pandas' numbered header": [`0,1\n${csv(NAMED)}`, NAMED],
  "pandas' numbered header and index": [",0,1,2\n0,1,2,0.5\n1,2,3,1.5\n2,3,1,2\n", [
    [1, 2, 0.5],
    [2, 3, 1.5],
    [3, 1, 2],
  ]],
  "pandas' index and no header": ["0,10,20\n1,20,30\n2,30,10\n", [[10, 20], [20, 30], [30, 10]]],
  "a weighted ring": [
    mapped(range(6, 1).map((u) => [u, u % 6 + 1]), (a, b) => `${a} ${b} ${a}`),
    range(6, 1).map((u) => [u, u % 6 + 1, u]),
  ],
  "arrows from one node": ["a -> b\na -> c\n", [["a", "b"], ["a", "c"]]],
  "a relation from one node": ["a likes b\na likes c\n", [["a", "b"], ["a", "c"]]],
  "a rule under the header": [`src | dst\n----+----\n${toLines(NUMBERED, " | ")}`, NUMBERED],
  "a later edge that looks like a header": ["cat,dog\nhead,tail\nteam,city\n", [
    ["cat", "dog"],
    ["head", "tail"],
    ["team", "city"],
  ]],
  "KONECT's two id spaces": ["% bip unweighted\n1 1\n1 2\n", [["left:1", "right:1"], ["left:1", "right:2"]]],
};

for (const [kind, [text, edges]] of Object.entries(ORDINARY)) {
  Deno.test(`it reads ${kind}`, async () => {
    const graph = await assertReads(text, edges);
    assert.deepEqual(await readGraph(inPieces(encoded(text), 3)), graph);
  });
}

const REFUSED = {
  "only blanks": [" \n\n", "empty"],
  "only comments": ["# nothing here\n", "no edges"],
  "a short row": [`${csv(NAMED)}ash\n`, "line 8", "missing"],
  "a short first row": [`ash\n${toLines(NAMED, " ")}`, "line 1", "missing"],
  "a short row after a line break in quotes": ['from,to,note\na,b,"one\ntwo"\nc\n', "line 4"],
  "an unquoted comma in a name": [`source,target\n${csv(NAMED)}Ash, Old,box\n`, "line 9", "3 cells", "quotes"],
  "a missing weight": [`${csv(WEIGHTED)}ash,yew\n`, "line 8", "weight is missing"],
  "a first weight that is no number": [`ash,yew,n/a\n${csv(WEIGHTED)}`, "line 1", '"n/a" is not a number'],
  "an infinite weight": [`${csv(WEIGHTED)}ash,yew,1e999\n`, "line 8", "too large"],
  "a comma that may mark thousands or decimals": ["a;b;1,250\nb;c;3\n", "line 1", "1250", "1.25", '`decimal: "comma"`'],
  "both decimal marks": ["a;b;1,5\nb;c;2.5\n", "line 2", "decimal comma"],
  "a quote that is never closed": ['a,b\n"b,c\nc,d\n', "line 2", "never closed"],
  "a first weight that is a spreadsheet's error": [`a,b,#N/A\n${csv(WEIGHTED)}`, "line 1", '"#N/A" is not a number'],
  "a first weight that is missing": [`a,b,\n${csv(WEIGHTED)}`, "line 1", "weight is missing"],
  "a dash among counts": ["source,target,count\na,b,1\nb,c,-\nc,a,3\n", "line 3", "not a number"],
  "a point that may mark thousands": ["Von;Nach;Gewicht\na;b;1.000\nb;c;250\n", "line 2", '`decimal: "comma"`'],
  "NetworkX's names with spaces": ["old ash big box {}\nold elm wet fir {}\n", "line 1", "quotes"],
  "edges in brackets": ["(1, 2)\n(2, 3)\n", "brackets"],
  "an index that may be a node": [mapped(NUMBERED, (a, b, at) => `${at},${a},${b}`), '`source: "2"` and `target: "3"`'],
  "a workbook": ["PK\x03\x04rest", "cut off or damaged"],
};

for (const [kind, [text, ...expected]] of Object.entries(REFUSED)) {
  Deno.test(`it refuses ${kind}`, () =>
    assertRefused(() => readGraph(text, { name: "g.txt" }), InputError, "g.txt", ...expected));
}

Deno.test("options override what the content suggests", async () => {
  const table = "a,b,c,d\n1,2,3,4\n5,6,7,8\n";
  await assertReads(table, [[3, 1, 4], [7, 5, 8]], { source: "C", target: "1", weight: "d" });
  await assertReads("from,to\nto,go\n", [["from", "to"], ["to", "go"]], { header: false });
  await assertReads("6 5\n1 2\n", [[1, 2]], { header: true });
  await assertReads("a;b c;d\n", [["a;b", "c;d"]], { separator: "space" });
  await assertReads("a;b;1,250\n", [["a", "b", 1250]], { decimal: "point" });
  await assertReads("a b\nb c x y\n", [["a", "b"], ["b", "c"]], { source: "1", target: "2" });
  await assertReads(Uint8Array.of(0xe9, 32, 0xe8), [["é", "è"]], { encoding: "latin1" });
  await assertRefused(() => readGraph(table, { weight: "e" }), InputError, 'no column "e"');
  await assertRefused(() => readGraph(encoded(table), { encoding: "klingon" }), OptionError, "`encoding`");
});

Deno.test("what may be a slip is read as written, with a warning", async () => {
  const warnings = async (text, options) => (await readGraph(text, options)).reading.warnings.join();
  assert.match(await warnings("a,b,1\nb,c,-2\n", { weights: false }), /1 negative tie/);
  assert.match(await warnings(`${csv(NAMED)}Ash,yew\n`), /"Ash" and "ash"/);
  assert.match(await warnings(`${csv(NAMED)}ash,NULL\nNULL,box\n`), /"NULL".*missing/);
  assert.match(await warnings(`${csv(NAMED)}ash,7\n`), /"7".*most ids are names/);
  assert.match(await warnings(`${toLines(NUMBERED, " ")}the 7\n`), /most ids are numbers/);
  for (const text of [csv(NAMED), csv(WEIGHTED), `u,v\n${csv(NUMBERED)}`]) assert.equal(await warnings(text), "");
});

Deno.test("ids as long as timestamps are told from times by the columns beside them", async () => {
  const accounts = [1068499286, 137794015, 1058917562, 18061669, 20552026, 7429102, "816131319033950208"];
  const pairs = [[0, 1], [0, 3], [0, 4], [2, 0], [2, 5], [1, 6], [1, 3]];
  const retweets = pairs.map(([a, b], at) => [accounts[a], accounts[b], 1 + at % 3]);
  assert.deepEqual((await assertReads(toLines(retweets), retweets)).reading.warnings, []);

  const calls = NUMBERED.map(([a, b], at) => [2025550100 + a, 2025550100 + b, 1 + at % 3]);
  await assertReads(mapped(calls, (a, b, weight) => `${a} ${b} ${weight} 2`), calls);

  const star = accounts.slice(1).map((account, at) => [accounts[0], account, 1 + at % 3]);
  await assertReads(toLines(star), star);

  const unweighted = retweets.map(([a, b]) => [a, b]), time = (at) => 1385982020 + 20 * at;
  await assertReads(mapped(unweighted, (a, b, at) => `${time(at)} ${a} ${b}`), unweighted);
  await assertReads(mapped(NUMBERED, (a, b, at) => `${time(at)} ${time(at + 1)} ${a} ${b}`), NUMBERED);
  const purchases = NUMBERED.map(([a, b]) => [a, 100 + b]);
  await assertReads(mapped(purchases, (a, b, at) => `${time(at)} ${a} ${b}`), purchases);
});

Deno.test("a long file reads the same from every kind of source, and its errors name the line", async () => {
  const edges = range(30_000).map((at) => [`é${at}`, at % 7 ? `${at % 977}` : `x,\n${at}`]);
  const text = `from,to\r\n${edges.map(([a, b]) => `${a},"${b}"\r\n`).join("")}`, bytes = encoded(text);
  const halves = await Promise.all([bytes.slice(0, 9999), bytes.slice(9999)].map(gzip));
  const sources = [bytes, bytes.buffer, new Blob([bytes]), inPieces(bytes, 1021), await gzip(text), new Blob(halves)];
  for (const source of [...sources, await new Blob(halves).bytes()]) await assertReads(source, edges);
  const line = `line ${text.split("\n").length}:`;
  await assertRefused(() => readGraph(`${text}lone\r\n`), InputError, line, "missing");
  await assertRefused(
    () => readGraph(new Blob([bytes, Uint8Array.of(97, 44, 0xe9, 10)])),
    InputError,
    line,
    "`encoding`",
  );
});

Deno.test("a gzip that is cut off or damaged anywhere is refused", async () => {
  const whole = await gzip(csv(NAMED)), damaged = whole.with(-6, whole.at(-6) ^ 1);
  for (const bytes of [...range(whole.length - 2, 2).map((length) => whole.slice(0, length)), damaged]) {
    await assertRefused(() => readGraph(bytes), InputError, "gzip");
  }
});

Deno.test("a stream is closed when reading stops early", async () => {
  for (const text of ["a,b\nc\n", "<?xml "]) {
    let closed = false;
    const chunk = encoded(`${text}${csv(NAMED)}`.repeat(2000));
    const stream = new ReadableStream({
      pull: (controller) => controller.enqueue(chunk),
      cancel: () => void (closed = true),
    });
    await assertRefused(() => readGraph(stream), InputError);
    assert.ok(closed);
  }
  await assert.rejects(readGraph(csv(NAMED), { signal: AbortSignal.abort() }), { name: "AbortError" });
});

Deno.test("awkward names survive a table with a header", () => {
  const unit = fc.constantFrom(..."ab7 ,;|\t\n\"'#%=é😀{}()");
  const names = fc.string({ unit, minLength: 1, maxLength: 6 }).filter((name) => name === name.trim());
  const cell = (name) => /[,;|\t\n"#%]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
  return forAll(
    fc.tuple(fc.array(fc.tuple(names, names), { minLength: 1 }), fc.constantFrom(",", ";", "\t")),
    ([edges, separator]) => {
      return assertReads(toLines([["source", "target"], ...edges.map((edge) => edge.map(cell))], separator), edges);
    },
    500,
  );
});

Deno.test("any text ends in a graph or a clear error", () => {
  const unit = fc.constantFrom(...',;|\t  \n\n\n\r"#%{}.-', "a", "b", "1", "2", "source", "target", "weight", "1,5");
  return forAll(fc.string({ unit, maxLength: 60, size: "max" }), async (text) => {
    const outcome = await readGraph(text).catch((error) => error);
    if (outcome instanceof Error) {
      assert.ok(outcome instanceof InputError && !/undefined|NaN/.test(outcome.message), outcome.stack);
    } else assert.ok(outcome.ids.every((id) => id !== "") && (outcome.weights ?? []).every((weight) => weight >= 0));
  }, 3000);
});
