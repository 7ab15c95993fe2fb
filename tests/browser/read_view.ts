import { SaxesParser } from "npm:saxes@6.0.0";

/** The picture's elements, from its SVG file. */
export async function shapesOf(page) {
  const parser = new SaxesParser(), shapes = [];
  parser.on("opentag", ({ name, attributes }) => shapes.push({ name, ...attributes, text: "" }));
  parser.on("text", (text) => shapes.at(-1).text += text.replace(/\n$/, ""));
  parser.write(await page.savedText("Download SVG")).close();
  return shapes;
}

export async function textsOf(page) {
  return (await shapesOf(page)).filter(({ name }) => name === "text").map(({ text }) => text);
}

export const column = (table, at) => table.locator(`tbody td:nth-child(${at})`).allTextContents();
