import { NodeIndex } from "../../core/graph/node_index.ts";
import { graphFromEdges, InputError, readSets as readList } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { range } from "../support/graphs.ts";
import { fc, forAll } from "../support/property.ts";

const readSets = async (...args) => (await readList(...args)).sets;
const named = graphFromEdges([], { nodes: ["oak", "elm", "red fir", "Yew, Irish", "=sum", "#tag"] });
const numbered = graphFromEdges([], { nodes: range(10) });
const PAIRS = [["oak", "elm"], ["elm", "red fir"]];

for (
  const [kind, text] of Object.entries({
    "tabs": "oak\telm\nelm\tred fir\n",
    "a header in capitals, semicolons and empty rows": "SOURCE;TARGET\r\n\r\noak; elm\r\n;\r\nelm;red fir\r\n",
    "a title above the header": "Pairs to check, May\nfrom,to\noak,elm\nelm,red fir\n",
    "a title and no header": "Candidates\noak,elm\nelm,red fir\n",
    "comments": '# to check\noak elm\n% more\nelm "red fir"\n',
    "other columns": "id,source,label,target\n1,oak,1,elm\n2,elm,0,red fir\n",
    "a header of nouns": "Person,Friend\noak,elm\nelm,red fir\n",
    "a header of letters": "u,v\noak,elm\nelm,red fir\n",
    "pandas' own header": ",0,1\n0,oak,elm\n1,elm,red fir\n",
    "R's row names": '"V1","V2"\n"1","oak","elm"\n"2","elm","red fir"\n',
    "numbered names": "Tree 1,Tree 2,Height\noak,elm,3\nelm,red fir,4\n",
    "names with a number inside": "user1_id,user2_id\noak,elm\nelm,red fir\n",
    "a header of places": "first,second\noak,elm\nelm,red fir\n",
    "a title with a comma": "Pairs to check, March\noak,elm\nelm,red fir\n",
    "a title between spaces": 'Pairs to check\noak elm\nelm "red fir"\n',
    "a repeated header": "source,target\noak,elm\nsource,target\nelm,red fir\n",
    "the output of predict": "node1,node2,node3,score,missing_links\noak,elm,,0.5,1\nelm,red fir,,1,0\n",
  })
) Deno.test(`a list of pairs is read with ${kind}`, async () => assert.deepEqual(await readSets(text, named), PAIRS));

Deno.test("sets may differ in size, and ids keep their commas and marks", async () => {
  const sets = await readSets('oak,"Yew, Irish",elm\n#tag,\'=sum\n', named);
  assert.deepEqual(sets, [["oak", "Yew, Irish", "elm"], ["#tag", "=sum"]]);
});

Deno.test("over numbered nodes any words are a header, and a column of labels is not taken for nodes", async () => {
  assert.deepEqual(await readSets("erste zweite\n1 2\n3 4\n", numbered), [["1", "2"], ["3", "4"]]);
  const labelled = range(6).map((at) => `${at + 2} ${at + 3} ${at % 2}\n`).join("");
  await assertRefused(() => readSets(labelled, numbered), InputError, "column 3", "`size`");
  assert.deepEqual((await readSets(labelled, numbered, { size: 2 }))[0], ["2", "3"]);
});

Deno.test("over numbered nodes a title cuts no set, and a column that is named otherwise is no node", async () => {
  const triples = [["5", "9", "1"], ["7", "2", "3"]], pairs = triples.map((set) => set.slice(0, 2));
  for (const title of ["Candidate triangles\n", "Sets from 3 to 9\n", "i j k\n", ""]) {
    assert.deepEqual(await readSets(`${title}5 9 1\n7 2 3\n`, numbered), triples);
  }
  assert.deepEqual(await readSets("From March, checked\n5,9,1\n7,2,3\n", numbered), triples);
  assert.deepEqual(await readSets("source,target,third\n5,9,1\n7,2,3\n", numbered, { size: 3 }), triples);
  for (const header of ["first,second,weight", "i,j,label", "a,b,Score"]) {
    assert.deepEqual(await readSets(`${header}\n5,9,1\n7,2,3\n`, numbered), pairs);
  }
  assert.deepEqual(await readSets("id,first,second\n1,5,9\n2,7,2\n", numbered), pairs);
  await assertRefused(() => readSets("u,v,w\n5,9,1\n7,2,3\n", numbered), InputError, '"w"', "`size`");
  await assertRefused(() => readSets("1,5,9\n2,7,3\n3,7,4\n4,8,9\n", numbered, { size: 2 }), InputError, "row numbers");
  await assertRefused(() => readSets("NaN,9\n7,2\n", numbered), InputError, "line 1", '"NaN"');
  await assertRefused(() => readSets("(5, 9)\n(7, 2)\n", numbered), InputError, "line 1", 'mean "5"');
});

Deno.test("an unknown node, a lone one and an empty list are refused with the file and the line", async () => {
  const read = (text) => () => readSets(text, named, { name: "pairs.csv" });
  await assertRefused(
    read("oak,elm\n\nelm,Oak\n"),
    InputError,
    "pairs.csv line 3",
    '"Oak" is not a node',
    'mean "oak"',
  );
  await assertRefused(read("ash,box\noak,elm\n"), InputError, "line 1", '"ash"', "header");
  await assertRefused(read("oak,elm\noak\n"), InputError, "line 2", "1 node");
  await assertRefused(read("oak;elm\nelm,oak\noak,elm\n"), InputError, "line 1", '"oak;elm"');
  await assertRefused(read("node1,node2\noak,elm,red fir\n"), InputError, "line 2", "3 cells");
  await assertRefused(read("ash,box\n"), InputError, "line 1", '"ash"');
  await assertRefused(read("source,target\n"), InputError, "no set");
});

Deno.test("a node is found by its id among any others", () =>
  forAll(
    fc.uniqueArray(fc.oneof(fc.nat(30).map(String), fc.bigInt({ min: 0n }).map(String), fc.string({ minLength: 1 }))),
    ([absent = "x", ...nodes]) => {
      const graph = graphFromEdges([], { nodes }), index = new NodeIndex(graph);
      assert.deepEqual([...graph.ids, absent].map((id) => index.find(id)), [...range(nodes.length), -1]);
    },
    200,
  ));
