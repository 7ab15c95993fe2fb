import { flagName } from "../core/options/flags.ts";
import { spell, type Spelling } from "../core/text/message.ts";
import type { ReportData } from "./report_data.ts";

/** A report's reader may have used any interface, so options are in plain words: “max memory”, “weights: off”. */
const IN_WORDS: Spelling = ({ option, value }) => {
  const setting = typeof value === "boolean" ? (value ? "on" : "off") : value;
  return `“${flagName(option).replaceAll("-", " ")}${setting === undefined ? "" : `: ${setting}`}”`;
};

/** The warnings about the file, and then those about the result. */
export function notesOf({ reading, facts }: ReportData): string[] {
  const ofFile = reading?.messages.warnings.map(({ phrase }) => phrase) ?? [];
  const ofResult = facts.warnings.map(({ phrase, message }) => phrase ?? message);
  return [...ofFile, ...ofResult].map((text) => spell(text, IN_WORDS));
}
