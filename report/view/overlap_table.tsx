import { counted } from "../../core/text/wording.ts";
import { largestOverlaps, type Overlap } from "./overlaps.ts";
import { CommunityButton, Panel, Share, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import type { ViewState } from "./view_state.ts";

export function Overlaps({ view }: { view: ViewState }): JSX.Element {
  const { overlaps, isComplete } = useMemo(() => largestOverlaps(view.index, 128), [view.index]);
  return (
    <Panel title="Overlaps">
      {overlaps.length > 0
        ? <OverlapTable view={view} overlaps={overlaps} />
        : <p class="quiet">No node is in two communities{scopeOf(view)}.</p>}
      {!isComplete && <p class="quiet">These are of the largest communities. Pick any other to see its own.</p>}
    </Panel>
  );
}

function scopeOf({ index, hierarchy }: ViewState): string {
  if (index.hasSeveralKinds) return " of one kind";
  return hierarchy.hasSeveralLevels ? " of this level" : "";
}

export function OverlapTable({ view, overlaps }: { view: ViewState; overlaps: Overlap[] }): JSX.Element {
  const [shown, more] = useSome(overlaps, 8), sizeOf = (place: number) => view.index.communities[place].members.length;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>Communities</th>
            <th class="number">In both</th>
            <th class="number">Of the smaller</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ places, shared }) => (
            <tr key={`${places}`}>
              <td>{places.map((place) => <CommunityButton key={place} view={view} place={place} />)}</td>
              <td class="number">
                <button type="button" class="link" onClick={() => view.pick({ places })}>
                  {counted(shared, "node")}
                </button>
              </td>
              <td class="number">
                <Share share={shared / Math.min(...places.map(sizeOf))} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
