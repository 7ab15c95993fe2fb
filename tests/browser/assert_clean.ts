import axe from "npm:axe-core@4.14.2";
import { assert } from "../support/assert.ts";

/** Runs all of axe's usual rules on what is shown, and those on colour again in the other theme. */
export async function assertClean(page, state) {
  if (!await page.evaluate(() => "axe" in globalThis)) await page.evaluate(axe.source);
  for (const [colorScheme, only] of [["light", {}], ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }]]) {
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction((scheme) => document.documentElement.style.colorScheme === scheme, colorScheme);
    const faults = await page.evaluate(async (only) => {
      const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], ...only });
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    }, only);
    assert.deepEqual(faults, [], `${state}, ${colorScheme}: ${faults.join("\n")}`);
  }
}
