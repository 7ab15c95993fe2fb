// What has changed since the earlier result of `like`: in all, for a community and for a node.
import { type Change, describeChange, describeComparison, type Move } from "../../core/result/changes.ts";
import { counted } from "../../core/text/wording.ts";
import { CommunityButton, NodeList, Panel, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { useView } from "./view_state.ts";

export function Comparison(): JSX.Element | null {
  const { facts } = useView().data;
  if (!facts.comparison) return null;
  return (
    <Panel title="Since the earlier result">
      <p>{describeComparison(facts).join(" ")}</p>
      <Changes changes={facts.comparison.changes} />
      <Movers title="In another main community" moves={facts.comparison.moved} />
      <small>Some changes may be the fit's and not the graph's, above all in communities of a low stability.</small>
    </Panel>
  );
}

export function HistoryOf({ place }: { place: number }): JSX.Element | null {
  const { communities, facts: { comparison } } = useView().data, { id } = communities[place];
  const [came, went] = useMemo(() => {
    return (["to", "from"] as const).map((end) => comparison?.moved.filter((move) => move[end] === id) ?? []);
  }, [comparison, id]);
  if (!comparison) return null;
  const changes = comparison.changes.filter(({ from, to }) => from.includes(id) || to.includes(id));
  const isNew = changes.some(({ from }) => !from.includes(id));
  return (
    <>
      <h3>Since the earlier result</h3>
      <p>{isNew ? "It is new, and has a number that was never used." : "It keeps the number of its match there."}</p>
      <Changes changes={changes.filter(({ kind }) => kind !== "birth")} except={place} />
      <Movers title="Came from another" moves={came} />
      <Movers title="Went to another" moves={went} />
    </>
  );
}

export function MoveOf({ node }: { node: number }): JSX.Element | null {
  const { ids, facts: { comparison } } = useView().data, move = comparison?.moved.find((one) => one.node === ids[node]);
  if (!move) return null;
  return <p>Since the earlier result, its strongest main community has changed from {move.from} to {move.to}.</p>;
}

/** Each with a button for those of its communities that are in the report. */
function Changes({ changes, except }: { changes: Change[]; except?: number }): JSX.Element | null {
  const { hierarchy } = useView(), [shown, more] = useSome(changes, 6);
  const placesOf = ({ to }: Change) => to.flatMap((id) => hierarchy.placeOf(id) ?? []).filter((one) => one !== except);
  return changes.length === 0 ? null : (
    <>
      <ul class="changes">
        {shown.map((change, at) => (
          <li key={at}>
            {describeChange(change)} {placesOf(change).map((place) => <CommunityButton key={place} place={place} />)}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

/** Those of the nodes that the report has. */
function Movers({ title, moves }: { title: string; moves: Move[] }): JSX.Element {
  const { ids } = useView().data;
  const moveOf = useMemo(() => new Map(moves.map((move) => [move.node, move])), [moves]);
  const nodes = useMemo(() => [...ids.keys().filter((node) => moveOf.has(ids[node]))], [ids, moves]);
  const noteOn = (at: number) => {
    const { from, to } = moveOf.get(ids[nodes[at]])!;
    return `${from} → ${to}`;
  };
  return <NodeList title={`${title}: ${counted(nodes.length, "node")}`} nodes={nodes} noteOn={noteOn} first={12} />;
}
