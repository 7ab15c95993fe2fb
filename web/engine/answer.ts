import { allDeclarations, flagName } from "../../core/options/flags.ts";
import { MB } from "../../core/options/limits.ts";
import type { RunOptions } from "../../core/options/run.ts";
import { InputError, LimitError, OptionError, spellError } from "../../core/text/errors.ts";
import { spell, type Spelling } from "../../core/text/message.ts";
import { inUnits } from "../../core/text/wording.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import type { Host, Task } from "../../tasks/task.ts";
import { TASKS } from "../../tasks/tasks.ts";
import { PAGE_TASKS } from "./page_tasks.ts";
import { filesOf } from "./parts.ts";
import type { EncodedAnswer, Failure, JobOutcome, JobRequest } from "./protocol.ts";
import { readQuery } from "./query.ts";
import { asLabel, asParameter } from "./spellings.ts";

const encoder = new TextEncoder();

/** Runs a job's task within its allowance. */
export async function answer(job: JobRequest, hooks: RunOptions): Promise<JobOutcome> {
  const task: Task = await { ...TASKS, ...PAGE_TASKS }[job.task](), { allowance } = job, { signal } = hooks;
  const roles = Object.keys(task.files), declarations = allDeclarations(task.sections);
  const spelling = "files" in job.input ? asLabel(declarations) : asParameter(roles);
  try {
    const options = readQuery<RunOptions>(declarations, job.query);
    const files = await filesOf(job, { roles, declarations, hooks: { signal, limits: allowance?.limits } });
    const bounds = allowance &&
      { threads: Math.min(allowance.threads, options.threads ?? Infinity), memoryCeiling: allowance.maxMemory };
    const host: Host = { work: (step) => step({ ...hooks, ...bounds }), signal, maxSeconds: allowance?.seconds };
    const { pieces, mediaType, notes } = await task.run(files, options, host);
    const spelled = notes.map(({ phrase }) => spell(phrase, spelling));
    return { answer: { pieces: encoded(pieces, allowance?.answerBytes), mediaType, notes: spelled } };
  } catch (error) {
    return { failure: signal?.aborted ? { kind: "cancelled", message: "" } : failureOf(error, spelling) };
  }
}

function failureOf(error: unknown, spelling: Spelling): Failure {
  if (!(error instanceof InputError || error instanceof OptionError)) {
    return { kind: "internal", message: (error as Error).message };
  }
  const { code, option } = error;
  const said = { code, option: option && flagName(option), message: spellError(error, spelling) };
  if (error instanceof OptionError) return { kind: "usage", ...said };
  const kind = code === "too-much-work" ? "work" : error instanceof LimitError ? "size" : "input";
  return { kind, ...said, file: error.file, line: error.line };
}

/** Pieces are large, as each costs the server a turn of its own. */
function encoded(texts: Iterable<string>, most = Infinity): EncodedAnswer["pieces"] {
  let bytes = 0;
  return Array.from(inPieces(texts, MB), (text) => {
    const piece = encoder.encode(text);
    bytes += piece.length;
    if (bytes <= most) return piece;
    const remedy = "Ask for less, such as one level, or for a shorter format such as csv or cmty.";
    throw new LimitError("too-large", `The answer would be over ${inUnits(most)}. ${remedy}`);
  });
}
