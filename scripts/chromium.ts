import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * How Playwright starts the Chromium that `CHROMIUM` names or that is on the path, with nothing of its own to fetch.
 */
export function launchOptions(): { executablePath: string; args: string[] } {
  const found = (Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => join(folder, "chromium")).find(
    existsSync,
  );
  const executablePath = Deno.env.get("CHROMIUM") ?? found;
  if (!executablePath) throw new Error("Install Chromium, or give its path in the variable CHROMIUM.");
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return { executablePath, args: quiet.map((feature) => `--disable-${feature}`) };
}
