import { grouped } from "../../core/text/wording.ts";
import type { MembershipIndex } from "../membership_index.ts";
import { CommunityButton, Panel, StrongestMembers, useSome } from "./parts.tsx";
import { type JSX, useMemo, useState } from "./preact.ts";
import { useView } from "./view_state.ts";

interface SortColumn {
  title: string;
  /** For each community of the level, what it is sorted by. */
  keys: (number | string)[];
  /** Whether the first click puts the largest first. */
  descends?: boolean;
}

/** Those of the level that is shown. */
export function CommunityList(): JSX.Element {
  const { index, focus } = useView(), { places } = index;
  const columns = useMemo(() => columnsOf(index), [index]);
  const [{ by, descends }, setOrder] = useState({ by: columns[0], descends: false });
  const sorted = useMemo(() => {
    const { keys } = by, sign = descends ? -1 : 1;
    return [...places.keys()].sort((a, b) => keys[a] === keys[b] ? 0 : keys[a] < keys[b] ? -sign : sign);
  }, [by, descends]);
  const [shown, more] = useSome(sorted, 12);
  const sortBy = (column: SortColumn) =>
    setOrder({ by: column, descends: column === by ? !descends : !!column.descends });
  return (
    <Panel title="Communities">
      <table class="communities">
        <thead>
          <tr>
            {columns.map((column) => (
              <th
                key={column.title}
                class={column.descends ? "number" : ""}
                aria-sort={column !== by ? "none" : descends ? "descending" : "ascending"}
              >
                <button type="button" onClick={() => sortBy(column)}>{column.title}</button>
              </th>
            ))}
            <th>Strongest members</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row} aria-current={focus.places.includes(places[row])}>
              <td>
                <CommunityButton place={places[row]} />
              </td>
              {columns.slice(1).map(({ title, keys: { [row]: key } }) =>
                typeof key === "number"
                  ? <td key={title} class="number">{grouped(key)}</td>
                  : <td key={title}>{key}</td>
              )}
              <StrongestMembers place={places[row]} />
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </Panel>
  );
}

function columnsOf(index: MembershipIndex): SortColumn[] {
  const communities = index.places.map((place) => index.communities[place]);
  const isShared = (node: number) => index.placesOf(node).length > 1;
  const columns = [
    { title: "No.", keys: communities.map(({ id }) => id) },
    index.hasSeveralKinds && { title: "Kind", keys: communities.map(({ kind }) => kind) },
    { title: "Size", keys: communities.map(({ members }) => members.length), descends: true },
    index.level.overlappingNodes > 0 &&
    { title: "Shared", keys: communities.map(({ members }) => members.filter(isShared).length), descends: true },
  ];
  return columns.filter((column) => column !== false);
}
