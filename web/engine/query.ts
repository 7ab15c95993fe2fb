import { type Flag, flagName, optionOf, readFlags } from "../../core/options/flags.ts";
import type { Declarations } from "../../core/options/options.ts";
import { OptionError } from "../../core/text/errors.ts";
import { option as mention, phrase } from "../../core/text/message.ts";
import { quoted } from "../../core/text/wording.ts";

const YES = /^(?:|true|1|yes|on)$/i, NO = /^(?:false|0|no|off)$/i;

/** The options in a query, under the command's names or the library's. A flag may stand alone, or be true or false. */
export function readQuery<Options extends object>(declarations: Declarations, query: string): Options {
  const flags = Array.from(new URLSearchParams(query), ([rawName, value]): Flag => {
    const name = flagName(rawName.replace(/^--?/, "")), option = optionOf(declarations, name);
    if (!option || declarations[option].type !== "flag") return { name, rawName, value: value.trim() || undefined };
    if (!YES.test(value) && !NO.test(value)) {
      throw new OptionError("bad-option", phrase`${mention(option)} must be true or false, not ${quoted(value)}.`);
    }
    const isSet = YES.test(value) === (name === flagName(option));
    return { name: `${isSet ? "" : "no-"}${flagName(option)}`, rawName };
  });
  return readFlags(declarations, flags, "See /v1/openapi.json.");
}
