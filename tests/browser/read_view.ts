import { SaxesParser } from "npm:saxes@6.0.0";

const BELOW_THE_PICTURE = ["footer", "legend", "caption"];

/** The shapes of the figure's SVG file, each with its `layer` and the attributes that it inherits. */
export async function sheetOf(page) {
  await page.painted();
  const parser = new SaxesParser(), open = [{}], shapes = [];
  parser.on("opentag", ({ name, attributes: { id = open.at(-1).layer, ...attributes } }) => {
    open.push({ ...open.at(-1), ...attributes, name, layer: id, text: "" });
  });
  parser.on("text", (text) => open.at(-1).name === "text" && (open.at(-1).text += text));
  parser.on("closetag", () => shapes.push(open.pop()));
  parser.write(await page.savedText("Download SVG")).close();
  return shapes.filter(({ name, layer }) => layer && name !== "g");
}

/** The picture's shapes, or those of one of its layers. */
export async function shapesOf(page, only) {
  return (await sheetOf(page)).filter(({ layer }) => only ? layer === only : !BELOW_THE_PICTURE.includes(layer));
}

/** Without their halos. */
export async function textsOf(page, layer) {
  return (await shapesOf(page, layer)).filter(({ name, fill }) => name === "text" && fill !== "none").map(({ text }) =>
    text
  );
}

export const column = (table, at) => table.locator(`tbody td:nth-child(${at})`).allTextContents();

export const pointsIn = (text) =>
  Array.from(text.matchAll(/(-?[\d.]+),(-?[\d.]+)/g), ([, x, y]) => [Number(x), Number(y)]);

/** The round nodes in the order in which they are drawn. The slices of a pie share a centre. */
export async function nodesOf(page) {
  const nodes = (await shapesOf(page, "nodes")).map(({ cx, cy, d, fill, "fill-opacity": opacity }) => {
    return { at: d ? pointsIn(d)[0] : [Number(cx), Number(cy)], fill, isLit: opacity === undefined };
  });
  return nodes.filter(({ at }, place) => `${at}` !== `${nodes[place - 1]?.at}`);
}

/** Whether a ray from the point crosses the outline an odd number of times. */
export function surrounds({ d }, [x, y]) {
  const sides = d.split("Z").map(pointsIn).flatMap((ring) => ring.map((point, at) => [point, ring.at(at - 1)]));
  return sides.filter(([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + (y - ay) * (bx - ax) / (by - ay)).length %
      2 === 1;
}
