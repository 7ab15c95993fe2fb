import type { Chart } from "../chart.ts";
import { describeMark, KIND_MEANINGS } from "../../core/result/descriptions.ts";
import { counted, printable } from "../../core/text/wording.ts";
import { levelName } from "./level_switch.tsx";
import { Nesting } from "./nesting.tsx";
import { OverlapTable } from "./overlap_table.tsx";
import { overlapsOf } from "./overlaps.ts";
import { CommunityButton, NodeButton, Panel, Share, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { NO_FOCUS, type Tour } from "./tour.ts";

/** In words, what the picture shows of the focus. */
export function Inspector({ tour }: { tour: Tour }): JSX.Element | null {
  const { node, places } = tour.focus;
  if (node === undefined && places.length === 0) return null;
  return (
    <div class="inspector" key={`${node} ${places}`}>
      <button type="button" class="close" aria-label="Clear the selection" onClick={() => tour.pick(NO_FOCUS)}>
        ×
      </button>
      {node !== undefined
        ? <OfNode tour={tour} node={node} />
        : places.length === 1
        ? <OfCommunity tour={tour} place={places[0]} />
        : <OfOverlap tour={tour} />}
    </div>
  );
}

function OfNode({ tour, node }: { tour: Tour; node: number }): JSX.Element {
  const { chart, hierarchy } = tour, charts = hierarchy.charts();
  const count = counted(chart.placesOf(node).length, "community", "communities");
  return (
    <Panel title={`Node ${printable(tour.atlas.ids[node], 500)}`}>
      <p>
        In {count}
        {hierarchy.hasSeveralLevels && " of this level"}, with {counted(chart.degreeOf(node), "neighbour")}.
      </p>
      {charts.some(({ homes }) => homes[node] >= 0) && (
        <table>
          <thead>
            <tr>
              <th>Community</th>
              <th class="number">Strength</th>
              <th class="number">Share</th>
            </tr>
          </thead>
          {charts.map((chart) => <Memberships key={chart.level.level} tour={tour} chart={chart} node={node} />)}
        </table>
      )}
      <Nodes tour={tour} title="Neighbours" nodes={[...chart.neighboursOf(node)]} />
    </Panel>
  );
}

/** The rows of a node's communities in one level, under the level's name where there are several. */
function Memberships({ tour, chart, node }: { tour: Tour; chart: Chart; node: number }): JSX.Element {
  const hasLevels = tour.hierarchy.hasSeveralLevels, [shown, more] = useSome(chart.membershipsOf(node), 8);
  return (
    <tbody aria-current={hasLevels && chart === tour.chart}>
      {hasLevels && (
        <tr>
          <th scope="rowgroup" colSpan={3}>{levelName(chart.level)}{shown.length === 0 && ": in no community"}</th>
        </tr>
      )}
      {shown.map(({ place, strength, share }) => (
        <tr key={place}>
          <td>
            <CommunityButton tour={tour} place={place} /> {chart.communities[place].kind}
          </td>
          <td class="number">{strength.toFixed(3)}</td>
          <td class="number">
            <Share share={share} />
          </td>
        </tr>
      ))}
      {more && (
        <tr>
          <td colSpan={3}>{more}</td>
        </tr>
      )}
    </tbody>
  );
}

function OfCommunity({ tour, place }: { tour: Tour; place: number }): JSX.Element {
  const { id, level, kind, members, strengths, attributes = [] } = tour.chart.communities[place];
  const overlaps = useMemo(() => overlapsOf(tour.chart, place), [place]);
  return (
    <Panel title={`Community ${id}`}>
      <p>
        {counted(members.length, "node")}
        {tour.hierarchy.hasSeveralLevels && `, at level ${level}`}. Its kind is {kind}: {KIND_MEANINGS[kind]}.
      </p>
      {attributes.length > 0 && <p>Marked by {attributes.map(describeMark).join(", ")}.</p>}
      <Nesting tour={tour} place={place} />
      <Nodes tour={tour} title="Members, with their strengths" nodes={members} strengths={strengths} />
      {overlaps.length > 0 && <OverlapTable tour={tour} overlaps={overlaps} />}
    </Panel>
  );
}

function OfOverlap({ tour }: { tour: Tour }): JSX.Element {
  const { chart, focus: { places: [one, other] } } = tour, [a, b] = [chart.communities[one], chart.communities[other]];
  const shared = a.members.filter((node) => chart.placesOf(node).includes(other));
  return (
    <Panel title={`Communities ${a.id} and ${b.id}`}>
      <p>They share {counted(shared.length, "node")}, ringed in the picture.</p>
      <Nodes tour={tour} title="In both" nodes={shared} />
    </Panel>
  );
}

function Nodes(
  { tour, title, nodes, strengths }: { tour: Tour; title: string; nodes: number[]; strengths?: number[] },
): JSX.Element | null {
  const [shown, more] = useSome(nodes, 24);
  return nodes.length === 0 ? null : (
    <>
      <h3>{title}</h3>
      <ul class="nodes">
        {shown.map((node, at) => (
          <li key={node}>
            <NodeButton tour={tour} node={node} /> {strengths && <small>{Number(strengths[at].toPrecision(3))}</small>}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
