import { type Properties, type PropertyValue, valuesNamed } from "../../graph/properties.ts";

/** What GEXF, GraphML, DOT and GML call a colour that is one text. */
const COLOURS = ["color", "fillcolor", "graphics.fill"];

/** For each node or edge, GEXF's `viz` elements for the colour, position and size that its properties give. */
export function looksOf(properties: Properties | undefined, kind: "node" | "edge"): (item: number) => string {
  if (!properties) return () => "";
  const column = (name: string) => properties.names.includes(name) ? valuesNamed(properties, name) : [];
  const sizeName = kind === "node" ? "size" : "thickness", channels = [..."rgb"].map(column);
  const [xs, ys, zs, sizes, alphas] = ["x", "y", "z", sizeName, "alpha"].map(column), texts = COLOURS.map(column);
  const hasColours = [...channels, ...texts].some(({ length }) => length > 0);
  const colourOf = (item: number) => {
    const given = [channels.map((values) => values[item]), ...texts.map((values) => channelsOf(values[item]))];
    const [r, g, b] = given.find((own) => own.length === 3 && own.every(isChannel)) ?? [], a = alphas[item];
    const opacity = isAmount(a) && a <= 1 ? ` a="${a}"` : "";
    return r === undefined ? "" : `<viz:color r="${r}" g="${g}" b="${b}"${opacity}/>`;
  };
  return (item) => {
    const x = xs[item], y = ys[item], z = zs[item], size = sizes[item];
    let text = hasColours ? colourOf(item) : "";
    if (kind === "node" && typeof x === "number" && typeof y === "number") {
      text += `<viz:position x="${x}" y="${y}" z="${typeof z === "number" ? z : 0}"/>`;
    }
    return isAmount(size) ? `${text}<viz:${sizeName} value="${size}"/>` : text;
  };
}

function isAmount(value?: PropertyValue): value is number {
  return typeof value === "number" && value >= 0;
}

function isChannel(value?: PropertyValue): boolean {
  return isAmount(value) && Number.isInteger(value) && value <= 255;
}

/** The red, green and blue of `#f80`, `#ff8800`, `rgb(255, 136, 0)` or GDF's `255,136,0`. */
function channelsOf(colour?: PropertyValue): number[] {
  if (typeof colour !== "string") return [];
  const hex = /^#(\w)(\w)(\w)$|^#(\w\w)(\w\w)(\w\w)(?:\w\w)?$/.exec(colour);
  if (hex) return hex.slice(1).filter(Boolean).map((digits) => Number(`0x${digits.padEnd(2, digits)}`));
  return /^(?:rgba?\()?(\d+), ?(\d+), ?(\d+)\b/.exec(colour)?.slice(1).map(Number) ?? [];
}
