import { useAddress } from "../address.ts";
import type { JSX } from "../preact.ts";
import type { History } from "./history.ts";
import { followedIn, openPeriod, WHOLE } from "./place.ts";

/** The way between the diagram, the periods and the whole log. Its controls have ids, by which they keep the focus. */
export function PeriodBar({ history, shown }: { history: History; shown?: string }): JSX.Element {
  const { periods, lives } = history, place = periods.findIndex(({ label }) => label === shown);
  const followed = followedIn(useAddress(), history);
  const isAbsent = place >= 0 && lives.get(followed!)?.stages.every(({ period }) => period !== place);
  const toDiagram = () => openPeriod(undefined, place < 0 ? {} : { near: shown });
  const step = (name: string, sign: string, to: number) => (
    <button
      type="button"
      id={`${name}-period`}
      aria-label={`${name} period`}
      aria-disabled={!periods[to]}
      onClick={() => periods[to] && openPeriod(periods[to].label)}
    >
      {sign}
    </button>
  );
  return (
    <nav class="tools periods" aria-label="Periods">
      {shown && <button type="button" onClick={toDiagram}>← Diagram</button>}
      {place >= 0 && step("Previous", "‹", place - 1)}
      <select
        id="period"
        aria-label="Period"
        value={shown ?? ""}
        onChange={({ currentTarget: { value } }) => value ? openPeriod(value) : toDiagram()}
      >
        <option value="">{shown ? "All periods" : "Open a period…"}</option>
        {periods.map(({ label }) => <option key={label} value={label}>{label}</option>)}
        <option value={WHOLE}>The whole log</option>
      </select>
      {place >= 0 && step("Next", "›", place + 1)}
      {isAbsent && <small>Community {followed} has no members in this period.</small>}
    </nav>
  );
}
