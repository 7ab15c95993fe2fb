import { describeFirmness } from "../../core/result/descriptions.ts";
import { withRoles } from "../../core/result/levels.ts";
import type { Level } from "../../core/result/result.ts";
import { counted } from "../../core/text/wording.ts";
import { placesIn } from "../membership_index.ts";
import { type JSX, useMemo } from "./preact.ts";
import { useView } from "./view_state.ts";

/** A choice among the levels, coarsest first, where there are several. */
export function LevelSwitch(): JSX.Element | null {
  const { hierarchy: { levels, communities, hasSeveralLevels }, index, showLevel } = useView();
  const describe = (level: Level) => {
    const size = counted(placesIn(communities, level).length, "community", "communities");
    return level.firmness === undefined ? size : `${size}, ${describeFirmness(level.firmness)}`;
  };
  const descriptions = useMemo(() => levels.map(describe), [communities]);
  if (!hasSeveralLevels) return null;
  return (
    <div class="levels" role="radiogroup" aria-label="Level">
      {levels.map((level, at) => (
        <label key={level.level}>
          <input type="radio" name="level" checked={level === index.level} onChange={() => showLevel(level)} />
          <b>{levelName(level)}</b> <small>{descriptions[at]}</small>
        </label>
      ))}
    </div>
  );
}

/** "Level 1", "Level 2 (main)", "Level 3 (main, fine)". */
export function levelName(level: Level): string {
  return `Level ${withRoles(level)}`;
}
