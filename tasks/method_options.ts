import { chosenMethod, METHOD_OPTION } from "../algorithms/detect.ts";
import { type MethodName, METHODS } from "../algorithms/methods.ts";
import { OptionError } from "../core/text/errors.ts";
import { type Declarations, type OptionDeclaration, pick, settleOptions } from "../core/options/options.ts";
import { RUN_OPTIONS } from "../core/options/run.ts";
import { listed } from "../core/text/wording.ts";
import { flagName, type Options } from "../core/options/flags.ts";

const ALL_METHODS = Object.keys(METHODS) as MethodName[];

/**
 * The flags of a command that fits communities, under their headings. `method` declares the choice among methods, and
 * `k` what they all mean by that.
 */
export function methodSections(method: OptionDeclaration, k: OptionDeclaration): Record<string, Declarations> {
  const methods = ALL_METHODS.filter((name) => "choices" in method && method.choices.includes(name));
  const common: Record<string, OptionDeclaration> = { k, method, ...RUN_OPTIONS }, sections = { "The fit": common };
  for (const [name, declaration] of methods.flatMap((method) => Object.entries(METHODS[method].options))) {
    if (name === "k") continue;
    const takers = methods.filter((method) => METHODS[method].options[name] === declaration);
    const heading = takers.length === methods.length ? "The fit" : `With --method ${listed(takers, "or")}`;
    ((sections as Record<string, typeof common>)[heading] ??= {})[name] = declaration;
  }
  return sections;
}

/** Those of the user's options that go to the fit. One that the chosen method does not take is refused. */
export function methodOptions(options: Options): Options {
  const method = chosenMethod(options), own = METHODS[method].options;
  const takes = (method: MethodName, name: string) => {
    return Object.hasOwn(METHODS[method].options, name) || (name === "attributes" && METHODS[method].usesAttributes);
  };
  for (const name in options) {
    const takers = ALL_METHODS.filter((method) => takes(method, name));
    if (takers.length > 0 && !takers.includes(method)) {
      const verb = options.method === undefined && options.attributes === undefined ? "Add" : "Leave it out, or use";
      throw new OptionError(
        "todo",
        `--${flagName(name)} belongs to another method. ${verb} --method ${listed(takers, "or")}.`,
      );
    }
  }
  settleOptions(own, pick(options, own), [], (name) => `With --method ${method}, --${flagName(name)}`);
  return pick(options, { ...own, method: METHOD_OPTION, ...RUN_OPTIONS });
}
