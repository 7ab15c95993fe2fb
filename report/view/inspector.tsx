import { describeMark, KIND_MEANINGS } from "../../core/result/descriptions.ts";
import { counted, printable } from "../../core/text/wording.ts";
import type { MembershipIndex } from "../membership_index.ts";
import { levelName } from "./level_switch.tsx";
import { Nesting } from "./nesting.tsx";
import { OverlapTable } from "./overlap_table.tsx";
import { overlapsOf } from "./overlaps.ts";
import { CommunityButton, NodeButton, Panel, Share, TableHead, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { NO_FOCUS, useView } from "./view_state.ts";

/** In words, what the picture shows of the focus. */
export function Inspector(): JSX.Element | null {
  const { focus: { node, places }, pick } = useView();
  if (node === undefined && places.length === 0) return null;
  return (
    <div class="inspector" key={`${node} ${places}`}>
      <button type="button" class="close" aria-label="Clear the selection" onClick={() => pick(NO_FOCUS)}>×</button>
      {node !== undefined
        ? <OfNode node={node} />
        : places.length === 1
        ? <OfCommunity place={places[0]} />
        : <OfOverlap />}
    </div>
  );
}

function OfNode({ node }: { node: number }): JSX.Element {
  const { data, index, hierarchy } = useView();
  const indexes = hierarchy.indexes(), neighbours = [...index.neighboursOf(node)];
  return (
    <Panel title={`Node ${printable(data.ids[node], 500)}`}>
      <p>
        In {counted(index.placesOf(node).length, "community", "communities")}
        {hierarchy.hasSeveralLevels && " of this level"}, with {counted(neighbours.length, "neighbour")}.
      </p>
      {indexes.some(({ homes }) => homes[node] >= 0) && (
        <table>
          <TableHead first="Community" numbers={["Strength", "Share"]} />
          {indexes.map((index) => <Memberships key={index.level.level} index={index} node={node} />)}
        </table>
      )}
      <Nodes title="Neighbours" nodes={neighbours} />
    </Panel>
  );
}

/** The rows of a node's communities in one level, under the level's name where there are several. */
function Memberships({ index, node }: { index: MembershipIndex; node: number }): JSX.Element {
  const view = useView(), hasLevels = view.hierarchy.hasSeveralLevels;
  const [shown, more] = useSome(index.membershipsOf(node), 8);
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
            <CommunityButton place={place} /> {index.communities[place].kind}
          </td>
          <td class="number">{strength.toFixed(3)}</td>
          <Share share={share} />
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

function OfCommunity({ place }: { place: number }): JSX.Element {
  const { index, hierarchy } = useView();
  const { id, level, kind, members, strengths, attributes = [] } = index.communities[place];
  const overlaps = useMemo(() => overlapsOf(index, place), [place]);
  return (
    <Panel title={`Community ${id}`}>
      <p>
        {counted(members.length, "node")}
        {hierarchy.hasSeveralLevels && `, at level ${level}`}. Its kind is {kind}: {KIND_MEANINGS[kind]}.
      </p>
      {attributes.length > 0 && <p>Marked by {attributes.map(describeMark).join(", ")}.</p>}
      <Nesting place={place} />
      <Nodes title="Members, with their strengths" nodes={members} strengths={strengths} />
      {overlaps.length > 0 && <OverlapTable overlaps={overlaps} />}
    </Panel>
  );
}

function OfOverlap(): JSX.Element {
  const { index, focus: { places } } = useView();
  const [a, b] = places.map((place) => index.communities[place]);
  const shared = a.members.filter((node) => index.isIn(node, places[1]));
  return (
    <Panel title={`Communities ${a.id} and ${b.id}`}>
      <p>They share {counted(shared.length, "node")}, ringed in the picture.</p>
      <Nodes title="In both" nodes={shared} />
    </Panel>
  );
}

function Nodes(
  { title, nodes, strengths }: { title: string; nodes: number[]; strengths?: number[] },
): JSX.Element | null {
  const [shown, more] = useSome(nodes, 24);
  return nodes.length === 0 ? null : (
    <>
      <h3>{title}</h3>
      <ul class="nodes">
        {shown.map((node, at) => (
          <li key={node}>
            <NodeButton node={node} /> {strengths && <small>{Number(strengths[at].toPrecision(3))}</small>}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
