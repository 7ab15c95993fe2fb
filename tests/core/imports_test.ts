// The order of the folders, as docs/internals/architecture.md gives it.
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { assert } from "../support/assert.ts";

/** A folder may import itself and those before it. The command also starts the server. */
const ORDER = ["core", "algorithms", "report", "tasks", "web", "cli"];
const ROOT = new URL("../../", import.meta.url);

const files = ORDER.flatMap((folder) =>
  readdirSync(new URL(folder, ROOT), { recursive: true }).map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
).filter((path) => /\.tsx?$/.test(path));

/** What a module imports, types and dynamic imports included. A bundle depends on the entry point that it holds. */
function importsOf(path) {
  const source = Deno.readTextFileSync(new URL(path, ROOT));
  if (path.endsWith(".generated.ts")) {
    const [, origin] = /^\/\/ Generated from (\S+)/.exec(source);
    return origin.endsWith("/") ? files.filter((file) => file === `${origin}main.tsx`) : [origin];
  }
  const code = source.replace(/\/\*[^]*?\*\//g, "");
  return Array.from(
    code.matchAll(/(?:from |import ?\(?\s*)"(\.[^"]*\.tsx?)"/g),
    ([, to]) => posix.join(path, "..", to),
  );
}

const imports = new Map(files.map((path) => [path, importsOf(path)]));
const pairs = [...imports].flatMap(([from, targets]) => targets.map((to) => [from, to]));
const rankOf = (path) => ORDER.indexOf(path.split("/")[0]);

Deno.test("imports run one way: cli and web, tasks, report, algorithms, core", () => {
  assert.ok(pairs.length > 1000);
  assert.deepEqual(
    pairs.filter(([from, to]) => rankOf(to) > rankOf(from) || rankOf(to) < 0 && !to.startsWith("kernels-as")),
    [],
  );
});

Deno.test("no module imports itself by way of others", () => {
  const cleared = new Set();
  const visit = (path, trail) => {
    assert.ok(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" → "));
    if (cleared.has(path)) return;
    for (const next of imports.get(path) ?? []) visit(next, [...trail, path]);
    cleared.add(path);
  };
  for (const path of files) visit(path, []);
});

Deno.test("from outside a method's folder, only its entry file, its options and its cost are imported", () => {
  const methodOf = (path) => /^algorithms\/(?!shared\/)([^/]+)\//.exec(path)?.[1];
  const isOpen = (path) => {
    const [folder, file] = path.split("/").slice(-2);
    return [`${folder.replaceAll("-", "_")}.ts`, "options.ts", "cost.ts"].includes(file);
  };
  assert.deepEqual(pairs.filter(([from, to]) => methodOf(to) && methodOf(to) !== methodOf(from) && !isOpen(to)), []);
});

Deno.test("only the command and the web touch Deno's own interface", () => {
  const portable = files.filter((path) => rankOf(path) < ORDER.indexOf("web") && !path.endsWith(".generated.ts"));
  const usesDeno = (path) => /\bDeno\./.test(Deno.readTextFileSync(new URL(path, ROOT)).replace(/\/\*[^]*?\*\//g, ""));
  assert.deepEqual(portable.filter(usesDeno), []);
});
