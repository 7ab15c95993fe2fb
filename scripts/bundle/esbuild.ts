import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));

/** Runs Deno in the checkout, with the scripts' lock file. */
export async function deno(command: string, ...args: string[]): Promise<void> {
  const all = [command, "--lock=scripts/deno.lock", ...args];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args: all, cwd: ROOT }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
}

/** A module and all that it imports as one script for a browser, with the licences of the libraries in it. */
export async function bundle(entry: string): Promise<string> {
  const folder = await Deno.makeTempDir(), output = `${folder}/bundle.js`;
  try {
    // This is esbuild, with Deno's way of finding modules.
    await deno("bundle", "--platform=browser", "--minify", "--sourcemap=external", "-o", output, entry);
    const { sources } = JSON.parse(await Deno.readTextFile(`${output}.map`)) as { sources: string[] };
    return await Deno.readTextFile(output) + licences(sources.map((source) => `${folder}/${source}`));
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
