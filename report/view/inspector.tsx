import type { MembershipIndex } from "../membership_index.ts";
import { describeMark, KIND_MEANINGS } from "../../core/result/descriptions.ts";
import { counted, printable } from "../../core/text/wording.ts";
import { levelName } from "./level_switch.tsx";
import { Nesting } from "./nesting.tsx";
import { OverlapTable } from "./overlap_table.tsx";
import { overlapsOf } from "./overlaps.ts";
import { CommunityButton, NodeButton, Panel, Share, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { NO_FOCUS, type ViewState } from "./view_state.ts";

/** In words, what the picture shows of the focus. */
export function Inspector({ view }: { view: ViewState }): JSX.Element | null {
  const { node, places } = view.focus;
  if (node === undefined && places.length === 0) return null;
  return (
    <div class="inspector" key={`${node} ${places}`}>
      <button type="button" class="close" aria-label="Clear the selection" onClick={() => view.pick(NO_FOCUS)}>
        ×
      </button>
      {node !== undefined
        ? <OfNode view={view} node={node} />
        : places.length === 1
        ? <OfCommunity view={view} place={places[0]} />
        : <OfOverlap view={view} />}
    </div>
  );
}

function OfNode({ view, node }: { view: ViewState; node: number }): JSX.Element {
  const { index, hierarchy } = view, indexes = hierarchy.indexes();
  const count = counted(index.placesOf(node).length, "community", "communities");
  return (
    <Panel title={`Node ${printable(view.data.ids[node], 500)}`}>
      <p>
        In {count}
        {hierarchy.hasSeveralLevels && " of this level"}, with {counted(index.degreeOf(node), "neighbour")}.
      </p>
      {indexes.some(({ homes }) => homes[node] >= 0) && (
        <table>
          <thead>
            <tr>
              <th>Community</th>
              <th class="number">Strength</th>
              <th class="number">Share</th>
            </tr>
          </thead>
          {indexes.map((index) => <Memberships key={index.level.level} view={view} index={index} node={node} />)}
        </table>
      )}
      <Nodes view={view} title="Neighbours" nodes={[...index.neighboursOf(node)]} />
    </Panel>
  );
}

/** The rows of a node's communities in one level, under the level's name where there are several. */
function Memberships({ view, index, node }: { view: ViewState; index: MembershipIndex; node: number }): JSX.Element {
  const hasLevels = view.hierarchy.hasSeveralLevels, [shown, more] = useSome(index.membershipsOf(node), 8);
  return (
    <tbody aria-current={hasLevels && index === view.index}>
      {hasLevels && (
        <tr>
          <th scope="rowgroup" colSpan={3}>{levelName(index.level)}{shown.length === 0 && ": in no community"}</th>
        </tr>
      )}
      {shown.map(({ place, strength, share }) => (
        <tr key={place}>
          <td>
            <CommunityButton view={view} place={place} /> {index.communities[place].kind}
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

function OfCommunity({ view, place }: { view: ViewState; place: number }): JSX.Element {
  const { id, level, kind, members, strengths, attributes = [] } = view.index.communities[place];
  const overlaps = useMemo(() => overlapsOf(view.index, place), [place]);
  return (
    <Panel title={`Community ${id}`}>
      <p>
        {counted(members.length, "node")}
        {view.hierarchy.hasSeveralLevels && `, at level ${level}`}. Its kind is {kind}: {KIND_MEANINGS[kind]}.
      </p>
      {attributes.length > 0 && <p>Marked by {attributes.map(describeMark).join(", ")}.</p>}
      <Nesting view={view} place={place} />
      <Nodes view={view} title="Members, with their strengths" nodes={members} strengths={strengths} />
      {overlaps.length > 0 && <OverlapTable view={view} overlaps={overlaps} />}
    </Panel>
  );
}

function OfOverlap({ view }: { view: ViewState }): JSX.Element {
  const { index, focus: { places: [one, other] } } = view, [a, b] = [index.communities[one], index.communities[other]];
  const shared = a.members.filter((node) => index.placesOf(node).includes(other));
  return (
    <Panel title={`Communities ${a.id} and ${b.id}`}>
      <p>They share {counted(shared.length, "node")}, ringed in the picture.</p>
      <Nodes view={view} title="In both" nodes={shared} />
    </Panel>
  );
}

function Nodes(
  { view, title, nodes, strengths }: { view: ViewState; title: string; nodes: number[]; strengths?: number[] },
): JSX.Element | null {
  const [shown, more] = useSome(nodes, 24);
  return nodes.length === 0 ? null : (
    <>
      <h3>{title}</h3>
      <ul class="nodes">
        {shown.map((node, at) => (
          <li key={node}>
            <NodeButton view={view} node={node} /> {strengths && <small>{Number(strengths[at].toPrecision(3))}</small>}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
