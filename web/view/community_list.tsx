import { describeMark } from "../../core/summaries.ts";
import { grouped, printable } from "../../core/wording.ts";
import { CommunityButton, Panel, useSome } from "./parts.tsx";
import { type JSX, useMemo, useState } from "./preact.ts";
import type { Tour } from "./tour.ts";

interface Column {
  title: string;
  /** For each community, what it is sorted by. */
  keys: (number | string)[];
  /** Whether the first click puts the largest first. */
  descends?: boolean;
}

export function CommunityList({ tour }: { tour: Tour }): JSX.Element {
  const { atlas: { ids, communities }, focus } = tour, columns = useMemo(() => columnsOf(tour), [tour.chart]);
  const [{ by, descends }, setOrder] = useState({ by: columns[0], descends: false });
  const sorted = useMemo(() => {
    const { keys } = by, sign = descends ? -1 : 1;
    return [...communities.keys()].sort((a, b) => keys[a] === keys[b] ? 0 : keys[a] < keys[b] ? -sign : sign);
  }, [by, descends]);
  const [shown, more] = useSome(sorted, 12), [, ...middle] = columns;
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
                <button
                  type="button"
                  onClick={() => setOrder({ by: column, descends: column === by ? !descends : !!column.descends })}
                >
                  {column.title}
                </button>
              </th>
            ))}
            <th>Strongest members</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((place) => {
            const { members, attributes = [] } = communities[place];
            return (
              <tr key={place} aria-current={focus.places.includes(place)}>
                <td>
                  <CommunityButton tour={tour} place={place} />
                </td>
                {middle.map(({ title, keys: { [place]: key } }) =>
                  typeof key === "number"
                    ? <td key={title} class="number">{grouped(key)}</td>
                    : <td key={title}>{key}</td>
                )}
                <td class="members">
                  {members.slice(0, 3).map((node) => printable(ids[node], 32)).join(", ")}
                  {attributes.length > 0 && (
                    <small>marked by {attributes.slice(0, 4).map(describeMark).join(", ")}</small>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </Panel>
  );
}

function columnsOf({ atlas: { communities, facts }, chart }: Tour): Column[] {
  const kinds = communities.map(({ kind }) => kind), isShared = (node: number) => chart.placesOf(node).length > 1;
  const columns = [
    { title: "No.", keys: communities.map(({ id }) => id) },
    new Set(kinds).size > 1 && { title: "Kind", keys: kinds },
    { title: "Size", keys: communities.map(({ members }) => members.length), descends: true },
    facts.overlappingNodes > 0 &&
    { title: "Shared", keys: communities.map(({ members }) => members.filter(isShared).length), descends: true },
  ];
  return columns.filter((column) => column !== false);
}
