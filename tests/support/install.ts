// Getting Coterie as a user does, from a folder outside the checkout.
import { cpSync, existsSync } from "node:fs";
import { assert } from "./assert.ts";
import { finish, inFolder, ROOT } from "./command.ts";

/** Runs a program that must succeed, and gives what it printed. `place` is its folder, or that as `cwd` with an `env`. */
export async function run(place, program, ...args) {
  const pipes = { stdin: "null", stdout: "piped", stderr: "piped" };
  const options = { args, ...pipes, ...typeof place === "string" ? { cwd: place } : place };
  const { code, stdout, stderr } = await finish(new Deno.Command(program, options).spawn());
  assert.equal(code, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** The environment of someone who has no Deno. */
export const WITHOUT_DENO = {
  PATH: Deno.env.get("PATH").split(":").filter((folder) =>
    !existsSync(`${folder}/deno`) || existsSync(`${folder}/node`)
  ).join(":"),
};

export const npm = (cwd, ...args) => run({ cwd, env: WITHOUT_DENO }, "npm", ...args, "--no-audit", "--no-fund");

/** Serves a folder's files on loopback. */
export function serveFolder(folder) {
  const types = { ts: "application/typescript", js: "text/javascript", json: "application/json", html: "text/html" };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const path = folder + new URL(url).pathname;
    if (!existsSync(path)) return new Response(null, { status: 404 });
    return new Response(Deno.readFileSync(path), { headers: { "content-type": types[path.split(".").at(-1)] } });
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

/** Runs `work` with a git repository that holds what the checkout does now. */
export function withRepository(work) {
  return inFolder({}, async (folder) => {
    const paths = (await run(ROOT, "git", "ls-files", "-co", "--exclude-standard")).trim().split("\n");
    for (const path of paths) if (existsSync(ROOT + path)) cpSync(ROOT + path, `${folder}/${path}`);
    const author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
    for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Test"]]) await run(folder, "git", ...args);
    await work(folder);
  });
}

/** Runs `work` with the path of the package's tarball. */
export function withTarball(work) {
  return withRepository(async (folder) => await work(`${folder}/${(await npm(folder, "pack", "--silent")).trim()}`));
}
