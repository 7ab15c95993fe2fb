import type { JSX } from "../../report/view/preact.ts";
import type { Parameter } from "./parameter.ts";
import { type Files, type Settings, STOCK } from "./stock.ts";

/** These are always shown, and the others on request. */
const FIRST = ["method", "k", "resolution", "level", "partition", "directed"];
/** The page sets these itself. */
const HIDDEN = ["format", "no-network"];

/** The options that mean something with these files and this method. */
export function parametersFor(files: Files, settings: Settings): Parameter[] {
  const hasAttributes = files.attributes !== undefined || settings.columns !== undefined;
  const method = settings.method ?? (hasAttributes ? "block-model" : "agm");
  const applies = (name: string, heading: string) => {
    if (heading.startsWith("With --method")) return heading.split(/,? /).includes(method);
    return !heading.startsWith("Attributes") || hasAttributes || name === "columns";
  };
  return STOCK.parameters.flatMap((parameter) => {
    const headings = parameter["x-sections"].filter((heading) => applies(parameter.name, heading));
    return headings.length > 0 && !HIDDEN.includes(parameter.name) ? [{ ...parameter, "x-sections": headings }] : [];
  });
}

interface Props {
  parameters: Parameter[];
  settings: Settings;
  onChange(settings: Settings): void;
}

/** A field for each option, under the name that the command and its messages give it. */
export function OptionsForm({ parameters, settings, onChange }: Props): JSX.Element {
  const field = (parameter: Parameter) => {
    const { name } = parameter, { [name]: value = "", ...others } = settings;
    return (
      <Field
        key={name}
        parameter={parameter}
        value={value}
        onChange={(value) => onChange(value ? { ...others, [name]: value } : others)}
      />
    );
  };
  const sections = Map.groupBy(parameters.filter(({ name }) => !FIRST.includes(name)), (one) => one["x-sections"][0]);
  return (
    <div class="options">
      <div class="fields">{FIRST.flatMap((first) => parameters.filter(({ name }) => name === first)).map(field)}</div>
      <details>
        <summary>More options: columns, encoding, seed and others</summary>
        {[...sections].reverse().map(([heading, own]) => (
          <fieldset key={heading}>
            <legend>{heading}</legend>
            <div class="fields">{own.map(field)}</div>
          </fieldset>
        ))}
      </details>
    </div>
  );
}

function Field(
  { parameter: { name, description, schema }, value, onChange }: {
    parameter: Parameter;
    value: string;
    onChange(value: string): void;
  },
): JSX.Element {
  const choices = schema.type === "boolean" ? ["true", "false"] : schema.enum,
    usual = `${schema.default ?? "automatic"}`;
  // An option that takes a name or a number is typed, and offers its names.
  const names = schema.anyOf?.flatMap((kind) => kind.enum ?? []);
  const shared = {
    name,
    value,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  return (
    <label>
      <b>{name}</b>
      {choices
        ? (
          <select {...shared}>
            <option value="">{usual}</option>
            {choices.filter((choice) => choice !== usual).map((choice) => (
              <option key={choice} value={choice}>{choice}</option>
            ))}
          </select>
        )
        : (
          <input
            {...shared}
            placeholder={usual}
            list={names && `${name}-names`}
            inputMode={schema.type === "integer" ? "numeric" : "text"}
          />
        )}
      {names && <datalist id={`${name}-names`}>{names.map((one) => <option key={one} value={one} />)}</datalist>}
      <small>{description}</small>
    </label>
  );
}
