import { plainValue, type PropertyValue } from "../../graph/properties.ts";

const ITEMS = new Map([..."|;,"].map((mark) => [mark, RegExp(`\\s*(?:"([^"]*)"|'([^']*)'|([^${mark}]+))`, "g")]));

/** A value of the type that a file declares for it. One that is not of that type stays a text. */
export function typedValue(text: string, type = "string"): PropertyValue {
  if (type === "string") return text;
  if (type === "boolean") return /^\s*(?:true|1)\s*$/i.test(text) || (!/^\s*(?:false|0)\s*$/i.test(text) && text);
  if (type.startsWith("list")) return listValue(itemsOf(text.trim()));
  return /^(?:any$|(?:tiny)?int|long|short|byte|float|double|real|big)/.test(type) ? plainValue(text.trim()) : text;
}

/** A list as one value. */
export function listValue(items: unknown[]): string {
  return items.filter((item) => item !== "" && item !== null).join(";");
}

/** The items of GEXF's `[x, "y, z"]`, or of `x|y`, `x;y` or `x,y` in its older versions. */
function itemsOf(text: string): string[] {
  const isBracketed = text.startsWith("[") && text.endsWith("]");
  const mark = [...isBracketed ? ",|;" : "|;,"].find((mark) => text.includes(mark)) ?? ",";
  const items = (isBracketed ? text.slice(1, -1) : text).matchAll(ITEMS.get(mark)!);
  return Array.from(items, ([, double, single, bare]) => (double ?? single ?? bare).trim());
}
