import { printable } from "../../core/text/wording.ts";
import { Panel, useSome } from "../../report/view/parts.tsx";
import { type JSX, useState } from "../../report/view/preact.ts";
import { describeInputs } from "./draft.ts";
import { showResult } from "./places.ts";
import type { KeptResult, Shelf } from "./shelf.ts";

interface ResultListProps {
  shelf: Shelf;
  /** Whether the address names a result that is not on the shelf. */
  isMissing: boolean;
  /** Makes one the earlier result of the next run. Absent where there can be none. */
  onCompare?(result: KeptResult): void;
}

/** The results on the shelf. */
export function ResultList({ shelf, isMissing, onCompare }: ResultListProps): JSX.Element {
  const [shown, more] = useSome(shelf.results ?? [], 5), [removed, setRemoved] = useState<KeptResult[]>([]);
  const remove = (result: KeptResult) => {
    shelf.remove(result.key);
    setRemoved([...new Set([...removed, result])]);
  };
  const [last] = removed.slice(-1),
    restore = () => {
      shelf.add(last);
      setRemoved(removed.slice(0, -1));
    };
  return (
    <>
      {isMissing && (
        <p class="note" role="status">
          The result at this address is not in this browser. To pass a result on, download its report.
        </p>
      )}
      {(shown.length > 0 || last) && (
        <Panel title="Your results">
          <p class="quiet">This browser keeps them, with their files, until you remove them.</p>
          <ul class="results">
            {shown.map((result) => (
              <Entry
                key={result.key}
                result={result}
                onRemove={() => remove(result)}
                onCompare={onCompare}
              />
            ))}
          </ul>
          {more}
          {last && (
            <p role="status">
              Removed {printable(last.name)}.{" "}
              <button type="button" class="link" data-home onClick={restore}>Undo</button>
            </p>
          )}
        </Panel>
      )}
    </>
  );
}

function Entry(
  { result, onRemove, onCompare }: { result: KeptResult; onRemove(): void } & Pick<ResultListProps, "onCompare">,
): JSX.Element {
  const { key, time, inputs, wasOpened, isUnsaved } = result, name = printable(result.name, 80);
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li>
      <button type="button" class="link" onClick={() => showResult(key)}>{name}</button>
      <small>{when}; {wasOpened ? "opened as it was saved" : describeInputs(inputs) || "the usual options"}</small>
      {onCompare && (
        <button
          type="button"
          class="more"
          aria-label={`Use as the earlier result: ${name}`}
          onClick={() => onCompare(result)}
        >
          Use as the earlier result
        </button>
      )}
      {isUnsaved && <small class="note">The browser could not store it. Download it before you close this tab.</small>}
      <button type="button" class="close" aria-label={`Remove the result of ${name}`} onClick={onRemove}>×</button>
    </li>
  );
}
