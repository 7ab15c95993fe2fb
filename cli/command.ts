import { parseArgs } from "node:util";
import { allDeclarations, flagName, readFlags, type Section } from "../core/options/flags.ts";
import type { Declarations } from "../core/options/options.ts";
import { OptionError } from "../core/text/errors.ts";
import { quoted } from "../core/text/wording.ts";

/** One subcommand. Its flags and its help are made from this. */
export interface Command<Options = object> {
  summary: string;
  /** A paragraph for its help. */
  description: string;
  /** One in brackets may be left out. */
  operands: string[];
  sections: Section[];
  examples: [command: string, explanation: string][];
  run(operands: string[], options: Options): Promise<void>;
}

export interface OutputOptions {
  output?: string;
  json?: boolean;
  quiet?: boolean;
}

export const OUTPUT_OPTIONS: Declarations<OutputOptions> = {
  output: { type: "text", short: "o", placeholder: "FILE", help: "write the result here, not to standard output" },
  json: { type: "flag", default: false, help: "print JSON" },
  quiet: { type: "flag", short: "q", default: false, help: "show no progress and no summary, only notes" },
};

export function usageOf(name: string, operands: string[]): string {
  return ["Usage: coterie", name, ...operands, "[options]"].join(" ");
}

/** Splits a command's arguments into operands and checked options. */
export function parseArguments(
  name: string,
  command: Command,
  args: string[],
): { operands: string[]; options: object } | "help" {
  const declarations = allDeclarations(command.sections);
  const config = Object.entries(declarations).map(([option, { type, short }]) => {
    return [flagName(option), { type: type === "flag" ? "boolean" : "string", ...(short && { short }) }];
  });
  // Not strict, so that the messages are ours and a negative number reaches its option's check.
  const { tokens, positionals } = parseArgs({ args, options: Object.fromEntries(config), strict: false, tokens: true });
  const flags = tokens.filter((token) => token.kind === "option"), seeHelp = `See coterie ${name} --help.`;
  if (flags.some((flag) => flag.name === "help" || flag.name === "h")) return "help";

  // A word that looks like the next flag is no value.
  const typed = flags.map(({ name, rawName, value, inlineValue }) => {
    return { name, rawName, value: !inlineValue && /^--?[a-z]/.test(value ?? "") ? undefined : value };
  });
  const options = readFlags(declarations, typed, seeHelp);

  const { operands } = command, usage = `${usageOf(name, operands)}.`;
  if (positionals.length < operands.filter((operand) => !operand.startsWith("[")).length) {
    throw new OptionError("missing-option", `${operands[positionals.length]} is missing. ${usage} ${seeHelp}`);
  }
  if (positionals.length > operands.length) {
    const stray = quoted(positionals[operands.length]);
    throw new OptionError("unknown-option", `${stray} is one argument too many. ${usage} ${seeHelp}`);
  }
  return { operands: positionals, options };
}
