/**
 * Writes the library as JavaScript with types into `npm/dist`, for the package in `npm/`. npm runs this when it packs
 * that folder or installs it from git. It does so with Deno 2.9.6, whose `deno pack` needs nothing from JSR.
 *
 * @module
 */
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import manifest from "../deno.json" with { type: "json" };
import declared from "../npm/package.json" with { type: "json" };

const ROOT = fileURLToPath(new URL("..", import.meta.url));

async function run(cwd: string, program: string, ...args: string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(program, { args, cwd }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
}

// The command and the handler need Deno, so a copy without them is packed.
const folder = await Deno.makeTempDir(), { name, version, license } = manifest;
try {
  for (const path of ["mod.ts", "core", "algorithms", "report", "README.md", "LICENSE"]) {
    cpSync(ROOT + path, `${folder}/${path}`, { recursive: true });
  }
  await Deno.writeTextFile(`${folder}/deno.json`, JSON.stringify({ name, version, license, exports: "./mod.ts" }));
  await run(
    folder,
    Deno.execPath(),
    "pack",
    "--config=deno.json",
    "--no-source-maps",
    "--allow-dirty",
    "-o",
    "packed.tgz",
  );
  await run(folder, "tar", "-xzf", "packed.tgz");
  const { dependencies } = JSON.parse(await Deno.readTextFile(`${folder}/package/package.json`));
  // A library whose inner parts are used is declared without the ^.
  const ranges = Object.entries(declared.dependencies).map(([name, range]) => [name, range.replace(/^\^?/, "^")]);
  if (!isDeepStrictEqual([version, dependencies], [declared.version, Object.fromEntries(ranges)])) {
    throw new Error(
      `npm/package.json should have the version ${version} and the dependencies ${JSON.stringify(dependencies)}.`,
    );
  }
  await Deno.remove(`${folder}/package/package.json`);
  rmSync(`${ROOT}npm/dist`, { recursive: true, force: true });
  cpSync(`${folder}/package`, `${ROOT}npm/dist`, { recursive: true });
} finally {
  await Deno.remove(folder, { recursive: true });
}
