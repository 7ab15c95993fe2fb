import type { Progress } from "../../core/options/run.ts";
import { useState } from "../../report/view/preact.ts";
import type { TaskName } from "../../tasks/tasks.ts";
import { Engine } from "../engine/engine.ts";
import type { Failure } from "../engine/protocol.ts";
import { type ChosenFiles, type FormValues, PAGE_CONFIG } from "./config.ts";

/** An engine that is free, so that the next job need not wait for one to load. */
const spare: Engine[] = [new Engine(PAGE_CONFIG.engineUrl)];

export interface TaskState<Value> {
  isRunning?: boolean;
  progress?: Progress;
  failure?: Failure;
  value?: Value;
}

/** One task's latest run, in a worker of this browser. A new run ends the one before. */
export class TaskRunner<Value> {
  #engine?: Engine;
  #runs = 0;

  constructor(
    readonly name: TaskName,
    readonly parse: (text: string, notes: string[]) => Value,
    readonly show: (state: TaskState<Value>) => void,
  ) {}

  async start(given: ChosenFiles, settings: FormValues): Promise<void> {
    this.cancel();
    const run = this.#runs, files = Object.fromEntries(Object.entries(given).filter(([, file]) => file));
    const engine = spare.splice(0).find(({ isClosed }) => !isClosed) ?? new Engine(PAGE_CONFIG.engineUrl);
    this.#engine = engine;
    const job = { task: this.name, query: `${new URLSearchParams(settings)}`, input: { files } };
    this.show({ isRunning: true });
    const outcome = await engine.run(job, [], (progress) => this.show({ isRunning: true, progress }));
    const text = "answer" in outcome ? await new Blob(outcome.answer.pieces).text() : "";
    if (run !== this.#runs) return;
    this.#engine = undefined;
    if (spare.length === 0) spare.push(engine);
    else engine.close();
    this.show("answer" in outcome ? { value: this.parse(text, outcome.answer.notes) } : outcome);
  }

  /** Ends the run, and forgets what the last one gave. */
  cancel(): void {
    this.#runs++;
    this.#engine?.close();
    this.#engine = undefined;
    this.show({});
  }
}

export function useTask<Value>(
  name: TaskName,
  parse: TaskRunner<Value>["parse"],
): [TaskState<Value>, TaskRunner<Value>] {
  const [state, show] = useState<TaskState<Value>>({}), [task] = useState(() => new TaskRunner(name, parse, show));
  return [state, task];
}
