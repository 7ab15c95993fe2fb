import { InputError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { listed } from "../text/wording.ts";
import type { Community, Level, LevelName, Result } from "./result.ts";

/** What tells a level from the others. */
export type LevelLabel = Pick<Level, "level"> & Partial<Pick<Level, "main" | "fine">>;

/** The level of this name among a result's remaining levels. `endsInFinest` says that the finest is still there. */
export function findLevel<Label extends LevelLabel>(
  levels: readonly Label[],
  name: LevelName,
  endsInFinest: boolean,
): Label {
  const found = name === "main"
    ? levels.find(({ main }) => main)
    : name === "fine"
    ? endsInFinest && levels.at(-1)
    : levels.find(({ level }) => level === (name === "coarse" ? 1 : name));
  if (found) return found;
  const wanted = typeof name === "number" ? `level ${name}` : `${name} level`;
  const present = `${levels.length === 1 ? "only level" : "levels"} ${listed(levels.map(withRoles), "and")}`;
  const level = option("level");
  const remedy = levels.length === 1 ? phrase`Leave out ${level}.` : phrase`Give ${level} one of those numbers.`;
  throw new InputError("not-found", phrase`There is no ${wanted} in this result, which has ${present}. ${remedy}`);
}

/** The main level, or else the only one that is left. */
export function leadingLevel<Label extends LevelLabel>(levels: readonly Label[]): Label {
  return levels.find(({ main }) => main) ?? levels[0];
}

/** Whether a result's last level is still the finest that was found. */
export function endsInFinest({ levels, options, filter }: Pick<Result, "levels" | "options" | "filter">): boolean {
  if (levels.length > 1 || levels[0].fine) return true;
  const picks = [options, filter].map((asked) => asked?.level ?? (asked?.partition ? "main" : undefined));
  return (picks.find((pick) => pick !== undefined) ?? "fine") === "fine";
}

export function communitiesOfLevel({ communities }: Pick<Result, "communities">, { level }: LevelLabel): Community[] {
  return communities.filter((community) => community.level === level);
}

/** A level's number, as in "2 (main)". */
export function withRoles({ level, main, fine }: LevelLabel): string {
  const roles = [main && "main", fine && "fine"].filter(Boolean).join(", ");
  return roles ? `${level} (${roles})` : `${level}`;
}
