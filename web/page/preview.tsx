import type { TablePreview } from "../../core/readers/preview.ts";
import { printable } from "../../core/text/wording.ts";
import { Panel } from "../../report/view/parts.tsx";
import type { JSX } from "../../report/view/preact.ts";
import { type FormValues, withValue } from "./config.ts";

export const ROLES = ["source", "target", "weight", "time"] as const;
const NO_WEIGHTS = "no-weights";
/** The options that a preview sets, which then need no other field. */
export const PICKED_IN_PREVIEW: string[] = [...ROLES, NO_WEIGHTS];
/** What the choice of a weight has for none. No column goes by it, as it is blank. */
const NONE = " ";

type Role = typeof ROLES[number];

interface PreviewProps {
  preview: TablePreview;
  values: FormValues;
  onChange(values: FormValues): void;
}

/** The first rows of a table of edges, and a choice among its columns for the ends, the weight and any time. */
export function Preview(props: PreviewProps): JSX.Element {
  const { preview } = props, columns = columnsOf(preview);
  const roles = columns.map((_, at) => ROLES.find((role) => preview[role] === at));
  return (
    <Panel title="The first rows">
      <div class="preview wide" role="group" aria-label="Rows" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ title }, at) => (
                <th key={at} scope="col" class={roles[at] && "taken"}>
                  <small>{roles[at] ?? "not used"}</small>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, at) => <td key={at} class={roles[at] && "taken"}>{printable(cell, 32)}</td>)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="fields">{ROLES.map((role) => <ColumnChoice key={role} {...props} role={role} />)}</div>
    </Panel>
  );
}

function ColumnChoice({ role, preview, values, onChange }: PreviewProps & { role: Role }): JSX.Element {
  const columns = columnsOf(preview), isWeight = role === "weight";
  const value = isWeight && values[NO_WEIGHTS] === "true" ? NONE : values[role] ?? "";
  const choose = (chosen: string) => {
    // A column has one role, so it gives up any other.
    const others = Object.entries(values).filter(([name, held]) =>
      !PICKED_IN_PREVIEW.includes(name) || held !== chosen
    );
    const next = withValue(Object.fromEntries(others), role, chosen.trim());
    onChange(isWeight ? withValue(next, NO_WEIGHTS, chosen === NONE ? "true" : "") : next);
  };
  const taken = value === "" ? columns[preview[role] ?? -1] : undefined;
  const isStray = value.trim() !== "" && !columns.some(({ key }) => key === value);
  return (
    <label>
      <b>{role}</b>
      <select name={role} value={value} onInput={({ currentTarget }) => choose(currentTarget.value)}>
        <option value="">{role === "time" ? "none" : "automatic"}{taken && `: ${taken.title}`}</option>
        {isWeight && <option value={NONE}>none (“{NO_WEIGHTS}”)</option>}
        {columns.map(({ key, title }) => <option key={key} value={key}>{title}</option>)}
        {isStray && <option value={value}>{printable(value)}</option>}
      </select>
    </label>
  );
}

/** An option names a column by its `key`: its name if that can mean no other, and else its number. */
function columnsOf({ names = [], rows }: TablePreview): { key: string; title: string }[] {
  return Array.from({ length: Math.max(names.length, rows[0]?.length ?? 0) }, (_, at) => {
    const name = names[at] ?? "", isOwn = names.indexOf(name) === names.lastIndexOf(name);
    const key = isOwn && name === name.trim() && !/^\d*$/.test(name) ? name : `${at + 1}`;
    return { key, title: name.trim() ? printable(name, 32) : `column ${at + 1}` };
  });
}
