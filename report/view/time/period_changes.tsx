import { CommunityChip, Panel } from "../parts.tsx";
import type { JSX } from "../preact.ts";
import { useView } from "../view_state.ts";
import { ChangeList } from "./change_list.tsx";
import type { History } from "./history.ts";
import { follow } from "./place.ts";

/** What is new in the period that is open. A community that it no longer has is shown in the diagram. */
export function PeriodChanges({ history, period }: { history: History; period: number }): JSX.Element | null {
  const { data, theme, nameOfNumber, pick } = useView();
  const changes = history.changes.filter((change) => change.period === period);
  const community = (id: number) => {
    const place = data.communities.findIndex((one) => one.id === id),
      colour = theme.palette[history.timeline.colours[id]];
    const onPick = () => place < 0 ? follow(history, id, period - 1) : pick({ places: [place] });
    return <CommunityChip id={id} name={nameOfNumber(id)} colour={colour} onPick={onPick} />;
  };
  return changes.length === 0 ? null : (
    <Panel title={`Changes since ${history.span(period - 1, period - 1)}`}>
      <ChangeList changes={changes} community={community} />
    </Panel>
  );
}
