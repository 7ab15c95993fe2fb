import type { Declarations } from "../../core/options.ts";
import type { RunOptions } from "../../core/run.ts";

/** The options of `agm`. */
export interface AgmOptions extends RunOptions {
  /** The most communities to return. Without it their number is chosen. */
  k?: number;
  /** `fine`, the default, finds communities of every size. `coarse` finds a few large ones that overlap little. */
  level?: "fine" | "coarse";
  /** Returns tight communities alone, and leaves the other nodes unassigned. */
  tightOnly?: boolean;
}

export const AGM_OPTIONS: Declarations<Omit<AgmOptions, keyof RunOptions>> = {
  k: {
    type: "integer",
    min: 1,
    short: "k",
    help: "the most communities to return (default: as many as the graph supports)",
  },
  level: { type: "choice", choices: ["fine", "coarse"], default: "fine", help: "coarse gives a few large groups" },
  tightOnly: { type: "flag", default: false, help: "return tight communities alone, leaving other nodes out" },
};
