import { grouped } from "../../core/text/wording.ts";
import { CommunityButton, NodeList, Panel, TableHead, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { StabilityValue } from "./stability.tsx";
import { useView } from "./view_state.ts";

/** The communities that `around` has kept, of all levels and the best match first. */
export function Around(): JSX.Element | null {
  const { ids, communities, facts: { filter, options } } = useView().data, asked = filter?.around;
  const nodes = useMemo(() => {
    const wanted = new Set(asked);
    return new Set(asked && ids.keys().filter((node) => wanted.has(ids[node])));
  }, [asked]);
  const [shown, more] = useSome(communities, 8);
  if (!asked) return null;
  return (
    <Panel title="Best matches">
      <NodeList title="Around these nodes" nodes={[...nodes]} />
      {shown.length === 0 ? <p>No community holds any of them.</p> : (
        <table>
          <TableHead first="No." numbers={["Level", "Holds", "Size", ...options.resample ? ["Stability"] : []]} />
          <tbody>
            {shown.map(({ level, members, stability }, place) => (
              <tr key={place}>
                <td>
                  <CommunityButton place={place} />
                </td>
                <td class="number">{level}</td>
                <td class="number">{members.filter((node) => nodes.has(node)).length} of {nodes.size}</td>
                <td class="number">{grouped(members.length)}</td>
                {stability !== undefined && (
                  <td class="number">
                    <StabilityValue stability={stability} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </Panel>
  );
}
