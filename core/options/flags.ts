import { OptionError } from "../text/errors.ts";
import { type Declarations, type OptionDeclaration, settleOptions } from "./options.ts";
import { quoted } from "../text/wording.ts";

/** The options that the user gave, checked, under the library's names. */
export type Options = Record<string, unknown>;

/** Options under the headings that a help shows. */
export type Sections = Record<string, Declarations>;

/** An option as it was typed, on a command line or in a query. */
export interface Flag {
  /** Without dashes before it. */
  name: string;
  /** As messages cite it. */
  rawName: string;
  value?: string;
}

/** `tightOnly` as `tight-only`. */
export function flagName(option: string): string {
  return option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** The option that a flag sets, or with `no-` clears. */
export function optionOf(declarations: Declarations, flag: string): string | undefined {
  return Object.keys(declarations).find((option) => {
    return flagName(option) === flag || (declarations[option].type === "flag" && `no-${flagName(option)}` === flag);
  });
}

/** Turns typed flags into checked options. `seeHelp` says where they are all listed. */
export function readFlags(declarations: Declarations, flags: Flag[], seeHelp: string): Options {
  const options: Options = {}, spellings: Record<string, string> = {};
  for (const { name, rawName, value } of flags) {
    const option = optionOf(declarations, name);
    if (!option) {
      const near = Object.keys(declarations).map(flagName).find((known) => {
        return name.length > 2 && known.slice(0, 3) === name.slice(0, 3).toLowerCase();
      });
      const hint = near ? `Did you mean ${rawName.startsWith("-") ? "--" : ""}${near}? ` : "";
      throw new OptionError("todo", `There is no option ${quoted(rawName)}. ${hint}${seeHelp}`);
    }
    const { type } = declarations[option];
    if (type === "flag" && value !== undefined) throw new OptionError("todo", `${rawName} takes no value. ${seeHelp}`);
    if (type !== "flag" && value === undefined) throw new OptionError("todo", `${rawName} needs a value. ${seeHelp}`);
    if (type === "flag") options[option] = name === flagName(option);
    else if (type === "ids" || type === "names") options[option] = [...options[option] as string[] ?? [], value];
    else options[option] = takesNumber(declarations[option]) ? asNumber(value!) : value;
    spellings[option] = rawName;
  }
  settleOptions(declarations, options, [], (option) => spellings[option]);
  return options;
}

/** A choice that stands in several sections, as one of several methods' may, takes any of their values. */
export function allDeclarations(sections: Sections): Declarations {
  const all: Record<string, OptionDeclaration> = {};
  for (const [name, next] of Object.values(sections).flatMap(Object.entries) as [string, OptionDeclaration][]) {
    const earlier = all[name];
    all[name] = earlier?.type === "choice" && next.type === "choice"
      ? { type: "choice", help: `${earlier.help}, or ${next.help}`, choices: [...earlier.choices, ...next.choices] }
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
