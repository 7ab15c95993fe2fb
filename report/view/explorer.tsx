import { type ReportData, resultOf } from "../report_data.ts";
import { flagName } from "../../core/options/flags.ts";
import type { Level } from "../../core/result/result.ts";
import {
  columnFacts,
  describeFirmness,
  describeSize,
  edgesFact,
  type Fact,
  fileFact,
  matchFact,
} from "../../core/result/descriptions.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { writeCsv } from "../../core/writers/csv.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import { Affinity } from "./affinity.tsx";
import { CommunityList } from "./community_list.tsx";
import { Curves } from "./curves.tsx";
import { Inspector } from "./inspector.tsx";
import { Overlaps } from "./overlap_table.tsx";
import { download, Facts, Notes, Panel, percent } from "./parts.tsx";
import { type ComponentChildren, type JSX, useLayoutEffect, useMemo, useRef } from "./preact.ts";
import { Search } from "./search.tsx";
import { Figure } from "./figure.tsx";
import type { Theme } from "./theme.tsx";
import { NO_FOCUS, type ViewState } from "./view_state.ts";
import { useViewState } from "./use_tour.ts";

/**
 * The view of a result, in the report and on the page. Its children are further buttons for its heading, and `name`
 * stands in for a title.
 */
export function Explorer(
  { data, name, theme, children }: { data: ReportData; name?: string; theme: Theme; children: ComponentChildren },
): JSX.Element {
  const view = useViewState(data, theme),
    { index, focus } = view,
    { facts } = data,
    picked = useRef<HTMLDivElement>(null);
  // The keyboard follows a choice in the panels to what is said of it, since the button that made it may be gone.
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
      <Figure view={view} />
      <div class="side">
        <Notes notes={[...data.reading?.warnings ?? [], ...facts.warnings.map(({ message }) => message)]} />
        <Search view={view} />
        <div ref={picked} class="picked" tabIndex={-1} aria-live="polite">
          <Inspector view={view} />
        </div>
        {index.places.length > 0 && <CommunityList key={index.level.level} view={view} />}
        <Affinity view={view} />
        {!facts.affinity && index.places.length > 1 && <Overlaps key={`overlaps ${index.level.level}`} view={view} />}
        <Curves facts={facts} />
        <Panel title="How this was made">
          <Facts facts={factsOf(view)} />
        </Panel>
      </div>
    </div>
  );
}

/** Of the level that is shown. Without a title, the heading has the number of communities. */
function summaryOf({ data: { facts: { graph, treatment } }, hierarchy, index }: ViewState, title?: string): string {
  const { level: { level, main, overlappingNodes }, places, homes } = index,
    left = homes.filter((home) => home < 0).length;
  const count = title === undefined ? "In" : `${counted(places.length, "community", "communities")} in`;
  const isOnlyLevelFound = !hierarchy.hasSeveralLevels && main && level === 1;
  const where = isOnlyLevelFound ? "" : `, at level ${level}`;
  const several = overlappingNodes > 0 && `${counted(overlappingNodes, "node is", "nodes are")} in more than one.`;
  const none = left > 0 && `${grouped(left)} of the nodes ${left > 1 ? "are" : "is"} in none.`;
  const size = describeSize(graph, treatment.weights === "used");
  return [`${count} ${size}${where}.`, several, none].filter(Boolean).join(" ");
}

function factsOf({ data, hierarchy, index: { level } }: ViewState): Fact[] {
  const { facts: { method, options, graph, treatment, attributes, filter }, reading, communities } = data;
  const spelled = (options: object) =>
    Object.entries(options).map(([name, value]) => `${flagName(name)} ${value}`).join("; ");
  const isBlocks = communities[0]?.kind === "block";
  const facts: (Fact | undefined)[] = [
    ["Method", `Coterie's ${method}; ${spelled(options)}`],
    filter && ["Kept", spelled(filter)],
    firmnessFact(level, hierarchy.hasSeveralLevels),
    [
      "Strength",
      isBlocks
        ? "the share of a node's membership that lies in its community"
        : "the number of a node's edges that a community is expected to give it",
    ],
    reading && fileFact(reading),
    edgesFact(graph, treatment.weights === "used", treatment.direction === "used"),
    ...attributes ? [...columnFacts(attributes), matchFact(graph.nodes, attributes)] : [],
  ];
  return facts.filter((fact) => fact !== undefined);
}

function firmnessFact({ level, fine, firmness }: Level, isOneOfSeveral: boolean): Fact | undefined {
  if (firmness === undefined) return undefined;
  const meaning = fine
    ? "of the memberships lie in convincing communities"
    : "of the division is found again from other random starts at nearby resolutions";
  const label = isOneOfSeveral ? `Firmness of level ${level}` : "Firmness";
  return [label, `${describeFirmness(firmness)}; ${percent(firmness)} ${meaning}`];
}
