import { describeStructure } from "../../core/result/descriptions.ts";
import { CommunityButton, Panel } from "./parts.tsx";
import type { JSX } from "./preact.ts";
import { useView } from "./view_state.ts";

const MOST_SHOWN = 40;

/** How blocks link to each other, shaded by how far that is above chance. */
export function Affinity(): JSX.Element | null {
  const { facts: { affinity, structure, treatment }, communities } = useView().data;
  if (!affinity || affinity.length < 2) return null;
  const rows = affinity.slice(0, MOST_SHOWN).map((row) => row.slice(0, MOST_SHOWN)), most = Math.max(1, ...rows.flat());
  return (
    <Panel title="Affinity">
      <p class="quiet">
        Links{" "}
        {treatment.direction === "used" ? "from each row to each column" : "between communities"}, over those that
        chance would give{rows.length < affinity.length && `, for the ${MOST_SHOWN} largest`}. Structure:{" "}
        {describeStructure(structure)}.
      </p>
      <div class="wide">
        <table class="matrix">
          <thead>
            <tr>
              <td />
              {rows.map((_, place) => <th key={place} scope="col">{communities[place].id}</th>)}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, place) => (
              <tr key={place}>
                <th scope="row">
                  <CommunityButton place={place} />
                </th>
                {row.map((value, other) => (
                  <td key={other} style={{ "--shade": `${32 * Math.log1p(value) / Math.log1p(most)}%` }}>
                    {value.toFixed(value < 10 ? 2 : 0)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
