import { Random } from "../../core/collections/random.ts";
import { generate } from "../../mod.ts";
import { mergeSplitAndBirth, plantedLog } from "../planted_log.ts";
import { type DataSet, writeRows } from "./data_sets.ts";
import { asParquet, asWorkbook } from "./grid_files.ts";

type Rows = Iterable<(string | number)[]>;
type Draw = (edges: number, random: Random) => Rows;

/** A sheet ends at about this row. */
const SHEET_ROWS = 1_000_000;

const planted = (edges: number) => generate({ edges, seed: 2027 }).edges;

function* named(edges: number): Rows {
  for (const ends of planted(edges)) yield ends.map((node) => `user_${(node * 48_271 % 2_147_483_647).toString(36)}`);
}

/** Graphs of about so many edges, each of a shape that is hard in its own way. No constant was chosen on them. */
const SHAPES: Record<string, Draw> = {
  planted,
  small: () => planted(5000),
  "text-ids": named,
  *weights(edges, random) {
    for (const ends of planted(edges)) yield [...ends, Math.exp(3 * random.next()).toFixed(2)];
  },
  /** Some 15 edges for each community, so 20,000 of them at the default size. */
  "many-groups": (edges) =>
    generate({ edges, minSize: 4, maxSize: 12, alpha: 2.4, maxMemberships: 4, seed: 2027 }).edges,
  /** Each new node links to 5 others, in proportion to their degrees. */
  *hubs(edges, random) {
    for (let node = 2, ends = [0, 1]; ends.length < 2 * edges; node++) {
      for (let link = 0; link < 5; link++) {
        ends.push(node, ends[random.below(ends.length)]);
        yield ends.slice(-2);
      }
    }
  },
  /** Half of all pairs are linked, and more of those within each of 8 groups. */
  *dense(edges, random) {
    for (let a = 0; a < 2 * Math.sqrt(edges); a++) {
      for (let b = 0; b < a; b++) if (random.next() < (a % 8 === b % 8 ? 0.8 : 0.45)) yield [a, b];
    }
  },
  *chain(edges) {
    for (let node = 0; node < edges; node++) yield [node, node + 1];
  },
  /** Cliques of 2 to 5 nodes, each on its own. */
  *components(edges, random) {
    for (let first = 0, made = 0, size = 2; made < edges; first += size, size = 2 + random.below(4)) {
      for (let a = 1; a < size; a++) for (let b = 0; b < a; b++, made++) yield [first + a, first + b];
    }
  },
  *random(edges, random) {
    for (let edge = 0; edge < edges; edge++) yield [random.below(edges / 10), random.below(edges / 10)];
  },
};

/** Each buyer takes 6 items, mostly from one of many shelves of 30. An item has some 10 buyers. */
function* purchases(rows: number, random: Random): Rows {
  const items = 30 * Math.ceil(rows / 300);
  yield ["buyer", "item"];
  for (let row = 0; row < rows; row++) {
    const buyer = Math.floor(row / 6);
    yield [buyer, random.next() < 0.9 ? 30 * buyer % items + random.below(30) : random.below(items)];
  }
}

/** The similarities of all pairs among nodes in 12 groups. */
function* similarities(rows: number, random: Random): Rows {
  for (let a = 0; a < Math.sqrt(2 * rows); a++) {
    for (let b = 0; b < a; b++) yield [a, b, (0.01 + (a % 12 === b % 12 ? 0.4 : 0) + 0.55 * random.next()).toFixed(3)];
  }
}

/** 12 periods of contacts in teams of 30. */
function* contacts(rows: number): Rows {
  const plan = {
    teams: Math.max(6, Math.round(rows / 1600)),
    size: 30,
    periods: 12,
    rows: 5,
    noise: 0.1,
    absence: 0.1,
  };
  yield ["source", "target", "time"];
  for (const row of plantedLog({ ...plan, groupOf: mergeSplitAndBirth, seed: 2027 })) yield Object.values(row);
}

interface Table extends Pick<DataSet, "reading" | "jobs"> {
  draw: Draw;
  encode?: typeof asParquet;
}

/** Files that are not plain edge lists. They get the default fit, unless they name their jobs. */
const TABLES: Record<string, Table> = {
  "two-mode": { draw: purchases, reading: { twoMode: true }, jobs: ["agm", "leiden", "block-model", "predict"] },
  project: { draw: purchases, reading: { twoMode: true, project: "item" } },
  repeats: { draw: contacts, reading: { weight: "time", repeats: "max" } },
  periods: { draw: contacts, reading: { time: "time", every: 1 }, jobs: ["agm", "report"] },
  "min-weight": { draw: similarities, reading: { minWeight: 0.54 } },
  nearest: { draw: similarities, reading: { nearest: 15 } },
  parquet: { draw: (edges) => [["source", "target"], ...named(edges)], encode: asParquet },
  workbook: { draw: (edges) => [["source", "target"], ...named(Math.min(edges, SHEET_ROWS))], encode: asWorkbook },
};

/** So small that its times are those of starting up. */
export function tinySet(folder: string): DataSet {
  return setOf("tiny", folder, 0, { draw: () => generate({ nodes: 60, maxSize: 20, alpha: 2.5, seed: 2027 }).edges });
}

export function shapedSets(folder: string, edges: number): DataSet[] {
  return [
    ...Object.entries(SHAPES).map(([name, draw]) => setOf(name, folder, edges, { draw })),
    ...Object.entries(TABLES).map(([name, table]) => setOf(name, folder, edges, { jobs: ["agm"], ...table })),
  ];
}

function setOf(name: string, folder: string, edges: number, { draw, encode, reading, jobs }: Table): DataSet {
  const prepare = async () => {
    const rows = [...draw(edges, new Random(2027))], path = `${folder}/edges`;
    if (encode) await Deno.writeFile(path, encode(rows));
    else writeRows(path, rows);
    return { edges: path, rows: rows.length };
  };
  return { name, reading, jobs, prepare };
}
