import { flagName } from "../core/options/flags.ts";
import type { OptionDeclaration } from "../core/options/options.ts";
import { spell } from "../core/text/message.ts";
import { type Command, usageOf } from "./command.ts";
import { AS_FLAG } from "./spelling.ts";

/** The help for `coterie` itself. */
export function overview(commands: (Command & { name: string })[]): string {
  const rows = commands.map(({ name, operands, summary }) => [`coterie ${name} ${operands.join(" ")}`, summary]);
  return [
    "Coterie finds the communities in a network, overlaps included.",
    section("Commands", rows),
    section("Examples", commands.map(({ examples }) => examples[0])),
    "Use coterie COMMAND --help for a command's options. A file may be gzipped, and - is standard input.\n" +
    "Exit status: 0, 1 for bad input, 2 for bad usage.\n",
  ].join("\n\n");
}

export function commandHelp(name: string, { operands, description, sections, examples }: Command): string {
  return [
    usageOf(name, operands),
    description,
    ...sections.map(({ heading, options }) => section(spell(heading, AS_FLAG), Object.entries(options).map(optionRow))),
    `${section("Examples", examples)}\n`,
  ].join("\n\n");
}

function section(heading: string, rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return [`${heading}:`, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)].join("\n");
}

function optionRow([option, declaration]: [string, OptionDeclaration]): string[] {
  const { short } = declaration, help = spell(declaration.help, AS_FLAG), flag = flagName(option);
  const spelled = (long: string) => [short && `-${short}`, long !== short && `--${long}`].filter(Boolean).join(", ");
  if (declaration.type === "flag") {
    const isOn = declaration.offUnlessGiven ? false : declaration.default;
    return [spelled(`${isOn === undefined ? "[no-]" : isOn ? "no-" : ""}${flag}`), help];
  }
  if (declaration.type === "choice" && declaration.placeholder) {
    return [`${spelled(flag)} ${declaration.placeholder}`, `${help}: ${declaration.choices.join(", ")}`];
  }
  const value = declaration.type === "choice"
    ? [...declaration.choices, ...declaration.orNumber ? ["N"] : []].join("|")
    : ("placeholder" in declaration && declaration.placeholder) ||
      { integer: "N", number: "X", ids: "ID", names: "A,B", text: "" }[declaration.type];
  return [
    `${spelled(flag)} ${value}`,
    declaration.default === undefined ? help : `${help} (default: ${declaration.default})`,
  ];
}
