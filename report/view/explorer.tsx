import { describeSize } from "../../core/result/descriptions.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { writeCsv } from "../../core/writers/csv.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import { notesOf } from "../notes.ts";
import { type ReportData, resultOf } from "../report_data.ts";
import { Affinity } from "./affinity.tsx";
import { CommunityList } from "./community_list.tsx";
import { Curves } from "./curves.tsx";
import { Figure } from "./figure.tsx";
import { Inspector } from "./inspector.tsx";
import { LevelSwitch } from "./level_switch.tsx";
import { Overlaps } from "./overlap_table.tsx";
import { download, Facts, Notes, Panel } from "./parts.tsx";
import { type ComponentChildren, type JSX, useLayoutEffect, useMemo, useRef } from "./preact.ts";
import { provenanceOf } from "./provenance.ts";
import { Search } from "./search.tsx";
import type { Theme } from "./theme.tsx";
import { NO_FOCUS, nodeFocus, useViewState, View, type ViewState } from "./view_state.ts";

/**
 * The view of a result, in the report and on the page. Its children are further buttons for its heading, and `name`
 * stands in for a title.
 */
export function Explorer(
  { data, name, theme, children }: { data: ReportData; name?: string; theme: Theme; children: ComponentChildren },
): JSX.Element {
  const view = useViewState(data, theme), { index, focus } = view;
  const picked = useRef<HTMLDivElement>(null);
  // Keyboard focus moves to the inspector after a choice, since the button that made it may be gone.
  useLayoutEffect(() => {
    const active = document.activeElement;
    if (focus === NO_FOCUS && !view.inPlace && active === document.body) {
      document.querySelector<HTMLElement>(".frame")!.focus();
    }
    if (focus === NO_FOCUS || active?.matches(".frame, .levels input")) return;
    if (!active?.matches("input")) picked.current!.focus({ preventScroll: true });
    picked.current!.scrollIntoView({ block: "nearest" });
  }, [focus]);

  const title = data.title ?? name, summary = useMemo(() => summaryOf(view, title), [index, title]);
  const saveTable = () =>
    download("communities.csv", new Blob([...inPieces(writeCsv(resultOf(data)))], { type: "text/csv" }));
  const pickItem = (item?: number) => {
    if (item !== undefined) view.pick(view.picture.isMap ? { places: [item] } : nodeFocus(view, item), true);
    else if (!view.opened) view.pick(NO_FOCUS, true);
  };
  const goBack = () => {
    view.pick(NO_FOCUS);
    document.querySelector<HTMLElement>(".frame")!.focus();
  };
  return (
    <div class="explorer" onKeyDown={({ key }) => key === "Escape" && view.pick(NO_FOCUS)}>
      <header>
        <div>
          <h1>{title ?? counted(index.places.length, "community", "communities")}</h1>
          <p>{summary}</p>
        </div>
        <div class="tools">
          <button type="button" aria-label="Download the table" onClick={saveTable}>↓ Table (CSV)</button>
          {children}
        </div>
      </header>
      <View value={view}>
        <Figure
          picture={view.picture}
          focus={focus}
          theme={theme}
          camera={view.camera}
          onCamera={view.moveCamera}
          onPick={pickItem}
          nameOf={() => undefined}
          fileName="communities"
          tools={view.opened && <button type="button" class="primary" onClick={goBack}>Back to the map</button>}
        >
          <LevelSwitch />
        </Figure>
        <div class="side">
          <Notes notes={notesOf(data)} />
          <Search />
          <div ref={picked} class="picked" tabIndex={-1} aria-live="polite">
            <Inspector />
          </div>
          {index.places.length > 0 && <CommunityList key={index.level.level} />}
          <Affinity />
          {!data.facts.affinity && index.places.length > 1 && <Overlaps key={`overlaps ${index.level.level}`} />}
          <Curves />
          <Panel title="How this was made">
            <Facts facts={provenanceOf(data, index.level)} />
          </Panel>
        </div>
      </View>
    </div>
  );
}

/** Of the level that is shown. Without a title, the heading has the number of communities. */
function summaryOf({ data: { facts: { graph, treatment } }, hierarchy, index }: ViewState, title?: string): string {
  const { level: { level, main, overlappingNodes }, places, homes } = index;
  const left = homes.filter((home) => home < 0).length;
  const count = title === undefined ? "In" : `${counted(places.length, "community", "communities")} in`;
  const isOnlyLevelFound = !hierarchy.hasSeveralLevels && main && level === 1;
  const where = isOnlyLevelFound ? "" : `, at level ${level}`;
  const several = overlappingNodes > 0 && `${counted(overlappingNodes, "node is", "nodes are")} in more than one.`;
  const none = left > 0 && `${grouped(left)} of the nodes ${left > 1 ? "are" : "is"} in none.`;
  const size = describeSize(graph, treatment.weights === "used");
  return [`${count} ${size}${where}.`, several, none].filter(Boolean).join(" ");
}
