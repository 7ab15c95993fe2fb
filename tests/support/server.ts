import { assert } from "./assert.ts";
import { ROOT } from "./command.ts";

/** What Deno Deploy gives an application. */
export const DEPLOY_MB = 768;

export const MANUAL = Deno.readTextFileSync(`${ROOT}docs/reference/endpoint.md`).replace(/\s+/g, " ");

/** The MB that the manual tells people to allow a server whose largest body has this many. */
export function documentedMegabytes(maxMb) {
  const [, base, factor] = /Allow the process (\d+) MB plus (\d+) times/.exec(MANUAL);
  return Number(base) + factor * maxMb;
}

/** A field of a process's status on Linux, such as `VmRSS` in MB. `cat` reads it without Deno's every permission. */
function statusOf(pid, file, pattern) {
  const { stdout } = new Deno.Command("cat", { args: [`/proc/${pid}/${file}`] }).outputSync();
  return pattern.exec(new TextDecoder().decode(stdout));
}

export const IS_LINUX = Deno.build.os === "linux";

/**
 * Starts the entry point for Deploy on a free port, under the Deno that `DEPLOY_DENO` names or else this one. When it
 * is disposed of, it must have stayed within Deploy's memory.
 */
export async function startServer(env = {}, args = ["--allow-all", "web/main.ts"]) {
  const child = new Deno.Command(Deno.env.get("DEPLOY_DENO") ?? Deno.execPath(), {
    args: ["run", ...args],
    env: { PORT: "0", NO_COLOR: "1", ...env },
    cwd: ROOT,
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const listening = Promise.withResolvers();
  let isStopped = false, hasEnded = false;
  const server = {
    log: "",
    megabytes: (field = "VmRSS") => statusOf(child.pid, "status", new RegExp(`${field}:\\s*(\\d+)`))[1] / 1024,
    cpuSeconds: () =>
      statusOf(child.pid, "stat", /\) (?:\S+ ){11}(\d+) (\d+)/).slice(1).reduce((a, b) => +a + +b) / 100,
    get: (path, init) => fetch(server.url + path, init),
    post: (path, body, init) => fetch(server.url + path, { method: "POST", body, ...init }),
    /** Sends a signal, and gives the exit status once the process has ended. */
    async stop(signal) {
      isStopped = true;
      child.kill(signal);
      return (await ended)[0];
    },
    async [Symbol.asyncDispose]() {
      if (isStopped) return;
      assert.ok(!hasEnded, `the server ended by itself: ${server.log}`);
      const peak = IS_LINUX ? server.megabytes("VmHWM") : 0;
      await server.stop("SIGKILL");
      assert.ok(peak < DEPLOY_MB, `the server took ${peak} MB`);
    },
  };
  const listen = async (stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      const port = /Listening on http:\/\/[^/]*:(\d+)\//.exec(server.log += text)?.[1];
      if (port) listening.resolve(`http://127.0.0.1:${port}`);
    }
  };
  const ended = Promise.all([child.status, listen(child.stdout), listen(child.stderr)]);
  ended.then(() => {
    hasEnded = true;
    listening.reject(new Error(server.log));
  });
  server.url = await listening.promise;
  return server;
}

/** The setting of a server behind a proxy, and the headers with which that passes on a numbered client's request. */
export const BEHIND_PROXY = { COTERIE_CLIENT_HEADER: "X-Forwarded-For" };
export const fromClient = (number) => ({ "x-forwarded-for": `192.0.2.${number}` });

/** A multipart body. A part that is not a `File` is named after itself. */
export function form(parts) {
  const data = new FormData();
  for (const [name, part] of Object.entries(parts)) {
    data.append(name, part instanceof File ? part : new File([part], name));
  }
  return data;
}

/** The response is a problem document of this status, whose detail holds each of the texts. Returns the document. */
export async function assertProblem(response, status, ...texts) {
  const text = await (response = await response).text();
  assert.deepEqual([response.status, response.headers.get("content-type")], [status, "application/problem+json"], text);
  const problem = JSON.parse(text);
  assert.deepEqual([problem.type, problem.status, typeof problem.title], ["about:blank", status, "string"]);
  for (const wanted of texts) assert.ok(problem.detail.includes(wanted), `"${problem.detail}" lacks "${wanted}"`);
  return problem;
}

export async function okText(response) {
  const text = await (response = await response).text();
  assert.equal(response.status, 200, text);
  return text;
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Waits until something holds, for up to 20 s. */
export async function eventually(holds, what) {
  for (let tries = 0; !await holds(); tries++) {
    assert.ok(tries < 200, `it never happened that ${what}`);
    await pause(100);
  }
}
