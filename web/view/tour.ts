import type { Atlas } from "../../algorithms/report/atlas.ts";
import type { Chart } from "../../algorithms/report/chart.ts";
import type { Focus, Picture } from "./picture/picture.ts";
import type { Theme } from "./theme.tsx";

/** What every part of the view sees, and how it changes the focus. */
export interface Tour {
  atlas: Atlas;
  chart: Chart;
  picture: Picture;
  focus: Focus;
  /** The communities that were opened from the map. */
  opened: number[];
  theme: Theme;
  /** `inPlace` leaves the camera where it is. */
  pick(focus: Focus, inPlace?: boolean): void;
}

export const NO_FOCUS: Focus = { places: [] };

export function nodeFocus({ chart }: Tour, node: number): Focus {
  return { node, places: [...chart.placesOf(node)] };
}
