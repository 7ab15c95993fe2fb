import type { Drawing, ReportData } from "../report_data.ts";
import type { MembershipIndex } from "../membership_index.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { Level } from "../../core/result/result.ts";
import type { Focus, Picture } from "./picture/picture.ts";
import type { Theme } from "./theme.tsx";

/** What every part of the view sees, and how it changes the focus. */
export interface ViewState {
  data: ReportData;
  hierarchy: Hierarchy;
  /** That of the level that is shown. */
  index: MembershipIndex;
  picture: Picture;
  focus: Focus;
  /** Whether the camera stays where it was for this focus. */
  inPlace: boolean;
  /** The communities that were opened from the map, and their nodes. They stay open when the level is switched. */
  opened?: { places: number[]; drawing: Drawing };
  theme: Theme;
  /** Goes to the level of the communities that are picked. */
  pick(focus: Focus, inPlace?: boolean): void;
  showLevel(level: Level): void;
}

export const NO_FOCUS: Focus = { places: [] };

export function nodeFocus({ index }: Pick<ViewState, "index">, node: number): Focus {
  return { node, places: [...index.placesOf(node)] };
}
