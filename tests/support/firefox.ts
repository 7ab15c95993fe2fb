import puppeteer from "npm:puppeteer-core@26.3.0";
import { findBrowser } from "../../scripts/browsers.ts";
import { assert } from "./assert.ts";

/**
 * A page in a new Firefox, with the helpers of `openPage` that reading a view needs. It saves its downloads in
 * `folder`, and when it is disposed of it must have logged no error.
 */
export async function openFirefox(folder) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("firefox-esr", "FIREFOX"),
    // The list of downloads would take the keyboard's focus from the page.
    extraPrefsFirefox: { "browser.download.alwaysOpenPanel": false },
  });
  const downloads = Deno.makeTempDirSync({ dir: folder }), faults = [];
  const context = await browser.createBrowserContext({
    downloadBehavior: { policy: "allow", downloadPath: downloads },
  });
  const page = await context.newPage();
  await page.setViewport({ width: 1400, height: 900 });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));

  /** Firefox starts a download under eight random characters. It then makes an empty file, and fills one beside it. */
  const isUnfinished = (file) => /\/[\w+-]{8}\.[^/]*$|\.part$/.test(file);
  async function nextDownload() {
    for (const deadline = Date.now() + 30_000; Date.now() < deadline;) {
      const [file, ...others] = [...Deno.readDirSync(downloads)].map(({ name }) => `${downloads}/${name}`);
      const text = file && others.length === 0 && !isUnfinished(file) && Deno.readTextFileSync(file);
      if (text) return Deno.removeSync(file), text;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    throw new Error("Nothing was downloaded.");
  }
  return Object.assign(page, {
    /** Clicks the button whose label or text starts so. */
    press: (name) =>
      page.locator(`::-p-xpath(//button[starts-with(@aria-label, "${name}") or starts-with(., "${name}")])`).click(),
    texts: (selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent)),
    async painted() {
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      await page.waitForSelector('.frame[aria-busy="false"]');
    },
    savedText: async (name) => (await page.press(name), await nextDownload()),
    async exportedText(format) {
      await page.locator("[popovertarget]").click();
      return await page.savedText(format);
    },
    async [Symbol.asyncDispose]() {
      await browser.close();
      assert.deepEqual(faults, []);
    },
  });
}
