import type { Level } from "../../core/result/result.ts";
import { Hierarchy } from "../hierarchy.ts";
import { layOutCommunities } from "../layout/node_layout.ts";
import type { MembershipIndex } from "../membership_index.ts";
import { type Drawing, overviewOf, type ReportData, unpackLinks } from "../report_data.ts";
import { type Focus, Picture } from "./picture/picture.ts";
import { type Context, createContext, useContext, useMemo, useState } from "./preact.ts";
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

export const View: Context<ViewState> = createContext<ViewState>(null!);

/** The state that the `Explorer` around this component provides. */
export function useView(): ViewState {
  return useContext(View);
}

type State = Pick<ViewState, "opened" | "focus" | "inPlace"> & { level: Level };

/** Keeps the level that is shown, the focus, and what was opened from the map. */
export function useViewState(data: ReportData, theme: Theme): ViewState {
  const hierarchy = useMemo(() => new Hierarchy(unpackLinks(data), data.communities, data.facts.levels), [data]);
  const [state, setState] = useState<State>({ level: hierarchy.leading, focus: NO_FOCUS, inPlace: true });
  const { level, opened, focus, inPlace } = state, index = hierarchy.indexOf(level);
  const overview = overviewOf(data, level), drawing = opened?.drawing ?? overview;
  const picture = useMemo(() => new Picture(index, drawing), [index, drawing]);

  const pick = (focus: Focus, inPlace = false) => {
    const { node, places } = focus, level = places.length > 0 ? hierarchy.levelOf(places[0]) : state.level;
    if (overview.of === "nodes" || focus === NO_FOCUS) return setState({ level, focus, inPlace });
    if (node !== undefined && opened?.drawing.items.includes(node)) return setState({ level, opened, focus, inPlace });
    const shown = node === undefined ? places : places.slice(0, 1);
    const drawing = layOutCommunities(hierarchy, level, shown, node);
    setState({ level, opened: { places: shown, drawing }, focus, inPlace: true });
  };
  // A node is in every level, so it stays picked. A community is not.
  const showLevel = (level: Level) => {
    const kept = focus.node === undefined ? NO_FOCUS : nodeFocus({ index: hierarchy.indexOf(level) }, focus.node);
    setState({ level, opened, focus: kept, inPlace: true });
  };
  return { data, hierarchy, index, picture, focus, opened, inPlace, theme, pick, showLevel };
}
