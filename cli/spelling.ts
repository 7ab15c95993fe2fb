import { flagName } from "../core/options/flags.ts";
import type { Spelling } from "../core/text/message.ts";

const SHORT = new Map([["k", "-k"], ["output", "-o"]]);

/** The command's spelling: `--weight`, `--no-weights` or `--method agm`. */
export const AS_FLAG: Spelling = ({ option, value }) => {
  const flag = SHORT.get(option) ?? `--${value === false ? "no-" : ""}${flagName(option)}`;
  return value === undefined || typeof value === "boolean" ? flag : `${flag} ${value}`;
};
