import { ascending } from "../collections/indices.ts";
import { type Properties, PropertyList, type PropertyValue } from "../graph/properties.ts";

/** How programs write a number that is missing or infinite. */
const NOT_FINITE = /^[+-]?(?:nan|NaN|NAN|[Ii]nf|INF|[Ii]nfinity)$/;

/** The properties without their NaNs and infinities. Among other words, `inf` and `nan` are words too, and stay. */
export function finiteProperties(properties?: Properties): Properties | undefined {
  if (!properties) return;
  const { names, offsets, keys, values } = properties, hasWords = new Uint8Array(names.length);
  values.forEach((value, at) => hasWords[keys[at]] ||= Number(typeof value === "string" && !NOT_FINITE.test(value)));
  const isKept = (value: PropertyValue, at: number) =>
    typeof value === "number"
      ? Number.isFinite(value)
      : hasWords[keys[at]]
      ? value !== "NaN"
      : typeof value !== "string";
  if (values.every(isKept)) return properties;
  const count = offsets.length - 1, list = new PropertyList(Infinity);
  for (let item = 0; item < count; item++) {
    for (let at = offsets[item]; at < offsets[item + 1]; at++) {
      if (isKept(values[at], at)) list.add(item, names[keys[at]], values[at]);
    }
  }
  return list.build(count, ascending(new Int32Array(count)));
}
