// Small pieces that the page and all panels of the view are made of.
import { describeMark, type Fact } from "../../core/result/descriptions.ts";
import { markEvidence, markLabel } from "../../core/result/marks.ts";
import { grouped, printable } from "../../core/text/wording.ts";
import { percent } from "./percent.ts";
import { colourOf } from "./picture/scene.ts";
import { type ComponentChildren, type JSX, useState } from "./preact.ts";
import { useView } from "./view_state.ts";

export function Panel({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A community by its colour, its number and any name, to pick it by. */
export function CommunityButton({ place }: { place: number }): JSX.Element {
  const view = useView(), { id } = view.index.communities[place], pick = () => view.pick({ places: [place] });
  return <CommunityChip id={id} name={view.nameOf(place)} colour={colourOf(view, place)} onPick={pick} />;
}

export function CommunityChip(
  { id, name, colour, onPick }: { id: number; name?: string; colour: string; onPick(): void },
): JSX.Element {
  const label = name ? `${id} ${printable(name)}` : id;
  return (
    <button type="button" class="community" aria-label={`Community ${label}`} title={name} onClick={onPick}>
      <i style={{ background: colour }} />
      {label}
    </button>
  );
}

export function NodeButton({ node }: { node: number }): JSX.Element {
  const view = useView();
  return (
    <button type="button" class="link" onClick={() => view.pick({ node })}>
      {printable(view.data.ids[node], 80)}
    </button>
  );
}

interface NodeListProps {
  title: string;
  nodes: number[];
  /** What stands after the node at a place of the list. */
  noteOn?(at: number): string;
  /** How many are shown at first. */
  first?: number;
}

export function NodeList({ title, nodes, noteOn, first = 24 }: NodeListProps): JSX.Element | null {
  const [shown, more] = useSome(nodes, first);
  return nodes.length === 0 ? null : (
    <>
      <h3>{title}</h3>
      <ul class="nodes">
        {shown.map((node, at) => (
          <li key={node}>
            <NodeButton node={node} /> {noteOn && <small>{noteOn(at)}</small>}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

export function TableHead({ first, numbers, last }: { first: string; numbers: string[]; last?: string }): JSX.Element {
  return (
    <thead>
      <tr>
        <th>{first}</th>
        {numbers.map((title) => <th key={title} class="number">{title}</th>)}
        {last && <th>{last}</th>}
      </tr>
    </thead>
  );
}

/** A cell with a share from 0 to 1, as a bar and in figures. */
export function Share({ share }: { share: number }): JSX.Element {
  return (
    <td class="number">
      <span class="share">
        <i style={{ "--share": `${100 * share}%` }} />
        {percent(share)}
      </span>
    </td>
  );
}

/** A cell that tells what a community is about. */
export function StrongestMembers({ place, span }: { place: number; span?: number }): JSX.Element {
  const { ids, communities } = useView().data, { members, attributes = [], marks = [] } = communities[place];
  return (
    <td class="members" colSpan={span}>
      {members.slice(0, 3).map((node) => printable(ids[node], 32)).join(", ")}
      {attributes.length > 0 && <small>marked by {attributes.slice(0, 4).map(describeMark).join(", ")}</small>}
      {marks.slice(0, 2).map((mark, at) => (
        <small key={at} class="mark">
          <b>{markLabel(mark)}</b> <span>({markEvidence(mark)})</span>
        </small>
      ))}
    </td>
  );
}

export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl>
      {facts.map(([label, text]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Notes({ notes }: { notes: string[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="note">
          <b>Note:</b> {note}
        </p>
      ))}
    </>
  );
}

/** The first of many items, and a button that shows more. It stays once all are shown, as it may have the focus. */
export function useSome<Item>(items: Item[], first: number): [Item[], JSX.Element | false] {
  const [count, setCount] = useState(first), left = items.length - count, step = Math.min(3 * count, 500, left);
  const more = first < items.length && (
    <button
      type="button"
      class="more"
      onClick={() => setCount(left > 0 ? count + step : first)}
    >
      {left > 0 ? `Show ${grouped(step)} more${step < left ? ` of ${grouped(left)}` : ""}` : "Show fewer"}
    </button>
  );
  return [items.slice(0, count), more];
}
