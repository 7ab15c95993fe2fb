import { counted, grouped } from "../../core/text/wording.ts";
import type { Hierarchy } from "../hierarchy.ts";
import { CommunityButton, StrongestMembers, TableHead, useSome } from "./parts.tsx";
import { percent } from "./percent.ts";
import { type JSX, useMemo } from "./preact.ts";
import { useView } from "./view_state.ts";

/** The community of the level above that one lies in, and those of the level below that lie inside it. */
export function Nesting({ place }: { place: number }): JSX.Element {
  const { hierarchy, index } = useView(), parent = hierarchy.parentOf(place);
  const children = useMemo(() => hierarchy.childrenOf(place), [place]);
  const held = parent === undefined ? 0 : countHeld(hierarchy, place, parent);
  return (
    <>
      {parent !== undefined && (
        <p>
          It lies in <CommunityButton place={parent} /> of level {hierarchy.levelOf(parent).level}, which holds{" "}
          {held === index.sizeOf(place) ? "all" : grouped(held)} of its nodes.
        </p>
      )}
      {children.length > 0 && <Inside parent={place} places={children} />}
    </>
  );
}

function Inside({ parent, places }: { parent: number; places: number[] }): JSX.Element {
  const { hierarchy, index } = useView(), [shown, more] = useSome(places, 6);
  return (
    <>
      <h3>
        Inside it: {counted(places.length, "community", "communities")} of level {index.communities[places[0]].level}
      </h3>
      <table aria-label="Inside it">
        <TableHead first="No." numbers={["Size", "Inside"]} last="Strongest members" />
        <tbody>
          {shown.map((place) => (
            <tr key={place}>
              <td>
                <CommunityButton place={place} />
              </td>
              <td class="number">{grouped(index.sizeOf(place))}</td>
              <td class="number">{percent(countHeld(hierarchy, place, parent) / index.sizeOf(place))}</td>
              <StrongestMembers place={place} />
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** Levels do not nest exactly, so a parent may hold only some of a community's members. */
function countHeld(hierarchy: Hierarchy, child: number, parent: number): number {
  const above = hierarchy.indexOf(hierarchy.levelOf(parent));
  return hierarchy.communities[child].members.filter((node) => above.isIn(node, parent)).length;
}
