import { counted, grouped, listedBriefly } from "../../core/text/wording.ts";
import { notesOf } from "../notes.ts";
import type { ReportData } from "../report_data.ts";
import { Affinity } from "./affinity.tsx";
import { Around } from "./around.tsx";
import { CommunityList } from "./community_list.tsx";
import { Comparison } from "./comparison.tsx";
import { Curves } from "./curves.tsx";
import { Downloads, type Sources } from "./downloads.tsx";
import { Figure } from "./figure.tsx";
import { Inspector } from "./inspector.tsx";
import { LevelSwitch } from "./level_switch.tsx";
import { Overlaps } from "./overlap_table.tsx";
import { Facts, Notes, Panel } from "./parts.tsx";
import { type ComponentChildren, type JSX, useMemo } from "./preact.ts";
import { describeGraph, provenanceOf } from "./provenance.ts";
import { Search } from "./search.tsx";
import { Stability } from "./stability.tsx";
import { ThemeButton } from "./theme.tsx";
import { Trail } from "./trail.tsx";
import { useViewState, View, type ViewState } from "./view_state.ts";

export interface ExplorerProps extends Sources {
  /** It must stay the same: give the explorer of another result another key. */
  data: ReportData;
  title?: string;
  /** What downloads are named after. */
  fileName: string;
  /** Further buttons for the heading. */
  children?: ComponentChildren;
}

/** What a period of a log adds. */
interface PeriodProps {
  whole?: ReportData;
  navigation?: ComponentChildren;
  panels?: ComponentChildren;
}

/** The view of one graph and its communities. */
export function Explorer(props: ExplorerProps & PeriodProps): JSX.Element {
  const { data, title, fileName, children, whole, navigation, panels, ...sources } = props;
  const view = useViewState(data, fileName, whole), { index } = view;
  const summary = useMemo(() => summaryOf(view, title), [index, title]);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === "Escape" && !document.querySelector(":popover-open")) view.leave();
  };
  return (
    <View value={view}>
      <div class="explorer" onKeyDown={onKeyDown}>
        <header>
          <div>
            <h1>{title ?? counted(index.places.length, "community", "communities")}</h1>
            <p>{summary}</p>
          </div>
          <div class="tools">
            <Downloads {...sources} view={view} />
            <ThemeButton />
            {children}
          </div>
        </header>
        <Figure
          picture={view.picture}
          focus={view.focus}
          theme={view.theme}
          camera={view.camera}
          onCamera={view.moveCamera}
          onPick={view.pickItem}
          nameOf={view.nameOf}
          fileName={`${fileName}-communities`}
        >
          {navigation}
          <LevelSwitch />
          <Trail />
        </Figure>
        <Search />
        <div class="side" role="group" aria-label="Details" tabIndex={0}>
          <Inspector />
          <Notes notes={notesOf(data)} />
          {panels}
          <Around />
          <CommunityList />
          <Stability />
          <Comparison />
          <Affinity />
          {(!data.facts.affinity || index.level.overlappingNodes > 0) && index.places.length > 1 && (
            <Overlaps key={index.level.level} />
          )}
          <Curves />
          <Panel title="How this was made">
            <Facts facts={provenanceOf(data, index.level)} />
          </Panel>
        </div>
      </div>
    </View>
  );
}

/** Of the level that is shown. Without a title, the heading has the number of communities. */
function summaryOf({ data, hierarchy, index }: ViewState, title?: string): string {
  const { level: { level, main, overlappingNodes }, places, homes } = index;
  const left = homes.filter((home) => home < 0).length;
  const count = title === undefined ? "In" : `${counted(places.length, "community", "communities")} in`;
  const isOnlyLevelFound = !hierarchy.hasSeveralLevels && main && level === 1;
  const where = isOnlyLevelFound ? "" : `, at level ${level}`;
  const several = overlappingNodes > 0 && `${counted(overlappingNodes, "node is", "nodes are")} in more than one.`;
  const none = left > 0 && `${grouped(left)} of the nodes ${left > 1 ? "are" : "is"} in none.`;
  const { around, minStability } = data.facts.filter ?? {};
  const tests = [
    around && `around ${listedBriefly(around, 4)}`,
    minStability && `with a stability of at least ${minStability}`,
  ];
  const kept = tests.some(Boolean) && `Only those ${tests.filter(Boolean).join(" and ")} are kept.`;
  return [`${count} ${describeGraph(data)}${where}.`, kept, several, none].filter(Boolean).join(" ");
}
