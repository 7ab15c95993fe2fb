import type { Result } from "../result/result.ts";
import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { quoted } from "../text/wording.ts";
import { checkWellFormed } from "./pieces.ts";

/** SNAP's format: a community a line, its ids separated by tabs. It has no place for their levels. */
export function* writeCmty({ communities, timeline }: Result): Generator<string> {
  if (timeline) checkHoldsPeriods("cmty");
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

/** Refuses the one format in which the periods of a log could not be told apart. */
export function checkHoldsPeriods(format: string): void {
  if (format !== "cmty") return;
  const remedy = phrase`Use csv, or save json and export one ${option("period")} of it.`;
  throw new InputError("unsuitable", phrase`The cmty format has no place for periods. ${remedy}`);
}
