// Checks on public data that is not in the repository: `deno task test:datasets FOLDER`.
// docs/internals/benchmarks.md has the layout.
import { existsSync } from "node:fs";
import { readCover, readGraph } from "../../mod.ts";

export const [FOLDER] = Deno.args;
if (!FOLDER) throw new Error("Name the folder that holds data and formats: deno task test:datasets FOLDER");

const kindOf = (set) => existsSync(`${FOLDER}/data/groups/${set}`) ? "groups" : "overlapping";
export const bytesOf = (set, file) => Deno.readFileSync(`${FOLDER}/data/${kindOf(set)}/${set}/${file}`);
export const graphOf = (set) => readGraph(bytesOf(set, "edges.tsv"));
export const truthOf = (set) => readCover(bytesOf(set, "communities.txt"));
