import { parameterDefault, parameterName } from "../../core/options/flags.ts";
import type { OptionDeclaration } from "../../core/options/options.ts";
import { spell } from "../../core/text/message.ts";
import type { JSX } from "../../report/view/preact.ts";
import { AS_LABEL, type ChosenFiles, type FormValues, PAGE_CONFIG } from "./config.ts";

/** These are always shown, and the others on request. */
const FIRST = ["method", "k", "resolution", "level", "partition", "directed"];
/** The page sets these itself. */
const HIDDEN = ["format", "network"];

interface FormField {
  name: string;
  heading: string;
  declaration: OptionDeclaration;
}

/** The options that mean something with these files and this method. */
export function fieldsFor(files: ChosenFiles, values: FormValues): FormField[] {
  const hasAttributes = files.attributes !== undefined || values.columns !== undefined;
  const method = values.method ?? (hasAttributes ? "block-model" : "agm");
  return PAGE_CONFIG.sections.flatMap(({ heading, options, methods = [method], file }) => {
    // Without a table, `columns` names attributes in the graph's own file.
    const applies = (option: string) => methods.includes(method) && (!file || hasAttributes || option === "columns");
    return Object.entries(options).filter(([option]) => applies(option) && !HIDDEN.includes(option)).map(
      ([option, declaration]) => {
        return { name: parameterName(option, declaration), heading: spell(heading, AS_LABEL), declaration };
      },
    );
  });
}

/** A field for each option, under the label by which the page's messages call it. */
export function OptionsForm(
  { fields, values, onChange }: { fields: FormField[]; values: FormValues; onChange(values: FormValues): void },
): JSX.Element {
  const show = (field: FormField) => {
    const { name } = field, { [name]: value = "", ...others } = values;
    const set = (value: string) => onChange(value ? { ...others, [name]: value } : others);
    return <Field key={name} {...field} value={value} onChange={set} />;
  };
  const sections = Map.groupBy(fields.filter(({ name }) => !FIRST.includes(name)), ({ heading }) => heading);
  return (
    <div class="options">
      <div class="fields">{FIRST.flatMap((first) => fields.filter(({ name }) => name === first)).map(show)}</div>
      <details>
        <summary>More options: columns, encoding, seed and others</summary>
        {[...sections].reverse().map(([heading, own]) => (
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
  const usual = `${parameterDefault(declaration) ?? "automatic"}`;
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
