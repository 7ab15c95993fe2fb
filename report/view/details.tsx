import { describeMark, KIND_MEANINGS } from "../../core/result/descriptions.ts";
import { counted, printable } from "../../core/text/wording.ts";
import type { MembershipIndex } from "../membership_index.ts";
import { HistoryOf, MoveOf } from "./comparison.tsx";
import { Extract, rowsOfNodes } from "./extract.tsx";
import { levelName } from "./level_switch.tsx";
import { ColumnsOf, MarksOf } from "./marks.tsx";
import { NameField } from "./name_field.tsx";
import { Nesting } from "./nesting.tsx";
import { OverlapTable } from "./overlap_table.tsx";
import { overlapsOf } from "./overlaps.ts";
import { CommunityButton, NodeList, Panel, Share, TableHead, useSome } from "./parts.tsx";
import { percent } from "./percent.ts";
import { type JSX, useMemo } from "./preact.ts";
import { inNone, MARKS_MEANING, wereKept } from "./provenance.ts";
import type { Target } from "./route.ts";
import { CONFIDENCE_MEANING, StabilityOf } from "./stability.tsx";
import { useView } from "./view_state.ts";

/** In words, what the picture shows of a node, a community, an overlap or a search. */
export function Details({ target }: { target: Target }): JSX.Element {
  if ("node" in target) return <OfNode node={target.node} />;
  if ("search" in target) return <OfSearch query={target.search} />;
  if ("inside" in target) return <OfCommunity place={target.inside} isOpen />;
  return target.places.length === 1 ? <OfCommunity place={target.places[0]} /> : <OfOverlap places={target.places} />;
}

function OfNode({ node }: { node: number }): JSX.Element {
  const { data, index, hierarchy } = useView();
  const indexes = hierarchy.indexes(), neighbours = [...index.neighboursOf(node)];
  return (
    <Panel title={`Node ${printable(data.ids[node], 500)}`}>
      <p>
        In {counted(index.placesOf(node).length, "community", "communities")}
        {hierarchy.hasSeveralLevels && " of this level"}
        {wereKept(data) && " that the report keeps"}, with {counted(neighbours.length, "neighbour")}.
      </p>
      <ColumnsOf node={node} />
      <MoveOf node={node} />
      {indexes.some(({ homes }) => homes[node] >= 0) && (
        <table>
          <TableHead
            first="Community"
            numbers={["Strength", "Share", ...data.facts.options.resample ? ["Confidence"] : []]}
          />
          {indexes.map((index) => <Memberships key={index.level.level} index={index} node={node} />)}
        </table>
      )}
      <NodeList title="Neighbours" nodes={neighbours} />
    </Panel>
  );
}

/** The rows of a node's communities in one level, under the level's name where there are several. */
function Memberships({ index, node }: { index: MembershipIndex; node: number }): JSX.Element {
  const view = useView(), hasLevels = view.hierarchy.hasSeveralLevels;
  const [shown, more] = useSome(index.membershipsOf(node), 8), width = view.data.facts.options.resample ? 4 : 3;
  return (
    <tbody aria-current={hasLevels && index === view.index}>
      {hasLevels && (
        <tr>
          <th scope="rowgroup" colSpan={width}>
            {levelName(index.level)}
            {shown.length === 0 && `: ${inNone(view.data)}`}
          </th>
        </tr>
      )}
      {shown.map(({ place, strength, share, confidence }) => (
        <tr key={place}>
          <td>
            <CommunityButton place={place} /> {index.communities[place].kind}
          </td>
          <td class="number">{strength.toFixed(3)}</td>
          <Share share={share} />
          {confidence !== undefined && <td class="number">{percent(confidence)}</td>}
        </tr>
      ))}
      {more && (
        <tr>
          <td colSpan={width}>{more}</td>
        </tr>
      )}
    </tbody>
  );
}

function OfCommunity({ place, isOpen }: { place: number; isOpen?: true }): JSX.Element {
  const { hierarchy, open } = useView(), index = hierarchy.indexOf(hierarchy.levelOf(place));
  const { id, level, kind, members, strengths, confidences, attributes = [] } = index.communities[place];
  const noteOn = (at: number) =>
    `${Number(strengths[at].toPrecision(3))}${confidences ? ` · ${percent(confidences[at])}` : ""}`;
  const overlaps = useMemo(() => overlapsOf(index, place), [place]);
  return (
    <Panel title={`Community ${id}`}>
      <NameField place={place} />
      <p>
        {counted(members.length, "node")}
        {hierarchy.hasSeveralLevels && `, at level ${level}`}. Its kind is {kind}: {KIND_MEANINGS[kind]}.
      </p>
      <StabilityOf place={place} />
      {attributes.length > 0 && (
        <p>
          Marked by {attributes.map(describeMark).join(", ")}. <small>{MARKS_MEANING}</small>
        </p>
      )}
      <Extract
        what="the community"
        label={`community-${id}`}
        nodes={members}
        rows={(data) => rowsOfNodes(data, members, [place])}
      >
        {!isOpen && <button type="button" class="primary" onClick={() => open(place)}>Look inside</button>}
      </Extract>
      <MarksOf place={place} />
      <Nesting place={place} />
      <HistoryOf place={place} />
      <NodeList
        title={`Members, with their strengths${confidences ? " and confidences" : ""}`}
        nodes={members}
        noteOn={noteOn}
      />
      {confidences && <small>{CONFIDENCE_MEANING}</small>}
      {overlaps.length > 0 && <OverlapTable overlaps={overlaps} />}
    </Panel>
  );
}

function OfOverlap({ places }: { places: number[] }): JSX.Element {
  const { hierarchy } = useView(), index = hierarchy.indexOf(hierarchy.levelOf(places[0]));
  const [a, b] = places.map((place) => index.communities[place]);
  const shared = useMemo(() => a.members.filter((node) => index.isIn(node, places[1])), [a, b]);
  return (
    <Panel title={`Communities ${a.id} and ${b.id}`}>
      <p>
        {places.map((place) => <CommunityButton key={place} place={place} />)} share {counted(shared.length, "node")}.
      </p>
      <Extract
        what="the overlap"
        label={`overlap-${a.id}-${b.id}`}
        nodes={shared}
        rows={(data) => rowsOfNodes(data, shared, places)}
      />
      <NodeList title="In both" nodes={shared} />
    </Panel>
  );
}

/** Where the nodes that a search found lie. */
function OfSearch({ query }: { query: string }): JSX.Element {
  const { finder, index } = useView(), { nodes } = useMemo(() => finder.nodes(query), [query]);
  const counts = useMemo(() => {
    const held = Map.groupBy(nodes.flatMap((node) => [...index.placesOf(node)]), (place) => place);
    return Array.from(held, ([place, { length }]) => ({ place, count: length })).sort((a, b) => b.count - a.count);
  }, [query, index]);
  const [shown, more] = useSome(counts, 8);
  return (
    <Panel title={`${counted(nodes.length, "node")} from the search`}>
      <p>In {counted(counts.length, "community", "communities")}.</p>
      {counts.length > 0 && (
        <table>
          <TableHead first="Community" numbers={["Holds", "Of the matches"]} />
          <tbody>
            {shown.map(({ place, count }) => (
              <tr key={place}>
                <td>
                  <CommunityButton place={place} />
                </td>
                <td class="number">{counted(count, "node")}</td>
                <Share share={count / nodes.length} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </Panel>
  );
}
