// What a program passes need not be what the types say. These test it before it is used.
import { InputError, OptionError } from "../text/errors.ts";
import { printable, quoted } from "../text/wording.ts";

export type Test = (value: unknown) => boolean;

export const isText: Test = (value) => typeof value === "string";
export const isNumber: Test = (value) => typeof value === "number";
export const isFunction: Test = (value) => typeof value === "function";
export const isId: Test = (value) => typeof value === "string" || typeof value === "bigint" || Number.isFinite(value);

/** An object with fields: no list, and no promise that is yet to be awaited. */
export function hasFields(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Something to go through item by item, other than a text. */
export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function optional(test: Test): Test {
  return (value) => value === undefined || test(value);
}

/** The same as `listOf(isText)`. A loop of its own is ten times as quick on texts that lie all over the heap. */
export const areTexts: Test = (value) => {
  if (!Array.isArray(value)) return false;
  for (let at = 0; at < value.length; at++) if (typeof value[at] !== "string") return false;
  return true;
};

export function listOf(test: Test): Test {
  return (value) => Array.isArray(value) && value.findIndex((item) => !test(item)) < 0;
}

/** Tests for an object whose fields pass these tests. It may have others. */
export function shaped(fields: Record<string, Test>): Test {
  const tests = Object.entries(fields);
  return (value) => hasFields(value) && tests.every(([name, test]) => test(value[name]));
}

/** Any value, as a message cites it. */
export function cited(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return printable(String(value));
  if (value instanceof Promise) return "a promise that is yet to be awaited";
  return Array.isArray(value) ? "this list" : "this object";
}

export function wrongArgument(expected: string, given: unknown): InputError {
  return new InputError("wrong-file", `Expected ${expected}, not ${cited(given)}.`);
}

/** Refuses options that are no object, before any of them is looked at. */
export function checkOptions<Options>(given: Options): Options {
  if (hasFields(given)) return given;
  throw new OptionError("bad-option", `Options must be an object, as in { name: value }, not ${cited(given)}.`);
}
