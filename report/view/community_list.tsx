import { grouped } from "../../core/text/wording.ts";
import type { MembershipIndex } from "../membership_index.ts";
import { MarksNote } from "./marks.tsx";
import { groupAt } from "./moves.ts";
import { CommunityButton, Panel, StrongestMembers, useSome } from "./parts.tsx";
import { type JSX, useMemo, useState } from "./preact.ts";
import { MARKS_MEANING } from "./provenance.ts";
import { StabilityValue } from "./stability.tsx";
import { useView } from "./view_state.ts";

interface SortColumn {
  title: string;
  /** For each community of the level, what it is sorted by. */
  keys: (number | string)[];
  /** Whether the first click puts the largest first. */
  descends?: boolean;
  /** How a number is shown, if not as a count. */
  show?(key: number): JSX.Element;
}

/** Those of the level that is shown or, in a group that is opened, those of them that lie in it. */
export function CommunityList(): JSX.Element | null {
  const { index, hierarchy, stops } = useView(), { level } = index;
  const group = stops.map(groupAt).findLast((group) =>
    group !== undefined && hierarchy.levelOf(group).level < level.level
  );
  const places = useMemo(() => group === undefined ? index.places : hierarchy.descendantsOf(group, level), [
    index,
    group,
  ]);
  const title = group === undefined ? "Communities" : `Communities inside ${hierarchy.communities[group].id}`;
  return places.length === 0 ? null : <SortedList key={`${level.level} ${group}`} title={title} places={places} />;
}

function SortedList({ title, places }: { title: string; places: number[] }): JSX.Element {
  const { index, focus, data: { facts } } = useView(), columns = useMemo(() => columnsOf(index, places), [places]);
  // The result's own order is by size, or by match with `around`. The numbers from `like` do not follow it.
  const isByNumber = places.every((_, row) => row === 0 || columns[0].keys[row - 1] < columns[0].keys[row]);
  const [{ by, descends }, setOrder] = useState({ by: isByNumber ? columns[0] : undefined, descends: false });
  const sorted = useMemo(() => {
    if (!by) return [...places.keys()];
    const { keys } = by, sign = descends ? -1 : 1;
    return [...places.keys()].sort((a, b) => keys[a] === keys[b] ? 0 : keys[a] < keys[b] ? -sign : sign);
  }, [by, descends]);
  const [shown, more] = useSome(sorted, 12);
  // Marks, or a column more, leave the members no room beside the figures.
  const hasTwoLines = Boolean(facts.description || facts.options.resample);
  const sortBy = (column: SortColumn) =>
    setOrder({ by: column, descends: column === by ? !descends : !!column.descends });
  return (
    <Panel title={title}>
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
            {!hasTwoLines && <th>Strongest members</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => {
            const place = places[row], isPicked = focus.places.includes(place);
            return [
              <tr key={row} aria-current={isPicked}>
                <td>
                  <CommunityButton place={place} />
                </td>
                {columns.slice(1).map(({ title, show = grouped, keys: { [row]: key } }) =>
                  typeof key === "number" ? <td key={title} class="number">{show(key)}</td> : <td key={title}>{key}</td>
                )}
                {!hasTwoLines && <StrongestMembers place={place} />}
              </tr>,
              hasTwoLines && (
                <tr key={`${row} members`} class="second" aria-current={isPicked}>
                  <StrongestMembers place={place} span={columns.length} />
                </tr>
              ),
            ];
          })}
        </tbody>
      </table>
      {more}
      {index.communities[places[0]].attributes && <small>{MARKS_MEANING}</small>}
      <MarksNote places={places} />
    </Panel>
  );
}

function columnsOf(index: MembershipIndex, places: number[]): SortColumn[] {
  const communities = places.map((place) => index.communities[place]);
  const isShared = (node: number) => index.placesOf(node).length > 1;
  const columns = [
    { title: "No.", keys: communities.map(({ id }) => id) },
    index.hasSeveralKinds && { title: "Kind", keys: communities.map(({ kind }) => kind) },
    { title: "Size", keys: communities.map(({ members }) => members.length), descends: true },
    index.level.overlappingNodes > 0 &&
    { title: "Shared", keys: communities.map(({ members }) => members.filter(isShared).length), descends: true },
    communities[0].stability !== undefined && {
      title: "Stability",
      keys: communities.map(({ stability }) => stability!),
      descends: true,
      show: (stability: number) => <StabilityValue stability={stability} />,
    },
  ];
  return columns.filter((column) => column !== false);
}
