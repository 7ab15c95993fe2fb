// Logs, membership lists and reports, as people have them: which columns and rows make the network.
import { Random } from "../../core/collections/random.ts";
import { InputError, readAttributes, readCover, readGraph } from "../../mod.ts";
import { assert, assertRefused } from "../support/assert.ts";
import { clique, range, toLines } from "../support/graphs.ts";
import { assertReads } from "../support/reading.ts";

const NAMES = "Anna Bob Cara Dan Eve Finn Gus Hana Ian Jo Kim Lea".split(" ");
const NUMBERED = [...clique(range(6, 1)), ...clique(range(6, 7)), [1, 7]];
const SHUFFLED = new Random(1).shuffle(NUMBERED.map(([a, b], at) => at % 2 ? [a, b] : [b, a]));
const named = (edges) => edges.map(([a, b, ...rest]) => [NAMES[a - 1], NAMES[b - 1], ...rest]);
const NAMED = named(NUMBERED), weight = (at) => 1 + (7 * at) % 5;
const WEIGHTED = NAMED.map((edge, at) => [...edge, weight(at)]);
const MEMBERS = range(30).map((at) => [NAMES[at % 12], ["chess", "choir", "rowing", "drama", "golf"][at % 5]]);

/** A table with a row for each edge, made from its ends and its place. */
const table = (header, edges, row, separator = ",") =>
  toLines([...header ? [header.split(",")] : [], ...edges.map(([a, b], at) => row(a, b, at))], separator);
const csv = (rows) => toLines(rows, ",");

/** Pairs of many nodes, of which the first rows show few twice. */
function sparseEdges(count, nodes) {
  const random = new Random(count), pairs = range(count).map(() => [1 + random.below(nodes), 1 + random.below(nodes)]);
  return [...new Map(pairs.filter(([a, b]) => a !== b).map((pair) => [`${pair.toSorted()}`, pair])).values()];
}
const SPARSE = sparseEdges(3000, 100_000), DENSE = sparseEdges(3000, 300);
const SORTED = DENSE.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]).map((edge, at) => [...edge, 1 + (at * at) % 41]);
const HEAVY = SORTED.map(([a, b], at) => [a, b, 1 + (at * at + 7 * a) % 307]);

/** Contacts that each last for several rows, so that the first rows show no node with two partners. */
const LASTING = sparseEdges(2000, 4000).flatMap((pair) => range(8).map(() => pair));
const LASTED = LASTING.filter((_, at) => at % 8 === 0).map((pair) => [...pair, 8]);
/** Each pair of 120 nodes once and in order, with a weight from the range of the ids. */
const COMPLETE = clique(range(120)).map(([a, b], at) => [a, b, 1 + (at * 7919 + a) % 101]);
const CHART = range(59, 2).map((id) => [id, 1 + Math.floor((id - 2) / 9)]);
const GENES = range(300).map((at) => [`G${at % 100}`, `D${(at * 7 + (at / 100 | 0)) % 60}`]);
const STATES = DENSE.map(([a, b]) => [a, b].map((id) => `${id % 20}|${id / 20 | 0}`));

const day = (at) => `2024-03-${10 + at % 19}`;
const TRADES = GENES.map(([a, b]) => [a.replace("G", "buyer "), b.replace("D", "shop ")]);
const countryOf = (id) => NAMES[id.split(" ")[1] % 12] + "land";
const ACCOUNTS = MEMBERS.map((_, at) => [1e9 + 7919 * (at % 12), 2e9 + 104_729 * (at % 5)]);
const BADGES = SHUFFLED.map((edge) => edge.map((id) => 1500 + 7 * id));

const READ = {
  "dates under start and end": [
    table("person,club,start,end", MEMBERS, (a, b, at) => [a, b, day(at), day(at)]),
    MEMBERS,
  ],
  "dates under from and to": [table("person,club,from,to", MEMBERS, (a, b, at) => [a, b, day(at), day(at)]), MEMBERS],
  "years under start and end": [
    table("person,club,start,end", MEMBERS, (a, b, at) => [a, b, 1990 + at % 9, 1999 + at % 7]),
    MEMBERS,
  ],
  "the countries of two kinds of node": [table("", TRADES, (a, b) => [a, b, countryOf(a), countryOf(b)]), TRADES],
  "a column that copies another": [table("person,club,login", MEMBERS, (a, b) => [a, b, a]), MEMBERS],
  "an id for each row after the nodes": [table("who,what,visit_id", MEMBERS, (a, b, at) => [a, b, `v${at}`]), MEMBERS],
  "a constant before two kinds of node": [table("", MEMBERS, (a, b) => ["school", a, b]), MEMBERS],
  "a year before two kinds of node": [table("", MEMBERS, (a, b, at) => [2010 + at % 7, a, b]), MEMBERS],
  "a count before two kinds of node": [table("", MEMBERS, (a, b, at) => [at + 1, a, b]), MEMBERS],
  "accounts that are as long as times": [
    table("", ACCOUNTS, (a, b, at) => [a, b, weight(at)]),
    ACCOUNTS.map((edge, at) => [...edge, weight(at)]),
  ],
  "a few contacts of badges with large numbers": [table("", BADGES, (a, b, at) => [20 * at, a, b]), BADGES],
  "a time and a channel before numbered nodes": [
    table("", DENSE, (a, b, at) => [1000 + 20 * at, "mail", a, b]),
    DENSE,
  ],
  "a word above dates as its only sign of a header": [
    table("Who,Whom,When", MEMBERS.slice(0, 12), (a, b, at) => [a, b, day(at)]),
    MEMBERS.slice(0, 12),
  ],
  "Excel's line for the separator and no header": [`sep=;\n${toLines(NAMED, ";")}`, NAMED],
  "the numbers that pandas gives to columns": [table(",0,1", NUMBERED, (a, b, at) => [at, a, b]), NUMBERED],
  "contacts that last, after a time": [table("", LASTING, (a, b, at) => [20 * (at >> 2), a, b], "\t"), LASTED],
  "contacts that last, before a time": [table("", LASTING, (a, b, at) => [a, b, 20 * at], "\t"), LASTED],
  "payments that come in runs": [table("txn,payer,payee", LASTING, (a, b, at) => [9000 + at, a, b]), LASTED],
  "sorted pairs whose weights look like nodes": [toLines(COMPLETE, " "), COMPLETE],
  "long ids after a year": [
    table("Jahr,Land,Gegenland", SHUFFLED, (a, b, at) => [2000 + at % 3, 1e9 + a, 1e9 + b]),
    SHUFFLED.map((pair) => pair.map((id) => 1e9 + id)),
  ],
  "a row of units under a row count": [
    table("txn,payer,payee", NUMBERED, (a, b, at) => [at + 1, a, b]).replace("\n", "\n-,-,-\n"),
    NUMBERED,
  ],
  "a gene and a disease of one name": [
    table(
      "gene_id,label,disease_id,term",
      GENES,
      (a, b) => [a, `n${a}`.replace(/^nG1$/, "x"), b, `n${b}`.replace(/^nD1$/, "x")],
    ),
    GENES,
  ],
  "two flags after two kinds": [
    table("wer,wo,aktiv,bezahlt", GENES, (a, b, at) => [a, b, at % 3 ? "ja" : "nein", at % 7 < 2 ? "ja" : "nein"]),
    GENES,
  ],
  "a score for each side": [
    table("home_team,away_team,home_goals,away_goals", NAMED, (a, b, at) => [a, b, weight(at), at % 4]),
    NAMED,
  ],
  "numbers that only name things": [
    table("from,to,bikeid,Flight_Number", named(SHUFFLED), (a, b, at) => [a, b, 1 + at % 9, weight(at)]),
    named(SHUFFLED),
  ],
  "a title before lists of authors": [
    table("paper,title,authors", NAMED, (a, b, at) => [`p${at}`, `On the use of thing ${at}`, `${a};${b}`]),
    NAMED.flatMap((authors, at) => authors.map((author) => [`p${at}`, author])),
  ],
  "only a title for each list of authors": [
    table("Authors,Title,Cited by", NAMED, (a, b, at) => [`${a};${b}`, `On the use of thing ${at}`, at * at]),
    NAMED.flatMap((authors, at) => authors.map((author) => [author, `On the use of thing ${at}`])),
  ],
  "bars in the names of both ends, sorted": [
    table("source,target", [...range(400).map((at) => [at, `${at}|${at + 1}`]), ...STATES], (a, b) => [a, b]),
    [...range(400).map((at) => [at, `${at}|${at + 1}`]), ...STATES],
  ],
  "MovieLens's double colons": [table("", SHUFFLED, (a, b, at) => [a, b, 1, 978300760 + at], "::"), SHUFFLED],
  "double colons in its names": [
    table("", NAMED, (a, b) => [`std::${a}`, `std::${b}`], " "),
    NAMED.map((pair) => pair.map((name) => `std::${name}`)),
  ],
  "any number of tags after the nodes": [
    table("", SHUFFLED, (a, b, at) => [a, b, "retweet", "#a", ...range(at % 5 ? 0 : at).map(() => "#b")], "\t"),
    SHUFFLED,
  ],
  "a separator after each row, and a last column that is mostly blank": [
    table("wer,wen,wie,Notiz,", NAMED, (a, b, at) => [a, b, `2026-01-1${at % 9}`, at % 9 ? "" : "late", "", ""]),
    NAMED,
  ],
  "a time in seconds before the nodes": [table("", SHUFFLED, (a, b, at) => [140 + 20 * (at >> 1), a, b]), SHUFFLED],
  "a time that runs through the ids": [table("", DENSE, (a, b, at) => [at >> 1, a, b], " "), DENSE],
  "a time with fractions": [table("", SHUFFLED, (a, b, at) => [40 + at / 2, a, b], "\t"), SHUFFLED],
  "Unix times before many nodes": [table("", SPARSE, (a, b, at) => [1700000000 + 7 * at, a, b]), SPARSE],
  "a time, and each node's class": [
    table("", SHUFFLED, (a, b, at) => [100 + at, a, b, `c${a % 3}`, `c${b % 3}`], "\t"),
    SHUFFLED,
  ],
  "classes beside names that seldom repeat": [
    table("", SPARSE, (a, b) => [`u${a}`, `u${b}`, "FM"[a % 2], "FM"[b % 2]]),
    SPARSE.map(([a, b]) => [`u${a}`, `u${b}`]),
  ],
  "a time after the nodes": [
    table("", [...SHUFFLED, ...SHUFFLED], (a, b, at) => [a, b, 20 * at], " "),
    SHUFFLED.map((edge) => [...edge, 2]),
  ],
  "sorted nodes with small weights": [toLines(SORTED, " "), SORTED],
  "years after the nodes": [table("", NAMED, (a, b, at) => [a, b, 1990 + at % 7]), NAMED],
  "years under an unknown word": [table("from,to,Jahr", NAMED, (a, b, at) => [a, b, 1990 + at % 7]), NAMED],
  "years before the weights": [table("", NAMED, (a, b, at) => [a, b, 1990 + at % 7, weight(at)]), WEIGHTED],
  "numbers of transactions": [table("Beleg,von wem,an wen", NUMBERED, (a, b, at) => [at + 1, a, b]), NUMBERED],
  "numbers of transactions with gaps": [
    table("ref,payer,payee", SHUFFLED, (a, b, at) => [500 + 3 * at, a, b]),
    SHUFFLED,
  ],
  "numbers of transactions among many nodes": [table("txn,payer,payee", SPARSE, (a, b, at) => [at + 1, a, b]), SPARSE],
  "codes of transactions": [table("ref,payer,payee", NAMED, (a, b, at) => [`T-${at}`, a, b]), NAMED],
  "seasons": [table("saison,heim,gast", SHUFFLED, (a, b, at) => [2020 + at % 2, a, b]), SHUFFLED],
  "seasons as text": [table("jahr,heim,gast", NAMED, (a, b, at) => [`2${at % 2}/2${at % 2 + 1}`, a, b]), NAMED],
  "a constant column": [table("raum,wer,wen", SHUFFLED, (a, b) => [182, a, b]), SHUFFLED],
  "an id beside each name": [
    table("payer_no,payer,payee_no,payee", NUMBERED, (a, b) => [a, NAMES[a - 1], b, NAMES[b - 1]]),
    NUMBERED,
  ],
  "a name before each id": [
    table("winner,wid,loser,lid", NUMBERED, (a, b) => [NAMES[a - 1], a, NAMES[b - 1], b]),
    NAMED,
  ],
  "a twin before the second kind": [
    table("who,number,where", MEMBERS, (a, b) => [a, 100 + 3 * NAMES.indexOf(a), b]),
    MEMBERS,
  ],
  "a role after two kinds": [table("wer,wo,als", MEMBERS, (a, b, at) => [a, b, at % 7 ? "member" : "chair"]), MEMBERS],
  "a role between two kinds": [table("person,role,club", MEMBERS, (a, b, at) => [a, "xyz"[at % 7 % 3], b]), MEMBERS],
  "a row count before two kinds": [table("Beleg,wer,wo", MEMBERS, (a, b, at) => [at + 1, a, b]), MEMBERS],
  "a date before two kinds": [table("", MEMBERS, (a, b, at) => [`2026-03-${10 + at % 9}`, a, b]), MEMBERS],
  "a tree with more about each node": [
    table("id,boss_id,grade", range(20, 2).map((id) => [id, id >> 1]), (a, b) => [a, b, "xy"[a % 3 % 2]]),
    range(20, 2).map((id) => [id, id >> 1]),
  ],
  "one column of numbers, under any name": [table("from,to,Anrufe", NAMED, (a, b, at) => [a, b, weight(at)]), WEIGHTED],
  "an amount beside a fee": [table("from,to,fee,amount", NAMED, (a, b, at) => [a, b, at % 3, weight(at)]), WEIGHTED],
  "distances": [table("from,to,distance_km", NAMED, (a, b, at) => [a, b, weight(at)]), NAMED],
  "each sender's age": [table("from,to,Alter", named(SHUFFLED), (a, b) => [a, b, 20 + a.length]), named(SHUFFLED)],
  "a flag on few pairs": [table("from,to,fraud", DENSE, (a, b, at) => [a, b, Number(at % 9 === 0)]), DENSE],
  "an unknown header in small letters": [table("lender,borrower", NAMED, (a, b) => [a, b]), NAMED],
  "an unknown header in another script": [table("谁,跟谁", NAMED, (a, b) => [a, b]), NAMED],
  "a header of twins": [table("PlantA,PlantB", NAMED, (a, b) => [a, b]), NAMED],
  "a header of questions": [table("Who are you?,Whom do you ask?", NAMED, (a, b) => [a, b]), NAMED],
  "a title as wide as an unknown header": [`Loans, by year\nlender,borrower\n${csv(NAMED)}`, NAMED],
  "a title of one word": [`Loans\n\n${csv(NAMED)}`, NAMED],
  "a first pair that is a code like the rest": [
    csv([["g900", "g901"], ...NUMBERED.map(([a, b]) => [`g${a}`, `g${b}`])]),
    [["g900", "g901"], ...NUMBERED.map(([a, b]) => [`g${a}`, `g${b}`])],
  ],
  "a node named source": [`source,target\nsource,Anna\nAnna,sink\n`, [["source", "Anna"], ["Anna", "sink"]]],
  "a name that starts with #": [`from,to\n# of units,Bob\n${csv(NAMED)}#1 Deli,Zoe\n`, [
    ...NAMED,
    ["# of units", "Bob"],
    ["#1 Deli", "Zoe"],
  ]],
  "comments under a header": [`from,to\n# Anna,Lea\n${csv(NAMED)}# checked in May, twice\n`, NAMED],
  "totals, subtotals and a source": [
    `from,to,weight\n${csv(WEIGHTED.slice(0, 5))}Anna Total,,15\nSubtotal,All,15\n${csv(WEIGHTED.slice(5))}` +
    "GRAND TOTAL,(all),93\nSource: the registry,,\n",
    WEIGHTED,
  ],
  "a total in small letters": [`from,to,weight\n${csv(WEIGHTED)}total,all,93\n`, WEIGHTED],
  "a total of numbered nodes": [`${csv(NUMBERED)}Total,31\n`, NUMBERED],
  "a firm named Total": [`from,to\nTotal,Anna\n${csv(NAMED)}Total,Bob\n`, [
    ...NAMED,
    ["Total", "Anna"],
    ["Total", "Bob"],
  ]],
  "the words total and sum": [`from,to\ntotal,sum\n${csv(NAMED)}`, [...NAMED, ["total", "sum"]]],
  "Markdown with aligned columns": [
    `| from | to | weight |\n|:--|:-:|--:|\n${WEIGHTED.map((row) => `| ${row.join(" | ")} |\n`).join("")}`,
    WEIGHTED,
  ],
  "MySQL's frame": [
    `+----+----+\n| wer | wen |\n+----+----+\n${NAMED.map((row) => `| ${row.join(" | ")} |\n`).join("")}+----+----+\n` +
    "31 rows in set (0.00 sec)\n",
    NAMED,
  ],
  "a count of rows under numbers": [`${toLines(NUMBERED, " ")}(31 rows)\n`, NUMBERED],
  "1 beside 1.0": [table("source,target", NUMBERED, (a, b, at) => [at % 2 ? a : `${a}.0`, `${b}.00`]), NUMBERED],
  "lists in a table of four columns": [
    "date,from,to,topic\n2026-01-05,a,b;c;d,x\n2026-01-06,b,c,y\n2026-01-07,d,b; c,x\n",
    [["a", "b"], ["a", "c"], ["a", "d"], ["b", "c"], ["d", "b"], ["d", "c"]],
  ],
  "lists of authors before their papers": [
    'authors,paper,year\n"Ng, A; Li, B",p1,2001\n"Li, B; Ott, C; Ng, A",p2,2003\n',
    [["Ng, A", "p1"], ["Li, B", "p1"], ["Li, B", "p2"], ["Ott, C", "p2"], ["Ng, A", "p2"]],
  ],
  "names with bars in them": [
    table("host,protein", NUMBERED, (a, b) => [`h${a}`, `sp|P${b}|HUMAN`]),
    NUMBERED.map(([a, b]) => [`h${a}`, `sp|P${b}|HUMAN`]),
  ],
  "a name that is two other names": [`from,to\n${csv(NAMED)}Bob,Anna Kim\n`, [...NAMED, ["Bob", "Anna Kim"]]],
  "sorted nodes with weights as large as the ids": [toLines(HEAVY, " "), HEAVY],
  "addresses over two lines": [
    'from,to,address\na,b,"1 Elm St\nTown, ST, 123"\nb,c,x\n',
    [["a", "b"], ["b", "c"]],
  ],
};

for (const [kind, [text, edges]] of Object.entries(READ)) {
  Deno.test(`a table with ${kind} gives its network, with no note`, async () => {
    assert.deepEqual((await assertReads(text, edges)).reading.warnings, []);
  });
}

const ratings = (users, films) =>
  range(users, 1).flatMap((user) =>
    range(films, 1).filter((film) => (user * 3 + film * 7) % 11 < 4).map((film) => [user, film])
  );

const REFUSED = {
  "a column for each year": [
    table("from,to,2019,2020", SHUFFLED, (a, b, at) => [a, b, weight(at), 1 + at % 4]),
    '"2020"',
  ],
  "a count beside a correlation": [
    table("from,to,n,cor", NAMED, (a, b, at) => [a, b, 50, 1 / weight(at)]),
    '"n" or "cor"',
  ],
  "a user 0 among numbered users and films": [toLines([[0, 5], [0, 9], ...ratings(40, 90)]), "`twoMode`"],
  "many users of a few films": [
    toLines(range(3000).map((at) => [1 + at % 1000, 1 + (at + 1 + 7 * (at / 1000 | 0)) % 40])),
    "`twoMode`",
  ],
  "two spare columns of numbers": [
    table("from,to,calls,texts", named(SHUFFLED), (a, b, at) => [a, b, weight(at), 1 + at % 4]),
    '"calls" or "texts"',
    "`weight`",
    "`weights: false`",
  ],
  "three kinds of node": [
    table("wer,wo,was", MEMBERS, (a, b, at) => [a, b, `item${(at * at) % 13}`]),
    '"wer" and "wo" (`source: "1"` and `target: "2"`)',
    '"wer" and "was"',
  ],
  "a first column that may be a time": [
    table("", SPARSE, (a, b, at) => [at >> 2, a, b], " "),
    '`source: "1"`',
    '`source: "2"`',
  ],
  "a few rows that may be a log": ["20 1 2\n20 2 3\n40 1 3\n60 4 5\n60 1 2\n80 5 6\n", '`source: "2"`'],
  "a first row that may be a header": [`Lender,Borrower\n${csv(NAMED)}`, "line 1", "`header: true`", "`header: false`"],
  "a first row that may be counts": [`6 5\n${toLines(range(5, 1).map((u) => [u, u % 5 + 1]), " ")}`, "`header: true`"],
  "two numberings under unknown words": [`Kunde,Ware\n${csv(ratings(40, 40))}`, "`twoMode`", "`oneMode`"],
  "two numberings and no header": [toLines(ratings(90, 40)), "`twoMode`", "`oneMode`"],
  "stray quotes between tabs": [
    toLines(NAMED.map(([a, b], at) => [at === 3 ? `"${a}` : a, at === 9 ? `${b}"` : b])),
    "line 4",
    "line 10",
  ],
  "stray quotes among remarks": [
    table("from,to,remark", NAMED, (a, b, at) => [a, b, { 3: '"late', 4: 'by 5"' }[at] ?? "fine"]),
    "line 5",
    "stray",
  ],
};

for (const [kind, [text, ...expected]] of Object.entries(REFUSED)) {
  Deno.test(`a table with ${kind} is refused, with each reading`, () =>
    assertRefused(() => readGraph(text), InputError, ...expected));
}

Deno.test("a row with a blank end adds its other node and no edge, however the blank is written", async () => {
  for (const [edges, node] of [[NAMED, "Zoe"], [NUMBERED, 40]]) {
    for (const blank of ["", " ", "NA", "NULL", "nan", "#N/A", "\\N"]) {
      for (const row of [[node, blank], [blank, node]]) {
        const text = csv([["from", "to"], ...edges.toSpliced(3, 0, row), [
          edges[0][0],
          row[1] === node ? edges[0][1] : blank,
        ]]);
        const { ids, counts, reading } = await readGraph(text);
        assert.deepEqual([ids.length, ids.includes(`${node}`), counts.edges], [13, true, 31], text);
        assert.match(reading.warnings.join(), /lacks? a node, (?:the first )?on line 5/);
      }
    }
  }
});

Deno.test("NA among codes of countries is Namibia", () =>
  assertReads("from,to\nZA,NA\nZA,BW\nBW,NA\n", [["ZA", "NA"], ["ZA", "BW"], ["BW", "NA"]]));

Deno.test("a table of all pairs links those that its last column ties, and says how many it does not", async () => {
  const isTied = (a, b) => NAMED.some((edge) => edge.includes(a) && edge.includes(b));
  const pairs = clique(NAMES), line = 2 + pairs.findIndex((pair) => !isTied(...pair));
  for (const [yes, no] of [[1, 0], ["TRUE", "FALSE"], ["yes", "no"], [0.5, -0.25]]) {
    for (const header of ["Var1,Var2,befreundet", "from,to,weight"]) {
      const { counts, reading } = await readGraph(table(header, pairs, (a, b) => [a, b, isTied(a, b) ? yes : no]));
      assert.equal(counts.edges - counts.zeroWeightEdges, 31);
      assert.match(reading.warnings.join(), new RegExp(`^35 weights are not positive, the first on line ${line}\\.`));
    }
  }
});

Deno.test("a matrix that was melted with gaps on its diagonal and in one half is read as that matrix", async () => {
  const pairs = [..."xyz"].flatMap((a) => [..."xyz"].map((b) => [a, b])), weights = { xy: 0.5, xz: -0.1, yz: 0.25 };
  for (const gap of ["", "NA", "nan"]) {
    const text = table("Var1,Var2,value", pairs, (a, b) => [a, b, weights[a + b] ?? gap]);
    await assertReads(text, [["x", "y", 0.5], ["x", "z", 0], ["y", "z", 0.25]]);
  }
});

Deno.test("users and films that are numbered alike stay apart, and one option says otherwise", async () => {
  const rows = ratings(30, 30),
    nodes = async (header, options) => (await readGraph(`${header}\n${csv(rows)}`, options)).ids;
  for (const header of ["userId,movieId", "Student ID,Course ID", ":START_ID(Person),:END_ID(Play)"]) {
    assert.equal((await nodes(header)).length, 60);
  }
  assert.equal((await nodes("Kunde,Ware", { twoMode: true })).length, 60);
  assert.equal((await nodes("userId,movieId", { oneMode: true })).length, 30);
  for (const header of ["source,target", "user_id,friend_id", "i,j"]) assert.equal((await nodes(header)).length, 30);
});

Deno.test("a chart's numbered managers are found among other columns, none of which is a weight", async () => {
  const text = table("Person,Name,Gehalt,Chef", [[1, ""], ...CHART], (a, b) => [a, `N${a}`, 3000 + a * a, b]);
  await assertReads(text, CHART);
});

Deno.test("a blank payer does not make the numbers of transactions a chart's keys", () => {
  const text = table("txn,payer,payee", [[12, 11], ["", 3], ...SHUFFLED.slice(0, 24)], (a, b, at) => [at + 1, a, b]);
  return readGraph(text).then(({ reading }) => assert.match(`${reading.decisions}`, /"payer" and "payee"/));
});

Deno.test("a column of many amounts is the weight, though some are 0", async () => {
  const { counts } = await readGraph(table("origin,dest,passengers", DENSE, (a, b, at) => [a, b, at % 100]));
  assert.equal(counts.zeroWeightEdges, Math.ceil(DENSE.length / 100));
});

Deno.test("the start of a long sorted list has one kind of node", () => {
  const edges = sparseEdges(4000, 3000).flatMap(([a, b]) => [[a, b], [b, a]]).filter(([a]) => a <= 100);
  return assertReads(toLines(edges.toSorted((a, b) => a[0] - b[0])), edges);
});

Deno.test("the names that are given for the ends make their row the header", () =>
  assertReads(csv([["Giver", "Taker"], ...NAMED]), NAMED, { source: "Giver", target: "Taker" }));

Deno.test("a first row whose weight is missing or infinite is no header", async () => {
  for (const word of ["NA", "inf"]) {
    await assertRefused(() => readGraph(csv([["Zoe", "Yan", word], ...WEIGHTED])), InputError, "line 1", word);
  }
});

Deno.test("rival weights do not matter where weights are ignored", () =>
  assertReads(REFUSED["a count beside a correlation"][0], NAMED, { weights: false }));

Deno.test("a column that is named for ties tells which of a few pairs are tied", async () => {
  const text = table("from,to,linked", SPARSE, (a, b, at) => [a, b, at % 2]);
  const { warnings } = (await readGraph(text)).reading;
  assert.match(warnings[0], /^1,500 weights are not positive/);
});

Deno.test("a log with self-loops has its nodes after the Unix times", async () => {
  const text = table("", DENSE, (a, b, at) => [1.7e9 + at, a, at % 50 ? b : a]);
  assert.equal((await readGraph(text)).counts.selfLoops, Math.ceil(DENSE.length / 50));
});

Deno.test("an adjacency list has no node for a database's missing value", () =>
  assertReads("a,b,c\nb,c,\\N\n", [["a", "b"], ["a", "c"], ["b", "c"]], { inputFormat: "adjacency-list" }));

Deno.test("naming the format keeps a cell whole that looks like a list", () =>
  assertReads("from,to,w\na,b;c,1\nb,c,1\n", [["a", "b;c"], ["b", "c"]], { inputFormat: "edges" }));

Deno.test("the fast path reads a log's columns in any order, as the reader of rows does", async () => {
  const odd = ["", " x", '"a,b"', "é", "#1", "{", "-"], random = new Random(2);
  for (const id of [(node) => node, (node) => `u${node}`, (node) => 1e12 + node]) {
    const edges = DENSE.map(([a, b], at) => [id(a), id(b), 0.5 + at % 7]);
    const rows = edges.map(([a, b, w], at) => [at % 11 ? "mail" : odd[at % 4], b, w, odd[at % 50] ?? "ok", a]);
    const order = random.shuffle(range(5)), header = ["channel", "to", "weight", "note", "from"];
    await assertReads(csv([header, ...rows].map((row) => order.map((at) => row[at]))), edges, { properties: false });
  }
});

Deno.test("a wide matrix with a word in it is refused there, and half of one is read by its labels", async () => {
  const matrix = (labels, entry) =>
    csv([["", ...labels], ...NAMES.map((name, r) => [name, ...labels.map((_, c) => entry(r, c))])]);
  const bits = matrix(range(9).map((at) => `e${at}`), (r, c) => r === 3 && c === 4 ? "maybe" : Number(r * c % 3 === 1));
  await assertRefused(() => readGraph(bits), InputError, "line 5", '"maybe"');
  const half = matrix(NAMES.map((name) => `_${name.toUpperCase()}`), (r, c) => c > r ? "" : 1 + r + c);
  await assertReads(
    `Scenes, by actor\n\n${half}\nSource: the script\n`,
    clique(range(12)).map(([a, b]) => [NAMES[a], NAMES[b], 1 + a + b]),
  );
});

Deno.test("known groups are not scored from a wide table without a header, as if each row were one", async () => {
  const text = csv(NAMES.map((_, at) => [at + 1, 20 + at % 5, "FM"[at % 2], "abc"[at % 3]]));
  await assertRefused(() => readCover(text), InputError, "column 3", "`column`");
  assert.equal((await readCover(text, { column: "3" })).communities.length, 2);
});

Deno.test("a header stays one above a faulty first row, and below a title in quotes", async () => {
  const rows = csv(NAMES.map((name, at) => [name, 3 + at / 2, "no"]));
  const faulty = `trader,staff,open late\nZoe,about 5,yes\n${rows}`;
  await assertRefused(() => readAttributes(faulty), InputError, "line 2", '"about 5"');
  const groups = `"Values",\n"id","dept"\n${NAMES.map((_, at) => `"${at}","d${at % 2}"\n`).join("")}`;
  assert.equal((await readCover(groups)).communities.length, 2);
});
