import type { Level } from "../../core/result/result.ts";
import { Hierarchy } from "../hierarchy.ts";
import type { MembershipIndex } from "../membership_index.ts";
import { overviewOf, type ReportData, unpackLinks } from "../report_data.ts";
import { type Focus, Picture, type Subject } from "./picture/picture.ts";
import type { Camera } from "./picture/viewport.ts";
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
  camera?: Camera;
  moveCamera(camera?: Camera): void;
  /** What was opened from the map. It stays open when the level is switched. */
  opened?: Subject;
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
  const picture = useMemo(() => new Picture(data, hierarchy, level, opened), [index, opened]);
  const [camera, moveCamera] = useState<Camera>(), isMapped = overviewOf(data, level).of === "communities";

  const pick = (focus: Focus, inPlace = false) => {
    const { node, places } = focus, level = places.length > 0 ? hierarchy.levelOf(places[0]) : state.level;
    const stays = !isMapped || (inPlace && node !== undefined);
    if (!stays || !inPlace) moveCamera(undefined);
    setState({ level, opened: stays ? opened : focus === NO_FOCUS ? undefined : focus, focus, inPlace });
  };
  // A node is in every level, so it stays picked. A community is not.
  const showLevel = (level: Level) => {
    const kept = focus.node === undefined ? NO_FOCUS : nodeFocus({ index: hierarchy.indexOf(level) }, focus.node);
    setState({ level, opened, focus: kept, inPlace: true });
  };
  return { data, hierarchy, index, picture, focus, opened, inPlace, camera, moveCamera, theme, pick, showLevel };
}
