// What the table of `describe` says of a community, and of a node.
import { describeTests, markEvidence, markLabel } from "../../core/result/marks.ts";
import { printable } from "../../core/text/wording.ts";
import { useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { useView } from "./view_state.ts";

export function MarksOf({ place }: { place: number }): JSX.Element | null {
  const { communities, facts: { description } } = useView().data, { marks } = communities[place];
  if (!description) return null;
  if (!marks) return <small>A filter has taken members from it, and with them its marks.</small>;
  if (marks.length === 0) return null;
  return (
    <>
      <h3>What marks it</h3>
      <ul class="marks" aria-label="What marks it">
        {marks.map((mark, at) => (
          <li key={at}>
            <bdi>{markLabel(mark)}</bdi> <small>{markEvidence(mark)}</small>
          </li>
        ))}
      </ul>
      <small>
        The counts are of its members, and then of all nodes, that have a value. {describeTests(description)}
      </small>
    </>
  );
}

/** What stands under a list of these communities. */
export function MarksNote({ places }: { places: number[] }): JSX.Element | null {
  const { communities, facts: { description } } = useView().data;
  if (!description || !places.some((place) => communities[place].marks)) return null;
  return (
    <small>
      {places.some((place) => communities[place].marks?.length)
        ? "After its strongest members comes what a community has more often than chance would give it."
        : "Nothing in the describing table stands out in these communities."} {describeTests(description)}
    </small>
  );
}

export function ColumnsOf({ node }: { node: number }): JSX.Element | null {
  const { columns = [] } = useView().data;
  const cells = useMemo(() => {
    return columns.map(({ name, items, values }) => ({ name, value: values[items.indexOf(node)] }))
      .filter(({ value }) => value !== undefined);
  }, [node]);
  const [shown, more] = useSome(cells, 12);
  if (cells.length === 0) return null;
  return (
    <>
      <table class="columns" aria-label="Its row of the table">
        <tbody>
          {shown.map(({ name, value }) => (
            <tr key={name}>
              <th scope="row">{printable(name, 80)}</th>
              <td>{printable(`${value}`, 500)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
