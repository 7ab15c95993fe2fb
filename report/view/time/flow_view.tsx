import { markLabel } from "../../../core/result/marks.ts";
import { counted, grouped } from "../../../core/text/wording.ts";
import { notesOf } from "../../notes.ts";
import { useAddress } from "../address.ts";
import { Downloads } from "../downloads.tsx";
import type { ExplorerProps } from "../explorer.tsx";
import { NameInput } from "../name_field.tsx";
import { useNames } from "../names.ts";
import { CommunityChip, Facts, Notes, Panel, TableHead, useSome } from "../parts.tsx";
import { type JSX, useLayoutEffect, useMemo, useRef } from "../preact.ts";
import { describeGraph, provenanceOf } from "../provenance.ts";
import { ThemeButton, useTheme } from "../theme.tsx";
import { ChangeList } from "./change_list.tsx";
import { excerptOf } from "./excerpt.ts";
import { FlowFigure } from "./flow_figure.tsx";
import { strongestOf } from "./flow_sheet.ts";
import { countChanges, type History, type Life, sizeOf } from "./history.ts";
import { colourOfNumber } from "./paint_flow.ts";
import { firstIn, follow, followedIn, openPeriod, WHOLE } from "./place.ts";

/** What the panels share. */
interface Parts extends Pick<ExplorerProps, "data"> {
  history: History;
  /** A button that follows a community, from about this period. */
  community(id: number, period: number): JSX.Element;
  /** A button that opens a period. */
  period(period: number): JSX.Element;
}

/** All periods of a log: the flow diagram, and what it shows in words. */
export function FlowView(props: ExplorerProps & { history: History }): JSX.Element {
  const { data, history, history: { periods, lives, changes, timeline }, title, fileName, children } = props;
  const address = useAddress(), theme = useTheme(), { nameOfNumber, renameNumber } = useNames(data);
  const first = firstIn(address, history), followed = followedIn(address, history);
  const excerpt = useMemo(() => excerptOf(history, first, followed), [first, followed]);
  const content = useMemo(() => ({ excerpt, theme, followed, nameOfNumber }), [excerpt, theme, nameOfNumber]);
  const picked = useRef<HTMLDivElement>(null), wasFollowed = useRef(followed);
  // After a choice in a list, the keyboard goes on from its details.
  useLayoutEffect(() => {
    if (followed === wasFollowed.current) return;
    wasFollowed.current = followed;
    if (followed === undefined || document.activeElement?.closest(".stage")) return;
    picked.current!.focus();
  }, [followed]);

  const parts: Parts = {
    data,
    history,
    community: (id, period) => (
      <CommunityChip
        id={id}
        name={nameOfNumber(id)}
        colour={colourOfNumber(content, id)}
        onPick={() => follow(history, id, period)}
      />
    ),
    period: (period) => (
      <button type="button" class="link" onClick={() => openPeriod(periods[period].label)}>
        {periods[period].label}
      </button>
    ),
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === "Escape" && !document.querySelector(":popover-open")) follow(history);
  };
  const count = `${counted(lives.size, "community", "communities")} in ${counted(periods.length, "period")}`;
  const scale = `each is divided at the resolution ${Number(timeline.resolution.toPrecision(3))}`;
  return (
    <div class="explorer" onKeyDown={onKeyDown}>
      <header>
        <div>
          <h1>{title ?? count}</h1>
          <p>
            {title !== undefined && `${count}. `}
            {periods.length > 1 ? "From " : "In "}
            {history.span(0, periods.length - 1)}, with {countChanges(changes)}. The log has {describeGraph(data)}.
          </p>
        </div>
        <div class="tools">
          <Downloads {...props} view={{ data, whole: data, nameOfNumber, fileName }} />
          <ThemeButton />
          {children}
        </div>
      </header>
      <FlowFigure content={content} data={data} fileName={fileName} />
      <div class="side of-flow" role="group" aria-label="Details" tabIndex={0}>
        <div ref={picked} class="picked" tabIndex={-1} aria-live="polite">
          {followed !== undefined && (
            <div class="inspector" key={followed}>
              <button type="button" class="close" aria-label="Clear the selection" onClick={() => follow(history)}>
                ×
              </button>
              <Panel title={`Community ${followed}`}>
                <NameInput name={nameOfNumber(followed)} onRename={(name) => renameNumber(followed, name)} />
                <OfLife {...parts} life={lives.get(followed)!} />
              </Panel>
            </div>
          )}
        </div>
        <Notes notes={notesOf(data)} />
        <Panel title="Changes">
          {changes.length > 0
            ? <ChangeList {...parts} changes={changes} />
            : <p>No community began, ended, merged or split.</p>}
        </Panel>
        {lives.size > 0 && <Lives {...parts} />}
        <Panel title="How this was made">
          <Facts
            facts={[["Periods", `${grouped(periods.length)}; ${scale}`], ...provenanceOf(data, data.facts.levels[0])]}
          />
        </Panel>
      </div>
    </div>
  );
}

function OfLife({ life: { id, stages }, ...parts }: Parts & { life: Life }): JSX.Element {
  const { data, history, period } = parts, changes = history.changesOf(id), [shown, more] = useSome(stages, 12);
  return (
    <>
      <p>
        It has members in {counted(stages.length, "period")}, {history.span(stages[0].period, stages.at(-1)!.period)}.
      </p>
      {changes.length > 0 && <ChangeList {...parts} changes={changes} />}
      <InWholeLog data={data} id={id} />
      <table>
        <TableHead first="Period" numbers={["Size"]} last="Strongest members" />
        <tbody>
          {shown.map((stage) => (
            <tr key={stage.period}>
              <td class="when">{period(stage.period)}</td>
              <td class="number">{grouped(sizeOf(stage))}</td>
              <td class="members">{strongestOf(data, stage)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** Stability and marks are measured on the whole log alone. */
function InWholeLog({ data, id }: Pick<Parts, "data"> & { id: number }): JSX.Element | null {
  const community = data.communities.find((one) => one.id === id);
  if (!community) return null;
  const { members, stability, marks = [] } = community;
  return (
    <p>
      Its match in <button type="button" class="link" onClick={() => openPeriod(WHOLE)}>the whole log</button> has{" "}
      {counted(members.length, "node")}
      {stability !== undefined && ` and a stability of ${stability.toFixed(2)}`}
      {marks.length > 0 && `, and is marked by ${marks.slice(0, 3).map(markLabel).join("; ")}`}.
    </p>
  );
}

function Lives({ data, history, community }: Parts): JSX.Element {
  const [shown, more] = useSome([...history.lives.values()], 12);
  return (
    <Panel title="Communities">
      <table>
        <TableHead first="No." numbers={["Periods", "Peak size"]} last="Strongest members then" />
        <tbody>
          {shown.map(({ id, stages, peak }) => (
            <tr key={id}>
              <td>{community(id, peak.period)}</td>
              <td class="number">{grouped(stages.length)}</td>
              <td class="number">{grouped(sizeOf(peak))}</td>
              <td class="members">{strongestOf(data, peak)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </Panel>
  );
}
