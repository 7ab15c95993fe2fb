import type { PropertyValue } from "../../graph/properties.ts";
import { InputError } from "../../text/errors.ts";
import { quoted } from "../../text/wording.ts";
import { asciiSet, literal, type TextBuffer } from "../text_buffer.ts";

/** What XML 1.0 cannot hold, even as a reference. */
const UNFIT = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const SPECIAL = /[&<>"\t\n\r]/;
const PLAIN = asciiSet(/[^&<>"\t\n\r]/);
const NAMED: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** A value as it may stand in an element or an attribute. Tabs and line breaks would not survive unescaped. */
export function escaped(value: PropertyValue): string {
  if (typeof value !== "string" || !SPECIAL.test(value)) return `${value}`;
  return value.replace(new RegExp(SPECIAL, "g"), (character) => NAMED[character] ?? `&#${character.charCodeAt(0)};`);
}

export function addEscaped(text: TextBuffer, value: PropertyValue): TextBuffer {
  if (typeof value === "number") return text.number(value);
  return typeof value === "string" && text.textOf(value, PLAIN) ? text : text.text(escaped(value));
}

/** Makes a function that adds a value between its column's opening and this end. */
export function valueAdder(
  text: TextBuffer,
  openings: string[],
  end: string,
): (key: number, value: PropertyValue) => void {
  const starts = openings.map(literal), after = literal(end);
  return (key, value) => void addEscaped(text.put(starts[key]), value).put(after);
}

export function checkFitsXml(values: readonly PropertyValue[]): void {
  const unfit = values.find((value) => typeof value === "string" && UNFIT.test(value));
  if (unfit === undefined) return;
  const problem = `XML cannot hold a character in ${quoted(`${unfit}`)}`;
  throw new InputError("unsuitable", `${problem}. Remove it from the input, or use json.`);
}
