// What passes between an engine, the worker that runs tasks, and the server or the page that started it.
import type { Limits } from "../../core/options/limits.ts";
import type { Progress } from "../../core/options/run.ts";
import type { TaskName } from "../../tasks/tasks.ts";
import type { PageTaskName } from "./page_tasks.ts";

/** What a job may use. */
export interface Allowance {
  /** For each file. */
  limits: Limits;
  /** For the fit, in MB. */
  maxMemory: number;
  /** While the whole process holds more bytes than this, the job's garbage is collected early. */
  processBytes: number;
  threads: number;
  answerBytes: number;
  seconds: number;
}

export interface JobRequest {
  task: TaskName | PageTaskName;
  /** The options, as a URL has them. */
  query: string;
  /** A request's body, or the files that the page was given, by their role. */
  input: { body: Uint8Array<ArrayBuffer>; type: string } | { files: Record<string, File> };
  /** Without one, the job may use all that the library does, and it reports its progress. */
  allowance?: Allowance;
}

/** Its notes, like the message of a failure, are spelled for the page or the endpoint, whichever asked. */
export interface EncodedAnswer {
  pieces: Uint8Array<ArrayBuffer>[];
  mediaType: string;
  notes: string[];
}

/** `size` and `work` are limits that were passed. */
export interface Failure {
  kind: "usage" | "input" | "size" | "work" | "cancelled" | "internal";
  message: string;
  code?: string;
  /** The first parameter that the message speaks of. */
  option?: string;
  file?: string;
  line?: number;
}

export type JobOutcome = { answer: EncodedAnswer } | { failure: Failure };

/** `tidy` has an idle engine free its memory, and say when it has. */
export type Order = JobRequest | "cancel" | "tidy";

/** `thread` asks for a worker that runs this script, gets this port, and ends with the job at the latest. */
export type Reply =
  | JobOutcome
  | { isTidy: true }
  | { progress: Progress }
  | { thread: { script: string; port: MessagePort } };
