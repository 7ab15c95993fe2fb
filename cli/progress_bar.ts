import type { Progress } from "../core/options/run.ts";
import { system } from "./system.ts";
import { tell } from "./terminal.ts";

const WIDTH = 24;
/** A job that ends sooner than this shows no bar. */
const DELAY_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** One line on a terminal's standard error, redrawn in place. Elsewhere it writes nothing. */
export class ProgressBar {
  readonly #start = performance.now();
  readonly #enabled = system.stderr.isTerminal();
  #shown = false;

  show({ stage, done, total }: Progress): void {
    const filled = Math.round(WIDTH * done / total);
    this.say(`[${"#".repeat(filled)}${"-".repeat(WIDTH - filled)}] ${Math.floor(100 * done / total)}% ${stage}`);
  }

  say(text: string): void {
    if (!this.#enabled || performance.now() - this.#start < DELAY_MS) return;
    tell(CLEAR_LINE + text);
    this.#shown = true;
  }

  clear(): void {
    if (this.#shown) tell(CLEAR_LINE);
    this.#shown = false;
  }
}
