import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** The command as Node has it installed, where that is the one to test. */
const INSTALLED = Deno.permissions.querySync({ name: "env" }).state === "granted" && Deno.env.get("COTERIE_COMMAND");
export const COMMAND = INSTALLED ? [INSTALLED] : [Deno.execPath(), "run", "-q", "-RW", `${ROOT}cli/main.ts`];

export function start(args, options = {}) {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" };
  return new Deno.Command(COMMAND[0], { args: [...COMMAND.slice(1), ...args], ...pipes, ...options }).spawn();
}

export async function finish(child) {
  const { code, stdout, stderr } = await child.output(), decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs `coterie` as a user would, with no permission but to read and write. */
export async function coterie(args, { input, cwd = ROOT } = {}) {
  const child = start(args, { cwd, stdin: input === undefined ? "null" : "piped" }), finished = finish(child);
  if (input !== undefined) await new Blob([input]).stream().pipeTo(child.stdin);
  return await finished;
}

/** Runs `work` in a new folder that holds these files. */
export async function inFolder(files, work) {
  const folder = await Deno.makeTempDir();
  try {
    for (const [name, content] of Object.entries(files)) {
      await Deno.writeFile(`${folder}/${name}`, await new Blob([content]).bytes());
    }
    return await work(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export const filesIn = (folder) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();

/** Runs `coterie spark`, which may also start programs. */
export function spark(args, cwd, env = {}) {
  const all = [...COMMAND.slice(1, -1), "--allow-run", COMMAND.at(-1), "spark", ...args];
  return finish(start([], { args: all, cwd, env, stdin: "null" }));
}
