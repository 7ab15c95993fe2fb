import { parseArgs } from "node:util";
import { OptionError } from "../core/text/errors.ts";
import { allDeclarations, flagName, type Options, readFlags, type Sections } from "../core/options/flags.ts";
import type { OptionDeclaration } from "../core/options/options.ts";
import { listed, quoted } from "../core/text/wording.ts";

/** One subcommand. Its flags and its help are made from this. */
export interface Command {
  summary: string;
  /** A paragraph for its help. */
  description: string;
  /** One in brackets may be left out. */
  operands: string[];
  sections: Sections;
  examples: [command: string, explanation: string][];
  run(operands: string[], options: Options): Promise<void>;
}

export const QUIET_OPTION: OptionDeclaration = {
  type: "flag",
  short: "q",
  default: false,
  help: "show no progress and no summary, only notes",
};

export const OUTPUT_OPTION: OptionDeclaration = {
  type: "text",
  short: "o",
  placeholder: "FILE",
  help: "write the result here, not to standard output",
};

export const JSON_OPTION: OptionDeclaration = { type: "flag", default: false, help: "print JSON" };

export function usageOf(name: string, operands: string[]): string {
  return ["Usage: coterie", name, ...operands, "[options]"].join(" ");
}

/** Refuses to read standard input twice. The keys are the inputs' names in the help. */
export function checkInputs(paths: Record<string, unknown>): void {
  const piped = Object.keys(paths).filter((name) => paths[name] === "-");
  if (piped.length > 1) throw new OptionError("todo", `Only one of ${listed(piped, "and")} can be standard input.`);
}

/** Splits a command's arguments into operands and checked options. */
export function parseArguments(
  name: string,
  command: Command,
  args: string[],
): { operands: string[]; options: Options } | "help" {
  const declarations = allDeclarations(command.sections);
  const config = Object.entries(declarations).map(([option, { type, short }]) => {
    return [flagName(option), { type: type === "flag" ? "boolean" : "string", ...(short && { short }) }];
  });
  // Not strict, so that the messages are ours and a negative number reaches its option's check.
  const { tokens, positionals } = parseArgs({ args, options: Object.fromEntries(config), strict: false, tokens: true });
  const flags = tokens.filter((token) => token.kind === "option"), seeHelp = `See coterie ${name} --help.`;
  if (flags.some((flag) => flag.name === "help" || flag.name === "h")) return "help";

  const typed = flags.map(({ name, rawName, value, inlineValue }) => {
    return { name, rawName, value: !inlineValue && /^--?[a-z]/.test(value ?? "") ? undefined : value };
  });
  const options = readFlags(declarations, typed, seeHelp);

  const { operands } = command, usage = `${usageOf(name, operands)}.`;
  if (positionals.length < operands.filter((operand) => !operand.startsWith("[")).length) {
    throw new OptionError("todo", `${operands[positionals.length]} is missing. ${usage} ${seeHelp}`);
  }
  if (positionals.length > operands.length) {
    throw new OptionError(
      "todo",
      `${quoted(positionals[operands.length])} is one argument too many. ${usage} ${seeHelp}`,
    );
  }
  return { operands: positionals, options };
}
