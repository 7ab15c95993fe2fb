import type { Result } from "../result/result.ts";
import { InputError } from "../text/errors.ts";
import { quoted } from "../text/wording.ts";
import { checkWellFormed } from "./pieces.ts";

/** SNAP's format: a community a line, its ids separated by tabs. It has no place for their levels. */
export function* writeCmty({ communities }: Result): Generator<string> {
  // All are checked first, so that a stream gets everything or nothing.
  for (const { members } of communities) {
    checkWellFormed(members);
    const unfit = members.find((id) => /[\t\r\n]/.test(id));
    if (!unfit) continue;
    const problem = `The cmty format cannot hold the tab or line break in ${quoted(unfit)}`;
    throw new InputError("unsuitable", `${problem}. Use csv or json.`);
  }
  for (const { members } of communities) yield `${members.join("\t")}\n`;
}
