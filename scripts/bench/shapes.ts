import { Random } from "../../core/collections/random.ts";
import { generate } from "../../mod.ts";
import { type DataSet, writeRows } from "./data_sets.ts";

type Rows = Iterable<(string | number)[]>;

const planted = (edges: number) => generate({ edges, seed: 2027 }).edges;

/** Graphs of about so many edges, each of a shape that is hard in its own way. No constant was chosen on them. */
const SHAPES: Record<string, (edges: number, random: Random) => Rows> = {
  planted,
  small: () => planted(5000),
  *["text-ids"](edges) {
    for (const ends of planted(edges)) yield ends.map((node) => `user_${(node * 48_271 % 2_147_483_647).toString(36)}`);
  },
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

/** So small that its times are those of starting up. */
export function tinySet(folder: string): DataSet {
  return setOf("tiny", folder, () => generate({ nodes: 60, maxSize: 20, alpha: 2.5, seed: 2027 }).edges);
}

export function shapedSets(folder: string, edges: number): DataSet[] {
  return Object.entries(SHAPES).map(([name, draw]) => setOf(name, folder, () => draw(edges, new Random(2027))));
}

function setOf(name: string, folder: string, rows: () => Rows): DataSet {
  return { name, prepare: () => Promise.resolve({ edges: writeRows(`${folder}/edges.tsv`, rows()) }) };
}
