// The experiments of the GCDNMF paper: Wireless Communications and Mobile Computing 2022, article 8236157.
import { detect, type DetectOptions, evaluate, type Result, type Scores } from "../../mod.ts";
import { type DataFolder, type Experiment, type Labelled, type Row, score } from "./report.ts";

const SETS = ["cora", "citeseer", "cornell", "texas", "wisconsin", "washington"];
/** Table 3: ACC, NMI and pairwise F on each set. */
const PUBLISHED = {
  "k-rank-d": [
    [0.478, 0.369, 0.385],
    [0.343, 0.151, 0.3],
    [0.492, 0.147, 0.452],
    [0.63, 0.22, 0.611],
    [0.476, 0.065, 0.407],
    [0.585, 0.162, 0.521],
  ],
  "random": [
    [0.434, 0.287, 0.372],
    [0.233, 0.037, 0.222],
    [0.378, 0.108, 0.331],
    [0.494, 0.182, 0.478],
    [0.388, 0.081, 0.345],
    [0.457, 0.13, 0.415],
  ],
};
/** Section 4.4: standard deviations over ten runs. The text does not say on which set. */
const PUBLISHED_SPREAD = { "k-rank-d": [0.0006, 0.0002, 0.000107], "random": [0.025, 0.021, 0.314] };
const STARTS = ["k-rank-d", "random"] as const;
const SEEDS = Array.from({ length: 20 }, (_, at) => 1001 + at);
const ROUNDS = [1, 2, 5, 10, 20, 50, 100, 200];
const WEIGHTS = [0.01, 0.1, 1, 10, 100];

/** The paper reads communities from U. */
const PAPERS = { method: "gcdnmf", factor: "u" } as const;
const DEFAULTS = { method: "gcdnmf" } as const;

function fit({ graph, attributes, truth }: Labelled, options: DetectOptions): Promise<Result> {
  return detect(graph, { attributes, k: truth.length, directed: false, ...options });
}

function mean(numbers: number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

function deviation(numbers: number[]): number {
  return Math.sqrt(numbers.reduce((sum, number) => sum + (number - mean(numbers)) ** 2, 0) / (numbers.length - 1));
}

/** For each set, the ACC, the NMI and the pairwise F, each summed up over the seeds. */
function scoresOn(sets: Labelled[], options: DetectOptions, sumUp = mean): Promise<number[][]> {
  return Array.fromAsync(sets, async (set) => {
    const runs = await Array.fromAsync(
      SEEDS,
      async (seed) => evaluate(await fit(set, { ...options, seed }), set.truth),
    );
    return (["acc", "nmi", "pairwiseF1"] as const).map((name) => sumUp(runs.map((run) => run[name]!)));
  });
}

function scoreRow(label: string, scores: number[][], digits?: number): Row {
  const means = [0, 1, 2].map((at) => mean(scores.map((three) => three[at])));
  return [label, ...[...scores, means].map((three) => three.map((value) => score(value, digits)).join(" / "))];
}

/** A row for each setting. The name of a start stands for the scores that the paper gives for it. */
function comparing(rows: Record<string, DetectOptions | keyof typeof PUBLISHED>, names = SETS): Experiment["rows"] {
  return async function* (data) {
    const sets = await data.loadAttributed(...names);
    yield ["ACC / NMI / F", ...sets.map(({ name }) => name), "mean"];
    for (const [label, row] of Object.entries(rows)) {
      const scores = typeof row === "string"
        ? sets.map(({ name }) => PUBLISHED[row][SETS.indexOf(name)])
        : await scoresOn(sets, row);
      yield scoreRow(label, scores);
    }
  };
}

/** The paper varies the weights on texas. */
function sweep(name: "alpha" | "beta", sign: string): Experiment["rows"] {
  const rows = Object.entries({ U: PAPERS, V: DEFAULTS }).flatMap(([factor, options]) =>
    WEIGHTS.map((weight) => [`from ${factor}, ${sign} = ${weight}`, { ...options, [name]: weight }])
  );
  return comparing(Object.fromEntries(rows), ["texas"]);
}

async function* spread(data: DataFolder): AsyncGenerator<Row> {
  const sets = await data.loadAttributed("citeseer", "texas");
  yield ["standard deviation of ACC / NMI / F", "published", ...sets.map(({ name }) => name), "mean"];
  for (const start of STARTS) {
    const [label, ...cells] = scoreRow(start, await scoresOn(sets, { ...PAPERS, start }, deviation), 4);
    yield [label, PUBLISHED_SPREAD[start].map((value) => score(value, 4)).join(" / "), ...cells];
  }
}

/** The block model on every set that has true classes. */
async function* blocks(data: DataFolder): AsyncGenerator<Row> {
  const shown = (values: number[]) => `${score(mean(values))} ± ${score(deviation(values))}`;
  yield ["set", "classes", "ACC", "NMI", "k chosen", "its ACC", "its NMI"];
  for (const set of await data.loadAttributed()) {
    const [given, chosen] = await Array.fromAsync([set.truth.length, undefined], (k) => {
      return Array.fromAsync(SEEDS, async (seed) => evaluate(await fit(set, { k, seed }), set.truth));
    });
    const cells = (runs: Scores[]) => [shown(runs.map(({ acc }) => acc!)), shown(runs.map(({ nmi }) => nmi!))];
    const counts = chosen.map(({ foundCommunities }) => foundCommunities);
    const range = [...new Set([Math.min(...counts), Math.max(...counts)])].join(" to ");
    yield [set.name, set.truth.length, ...cells(given), range, ...cells(chosen)];
  }
}

async function* convergence(data: DataFolder): AsyncGenerator<Row> {
  yield ["after round", ...ROUNDS];
  for (const set of await data.loadAttributed(...SETS)) {
    for (const start of STARTS) {
      const { lossCurve = [] } = await fit(set, { ...PAPERS, start, rounds: ROUNDS.at(-1), seed: SEEDS[0] });
      const losses = ROUNDS.map((round) => lossCurve[round] ?? lossCurve.at(-1));
      yield [`${set.name}, ${start}`, ...losses.map((loss) => loss < 1e6 ? Math.round(loss) : loss.toExponential(1))];
    }
  }
}

export const GCDNMF_EXPERIMENTS: Record<string, Experiment> = {
  results: {
    title: "GCDNMF: the paper's results, as means of 20 seeds with the true k",
    rows: comparing({
      "published": "k-rank-d",
      "GCDNMF from U, as in the paper": PAPERS,
      "GCDNMF from U, directed": { ...PAPERS, directed: true },
      "GCDNMF from V, the default": DEFAULTS,
      "block model": {},
    }),
  },
  start: {
    title: "GCDNMF: a random start",
    rows: comparing({
      "published": "random",
      "from U": { ...PAPERS, start: "random" },
      "from V": { ...DEFAULTS, start: "random" },
    }),
  },
  convergence: { title: "GCDNMF: the loss by round, for one seed. The paper has it converge by 50", rows: convergence },
  spread: { title: "GCDNMF: the spread over 20 seeds, from U", rows: spread },
  blocks: { title: "The block model: means and standard deviations over 20 seeds", rows: blocks },
  alpha: { title: "GCDNMF: the weight of the attributes, with β = 1", rows: sweep("alpha", "α") },
  beta: { title: "GCDNMF: the weight of the tie, with α = 1", rows: sweep("beta", "β") },
};
