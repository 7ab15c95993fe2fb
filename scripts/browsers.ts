import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of a browser: that which an environment variable gives, or else that of a program on the path. */
export function findBrowser(program: string, variable: string): string {
  const found = (Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => join(folder, program)).find(existsSync);
  const path = Deno.env.get(variable) ?? found;
  if (!path) throw new Error(`Install ${program}, or give its path in the variable ${variable}.`);
  return path;
}

/** How Playwright starts Chromium, with nothing of its own to fetch. */
export function launchOptions(): { executablePath: string; args: string[] } {
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return { executablePath: findBrowser("chromium", "CHROMIUM"), args: quiet.map((feature) => `--disable-${feature}`) };
}
