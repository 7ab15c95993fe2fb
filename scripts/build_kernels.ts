/**
 * Compiles `kernels-as/` into `core/wasm/kernels.generated.ts`: the binary as base64, with the kernels' signatures and
 * the layout of their structs, so that TypeScript and AssemblyScript cannot drift apart.
 *
 * `--check` writes nothing and fails if the committed module differs. `--names` keeps function names, for profiling.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import type { Class, FunctionPrototype, Program, PropertyPrototype, Type } from "npm:assemblyscript@0.28.21";
import asc from "npm:assemblyscript@0.28.21/asc";

const ROOT = new URL("..", import.meta.url);
const TARGET = new URL("core/wasm/kernels.generated.ts", ROOT);
const FLAGS = "-O3 --runtime stub --noAssert --use abort= --enable simd,threads --importMemory --sharedMemory " +
  "--noExportMemory --initialMemory 1 --maximumMemory 65536";
const TYPED_ARRAYS: Record<string, string> = {
  u8: "Uint8Array",
  i32: "Int32Array",
  i64: "BigInt64Array",
  f32: "Float32Array",
  f64: "Float64Array",
};
/** `lo`, `hi` and `scratch`, which the runtime supplies. */
const SUPPLIED_PARAMETERS = 3;

/** A parameter or field: `kind` is how the runtime passes it, and `type` how TypeScript sees it. */
interface Slot {
  name: string;
  kind: string;
  type: string;
  offset?: number;
}

async function compile(): Promise<{ binary: Uint8Array; program: Program }> {
  let binary!: Uint8Array, program!: Program;
  const flags = [...FLAGS.split(" "), ...(Deno.args.includes("--names") ? ["--debug"] : [])];
  const { error, stderr } = await asc.main(
    ["kernels-as/index.ts", "--baseDir", fileURLToPath(ROOT), "--outFile", "kernels.wasm", ...flags],
    {
      writeFile: (_name: string, contents: Uint8Array | string) => void (binary = contents as Uint8Array),
      transforms: [{ afterInitialize: (initialized: Program) => void (program = initialized) } as never],
    },
  );
  if (error) throw new Error(`${stderr}`);
  return { binary, program };
}

function describe(program: Program): { kernels: Map<string, Slot[]>; structs: Map<string, Slot[]> } {
  const kernels = new Map<string, Slot[]>(), structs = new Map<string, Slot[]>();

  function slot(name: string, type: Type, offset?: number): Slot {
    const struct = type.getClass();
    if (!struct) return { name, kind: `${type}`, type: `${type}` === "bool" ? "boolean" : "number", offset };
    if (struct.prototype.name === "Vector") {
      return { name, kind: "vector", type: TYPED_ARRAYS[`${struct.typeArguments![0]}`], offset };
    }
    if (!structs.has(struct.name)) structs.set(struct.name, fields(struct));
    return { name, kind: struct.name, type: struct.name, offset };
  }

  function fields(struct: Class): Slot[] {
    return [...struct.members!.values()].map((member) => (member as PropertyPrototype).instance)
      .flatMap((field) => field?.isField ? [slot(field.name, field.type, field.memoryOffset)] : []);
  }

  for (const [name, element] of program.filesByName.get("kernels-as/index")!.exports!) {
    const [kernel] = (element as FunctionPrototype).instances?.values() ?? [];
    if (!kernel) continue;
    const parameters = kernel.signature.parameterTypes.slice(SUPPLIED_PARAMETERS);
    kernels.set(name, parameters.map((type, i) => slot(kernel.getParameterName(SUPPLIED_PARAMETERS + i), type)));
  }
  return { kernels, structs };
}

function constantsIn(binary: Uint8Array): [name: string, value: number][] {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary.slice()), { env: { memory } });
  return Object.entries(exports).flatMap(([name, item]) =>
    item instanceof WebAssembly.Global ? [[name, item.value]] : []
  );
}

function render(binary: Uint8Array, program: Program): string {
  const { kernels, structs } = describe(program);
  const typed = ({ name, type }: Slot) => `${name}: ${type}`;
  const table = (entries: Map<string, Slot[]>, row: (slots: Slot[]) => string) =>
    `{\n${[...entries].map(([name, slots]) => `  ${name}: ${row(slots)},\n`).join("")}}`;
  return [
    "// Generated from kernels-as/, which documents every name here, by `deno task build`. Do not edit.",
    ...[...structs].map(([name, slots]) => `export interface ${name} { ${slots.map(typed).join("; ")} }`),
    `export interface KernelArguments ${table(kernels, (slots) => `[${slots.map(typed).join(", ")}]`)}`,
    "export const SIGNATURES: Record<keyof KernelArguments, string[]> = " +
    `${table(kernels, (slots) => JSON.stringify(slots.map(({ kind }) => kind)))};`,
    "export const LAYOUTS: Record<string, [field: string, kind: string, offset: number][]> = " +
    `${table(structs, (slots) => JSON.stringify(slots.map(({ name, kind, offset }) => [name, kind, offset])))};`,
    ...constantsIn(binary).map(([name, value]) => `export const ${name} = ${value};`),
    `export const BINARY: string = "${Buffer.from(binary).toString("base64")}";\n`,
  ].join("\n");
}

const { binary, program } = await compile();
const text = render(binary, program);
if (!Deno.args.includes("--check")) await Deno.writeTextFile(TARGET, text);
else if (text !== await Deno.readTextFile(TARGET)) {
  console.error("core/wasm/kernels.generated.ts is out of date. Run `deno task build` and commit it.");
  Deno.exit(1);
}
