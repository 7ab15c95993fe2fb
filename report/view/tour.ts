import type { Atlas, Drawing } from "../atlas.ts";
import type { Chart } from "../chart.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { Level } from "../../core/result/result.ts";
import type { Focus, Picture } from "./picture/picture.ts";
import type { Theme } from "./theme.tsx";

/** What every part of the view sees, and how it changes the focus. */
export interface Tour {
  atlas: Atlas;
  hierarchy: Hierarchy;
  /** That of the level that is shown. */
  chart: Chart;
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

export function nodeFocus({ chart }: Pick<Tour, "chart">, node: number): Focus {
  return { node, places: [...chart.placesOf(node)] };
}
