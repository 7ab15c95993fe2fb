import type { Section } from "../core/options/flags.ts";
import type { Limits } from "../core/options/limits.ts";
import type { Cost, RunOptions } from "../core/options/run.ts";
import type { Source } from "../core/text/bytes.ts";
import { LimitError } from "../core/text/errors.ts";
import { type Message, phrase } from "../core/text/message.ts";
import { grouped } from "../core/text/wording.ts";

/** A job that the command and the endpoint offer. `Facts` are what a summary is made from. */
export interface Task<Files = object, Options = object, Facts = unknown> {
  summary: string;
  /** What each file holds, by its role. The first is needed, and the others are optional. */
  files: Record<keyof Files, string>;
  sections: Section[];
  /** The main fields of its answer in JSON. */
  shape: Shape;
  run(files: Files, options: Options, host: Host): Promise<Answer & Facts>;
}

export const OUTPUT_HEADING = "Output";

/** The name of a JSON type or `result`, a list of one shape, or an object. */
export type Shape = string | [Shape] | { [field: string]: Shape };

/** A file that a task is given, with what its reader takes beside the user's options. */
export interface InputFile {
  source: Source;
  name: string;
  signal?: AbortSignal;
  limits?: Limits;
}

/** The interface that runs a task. */
export interface Host {
  /** Runs the long step, to which it gives its hooks and its bounds. */
  work<T>(step: (run: RunOptions) => Promise<T>): Promise<T>;
  signal?: AbortSignal;
  /** How long the task may take, if that is limited. */
  maxSeconds?: number;
}

export interface Answer {
  pieces: Iterable<string>;
  mediaType: string;
  notes: Message[];
}

export function jsonAnswer(value: unknown, notes: Message[]): Answer {
  return { pieces: [`${JSON.stringify(value, null, 2)}\n`], mediaType: "application/json", notes };
}

/** Refuses at once a job that could not end in time. */
export function checkCost(cost: Cost | undefined, { maxSeconds = Infinity }: Host): void {
  if (!cost || cost.amount <= cost.perSecond * maxSeconds) return;
  const most = grouped(Math.floor(cost.perSecond * maxSeconds));
  const problem = `This job would go through ${grouped(cost.amount)} ${cost.unit}, and ${most} are allowed.`;
  throw new LimitError("too-much-work", phrase`${problem} ${cost.remedy}`);
}
