import { describeMark, KIND_MEANINGS } from "../../core/summaries.ts";
import { counted, printable } from "../../core/wording.ts";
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
  const { chart } = tour, memberships = chart.membershipsOf(node), [shown, more] = useSome(memberships, 8);
  return (
    <Panel title={`Node ${printable(tour.atlas.ids[node], 500)}`}>
      <p>
        In {counted(memberships.length, "community", "communities")}, with {counted(chart.degreeOf(node), "neighbour")}.
      </p>
      {shown.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Community</th>
              <th class="number">Strength</th>
              <th class="number">Share</th>
            </tr>
          </thead>
          <tbody>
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
          </tbody>
        </table>
      )}
      {more}
      <Nodes tour={tour} title="Neighbours" nodes={[...chart.neighboursOf(node)]} />
    </Panel>
  );
}

function OfCommunity({ tour, place }: { tour: Tour; place: number }): JSX.Element {
  const { id, kind, members, strengths, attributes = [] } = tour.chart.communities[place];
  const overlaps = useMemo(() => overlapsOf(tour.chart, place), [place]);
  return (
    <Panel title={`Community ${id}`}>
      <p>{counted(members.length, "node")}. Its kind is {kind}: {KIND_MEANINGS[kind]}.</p>
      {attributes.length > 0 && <p>Marked by {attributes.map(describeMark).join(", ")}.</p>}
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
