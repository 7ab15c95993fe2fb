import {
  areTexts,
  hasFields,
  isNumber,
  isText,
  listOf,
  optional,
  shaped,
  type Test,
  wrongArgument,
} from "../options/arguments.ts";
import { InputError } from "../text/errors.ts";
import { PackedCommunity } from "./packed_community.ts";
import type { Result } from "./result.ts";

const ids = areTexts, records = listOf(hasFields);
const isCommunity = shaped({
  id: isNumber,
  level: isNumber,
  name: optional(isText),
  members: ids,
  strengths: Array.isArray,
  confidences: optional(Array.isArray),
  attributes: optional(records),
  marks: optional(records),
});
const communities = listOf((value) => value instanceof PackedCommunity || isCommunity(value));
const period = shaped({
  label: isText,
  graph: hasFields,
  changes: records,
  flows: records,
  communities,
  unassigned: ids,
});

/** The parts that a result's users rely on. A file is checked more closely, by the schema of saved results. */
const PARTS: Partial<Record<keyof Result, Test>> = {
  communities,
  unassigned: ids,
  levels: (levels) => listOf(shaped({ level: isNumber }))(levels) && (levels as unknown[]).length > 0,
  formatVersion: isNumber,
  method: isText,
  options: hasFields,
  graph: hasFields,
  treatment: hasFields,
  warnings: records,
  overlappingNodes: isNumber,
  description: hasFields,
  modes: listOf(shaped({ name: isText, nodes: ids })),
  affinity: listOf(Array.isArray),
  timeline: shaped({ periods: listOf(period) }),
};

/** With its communities and its unassigned nodes, these make a result whole. */
const WHOLE: (keyof Result)[] = ["levels", "method", "options", "graph", "treatment", "warnings"];

/** Refuses what is no result. One that a program has put together may lack the parts that are not `needed`. */
export function checkResult(value: unknown, needed: (keyof Result)[] = WHOLE): void {
  if (!hasFields(value) || !("communities" in value)) {
    throw wrongArgument("a result: what detect resolves to, or the field result of readResult", value);
  }
  const required = ["communities", "unassigned", ...needed];
  for (const [name, test] of Object.entries(PARTS)) {
    if (value[name] === undefined ? !required.includes(name) : test(value[name])) continue;
    throw new InputError("bad-value", `The result's field ${name} is missing or damaged. Keep it as detect gives it.`);
  }
}
