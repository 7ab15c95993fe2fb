import { LimitError } from "../text/errors.ts";
import { grouped } from "../text/wording.ts";

/** Refuses communities whose members take too many steps in all. */
export function checkSteps(cover: Iterable<number>[], stepsOf: (node: number) => number, most?: number): void {
  if (most === undefined) return;
  let steps = 0;
  for (const members of cover) for (const node of members) steps += stepsOf(node);
  if (steps <= most) return;
  throw new LimitError(
    "too-much-work",
    `Some nodes are in so many communities that the scores would take ${grouped(steps)} steps, and ${grouped(most)} ` +
      "are allowed. Leave out the small ones with --min-size.",
  );
}
