import type { Task } from "./task.ts";

/** Every task. The endpoint and its OpenAPI document go by this table, and the command must list each of these too. */
export const TASKS = {
  detect: async () => (await import("./detect.ts")).DETECT,
  info: async () => (await import("./info.ts")).INFO,
  evaluate: async () => (await import("./evaluate.ts")).EVALUATE,
  export: async () => (await import("./export.ts")).EXPORT,
  motifs: async () => (await import("./motifs.ts")).MOTIFS,
  predict: async () => (await import("./predict.ts")).PREDICT,
} satisfies Record<string, () => Promise<Task>>;

export type TaskName = keyof typeof TASKS;

export const TASK_NAMES = Object.keys(TASKS) as TaskName[];
