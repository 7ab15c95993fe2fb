import { OptionError } from "../text/errors.ts";
import { option, type Phrase, phrase } from "../text/message.ts";
import { grouped, listed } from "../text/wording.ts";
import { checkOptions, cited, hasFields, isFunction, isId, isText, listOf, type Test } from "./arguments.ts";

/** One option. The library's checks and the command's flags and help all come from this. */
export type OptionDeclaration =
  & { help: string | Phrase; short?: string }
  & (
    | { type: "integer"; min: number; max?: number; default?: number }
    | { type: "number"; min: number; max: number; default?: number }
    // With `orNumber`, a whole number from 1 will do too.
    | { type: "choice"; choices: readonly string[]; orNumber?: true; placeholder?: string; default?: string }
    // Without a default, a flag is told from the input unless it is `offUnlessGiven`.
    | { type: "flag"; offUnlessGiven?: true; default?: boolean }
    | { type: "text"; orNumber?: true; placeholder: string; default?: string }
    | { type: "ids" | "names"; placeholder?: string; default?: undefined }
  );

/** A declaration for each option of `Options`. */
export type Declarations<Options = Record<string, unknown>> = { readonly [Name in keyof Options]-?: OptionDeclaration };

const isAmount: Test = (value) => typeof value === "number" && value >= 0;
const isObject: Test = (value) => typeof value === "object" && value !== null;

/** What the options must be that only a program can give. */
const HOOKS: Record<string, [expected: string, test: Test]> = {
  signal: ["an AbortSignal", (value) => isFunction(Object(value).throwIfAborted)],
  onProgress: ["a function", isFunction],
  name: ["some text", isText],
  limits: ["an object", hasFields],
  maxSteps: ["a number of at least 0", isAmount],
  memoryCeiling: ["a number of at least 0", isAmount],
  graph: ["a graph", isObject],
  communities: ["a result, a cover, lists of ids or a map", isObject],
};

/**
 * Checks options against their declarations and fills in the defaults. Names in `undeclared` pass too, if they are
 * what `HOOKS` asks. `context`, such as " in this file", follows what an error says of an option.
 */
export function settleOptions<Options extends object>(
  declarations: Declarations,
  given: Options,
  undeclared: readonly string[] = [],
  context: Phrase = [],
): Options {
  const settled = { ...checkOptions(given) } as Record<string, unknown>,
    known = [...Object.keys(declarations), ...undeclared];
  checkKnown(settled, known, context);
  for (const name of known) {
    const declaration: OptionDeclaration | undefined = declarations[name];
    if (!declaration && !(name in settled)) continue;
    const value = settled[name] ??= declaration?.default;
    const expected = value !== undefined &&
      (declaration ? unmetExpectation(declaration, value) : unmetHook(name, value));
    if (!expected) continue;
    throw new OptionError("bad-option", phrase`${option(name)} must be ${expected}${context}, not ${cited(value)}.`);
  }
  return settled as Options;
}

export function checkKnown(given: object, known: readonly string[], context: Phrase = []): void {
  for (const name in given) {
    if (known.includes(name)) continue;
    throw new OptionError("unknown-option", phrase`${option(name)} is unknown${context}. Use ${listed(known, "or")}.`);
  }
}

/** Those of the options that these declarations cover. */
export function pick<Options extends object, Name extends string>(
  options: Options,
  declarations: Partial<Record<Name, OptionDeclaration>>,
): Pick<Options, Name & keyof Options> {
  const covered = Object.entries(options).filter(([name]) => Object.hasOwn(declarations, name));
  return Object.fromEntries(covered) as Options;
}

/** Mentions an option with the first of these values, and lists the others after it. */
export function eitherValue(name: string, [first, ...others]: string[]): Phrase {
  return phrase`${option(name, first)}${listed(["", ...others], "or")}`;
}

function unmetHook(name: string, value: unknown): string | undefined {
  const [expected, test] = HOOKS[name] ?? [];
  return test?.(value) ? undefined : expected;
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
      return listOf(isId)(value) && (value as unknown[]).length > 0 ? undefined : "a list of node ids";
    case "names":
      return listOf(isText)(value) ? undefined : "a list of names";
    case "choice": {
      const { choices, orNumber } = declaration;
      if (choices.includes(value as string) || (orNumber && Number.isSafeInteger(value) && Number(value) >= 1)) return;
      return listed(orNumber ? [...choices, "a whole number of at least 1"] : choices, "or");
    }
    case "flag":
      return typeof value === "boolean" ? undefined : "true or false";
    case "text":
      if (declaration.orNumber && Number.isSafeInteger(value) && Number(value) >= 1) return;
      return typeof value === "string" && value !== "" ? undefined : "some text";
  }
}
