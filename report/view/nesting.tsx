import { counted, grouped } from "../../core/text/wording.ts";
import { CommunityButton, percent, StrongestMembers, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import type { ViewState } from "./view_state.ts";

/** The community of the level above that one lies in, and those of the level below that lie inside it. */
export function Nesting({ view, place }: { view: ViewState; place: number }): JSX.Element {
  const { hierarchy } = view, parent = hierarchy.parentOf(place);
  const children = useMemo(() => hierarchy.childrenOf(place), [place]);
  return (
    <>
      {parent !== undefined && (
        <p>
          It lies in <CommunityButton view={view} place={parent} /> of level{" "}
          {hierarchy.levelOf(parent).level}, which holds{" "}
          {describeHeld(countHeld(view, place, parent), hierarchy.communities[place].members.length)}.
        </p>
      )}
      {children.length > 0 && <Inside view={view} parent={place} places={children} />}
    </>
  );
}

function Inside({ view, parent, places }: { view: ViewState; parent: number; places: number[] }): JSX.Element {
  const { communities } = view.hierarchy, [shown, more] = useSome(places, 6);
  const count = counted(places.length, "community", "communities");
  return (
    <>
      <h3>Inside it: {count} of level {communities[places[0]].level}</h3>
      <table aria-label="Inside it">
        <thead>
          <tr>
            <th>No.</th>
            <th class="number">Size</th>
            <th class="number">Inside</th>
            <th>Strongest members</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((place) => {
            const size = communities[place].members.length;
            return (
              <tr key={place}>
                <td>
                  <CommunityButton view={view} place={place} />
                </td>
                <td class="number">{grouped(size)}</td>
                <td class="number">{percent(countHeld(view, place, parent) / size)}</td>
                <StrongestMembers view={view} place={place} />
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** Levels do not nest exactly, so a parent may hold only some of a community's members. */
function countHeld({ hierarchy }: ViewState, child: number, parent: number): number {
  const above = hierarchy.indexOf(hierarchy.levelOf(parent));
  return hierarchy.communities[child].members.filter((node) => above.placesOf(node).includes(parent)).length;
}

function describeHeld(held: number, size: number): string {
  return held === size ? "all of its nodes" : `${grouped(held)} of its nodes`;
}
