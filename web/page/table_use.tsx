import type { JSX } from "../../report/view/preact.ts";
import { type Draft, roleOfTable, type TableUse } from "./draft.ts";

const USES: [use: TableUse, title: string, effect: string][] = [
  [
    "attributes",
    "The table shapes the communities",
    "The fit puts nodes together by their links and their rows alike.",
  ],
  [
    "describe",
    "The table describes them",
    "The links alone decide. The table says what marks each, and is in the report.",
  ],
];

/** The choice of what a table about the nodes is for. */
export function TableUseChoice({ draft, onChange }: { draft: Draft; onChange(draft: Draft): void }): JSX.Element {
  return (
    <div class="table-use" role="radiogroup" aria-label="What the table is for">
      {USES.map(([use, title, effect]) => (
        <label key={use}>
          <input
            type="radio"
            name="use"
            checked={use === roleOfTable(draft)}
            onChange={() => onChange({ ...draft, use })}
          />
          <b>{title}</b>
          <small>{effect}</small>
        </label>
      ))}
    </div>
  );
}
