// The experiments of Jia, Zhang, Zhang and Wang, WWW 2019. Rows that start with "published" are theirs.
import { componentsOf } from "../../core/graph/components.ts";
import { grouped } from "../../core/text/wording.ts";
import {
  detect,
  type DetectOptions,
  evaluate,
  generate,
  type Graph,
  graphFromEdges,
  motifs,
  testPrediction,
} from "../../mod.ts";
import { type DataFolder, type Experiment, type Labelled, type Row, score } from "./report.ts";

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

const METHODS = {
  "AGM": { method: "agm" },
  "CommunityGAN, defaults": DEFAULTS,
  "CommunityGAN, published settings": PUBLISHED,
} as const;
const SIZES = [2, 3, 4, 5, 6];

/** Six graphs of about the paper's sizes, with its range of β. The other parameters are ours. */
function generatedGraphs(): Labelled[] {
  const overlaps = [[2.9, 2, 9], [2.85, 2, 18], [2.8, 2, 50], [2.75, 3, 7], [2.7, 3, 10], [2.67, 3, 15]];
  return overlaps.map(([exponent, minMemberships, maxMemberships], seed) => {
    const communities = { minSize: 6, maxSize: 300, alpha: 3, gamma: 0.25, noise: 0.01 };
    const { edges, truth } = generate({ nodes: 1050, exponent, minMemberships, maxMemberships, ...communities, seed });
    return { name: `β = ${exponent}`, graph: graphFromEdges(edges), truth };
  });
}

function components(graph: Graph): string[][] {
  const sets = componentsOf(graph);
  return [...Map.groupBy(graph.ids, (_, node) => sets.find(node)).values()];
}

async function f1Of({ graph, truth }: Labelled, options: DetectOptions): Promise<string> {
  return score(evaluate(await detect(graph, { level: "fine", ...options }), truth, { minSize: 3 }).f1);
}

async function* table2(data: DataFolder): AsyncGenerator<Row> {
  const brief = (chance: number) => chance > 0.01 ? score(chance, 2) : chance.toExponential(0);
  yield ["graph", "at random: 2", "3", "4", "inside a community: 2", "3", "4"];
  yield ["published, com-dblp", "1e-5", "1e-10", "0", ".52", ".31", ".23"];
  for (const { name, graph, truth } of await data.load("com-dblp", "amazon", "youtube", "dblp")) {
    const { randomChance, communities } = await motifs(graph, { size: 4, communities: truth });
    yield [name, ...[randomChance, communities!.insideChance].flatMap((chances) => Object.values(chances).map(brief))];
  }
}

async function* table5(data: DataFolder): AsyncGenerator<Row> {
  yield ["graph", ...SIZES];
  for (const { name, graph } of [...generatedGraphs(), ...await data.load("grqc", "astroph")]) {
    const { cliques, coveredNodes, estimated } = await motifs(graph);
    yield [
      name,
      ...SIZES.map((size) =>
        `${estimated[size] ? "about " : ""}${grouped(cliques[size])} (${grouped(coveredNodes[size])})`
      ),
    ];
  }
}

async function* table6(data: DataFolder): AsyncGenerator<Row> {
  const sets = await data.load("amazon", "youtube", "dblp");
  const published = (cells: Record<string, string>) => sets.map(({ name }) => cells[name]);
  const both = (...sides: Parameters<typeof evaluate>) => {
    const { f1, nmiLfk } = evaluate(...sides);
    return `${score(f1)} / ${score(nmiLfk)}`;
  };
  yield ["F1 / NMI", ...sets.map(({ name }) => name)];
  yield ["published: AGM", ...published({ amazon: ".711 / –", youtube: ".158 / –", dblp: ".398 / –" })];
  yield [
    "published: CommunityGAN",
    ...published({ amazon: ".860 / .853", youtube: ".327 / .091", dblp: ".456 / .153" }),
  ];
  yield ["connected components", ...sets.map(({ graph, truth }) => both(components(graph), truth))];
  const levels = {
    "`-k 100 --level coarse`": { k: 100, level: "coarse" },
    "`-k 100 --level fine`": { k: 100, level: "fine" },
    "`--level main`": { level: "main" },
  } as const;
  for (const [flags, level] of Object.entries(levels)) {
    for (const [method, options] of Object.entries(METHODS)) {
      const scores = Array.fromAsync(
        sets,
        async ({ graph, truth }) => both(await detect(graph, { ...options, ...level }), truth),
      );
      yield [`${flags}: ${method}`, ...await scores];
    }
  }
}

async function* table7(data: DataFolder): AsyncGenerator<Row> {
  const sets = await data.load("astroph", "grqc"),
    published = (cells: Record<string, string>) => sets.map(({ name }) => cells[name]);
  yield ["AUC, m = 2 / 3 / 4", ...sets.map(({ name }) => name)];
  yield ["published: AGM", ...published({ astroph: ".919 / .987 / .959", grqc: ".900 / .980 / .871" })];
  yield ["published: CommunityGAN", ...published({ astroph: ".923 / .990 / .970", grqc: ".904 / .993 / .956" })];
  for (const [method, options] of Object.entries({ ...METHODS, "AGM, `--disjoint`": { disjoint: true } })) {
    const tests = await Array.fromAsync(
      sets,
      ({ graph }) => Array.fromAsync([2, 3, 4], (size) => testPrediction(graph, { ...options, size })),
    );
    const cells = (auc: (test: typeof tests[0][0]) => number) =>
      tests.map((bySize) => bySize.map((test) => score(auc(test))).join(" / "));
    if (method === "AGM") {
      yield ["common neighbours", ...cells(({ baselines }) => baselines.commonNeighbours)];
      yield ["Adamic-Adar", ...cells(({ baselines }) => baselines.adamicAdar)];
    }
    yield [`\`predict\` on ${method}`, ...cells(({ auc }) => auc)];
    yield ["… its affiliations alone", ...cells(({ baselines }) => baselines.affiliations)];
  }
}

async function* figure6(): AsyncGenerator<Row> {
  yield ["graph", "edges", "communities", "memberships a node", ...Object.keys(METHODS)];
  for (const set of generatedGraphs()) {
    const { name, graph: { counts }, truth } = set, memberships = (truth.flat().length / counts.nodes).toFixed(2);
    yield [
      name,
      grouped(counts.edges),
      truth.length,
      memberships,
      ...await Array.fromAsync(Object.values(METHODS), (options) => f1Of(set, options)),
    ];
  }
}

async function* figure7(): AsyncGenerator<Row> {
  yield ["graph", ...SIZES.map((size) => `m = ${size}`)];
  for (const set of generatedGraphs()) {
    const cell = async (motifSize: number) =>
      `${await f1Of(set, { ...DEFAULTS, motifSize })} / ${await f1Of(set, { ...PUBLISHED, motifSize })}`;
    yield [set.name, ...await Array.fromAsync(SIZES, cell)];
  }
}

async function* startAndEnd(data: DataFolder): AsyncGenerator<Row> {
  yield [
    "graph",
    "F1 at the fine level",
    "at the coarse level",
    "F1 from `neighbourhoods`",
    "its generated sets that are cliques",
  ];
  for (const { name, graph, truth } of await data.load()) {
    const cells: string[] = [];
    for (const start of [{ level: "fine" }, { level: "coarse" }, { start: "neighbourhoods" }] as const) {
      const ends = await Array.fromAsync([0, 10], (epochs) => detect(graph, { ...DEFAULTS, ...start, epochs }));
      cells.push(ends.map((result) => score(evaluate(result, truth, { minSize: 3 }).f1)).join(" → "));
      if ("start" in start) {
        cells.push(ends.map(({ learningCurve }) => score(learningCurve!.at(-1)!.cliqueShare)).join(" → "));
      }
    }
    yield [name, ...cells];
  }
}

export const COMMUNITY_GAN_EXPERIMENTS: Record<string, Experiment> = {
  table2: { title: "Table 2: the chance that m nodes form a clique", rows: table2 },
  table5: { title: "Table 5: cliques by size, with the nodes that they cover", rows: table5 },
  table6: { title: "Table 6: community detection", rows: table6 },
  table7: { title: "Table 7: clique prediction", rows: table7 },
  figure6: { title: "Figure 6: F1 as the overlap grows", rows: figure6 },
  figure7: { title: "Figure 7: F1 by motif size, with the defaults / the published settings", rows: figure7 },
  game: { title: "The game's start and end", rows: startAndEnd },
};
