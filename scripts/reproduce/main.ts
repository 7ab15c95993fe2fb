/**
 * Runs the papers' experiments on a folder of data sets, and prints published figures beside measured ones as Markdown.
 * docs/internals/reproduction-*.md sum up the output.
 *
 * @module
 */
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { COMMUNITY_GAN_EXPERIMENTS } from "./community_gan.ts";
import { GCDNMF_EXPERIMENTS } from "./gcdnmf.ts";
import { DataFolder, printTable } from "./report.ts";

const EXPERIMENTS = { ...COMMUNITY_GAN_EXPERIMENTS, ...GCDNMF_EXPERIMENTS };

const { values, positionals: [folder] } = parseArgs({
  args: Deno.args,
  options: { only: { type: "string" } },
  allowPositionals: true,
});
const chosen = values.only?.split(",") ?? Object.keys(EXPERIMENTS);
// The folder may also be given as its data/, or as a folder in that.
const holdsData = (path: string) => ["overlapping", "attributed"].some((kind) => existsSync(`${path}/data/${kind}`));
const root = folder && [folder, `${folder}/..`, `${folder}/../..`].find(holdsData);
if (!root || !chosen.every((name) => Object.hasOwn(EXPERIMENTS, name))) {
  console.error(
    `Usage: deno task reproduce FOLDER [--only ${
      Object.keys(EXPERIMENTS)
    }]\nFOLDER holds data/overlapping and data/attributed.`,
  );
  Deno.exit(2);
}
const data = new DataFolder(root);
for (const name of chosen) await printTable(EXPERIMENTS[name], data);
