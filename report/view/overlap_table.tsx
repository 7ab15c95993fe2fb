import { counted } from "../../core/text/wording.ts";
import { largestOverlaps, type Overlap } from "./overlaps.ts";
import { CommunityButton, Panel, Share, TableHead, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { useView } from "./view_state.ts";

export function Overlaps(): JSX.Element {
  const { index, hierarchy } = useView();
  const { overlaps, isComplete } = useMemo(() => largestOverlaps(index, 128), [index]);
  const scope = index.hasSeveralKinds ? " of one kind" : hierarchy.hasSeveralLevels && " of this level";
  return (
    <Panel title="Overlaps">
      {overlaps.length > 0
        ? <OverlapTable overlaps={overlaps} />
        : <p class="quiet">No node is in two communities{scope}.</p>}
      {!isComplete && <p class="quiet">These are of the largest communities. Pick any other to see its own.</p>}
    </Panel>
  );
}

export function OverlapTable({ overlaps }: { overlaps: Overlap[] }): JSX.Element {
  const { index, pick } = useView(), [shown, more] = useSome(overlaps, 8);
  return (
    <>
      <table>
        <TableHead first="Communities" numbers={["In both", "Of the smaller"]} />
        <tbody>
          {shown.map(({ places, shared }) => (
            <tr key={`${places}`}>
              <td>{places.map((place) => <CommunityButton key={place} place={place} />)}</td>
              <td class="number">
                <button type="button" class="link" onClick={() => pick({ places })}>{counted(shared, "node")}</button>
              </td>
              <Share share={shared / Math.min(...places.map((place) => index.sizeOf(place)))} />
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
