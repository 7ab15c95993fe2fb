import { LimitError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { grouped } from "../text/wording.ts";
import type { Lists } from "./node_lists.ts";

/** Refuses communities whose members take too many steps in all. */
export function checkSteps(covers: Lists[], stepsOf: (node: number) => number, most?: number): void {
  if (most === undefined) return;
  let steps = 0;
  for (const cover of covers) cover.forEach((members) => members.forEach((node) => steps += stepsOf(node)));
  if (steps <= most) return;
  const problem = `Some nodes are in so many communities that the scores would take ${grouped(steps)} steps`;
  const remedy = phrase`Leave out the small ones with ${option("minSize")}.`;
  throw new LimitError("too-much-work", phrase`${problem}, and ${grouped(most)} are allowed. ${remedy}`);
}
