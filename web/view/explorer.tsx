import { type Atlas, resultOf, unpackLinks } from "../../algorithms/report/atlas.ts";
import { Chart } from "../../algorithms/report/chart.ts";
import { layOutCommunities } from "../../algorithms/report/node_layout.ts";
import { flagName } from "../../core/flags.ts";
import { columnFacts, describeSize, edgesFact, type Fact, fileFact, matchFact } from "../../core/summaries.ts";
import { counted, grouped } from "../../core/wording.ts";
import { writeCsv } from "../../core/writers/csv.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import { Affinity } from "./affinity.tsx";
import { CommunityList } from "./community_list.tsx";
import { Curves } from "./curves.tsx";
import { Inspector } from "./inspector.tsx";
import { Overlaps } from "./overlap_table.tsx";
import { download, Facts, Notes, Panel } from "./parts.tsx";
import { type Focus, Picture } from "./picture/picture.ts";
import { type ComponentChildren, type JSX, useLayoutEffect, useMemo, useRef, useState } from "./preact.ts";
import { Search } from "./search.tsx";
import { Stage } from "./stage.tsx";
import type { Theme } from "./theme.tsx";
import { NO_FOCUS, type Tour } from "./tour.ts";

/** The view of a result, in the report and on the page. Its children are further buttons for its heading, and `name` stands in for a title. */
export function Explorer(
  { atlas, name, theme, children }: { atlas: Atlas; name?: string; theme: Theme; children: ComponentChildren },
): JSX.Element {
  const overview = useMemo(() => new Picture(new Chart(unpackLinks(atlas), atlas.communities), atlas.drawing), [atlas]);
  const { chart } = overview, { facts, communities } = atlas, picked = useRef<HTMLDivElement>(null);
  const [state, setState] = useState({ picture: overview, opened: [] as number[], focus: NO_FOCUS, inPlace: true });
  const pick = (focus: Focus, inPlace = false) => {
    const { node, places } = focus,
      isShown = node !== undefined && !state.picture.isMap && state.picture.drawing.items.includes(node);
    if (!overview.isMap || focus === NO_FOCUS) return setState({ picture: overview, opened: [], focus, inPlace });
    if (isShown) return setState({ ...state, focus, inPlace });
    const opened = node === undefined ? places : places.slice(0, 1);
    setState({ picture: new Picture(chart, layOutCommunities(chart, opened, node)), opened, focus, inPlace: true });
  };
  const tour: Tour = { atlas, chart, theme, ...state, pick };
  // The keyboard follows a choice in the panels to what is said of it, since the button that made it may be gone.
  useLayoutEffect(() => {
    const active = document.activeElement;
    if (state.focus === NO_FOCUS && !state.inPlace && active === document.body) {
      document.querySelector<HTMLElement>(".frame")!.focus();
    }
    if (state.focus === NO_FOCUS || active?.matches(".frame")) return;
    if (!active?.matches("input")) picked.current!.focus({ preventScroll: true });
    picked.current!.scrollIntoView({ block: "nearest" });
  }, [state.focus]);

  const title = atlas.title ?? name;
  const saveTable = () =>
    download("communities.csv", new Blob([...inPieces(writeCsv(resultOf(atlas)))], { type: "text/csv" }));
  return (
    <div class="explorer" onKeyDown={({ key }) => key === "Escape" && pick(NO_FOCUS)}>
      <header>
        <div>
          <h1>{title ?? counted(communities.length, "community", "communities")}</h1>
          <p>{summaryOf({ ...atlas, title })}</p>
        </div>
        <div class="tools">
          <button type="button" aria-label="Download the table" onClick={saveTable}>↓ Table (CSV)</button>
          {children}
        </div>
      </header>
      <Stage tour={tour} followsFocus={!state.inPlace} />
      <div class="side">
        <Notes notes={[...atlas.reading?.warnings ?? [], ...facts.warnings.map(({ message }) => message)]} />
        <Search tour={tour} />
        <div ref={picked} class="picked" tabIndex={-1} aria-live="polite">
          <Inspector tour={tour} />
        </div>
        {communities.length > 0 && <CommunityList tour={tour} />}
        <Affinity tour={tour} />
        {!facts.affinity && communities.length > 1 && <Overlaps tour={tour} />}
        <Curves facts={facts} />
        <Panel title="How this was made">
          <Facts facts={factsOf(atlas)} />
        </Panel>
      </div>
    </div>
  );
}

function summaryOf({ title, facts: { graph, treatment, overlappingNodes }, communities, unassigned }: Atlas): string {
  const count = title === undefined ? "In" : `${counted(communities.length, "community", "communities")} in`;
  const several = overlappingNodes > 0 && `${counted(overlappingNodes, "node is", "nodes are")} in more than one.`;
  const none = unassigned.length > 0 &&
    `${grouped(unassigned.length)} of the nodes ${unassigned.length > 1 ? "are" : "is"} in none.`;
  return [`${count} ${describeSize(graph, treatment.weights === "used")}.`, several, none].filter(Boolean).join(" ");
}

function factsOf(
  { facts: { method, options, graph, treatment, attributes, filter }, reading, communities }: Atlas,
): Fact[] {
  const spelled = (options: object) =>
    Object.entries(options).map(([name, value]) => `${flagName(name)} ${value}`).join("; ");
  const isBlocks = communities[0]?.kind === "block";
  const facts: (Fact | undefined)[] = [
    ["Method", `Coterie's ${method}; ${spelled(options)}`],
    filter && ["Kept", spelled(filter)],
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
