import {
  columnFacts,
  describeSize,
  edgesFact,
  fileFact,
  kindsFact,
  matchFact,
} from "../../core/result/descriptions.ts";
import { counted, grouped } from "../../core/text/wording.ts";
import { Facts, Notes, Panel } from "../../report/view/parts.tsx";
import type { JSX } from "../../report/view/preact.ts";
import type { Inspection } from "../../tasks/info.ts";
import { AS_LABEL } from "./config.ts";

/** How the files were read. */
export function Reading(
  { facts, notes, isDirected }: { facts: Inspection; notes: string[]; isDirected: boolean },
): JSX.Element {
  const { reading, weights, components, largestComponent, attributes, nodes } = facts;
  const pieces = `${grouped(components)}, the largest of ${counted(largestComponent, "node")}`;
  return (
    <div class="reading">
      <Panel title={`Read ${describeSize(facts, !!weights)}`}>
        <Facts
          facts={[
            fileFact(reading!),
            ...facts.modes ? [kindsFact(facts.modes)] : [],
            edgesFact(facts, !!weights, isDirected, facts.repeats),
            ["Components", pieces],
          ]}
        />
      </Panel>
      {attributes && (
        <Panel title={`Read a table of ${counted(attributes.nodes, "node")}`}>
          <Facts
            facts={[
              fileFact(attributes.reading),
              ...columnFacts(attributes, AS_LABEL),
              matchFact(nodes, attributes),
            ]}
          />
        </Panel>
      )}
      <Notes notes={notes} />
    </div>
  );
}
