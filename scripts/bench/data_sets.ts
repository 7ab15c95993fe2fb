import { existsSync } from "node:fs";
import { inPieces } from "../../core/writers/pieces.ts";
import { generate, type GenerateOptions } from "../../mod.ts";
import { DENSE, LARGE, SPARSE } from "../planted.ts";
import { plantBlocks } from "../planted_blocks.ts";
import type { Files } from "./jobs.ts";

export interface DataSet {
  name: string;
  /** For a file that is not a plain edge list: how it is read, and the only jobs that are timed on it. */
  reading?: Files["reading"];
  jobs?: string[];
  /** The paths of its edges and, if there are any, of its attributes and its true communities. */
  prepare(): Promise<{ edges: string; rows?: number; attributes?: string; truthFile?: string }>;
}

/** The sets in folders that are separated by commas. */
export function setsIn(folders: string): DataSet[] {
  return folders.split(",").flatMap(setsInOne);
}

/** Each subfolder that has an `edges.tsv`, with its `attributes.tsv`, and its `communities.txt` or `labels.tsv`. */
function setsInOne(folder: string): DataSet[] {
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  return names.filter((name) => existsSync(`${folder}/${name}/edges.tsv`)).map((name) => {
    const find = (...files: string[]) =>
      files.map((file) => `${folder}/${name}/${file}`).find((path) => existsSync(path));
    const paths = {
      edges: find("edges.tsv")!,
      attributes: find("attributes.tsv"),
      truthFile: find("communities.txt", "labels.tsv"),
    };
    return { name, prepare: () => Promise.resolve(paths) };
  });
}

/** Planted graphs, written to `folder` when they are needed. */
export function generatedSets(folder: string): DataSet[] {
  return Object.entries({ sparse: SPARSE, dense: DENSE, large: LARGE }).map(([kind, planting]) =>
    plantedSet(kind, planting, folder)
  );
}

export function plantedSet(kind: string, planting: GenerateOptions, folder: string): DataSet {
  return {
    name: `planted-${kind}`,
    prepare() {
      const { edges, truth } = generate({ ...planting, seed: 2027 });
      return Promise.resolve({
        edges: writeRows(`${folder}/edges.tsv`, edges),
        truthFile: writeRows(`${folder}/communities.txt`, truth),
      });
    },
  };
}

/** Planted blocks, in which each node has 20 attributes and sends 5 edges. */
export function generatedBlocks(folder: string): DataSet[] {
  return [10_000, 100_000, 1_000_000].map((nodes) => ({
    name: `blocks-${nodes}`,
    prepare() {
      const planted = plantBlocks(
        { nodes, k: 20, edges: 5, noise: 0.5, words: 20, vocabulary: 5000, signal: 0.2 },
        2027,
      );
      function* triples(): Iterable<(string | number)[]> {
        yield ["node", "attribute", "value"];
        for (const pair of planted.words()) yield [...pair, 1];
      }
      return Promise.resolve({
        edges: writeRows(`${folder}/edges.tsv`, planted.edges()),
        attributes: writeRows(`${folder}/attributes.tsv`, triples()),
        truthFile: writeRows(`${folder}/communities.txt`, planted.truth()),
      });
    },
  }));
}

export function writeRows(path: string, rows: Iterable<(string | number)[]>): string {
  return writeTexts(path, Iterator.from(rows).map((row) => `${row.join("\t")}\n`));
}

export function writeTexts(path: string, texts: Iterable<string>): string {
  Deno.writeTextFileSync(path, "");
  for (const piece of inPieces(texts)) Deno.writeTextFileSync(path, piece, { append: true });
  return path;
}
