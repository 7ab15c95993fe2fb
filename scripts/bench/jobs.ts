import * as coterie from "../../mod.ts";

/** What a job works on: a graph, its saved result, the number of its edges, and where the output goes. */
export interface Files {
  graph: string;
  result: string;
  edges: number;
  output: string;
}

/** Tells a stopwatch that the next phase begins. */
export type Phase = (name: string) => void;

/** One thing to do, in each interface that offers it. */
export interface Job {
  name: string;
  /** The arguments of the command. */
  command(files: Files, threads: number): string[];
  /** Returns the output's text. */
  library(files: Files, threads: number, phase: Phase): Promise<Iterable<string>>;
  request?(files: Files): [route: string, body: BodyInit];
}

/** The number of blocks for the methods that find so many. */
const BLOCKS = 10;

const streamOf = async (path: string) => (await Deno.open(path)).readable;
const graphOf = async ({ graph }: Files) => await coterie.readGraph(await streamOf(graph));

function detecting(name: string, options: { method?: coterie.MethodName; k?: number; resample?: number }): Job {
  const query = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  return {
    name,
    command: (
      { graph, output },
      threads,
    ) => ["detect", graph, ...query.map((pair) => `--${pair}`), `--threads=${threads}`, "-o", output],
    async library(files, threads, phase) {
      const graph = await graphOf(files);
      phase("start");
      const onProgress = ({ stage }: coterie.Progress) => phase(stage.replace(/^epoch \d+, | \d.*/g, ""));
      return coterie.writeResult(await coterie.detect(graph, { ...options, threads, onProgress }));
    },
    request: ({ graph }) => [`detect?format=csv&${query.join("&")}`, Deno.readFileSync(graph)],
  };
}

function describing(name: "motifs" | "predict"): Job {
  return {
    name,
    command: ({ graph }, threads) => [name, graph, `--threads=${threads}`],
    async library(files, threads, phase) {
      const graph = await graphOf(files);
      phase(name);
      return [JSON.stringify(await coterie[name](graph, { threads }))];
    },
  };
}

export const METHOD_JOBS: Job[] = [
  detecting("agm", {}),
  detecting("community-gan", { method: "community-gan" }),
  detecting("block-model", { method: "block-model", k: BLOCKS }),
  detecting("gcdnmf", { method: "gcdnmf", k: BLOCKS }),
];

export const DETECT_JOBS: Job[] = [
  ...METHOD_JOBS,
  detecting("k-10000", { k: 10_000 }),
  detecting("leiden", { method: "leiden" }),
  detecting("resample-20", { resample: 20 }),
];

export const JOBS: Job[] = [...DETECT_JOBS, describing("motifs"), describing("predict"), {
  name: "info",
  command: ({ graph }) => ["info", graph, "--json"],
  async library(files, _, phase) {
    const graph = await graphOf(files);
    phase("info");
    return [JSON.stringify(coterie.info(graph))];
  },
  request: ({ graph }) => ["info", Deno.readFileSync(graph)],
}, {
  name: "evaluate",
  command: ({ result }) => ["evaluate", result, result, "--json"],
  async library({ result }, _, phase) {
    const read = async () => await coterie.readCover(await streamOf(result)),
      [found, truth] = [await read(), await read()];
    phase("evaluate");
    return [JSON.stringify(coterie.evaluate(found, truth))];
  },
  request({ result }) {
    const form = new FormData(), file = new Blob([Deno.readFileSync(result)]);
    for (const part of ["found", "truth"]) form.set(part, file, "result.json");
    return ["evaluate", form];
  },
}, {
  name: "export",
  command: ({ result, output }) => ["export", result, "--format=gexf", "-o", output],
  async library(files) {
    const { result, graph } = await coterie.readResult(await streamOf(files.result));
    return coterie.writeResult(result, "gexf", { graph });
  },
}, {
  name: "generate",
  command: ({ edges, output }) => ["generate", `--edges=${edges}`, "-o", output],
  library({ edges }, _, phase) {
    phase("generate");
    return Promise.resolve(Iterator.from(coterie.generate({ edges }).edges).map(([a, b]) => `${a}\t${b}\n`));
  },
}];
