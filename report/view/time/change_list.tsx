import { describeChange } from "../../../core/result/changes.ts";
import { useSome } from "../parts.tsx";
import type { JSX } from "../preact.ts";
import type { DatedChange } from "./history.ts";

interface ChangeListProps {
  changes: DatedChange[];
  /** What stands for a community in a sentence, and before the sentence. */
  community(id: number, period: number): JSX.Element;
  period?(period: number): JSX.Element;
}

/** Changes in words, with a button for each community. */
export function ChangeList({ changes, community, period }: ChangeListProps): JSX.Element {
  const [shown, more] = useSome(changes, 12);
  return (
    <>
      <ul class="events">
        {shown.map((change, at) => (
          <li key={at}>
            {period?.(change.period)}{" "}
            <span>
              {describeChange(change).split(/(\d+)/).map((part, at) =>
                at % 2 ? community(Number(part), change.period) : part
              )}
            </span>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
