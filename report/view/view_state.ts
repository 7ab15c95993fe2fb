import type { Level } from "../../core/result/result.ts";
import { Hierarchy } from "../hierarchy.ts";
import type { MembershipIndex } from "../membership_index.ts";
import { type ReportData, unpackLinks } from "../report_data.ts";
import { currentAddress, revise, useAddress, visit } from "./address.ts";
import { Finder } from "./finder.ts";
import * as moves from "./moves.ts";
import { type Names, useNames } from "./names.ts";
import { type Focus, Picture, type Subject } from "./picture/picture.ts";
import type { Camera } from "./picture/viewport.ts";
import { type Context, createContext, useContext, useMemo } from "./preact.ts";
import { type Route, routeIn, spellTarget, type Target, withRoute } from "./route.ts";
import { type Theme, useTheme } from "./theme.tsx";

/** What every part of the view sees, all of which follows from the address, and how it changes that. */
export interface ViewState extends Names, Route {
  data: ReportData;
  /** All that the report holds, of which `data` may be one period. */
  whole: ReportData;
  hierarchy: Hierarchy;
  finder: Finder;
  /** What downloads are named after. */
  fileName: string;
  /** That of the level that is shown. */
  index: MembershipIndex;
  picture: Picture;
  /** What is picked, as the picture takes it. */
  focus: Focus;
  camera?: Camera;
  theme: Theme;
  /** What is typed in the search box. */
  search: string;
  setSearch(text: string): void;
  moveCamera(camera: Camera): void;
  pick(target: Target): void;
  /** Follows a click on an item of the picture, or on its background. */
  pickItem(item?: number): void;
  open(place: number): void;
  returnTo(stop: number): void;
  leave(): void;
  showLevel(level: Level): void;
}

export const View: Context<ViewState> = createContext<ViewState>(null!);

/** The state that the `Explorer` around this component provides. */
export function useView(): ViewState {
  return useContext(View);
}

export function useViewState(data: ReportData, fileName: string, whole: ReportData = data): ViewState {
  const address = useAddress(), theme = useTheme(), names = useNames(data, whole);
  const hierarchy = useMemo(() => new Hierarchy(unpackLinks(data), data.communities, data.facts.levels), [data]);
  const finder = useMemo(() => new Finder(data), [data]), known = { ids: data.ids, hierarchy };
  const route = useMemo(() => routeIn(address, known), [address, data]), { picked } = route;
  const { opened, level, camera } = route.stops.at(-1)!, index = hierarchy.indexOf(level);

  const focusOn = (target?: Target): Focus => {
    if (!target || "inside" in target) return { places: [] };
    if ("node" in target) return { node: target.node, places: [...index.placesOf(target.node)] };
    return "search" in target ? { nodes: finder.nodes(target.search).nodes, places: [] } : target;
  };
  const subjectOf = (target: Target): Subject => "inside" in target ? target : focusOn(target);
  // The picture is laid out and painted again only when these three are new.
  const picture = useMemo(() => new Picture(data, hierarchy, level, opened && subjectOf(opened)), [
    index,
    spellTarget(opened, known),
  ]);
  const focus = useMemo(() => focusOn(picked), [index, spellTarget(picked, known)]);
  const steadyCamera = useMemo(() => camera, [camera?.x, camera?.y, camera?.zoom]);

  // A click moves the camera and then picks, with no rendering between, so each move starts from the address.
  const after = (move: (route: Route) => Route) => {
    return withRoute(currentAddress(), move(routeIn(currentAddress(), known)), known);
  };
  const pick = (target: Target) => visit(after((route) => moves.picking(route, target, picture)));
  const open = (place: number) => visit(after((route) => moves.opening(route, place, hierarchy)));
  const pickItem = (item?: number) => {
    if (item === undefined || !picture.isMap) {
      visit(after(({ stops }) => ({ stops, picked: item === undefined ? undefined : { node: item } })));
    } else if (hierarchy.childrenOf(item).length > 1) open(item);
    else pick({ places: [item] });
  };
  return {
    ...{ ...names, ...route, data, hierarchy, finder, fileName, index, picture, focus, theme, pick, pickItem, open },
    whole,
    camera: steadyCamera,
    search: address.search ?? "",
    setSearch: (search) => revise({ ...currentAddress(), search }),
    moveCamera: (camera) => revise(after((route) => moves.withLastStop(route, { camera }))),
    returnTo: (stop) => visit(after((route) => moves.returning(route, stop))),
    leave: () => visit(after(moves.leaving)),
    showLevel: (level) => visit(after((route) => moves.switching(route, level, picture))),
  };
}
