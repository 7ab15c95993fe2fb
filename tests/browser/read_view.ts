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
