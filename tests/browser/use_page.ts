import { ROOT } from "../support/command.ts";

export const example = (name) => Deno.readTextFileSync(`${ROOT}examples/${name}`);

/** Drops files, given by name or as pairs of name and content, on an element. */
export async function drop(page, selector, files) {
  const contents = await Promise.all(
    (Array.isArray(files) ? files : Object.entries(files)).map(async ([name, content]) => {
      return [name, (await new Blob([content]).bytes()).toBase64()];
    }),
  );
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of contents) transfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
    return transfer;
  }, contents);
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** Waits until the files are placed and read. */
export async function settled(page) {
  await page.locator('form[aria-busy="false"]').waitFor();
}

export async function run(page) {
  await settled(page);
  await page.button("Run").click();
  await page.painted();
}

/** The names of the files in the zones, as graph and table. */
export async function zones(page) {
  await settled(page);
  return (await page.locator(".zone:not([data-zone=like]) label > span").allTextContents()).map((text) =>
    /^\S+\.\w+/.exec(text)?.[0]
  );
}
