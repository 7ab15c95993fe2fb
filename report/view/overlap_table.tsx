import { counted } from "../../core/text/wording.ts";
import { largestOverlaps, type Overlap } from "./overlaps.ts";
import { CommunityButton, Panel, Share, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import type { Tour } from "./tour.ts";

export function Overlaps({ tour }: { tour: Tour }): JSX.Element {
  const { overlaps, isComplete } = useMemo(() => largestOverlaps(tour.chart, 128), [tour.chart]);
  return (
    <Panel title="Overlaps">
      {overlaps.length > 0
        ? <OverlapTable tour={tour} overlaps={overlaps} />
        : <p class="quiet">No node is in two communities{scopeOf(tour)}.</p>}
      {!isComplete && <p class="quiet">These are of the largest communities. Pick any other to see its own.</p>}
    </Panel>
  );
}

function scopeOf({ chart, hierarchy }: Tour): string {
  if (chart.hasSeveralKinds) return " of one kind";
  return hierarchy.hasSeveralLevels ? " of this level" : "";
}

export function OverlapTable({ tour, overlaps }: { tour: Tour; overlaps: Overlap[] }): JSX.Element {
  const [shown, more] = useSome(overlaps, 8), sizeOf = (place: number) => tour.chart.communities[place].members.length;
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
              <td>{places.map((place) => <CommunityButton key={place} tour={tour} place={place} />)}</td>
              <td class="number">
                <button type="button" class="link" onClick={() => tour.pick({ places })}>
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
