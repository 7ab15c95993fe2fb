import { flagName, parameterName } from "../../core/options/flags.ts";
import type { Declarations } from "../../core/options/options.ts";
import type { Spelling } from "../../core/text/message.ts";

/** The endpoint's spelling: `?weight`, `weights=false`, or for a file `the part graph`. */
export function asParameter(roles: string[]): Spelling {
  return ({ option, value }) => {
    if (roles.includes(option)) return `the part ${option}`;
    return value === undefined ? `?${flagName(option)}` : `${flagName(option)}=${value}`;
  };
}

/** The page's spelling, by the labels of its form: `“weight”`, `“no-weights”` or `“method” set to agm`. */
export function asLabel(declarations: Declarations): Spelling {
  return ({ option, value }) => {
    const declaration = declarations[option], label = `“${declaration ? parameterName(option, declaration) : option}”`;
    const isLabelEnough = value === undefined || value === (declaration?.default !== true);
    return isLabelEnough ? label : `${label} set to ${value}`;
  };
}
