import { chromium } from "npm:playwright-core@1.66.1";
import { launchOptions } from "../../scripts/browsers.ts";
import { assert } from "./assert.ts";

/**
 * A page in a new Chromium. It keeps the URLs that it asks for, and when it is disposed of it must have logged no error
 * and opened no dialog.
 */
export async function openPage(options = {}) {
  const browser = await chromium.launch(launchOptions()), faults = [], requests = [];
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  const page = await context.newPage();
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => (faults.push(dialog.message()), dialog.dismiss()));
  return Object.assign(page, {
    asked: requests,
    button: (name) => page.getByRole("button", { name, exact: true }).first(),
    panel: (name) => page.getByRole("region", { name, exact: true }),
    async painted() {
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      await page.waitForSelector('.frame[aria-busy="false"]');
    },
    /** The file that a button saves. */
    async savedFile(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.button(name).click()]);
      return new File([await Deno.readFile(await download.path())], download.suggestedFilename());
    },
    saved: async (name) => await (await page.savedFile(name)).bytes(),
    savedText: async (name) => await (await page.savedFile(name)).text(),
    /** The file that the menu of downloads gives in a format, such as "CSV". */
    async exported(format) {
      await page.button("Download").click();
      return await page.savedFile(new RegExp(`^${format} `));
    },
    exportedText: async (format) => await (await page.exported(format)).text(),
    async [Symbol.asyncDispose]() {
      await browser.close();
      assert.deepEqual(faults, []);
    },
  });
}

export const HOSTILE = [
  "<img src=x onerror=alert(1)>",
  "</script><script>alert(2)</script>",
  "<!--<script>",
  '"><svg onload=alert(3)>',
  "=cmd|calc",
  "__proto__",
];

/** A CSV of edges, with every name in quotes. */
export const quotedCsv = (edges) =>
  `source,target\n${edges.map((edge) => `${edge.map((name) => `"${name.replaceAll('"', '""')}"`)}\n`).join("")}`;
