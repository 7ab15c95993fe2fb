// The ways in which a reader moves through a result. Each gives the route that follows.
import type { Level } from "../../core/result/result.ts";
import type { Hierarchy } from "../hierarchy.ts";
import { overviewOf } from "../report_data.ts";
import type { Picture } from "./picture/picture.ts";
import type { Route, Stop, Target } from "./route.ts";

/** The community whose inside a stop shows. */
export function groupAt({ opened }: Stop): number | undefined {
  return opened && "inside" in opened ? opened.inside : undefined;
}

export function withLastStop({ stops, picked }: Route, changes: Partial<Stop>): Route {
  return { stops: stops.with(-1, { ...stops.at(-1)!, ...changes }), picked };
}

/** Picks something, and brings it into sight: in the picture that has it or, where that has too much, in its own. */
export function picking(route: Route, picked: Target, picture: Picture): Route {
  const { data, hierarchy } = picture, stops = stopsAround(route, picked, hierarchy);
  const level = "places" in picked ? hierarchy.levelOf(picked.places[0]) : picture.index.level;
  const group = groupAt(stops.at(-1)!), isShown = stops.length === route.stops.length;
  const hasAll = group === undefined ||
    (isShown && !picture.isMap && picture.drawing.items.length === hierarchy.communities[group].members.length);
  return overviewOf(data, level).of === "nodes" && hasAll
    ? withLastStop({ stops, picked }, { level, camera: undefined })
    : { stops: [...stops, { opened: picked, level }], picked };
}

/** Shows the inside of a community, as the next level divides it. */
export function opening(route: Route, place: number, hierarchy: Hierarchy): Route {
  const level = hierarchy.levelOf(hierarchy.childrenOf(place)[0] ?? place);
  return { stops: [...stopsAround(route, { places: [place] }, hierarchy), { opened: { inside: place }, level }] };
}

/** Goes back along the trail, to a picture as it was left. */
export function returning({ stops }: Route, stop: number): Route {
  return { stops: stops.slice(0, stop + 1) };
}

/** Lets go of what is picked, with a picture that was opened for it; or else goes back one stop. */
export function leaving(route: Route): Route {
  const { stops, picked } = route, last = stops.length - 1;
  const staysOpen = picked && JSON.stringify(picked) !== JSON.stringify(stops[last].opened);
  return returning(route, staysOpen ? last : Math.max(0, last - 1));
}

/** A node is in every level, so it stays picked. A community is not, and each level has a map of its own. */
export function switching(route: Route, level: Level, { isMap }: Picture): Route {
  const picked = route.picked && "places" in route.picked ? undefined : route.picked;
  return withLastStop({ ...route, picked }, isMap ? { level, camera: undefined } : { level });
}

/** The whole graph, and those of the opened groups that hold the target. */
function stopsAround({ stops }: Route, target: Target, hierarchy: Hierarchy): Stop[] {
  const holds = (group: number) => {
    const level = hierarchy.levelOf(group);
    if ("node" in target) return hierarchy.indexOf(level).isIn(target.node, group);
    return "places" in target && target.places.every((place) => {
      return place !== group && hierarchy.ancestorOf(place, level) === group;
    });
  };
  return stops.filter((stop, at) => at === 0 || (groupAt(stop) !== undefined && holds(groupAt(stop)!)));
}
