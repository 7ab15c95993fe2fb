/**
 * Writes the library and the command as JavaScript with types into `dist/`. npm runs this, with TypeScript's `tsc` on
 * the path, when it packs the package or installs it from git. So it runs on Node, and needs no Deno.
 *
 * @module
 */
import { execSync } from "node:child_process";
import { chmodSync, globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import forDeno from "../deno.json" with { type: "json" };
import forNode from "../package.json" with { type: "json" };

/** `deno check` checks the types. */
const COMPILE = "tsc --outDir dist --rootDir . --noCheck --target esnext --module preserve " +
  "--rewriteRelativeImportExtensions";
/** The commands that need Deno, and what only they import. */
const LEFT_OUT = ["web", "cli/spark", "cli/commands/{serve,spark}.*", "algorithms/agm/sharded"];
const LIBRARY = /(from |import\()"npm:(@?[^@"]+)@([^/"]+)/g;

const ROOT = join(import.meta.dirname!, ".."), DIST = join(ROOT, "dist");
const built = (patterns: string | string[]) => globSync(patterns, { cwd: DIST }).map((path) => join(DIST, path));

rmSync(DIST, { recursive: true, force: true });
for (const entry of ["cli/main.ts", "mod.ts --declaration"]) {
  execSync(`${COMPILE} ${entry}`, { cwd: ROOT, stdio: "inherit" });
}
for (const path of built(LEFT_OUT)) rmSync(path, { recursive: true });

// Node knows `npm:name@version` as `name`. The examples in comments keep theirs.
const dependencies: Record<string, string> = {};
for (const path of built("**/*.{js,d.ts}")) {
  const lines = readFileSync(path, "utf8").split("\n").map((line) =>
    /^\s*\*/.test(line) ? line : line.replace(LIBRARY, (_, start, name, version) => {
      dependencies[name] = version;
      return `${start}"${name}`;
    })
  );
  writeFileSync(path, lines.join("\n"));
}
if (!isDeepStrictEqual([forNode.version, forNode.dependencies], [forDeno.version, dependencies])) {
  const needed = JSON.stringify({ version: forDeno.version, dependencies }, null, 2);
  throw new Error(`package.json should have ${needed}.`);
}

const command = join(ROOT, forNode.bin.coterie);
writeFileSync(command, `#!/usr/bin/env node\n${readFileSync(command, "utf8")}`);
chmodSync(command, 0o755);
