import { useEffect, useState } from "../../report/view/preact.ts";
import { ask, type Outcome, type TaskCall } from "./run_task.ts";

/** While an option is being typed, the files are read again only after this pause. */
const TYPING_MS = 400;

export interface Answer<Value> extends Outcome<Value> {
  isPending: boolean;
  /** Whether it is the first for this graph's file that is pending. */
  isNew?: boolean;
}

/**
 * A task's answer about a graph's file, which follows the files and the values as they change. The last value for that
 * file stays while the next is pending or has failed, which keeps the form from jumping.
 */
export function useAnswer<Value>({ task, files, values }: TaskCall): Answer<Value> {
  const { graph, attributes, describe } = files, question = [graph, attributes, describe, JSON.stringify(values)];
  const [last, setLast] = useState<{ question: unknown[]; outcome: Outcome<Value> }>();
  const keeping = (before: typeof last, outcome: Outcome<Value>) => {
    return outcome.failure && before?.question[0] === graph
      ? { ...before!.outcome, failure: outcome.failure }
      : outcome;
  };
  useEffect(() => {
    const controller = new AbortController(), { signal } = controller;
    const timer = graph && setTimeout(async () => {
      const outcome = await ask<Value>({ task, files, values, signal });
      if (!signal.aborted) setLast((last) => ({ question, outcome: keeping(last, outcome) }));
    }, document.activeElement?.matches(".fields input") ? TYPING_MS : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, question);
  if (!graph || last?.question[0] !== graph) return { isPending: !!graph, isNew: !!graph };
  const isPending = question.some((part, at) => part !== last.question[at]);
  return { ...last.outcome, ...isPending && { failure: undefined }, isPending };
}
