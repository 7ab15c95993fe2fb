import { SIGNATURES } from "../../core/wasm/kernels.generated.ts";
import { assert } from "../support/assert.ts";

Deno.test("every kernel is named in the title of a test here", () => {
  const folder = new URL(".", import.meta.url);
  const source = [...Deno.readDirSync(folder)].map(({ name }) => Deno.readTextFileSync(new URL(name, folder))).join("");
  const titles = source.match(/Deno\.test\(\s*["`].*/g).join(" ").split(/\W+/);
  assert.deepEqual(Object.keys(SIGNATURES).filter((kernel) => !titles.includes(kernel)), []);
});
