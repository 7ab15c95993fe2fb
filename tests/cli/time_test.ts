import { assert } from "../support/assert.ts";
import { coterie, filesIn, finish, inFolder, ROOT, start } from "../support/command.ts";

const OFFICE = `${ROOT}examples/office.csv`, MONTHLY = ["detect", OFFICE, "--time", "sent", "--every", "month"];

Deno.test("the example's story is told, and one period can be exported", async () => {
  await inFolder({}, async (cwd) => {
    const { stderr } = await coterie([...MONTHLY, "-o", "months.json"], { cwd });
    assert.match(stderr, /6 periods, from 2025-01 to 2025-06: 1 merge, 1 split and 1 birth\./);
    assert.match(stderr, /2025-03 .* merged into .*\n.*2025-04 .* split into .*\n.*2025-05 .* began/);
    const exported = async (...args) => (await coterie(["export", "months.json", ...args], { cwd })).stdout;
    assert.equal(await exported(), (await coterie(MONTHLY)).stdout);
    const april = await exported("--period", "2025-04", "--format", "gexf");
    const pairs = Deno.readTextFileSync(OFFICE).match(/^2025-04.*/gm).map((row) => `${row.split(",").slice(1).sort()}`);
    assert.equal(april.match(/<edge /g).length, new Set(pairs).size);
    assert.equal(await exported("--period=2025-04", "--format=gexf", "--graph", OFFICE, "--time=sent"), april);
    assert.equal((await exported("--period", "first", "--format", "cmty")).trimEnd().split("\n").length, 5);
  });
});

Deno.test("the machine's time zone changes nothing", async () => {
  const args = ["detect", OFFICE, "--time=sent", "--every=week"];
  const [east, west] = await Array.fromAsync(["Pacific/Kiritimati", "Pacific/Pago_Pago"], (TZ) => {
    return finish(start(args, { stdin: "null", env: { TZ } }));
  });
  assert.match(east.stdout, /,2025-W01\n/);
  assert.equal(east.stdout, west.stdout);
});

Deno.test("bad times and options name the remedy, and begin no output", async () => {
  const log = "from,to,at\na,b,01/02/2024\nb,c,03/02/2024\n", daily = ["--time=at", "--every=day"];
  const many = `from,to,at\n${Array.from({ length: 3000 }, (_, at) => `a,b,${at}\n`).join("")}`;
  const cases = [
    [log, daily, /line 2: .* Add --date-order day-first or --date-order month-first\./],
    [`${log}c,d,soon\n`, daily, /line 4: the time "soon"/],
    [log, ["--time=at"], /--time needs .* Add --every/],
    [log, ["--every=day"], /--every needs .* --time/],
    [log, [...daily, "--method=gcdnmf"], /Use --method agm or leiden/],
    [log, [...daily, "--format=cmty"], /export one --period/],
    [many, ["--time=at", "--every=1"], /log.csv: .*over 1,000 periods.* Give --every a longer/],
  ];
  for (const [text, options, pattern] of cases) {
    await inFolder({ "log.csv": text }, async (cwd) => {
      const { code, stderr } = await coterie(["detect", "log.csv", ...options, "-o", "out.txt"], { cwd });
      assert.match(stderr, pattern);
      assert.deepEqual([code > 0, filesIn(cwd)], [true, ["log.csv"]]);
    });
  }
  const { code, stderr } = await coterie(["detect", "-", ...daily, "--date-order=day-first"], { input: log });
  assert.equal(code, 0);
  assert.match(stderr, /1 period has no edge and is left out: 2024-02-02\./);
});
