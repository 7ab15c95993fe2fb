import { OptionError } from "../text/errors.ts";
import { grouped, listed, quoted } from "../text/wording.ts";

/** One option. The library's checks and the command's flags and help all come from this. */
export type OptionDeclaration =
  & { help: string; short?: string }
  & (
    | { type: "integer"; min: number; max?: number; default?: number }
    | { type: "number"; min: number; max: number; default?: number }
    // With `orNumber`, a whole number from 1 will do too.
    | { type: "choice"; choices: readonly string[]; orNumber?: true; placeholder?: string; default?: string }
    // Without a default, a flag is told from the input unless it is `offUnlessGiven`.
    | { type: "flag"; offUnlessGiven?: true; default?: boolean }
    | { type: "text"; placeholder: string; default?: string }
    | { type: "ids" | "names"; placeholder?: string; default?: undefined }
  );

/** A declaration for each option of `Options`. */
export type Declarations<Options = Record<string, unknown>> = { readonly [Name in keyof Options]-?: OptionDeclaration };

/**
 * Checks options against their declarations and fills in the defaults. Names in `undeclared` pass unchecked, and
 * `spell` gives a name as the user wrote it.
 */
export function settleOptions<Options extends object>(
  declarations: Declarations,
  given: Options,
  undeclared: readonly string[] = [],
  spell: (name: string) => string = (name) => `Option "${name}"`,
): Options {
  const settled = { ...given } as Record<string, unknown>, known = [...Object.keys(declarations), ...undeclared];
  for (const name in settled) {
    if (!known.includes(name)) throw new OptionError("todo", `${spell(name)} is unknown. Use ${listed(known, "or")}.`);
  }
  for (const [name, declaration] of Object.entries(declarations)) {
    const value = settled[name] ??= declaration.default;
    const expected = value === undefined ? undefined : unmetExpectation(declaration, value);
    if (expected) {
      throw new OptionError(
        "todo",
        `${spell(name)} must be ${expected}, not ${typeof value === "string" ? quoted(value) : value}.`,
      );
    }
  }
  return settled as Options;
}

/** Those of the options that these declarations cover. */
export function pick(options: object, declarations: Declarations): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => Object.hasOwn(declarations, name)));
}

function unmetExpectation(declaration: OptionDeclaration, value: unknown): string | undefined {
  switch (declaration.type) {
    case "integer": {
      const { min, max } = declaration;
      if (Number.isSafeInteger(value) && Number(value) >= min && Number(value) <= (max ?? Infinity)) return;
      return `a whole number ${max === undefined ? `of at least ${min}` : `from ${min} to ${grouped(max)}`}`;
    }
    case "number": {
      const { min, max } = declaration;
      return typeof value === "number" && value >= min && value <= max ? undefined : `a number from ${min} to ${max}`;
    }
    case "ids":
      return Array.isArray(value) && value.length > 0 ? undefined : "a list of node ids";
    case "names":
      return Array.isArray(value) && value.every((name) => typeof name === "string") ? undefined : "a list of names";
    case "choice": {
      const { choices, orNumber } = declaration;
      if (choices.includes(value as string) || (orNumber && Number.isSafeInteger(value) && Number(value) >= 1)) return;
      return listed(orNumber ? [...choices, "a whole number of at least 1"] : choices, "or");
    }
    case "flag":
      return typeof value === "boolean" ? undefined : "true or false";
    case "text":
      return typeof value === "string" && value !== "" ? undefined : "some text";
  }
}
