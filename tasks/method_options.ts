import { checkMethodTakes, chosenMethod, type DetectOptions } from "../algorithms/detect.ts";
import { type MethodName, METHODS } from "../algorithms/methods.ts";
import type { Section } from "../core/options/flags.ts";
import { type Declarations, eitherValue, pick, settleOptions } from "../core/options/options.ts";
import { RUN_OPTIONS } from "../core/options/run.ts";
import { option, phrase } from "../core/text/message.ts";

/** The options that all these methods take, starting with `first`, and then those that only some take. */
export function methodSections(methods: readonly MethodName[], first: Declarations): Section[] {
  const all = methods.flatMap((method) => Object.entries(METHODS[method].options)).filter(([name]) => !(name in first));
  const takersOf = ([name, declaration]: typeof all[0]) => {
    return methods.filter((method) => METHODS[method].options[name] === declaration);
  };
  const groups = Map.groupBy(all, (entry) => takersOf(entry).join()), common = groups.get(methods.join()) ?? [];
  groups.delete(methods.join());
  const ownSections = Array.from(groups.values(), (entries): Section => {
    const takers = takersOf(entries[0]);
    const heading = phrase`With ${eitherValue("method", takers)}`;
    return { heading, methods: takers, options: Object.fromEntries(entries) };
  });
  return [{ heading: "The fit", options: { ...first, ...RUN_OPTIONS, ...Object.fromEntries(common) } }, ...ownSections];
}

/** Those of the user's options that go to the fit, with its method. One that the method does not take is refused. */
export function methodOptions<Options extends DetectOptions>(
  options: Options,
  hasAttributes = false,
): Pick<Options, keyof DetectOptions> & { method: MethodName } {
  const choice = { method: options.method, attributes: hasAttributes || undefined };
  const method = chosenMethod(choice), own = METHODS[method].options;
  if (hasAttributes) checkMethodTakes(choice, "attributes");
  for (const name in options) checkMethodTakes(choice, name);
  settleOptions(own, pick(options, own), [], phrase` with ${option("method", method)}`);
  return { ...pick<Options, keyof DetectOptions>(options, { ...own, ...RUN_OPTIONS }), method };
}
