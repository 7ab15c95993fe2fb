import { parameterDefault } from "../../core/options/flags.ts";
import { spell } from "../../core/text/message.ts";
import type { JSX } from "../../report/view/preact.ts";
import { AS_LABEL, type FormValues, withValue } from "./config.ts";
import type { FormField } from "./fields.ts";

/** These are always shown, and the others on request. Those that come and go with the method are last. */
const FIRST = [
  "every",
  "date-order",
  "method",
  "k",
  "level",
  "partition",
  "resample",
  "around",
  "resolution",
  "directed",
];
/** These do nothing until they are given, where any other without a default is chosen for the user. */
const OFF = ["resample", "around", "describe-columns", "time", "every"];

interface OptionsProps {
  fields: FormField[];
  values: FormValues;
  onChange(values: FormValues): void;
}

/** A field for each option, under the label by which the page's messages call it. */
export function OptionsForm({ fields, values, onChange }: OptionsProps): JSX.Element {
  const show = (field: FormField) => {
    const { name } = field, set = (value: string) => onChange(withValue(values, name, value));
    return <Field key={name} {...field} value={values[name] ?? ""} onChange={set} />;
  };
  const others = fields.filter(({ name }) => !FIRST.includes(name));
  const areSet = others.map(({ name }) => name).filter((name) => name in values);
  return (
    <div class="options">
      <div class="fields">{FIRST.flatMap((first) => fields.filter(({ name }) => name === first)).map(show)}</div>
      <details>
        <summary>More options{areSet.length > 0 && <b>(set: {areSet.join(", ")})</b>}</summary>
        {[...Map.groupBy(others, ({ heading }) => heading)].reverse().map(([heading, own]) => (
          <fieldset key={heading}>
            <legend>{heading}</legend>
            <div class="fields">{own.map(show)}</div>
          </fieldset>
        ))}
      </details>
    </div>
  );
}

function Field(
  { name, declaration, value, onChange }: FormField & { value: string; onChange(value: string): void },
): JSX.Element {
  const usual = `${parameterDefault(declaration) ?? (OFF.includes(name) ? "none" : "automatic")}`;
  const choices = declaration.type === "choice"
    ? declaration.choices
    : declaration.type === "flag"
    ? ["true", "false"]
    : [];
  const offered = choices.filter((choice) => choice !== usual).map((choice) => (
    <option key={choice} value={choice}>{choice}</option>
  ));
  // An option that takes a name or a number is typed, and suggests its names.
  const list = "orNumber" in declaration ? `${name}-names` : undefined;
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value);
  const shared = { name, value, onInput }, inputMode = declaration.type === "integer" ? "numeric" : "text";
  return (
    <label>
      <b>{name}</b>
      {choices.length > 0 && !list
        ? (
          <select {...shared}>
            <option value="">{usual}</option>
            {offered}
          </select>
        )
        : <input {...shared} placeholder={usual} list={list} inputMode={inputMode} />}
      {list && <datalist id={list}>{offered}</datalist>}
      <small>{spell(declaration.help, AS_LABEL)}</small>
    </label>
  );
}
