import { OptionError } from "../text/errors.ts";
import { option as mention, type Phrase, phrase } from "../text/message.ts";
import { quoted } from "../text/wording.ts";
import { type Declarations, type OptionDeclaration, settleOptions } from "./options.ts";

/** Options under a heading, as a help or a form shows them. */
export interface Section {
  heading: string | Phrase;
  options: Declarations;
  /** The methods that take these options, unless all do. */
  methods?: string[];
  /** The role of an optional file that they are about. */
  file?: string;
}

/** An option as it was typed, on a command line or in a query. */
export interface Flag {
  /** Without dashes before it. */
  name: string;
  /** As it was typed. */
  rawName: string;
  value?: string;
}

/** `tightOnly` as `tight-only`. */
export function flagName(option: string): string {
  return option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** An option's name in a query or a form. A flag that is on by default goes by what turns it off. */
export function parameterName(option: string, declaration: OptionDeclaration): string {
  return `${declaration.default === true ? "no-" : ""}${flagName(option)}`;
}

/** What the parameter of that name is unless it is given. */
export function parameterDefault(declaration: OptionDeclaration): OptionDeclaration["default"] {
  return declaration.default === true || "offUnlessGiven" in declaration ? false : declaration.default;
}

/** The option that a flag sets, or with `no-` clears. */
export function optionOf(declarations: Declarations, flag: string): string | undefined {
  return Object.keys(declarations).find((option) => {
    return flagName(option) === flag || (declarations[option].type === "flag" && `no-${flagName(option)}` === flag);
  });
}

/** Turns typed flags into checked options, under the library's names. `seeHelp` says where they are all listed. */
export function readFlags<Options extends object>(declarations: Declarations, flags: Flag[], seeHelp: string): Options {
  const options: Record<string, unknown> = {};
  for (const flag of flags) {
    const { name, value } = flag, option = optionOf(declarations, name);
    if (!option) throw unknownFlag(declarations, flag, seeHelp);
    const { type } = declarations[option], isNegated = name !== flagName(option);
    if ((type === "flag") !== (value === undefined)) {
      const problem = type === "flag" ? "takes no value" : "needs a value";
      throw new OptionError(
        "bad-option",
        phrase`${mention(option, isNegated ? false : undefined)} ${problem}. ${seeHelp}`,
      );
    }
    if (type === "flag") options[option] = !isNegated;
    else if (type === "ids" || type === "names") options[option] = [options[option] ?? [], value].flat();
    else options[option] = takesNumber(declarations[option]) ? asNumber(value!) : value;
  }
  settleOptions(declarations, options);
  // The declarations have been checked, and they state the same as the type.
  return options as Options;
}

function unknownFlag(declarations: Declarations, { name, rawName }: Flag, seeHelp: string): OptionError {
  const start = name.slice(0, 3).toLowerCase();
  const near = name.length > 2 && Object.keys(declarations).find((known) => flagName(known).startsWith(start));
  const hint = near ? phrase`Did you mean ${mention(near)}? ` : "";
  return new OptionError("unknown-option", phrase`There is no option ${quoted(rawName)}. ${hint}${seeHelp}`);
}

/** A choice that stands in several sections, as one of several methods' may, takes any of their values. */
export function allDeclarations(sections: Section[]): Declarations {
  const all: Record<string, OptionDeclaration> = {};
  for (const [name, next] of sections.flatMap(({ options }) => Object.entries(options))) {
    const earlier = all[name];
    all[name] = earlier?.type === "choice" && next.type === "choice"
      ? {
        type: "choice",
        help: phrase`${earlier.help}, or ${next.help}`,
        choices: [...earlier.choices, ...next.choices],
      }
      : next;
  }
  return all;
}

function takesNumber(declaration: OptionDeclaration): boolean {
  return declaration.type === "integer" || declaration.type === "number" || "orNumber" in declaration;
}

/** A number as people type it, such as 0.1, 1e6 or 10%. Other text stays as it is, for the option's check to refuse. */
function asNumber(text: string): number | string {
  const [, digits, percent] = /^(-?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)(%?)$/i.exec(text) ?? [];
  return digits === undefined ? text : Number(digits) / (percent ? 100 : 1);
}
