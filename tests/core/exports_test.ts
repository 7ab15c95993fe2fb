import { assert } from "../support/assert.ts";
import { finish, ROOT } from "../support/command.ts";

// `deno task test` runs the examples themselves.
Deno.test("every export has a doc comment with an example that uses it", async () => {
  const args = ["doc", "--json", "mod.ts", "web/handler.ts"];
  const { stdout } = await finish(
    new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stdout: "piped", stderr: "piped" }).spawn(),
  );
  const symbols = Object.values(JSON.parse(stdout).nodes).flatMap(({ symbols }) => symbols);
  const isShown = ({ name, declarations: [{ jsDoc }] }) =>
    jsDoc?.doc && jsDoc.tags?.some(({ kind, doc }) => kind === "example" && doc.includes(name));
  assert.ok(symbols.some(({ name }) => name === "detect"));
  assert.deepEqual(symbols.filter((symbol) => !isShown(symbol)).map(({ name }) => name), []);
});
