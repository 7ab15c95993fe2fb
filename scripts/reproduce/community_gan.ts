// The experiments of Jia, Zhang, Zhang and Wang, WWW 2019. Rows that start with "published" are theirs.
import { componentsOf } from "../../core/graph/components.ts";
import { grouped } from "../../core/text/wording.ts";
import {
  type CommunityGanOptions,
  detect,
  type DetectOptions,
  evaluate,
  type Graph,
  motifs,
  testPrediction,
} from "../../mod.ts";
import { generatedGraphs, TABLE_5 } from "./generated_graphs.ts";
import { playersByEpoch, recoverMembers } from "./players.ts";
import { type DataFolder, type Experiment, type Labelled, type Row, score } from "./report.ts";

/** None of these was used to choose a default. */
const SEEDS = [101, 102, 103];

const DEFAULTS = { method: "community-gan" } as const;

/** The paper's settings, where they are not our defaults. It does not bound a walk, so ours is long. */
const PUBLISHED = {
  ...DEFAULTS,
  step: "absolute",
  clip: 0,
  baseline: false,
  threshold: "paper",
  walkLength: 20,
} as const;

/** The same for as many epochs as the authors' code plays. */
const TEN_EPOCHS = { ...PUBLISHED, epochs: 10 } as const;

const METHODS = {
  "AGM": { method: "agm" },
  "CommunityGAN, defaults": DEFAULTS,
  "published settings, 10 epochs": TEN_EPOCHS,
} as const;

/** F1 / NMI on amazon, youtube and dblp. */
const TABLE_6 = {
  MMSB: [".366 / .068", ".124 / .031", ".104 / .000"],
  CPM: [".214 / .027", ".058 / .000", ".318 / .066"],
  AGM: [".711 / .635", ".158 / .025", ".398 / .059"],
  node2vec: [".550 / .370", ".288 / .071", ".265 / .068"],
  LINE: [".532 / .248", ".170 / .070", ".208 / .027"],
  GraphGAN: [".518 / .417", ".303 / .049", ".276 / .083"],
  ComE: [".562 / .413", ".213 / .091", ".240 / .059"],
  CommunityGAN: [".860 / .853", ".327 / .091", ".456 / .153"],
};

/** AUC for m = 2 / 3 / 4 on astroph and grqc. */
const TABLE_7 = {
  AGM: [".919 / .987 / .959", ".900 / .980 / .871"],
  node2vec: [".579 / .514 / .544", ".632 / .569 / .534"],
  LINE: [".918 / .980 / .963", ".969 / .989 / .880"],
  GraphGAN: [".799 / .859 / .855", ".756 / .880 / .728"],
  ComE: [".904 / .951 / .953", ".924 / .962 / .914"],
  CommunityGAN: [".923 / .990 / .970", ".904 / .993 / .956"],
};

/** The rows of a published table, whose columns are the sets of these `names`, for those sets that are there. */
function publishedRows(table: Record<string, string[]>, names: string[], sets: Labelled[]): Row[] {
  return Object.entries(table).map(([method, cells]) => [
    `published: ${method}`,
    ...sets.map(({ name }) => cells[names.indexOf(name)]),
  ]);
}

/** The mean of each number that `measure` gives, over the seeds. */
async function means(measure: (seed: number) => Promise<number[]>): Promise<number[]> {
  const runs = await Array.fromAsync(SEEDS, measure);
  return runs[0].map((_, at) => runs.reduce((sum, run) => sum + run[at], 0) / runs.length);
}

function scores(values: number[], between = " / "): string {
  return values.map((value) => score(value)).join(between);
}

function components(graph: Graph): string[][] {
  const sets = componentsOf(graph);
  return [...Map.groupBy(graph.ids, (_, node) => sets.find(node)).values()];
}

async function f1Of({ graph, truth }: Labelled, options: DetectOptions): Promise<number> {
  const [f1] = await means(async (seed) => {
    return [evaluate(await detect(graph, { level: "fine", ...options, seed }), truth, { minSize: 3 }).f1];
  });
  return f1;
}

function brief(chance: number): string {
  return chance > 0.01 ? score(chance, 2) : chance === 0 ? "0" : chance.toExponential(0);
}

async function* table2(data: DataFolder): AsyncGenerator<Row> {
  yield ["graph", "at random: 2", "3", "4", "inside a community: 2", "3", "4"];
  yield ["published: LiveJournal", "4e-6", "2e-11", "0", ".80", ".18", ".08"];
  yield ["published: Orkut", "2e-5", "8e-11", "0", ".82", ".18", ".06"];
  yield ["published: Youtube", "4e-6", "0", "0", ".73", ".10", ".02"];
  yield ["published: Amazon", "6e-6", "0", "0", ".53", ".18", ".05"];
  yield ["published: DBLP", "1e-5", "1e-10", "0", ".52", ".31", ".23"];
  for (const { name, graph, truth } of await data.load("com-dblp", "amazon", "youtube", "dblp")) {
    const { randomChance, communities } = await motifs(graph, { size: 4, communities: truth });
    yield [name, ...[randomChance, communities!.insideChance].flatMap((chances) => Object.values(chances).map(brief))];
  }
}

async function* figure2(data: DataFolder): AsyncGenerator<Row> {
  const shared = [1, 2, 3, 4, 5, 6];
  yield ["graph", "m", ...shared.map((count) => count < 6 ? count : "6 or more")];
  for (const { name, graph, truth } of await data.load("com-dblp", "amazon", "youtube", "dblp")) {
    const { byShared } = (await motifs(graph, { size: 4, communities: truth, seed: SEEDS[0] })).communities!;
    for (const size of [3, 4]) {
      const rows = shared.map((count) => byShared[size].find((row) => row.shared === count));
      yield [name, size, ...rows.map((row) => row ? brief(row.chance) : "–")];
    }
  }
}

async function* table5(): AsyncGenerator<Row> {
  const cells = ([nodes, edges, communities, memberships, ...counts]: number[]) => [
    ...[nodes, edges, communities].map((count) => grouped(count)),
    memberships.toFixed(2),
    ...counts.slice(0, 2).map((count) => grouped(count)),
    ...[2, 4].map((at) => `${grouped(counts[at])} (${grouped(counts[at + 1])})`),
  ];
  yield ["graph", "nodes", "edges", "communities", "memberships a node", "m = 3", "4", "5", "6"];
  for (const [at, { name, graph, truth }] of generatedGraphs().entries()) {
    const { nodes, cliques, coveredNodes } = await motifs(graph);
    const sizes = [nodes, cliques[2], truth.length, truth.flat().length / nodes, cliques[3], cliques[4]];
    yield [`published: ${name}`, ...cells(TABLE_5[at])];
    yield ["measured", ...cells([...sizes, ...[5, 6].flatMap((size) => [cliques[size], coveredNodes[size]])])];
  }
}

async function* table6(data: DataFolder): AsyncGenerator<Row> {
  const names = ["amazon", "youtube", "dblp"], sets = await data.load(...names);
  const both = (...sides: Parameters<typeof evaluate>) => {
    const { f1, nmiLfk } = evaluate(...sides);
    return [f1, nmiLfk];
  };
  yield ["F1 / NMI", ...sets.map(({ name }) => name)];
  yield* publishedRows(TABLE_6, names, sets);
  yield ["connected components", ...sets.map(({ graph, truth }) => scores(both(components(graph), truth)))];
  const methods = {
    "AGM": METHODS.AGM,
    "CommunityGAN, defaults": DEFAULTS,
    "published settings": PUBLISHED,
    "… with the authors' threshold and 10 epochs": { ...TEN_EPOCHS, threshold: "authors" },
  } as const;
  for (const level of ["coarse", "fine"] as const) {
    for (const [method, options] of Object.entries(methods)) {
      const cells = await Array.fromAsync(sets, ({ graph, truth }) => {
        return means(async (seed) => both(await detect(graph, { ...options, k: 100, level, seed }), truth));
      });
      yield [`${level}: ${method}`, ...cells.map((cell) => scores(cell))];
    }
  }
}

async function* table7(data: DataFolder): AsyncGenerator<Row> {
  const names = ["astroph", "grqc"], sets = await data.load(...names);
  yield ["AUC, m = 2 / 3 / 4", ...sets.map(({ name }) => name)];
  yield* publishedRows(TABLE_7, names, sets);
  for (const method of ["agm", "community-gan"] as const) {
    const tests = await Array.fromAsync(
      sets,
      ({ graph }) =>
        Array.fromAsync([2, 3, 4], (size) =>
          means(async (seed) => {
            const { auc, baselines } = await testPrediction(graph, { method, size, seed });
            return [baselines.commonNeighbours, baselines.adamicAdar, auc, baselines.affiliations];
          })),
    );
    const rows = ["common neighbours", "Adamic-Adar", `\`predict\` on \`${method}\``, "… its affiliations alone"]
      .map((label, at) => [label, ...tests.map((bySize) => scores(bySize.map((aucs) => aucs[at])))]);
    yield* rows.slice(method === "agm" ? 0 : 2);
  }
}

async function* figure6(): AsyncGenerator<Row> {
  yield ["graph", ...Object.keys(METHODS)];
  for (const set of generatedGraphs()) {
    const f1s = await Array.fromAsync(Object.values(METHODS), (options) => f1Of(set, options));
    yield [set.name, ...f1s.map((f1) => score(f1))];
  }
}

async function* figure7(): AsyncGenerator<Row> {
  const sizes = [2, 3, 4, 5, 6];
  yield ["graph", ...sizes.map((size) => `m = ${size}`)];
  for (const set of generatedGraphs()) {
    const cell = async (motifSize: number) =>
      scores(await Array.fromAsync([DEFAULTS, TEN_EPOCHS], (options) => f1Of(set, { ...options, motifSize })));
    yield [set.name, ...await Array.fromAsync(sizes, cell)];
  }
}

async function* figure8(data: DataFolder): AsyncGenerator<Row> {
  const epochs = [0, 2, 4, 6, 8, 10], { method: _, ...published } = TEN_EPOCHS;
  yield ["F1 of G / D", ...epochs.map((epoch) => `epoch ${epoch}`)];
  for (const { name, graph, truth } of await data.load("amazon", "youtube", "dblp")) {
    const f1s = await means(async (seed) => {
      const covers = await playersByEpoch(graph, { ...published, threshold: "authors", k: 100, level: "fine", seed });
      const f1 = (cover: string[][]) => evaluate(cover.filter(({ length }) => length > 0), truth).f1;
      return epochs.flatMap((epoch) => covers[epoch].map(f1));
    });
    yield [name, ...epochs.map((_, at) => scores(f1s.slice(2 * at, 2 * at + 2)))];
  }
}

async function* startAndEnd(data: DataFolder): AsyncGenerator<Row> {
  const starts = [{ level: "fine" }, { level: "main" }, { start: "neighbourhoods" }] as const;
  // A graph the size of com-dblp would take longer than all the others together.
  const sets = (await data.load()).filter(({ graph }) => graph.counts.edges < 100_000);
  const totals = starts.map(() => [0, 0]);
  yield ["F1", "from the fine level", "from the main level", "from `neighbourhoods`"];
  for (const set of sets) {
    const cells = await Array.fromAsync(starts, (start) => {
      return Array.fromAsync([{ epochs: 0 }, {}], (end) => f1Of(set, { ...DEFAULTS, ...start, ...end }));
    });
    cells.forEach((ends, start) => ends.forEach((f1, end) => totals[start][end] += f1 / sets.length));
    yield [set.name, ...cells.map((ends) => scores(ends, " → "))];
  }
  yield ["mean", ...totals.map((ends) => scores(ends, " → "))];
}

async function* recovery(): AsyncGenerator<Row> {
  const { method: _, ...published } = TEN_EPOCHS;
  const settings: Record<string, CommunityGanOptions> = {
    "defaults": {},
    "… with a discriminator that stands still": { discriminatorRate: 0 },
    "… with the paper's threshold": { threshold: "paper" },
    "published settings, 10 epochs": published,
    "… with the authors' threshold": { ...published, threshold: "authors" },
  };
  yield ["settings", "recall", "precision"];
  for (const [name, options] of Object.entries(settings)) {
    const both = await means(async (seed) => {
      return Object.values(await recoverMembers({ nodes: 1000, alpha: 2, seed }, { ...options, seed }));
    });
    yield [name, ...both.map((share) => score(share, 2))];
  }
}

export const COMMUNITY_GAN_EXPERIMENTS: Record<string, Experiment> = {
  table2: { title: "Table 2: the chance that m nodes form a clique", rows: table2 },
  figure2: { title: "Figure 2: that chance by the communities that they share", rows: figure2 },
  table5: { title: "Tables 4 and 5: the generated graphs' cliques, and the nodes that those cover", rows: table5 },
  table6: { title: "Table 6: community detection, with k = 100", rows: table6 },
  table7: { title: "Table 7: clique prediction", rows: table7 },
  figure6: { title: "Figure 6: F1 as the overlap grows", rows: figure6 },
  figure7: { title: "Figure 7: F1 by motif size, with the defaults / 10 epochs as published", rows: figure7 },
  figure8: { title: "Figure 8: both players, with the published settings and the authors' threshold", rows: figure8 },
  game: { title: "The game's start and end", rows: startAndEnd },
  recovery: { title: "Planted members that were taken out of the start", rows: recovery },
};
