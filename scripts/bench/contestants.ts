import { fileURLToPath } from "node:url";
import { type Cover, readCover } from "../../mod.ts";
import type { Bench } from "./measure.ts";

/** One graph to fit. Outputs start with `prefix`, and `k` is the true number of communities, if that is known. */
export interface Task {
  edges: string;
  prefix: string;
  k?: number;
  seed?: number;
  /** In a run that is only for its scores, Coterie writes json, which says which level is the main one. */
  isUntimed?: boolean;
}

export interface Contestant {
  name: string;
  label: string;
  /** What to run and where its result is, or nothing if the program cannot do this task. */
  command(task: Task): { args: string[]; output: string; layout?: "cmty" | "table" } | undefined;
}

const DENO: string[] = [Deno.execPath(), "run", "-q", "-RW"];
/** For scripts, which use more libraries than the product. */
export const LOCKED_DENO: string[] = [...DENO, `--lock=${pathOf("../deno.lock")}`];
/** No constant was chosen with these. */
export const FRESH_SEEDS = [2001, 2002, 2003, 2004, 2005];
export const CLI: string[] = [...DENO, pathOf("../../cli/main.ts")];
const PYTHON_PEERS = {
  leiden: ["Leiden (igraph)", "table"],
  infomap: ["Infomap (igraph)", "table"],
  lfm: ["LFM (NetworKit)", "cmty"],
  percolation: ["4-clique percolation (NetworkX)", "cmty"],
} as const;

export function pathOf(relative: string): string {
  return fileURLToPath(new URL(relative, import.meta.url));
}

export function detectCommand(edges: string, output: string, threads: number, flags: string[], cli = CLI): string[] {
  return [...cli, "detect", edges, ...flags, "--threads", `${threads}`, "-o", output];
}

/** The communities that a program has written. */
export async function readOutput({ output, layout }: { output: string; layout?: "cmty" | "table" }): Promise<Cover> {
  const text = await Deno.readTextFile(output);
  return text.trim() ? await readCover(text, { layout }) : { communities: [] };
}

/** Coterie first, then each peer that can run. */
export function contestants({ bigclam, python, before, threads }: Bench): Contestant[] {
  const coterie =
    (flags: string[] = [], cli = CLI, most = threads) => ({ edges, prefix, seed = 0, isUntimed }: Task) => {
      const output = `${prefix}.${isUntimed ? "json" : "csv"}`;
      return { args: detectCommand(edges, output, most, [...flags, `--seed=${seed}`], cli), output };
    };
  const all: Contestant[] = [
    { name: "coterie", label: "**Coterie**", command: coterie() },
    {
      name: "one-thread",
      label: "Coterie, one thread",
      command: coterie([], CLI, 1),
    },
    {
      name: "true-k",
      label: "Coterie, true k",
      command: (task) => task.isUntimed ? coterie([`-k${task.k}`])(task) : undefined,
    },
    { name: "coterie-leiden", label: "Coterie's Leiden", command: coterie(["--method=leiden"]) },
    { name: "community-gan", label: "Coterie's CommunityGAN", command: coterie(["--method=community-gan"]) },
    {
      name: "louvain",
      label: "Louvain (graphology)",
      command: ({ edges, prefix }) => ({
        args: [...LOCKED_DENO, pathOf("graphology_louvain.ts"), edges, `${prefix}.cmty`],
        output: `${prefix}.cmty`,
        layout: "cmty",
      }),
    },
  ];
  if (before) {
    all.splice(1, 0, {
      name: "before",
      label: "The other checkout",
      command: coterie([], [...DENO, `${before}/cli/main.ts`]),
    });
  }
  for (const [name, [label, layout]] of python ? Object.entries(PYTHON_PEERS) : []) {
    const command = ({ edges, prefix, seed = 0 }: Task) => {
      const output = `${prefix}.txt`;
      return {
        args: [python!, pathOf("python_peers.py"), name, `${threads}`, `${seed}`, edges, output],
        output,
        layout,
      };
    };
    all.push({ name, label, command });
  }
  if (!bigclam) return all;
  return [...all, {
    name: "bigclam",
    label: "BigCLAM (SNAP), true k",
    command: ({ edges, prefix, k }) =>
      k === undefined ? undefined : {
        args: [bigclam, `-i:${edges}`, `-o:${prefix}`, `-c:${k}`, `-nt:${threads}`],
        output: `${prefix}cmtyvv.txt`,
        layout: "cmty",
      },
  }];
}
