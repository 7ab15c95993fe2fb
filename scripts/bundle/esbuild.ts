import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));

/** Runs Deno in the checkout, with the scripts' lock file. */
export async function deno(command: string, ...args: string[]): Promise<void> {
  const all = [command, "--lock=scripts/deno.lock", ...args];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args: all, cwd: ROOT }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
}

/** A module and all that it imports as one script for a browser, with the licences of the libraries in it. */
export async function bundle(entry: string, ...flags: string[]): Promise<string> {
  const folder = await Deno.makeTempDir(), output = `${folder}/bundle.js`;
  try {
    // This is esbuild, with Deno's way of finding modules.
    const built = async (...more: string[]) => {
      await deno("bundle", "--platform=browser", ...flags, ...more, "-o", output, entry);
      return await Deno.readTextFile(output);
    };
    // Unless it minifies, it names each file in a comment. A source map would miss the packages that bring their own.
    const paths = Array.from((await built()).matchAll(/^\/\/ (\S.*)$/gm), ([, path]) => resolve(ROOT, path));
    return await built("--minify") + licences(paths);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** A comment with the licence of each package that these files are from. Packages of the same text share it. */
export function licences(paths: string[]): string {
  const packages = new Set(paths.flatMap((path) => /^.*\/npm\/.*?\/\d+\.\d+\.\d+[^/]*\//.exec(path)?.[0] ?? []));
  const byText = new Map<string, string[]>();
  for (const folder of [...packages].sort()) {
    const { name, version, license, author } = JSON.parse(Deno.readTextFileSync(`${folder}package.json`));
    const file = [...Deno.readDirSync(folder)].map(({ name }) => name).sort().find((name) => /^licen[cs]e/i.test(name));
    const text = file ? Deno.readTextFileSync(folder + file) : `${license} licence, by ${author?.name ?? author}.`;
    const flowed = text.replace(/\s+/g, " ").replaceAll("*/", "* /").trim();
    byText.set(flowed, [...byText.get(flowed) ?? [], `${name} ${version}`]);
  }
  return [...byText].map(([text, names]) => `/*! ${names.join(", ")}: ${text} */\n`).join("");
}
