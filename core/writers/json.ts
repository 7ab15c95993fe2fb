import type { Result } from "../result.ts";

/** The result as it is, with a line for each field and each community. */
export function* writeJson({ communities, unassigned, ...facts }: Result): Generator<string> {
  yield "{\n";
  for (const [name, value] of Object.entries(facts)) yield `  "${name}": ${JSON.stringify(value)},\n`;
  yield '  "communities": [';
  for (const [index, community] of communities.entries()) {
    yield `${index > 0 ? "," : ""}\n    ${JSON.stringify(community)}`;
  }
  yield `\n  ],\n  "unassigned": ${JSON.stringify(unassigned)}\n}\n`;
}
