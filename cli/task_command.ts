import type { Section } from "../core/options/flags.ts";
import type { Declarations } from "../core/options/options.ts";
import { OptionError } from "../core/text/errors.ts";
import { option, phrase } from "../core/text/message.ts";
import { inPieces } from "../core/writers/pieces.ts";
import { type Answer, OUTPUT_HEADING, type Task } from "../tasks/task.ts";
import type { Command, OutputOptions } from "./command.ts";
import { Job } from "./job.ts";

/** What the terminal adds to a task. `Run` is all that is known once the task has run. */
interface TerminalFace<Options, Run> extends Pick<Command, "description" | "examples"> {
  /** The options under the heading "Output", in place of any that the task has there. */
  outputs: Declarations;
  /** The options that the ending of the output's name stands for. */
  impliedBy?(options: Options): Partial<Options> | undefined;
  /** What is written in place of the task's answer, unless JSON is asked for. */
  print?(run: Run, options: Options): Iterable<string>;
  /** The summary for standard error. */
  summarise?(run: Run, options: Options): string;
  /** Whether the output holds the notes, so that they need not be told. */
  holdsNotes?: true;
}

/** The command for a task. A file that a section is about is named by a flag there, and any other is an operand. */
export function taskCommand<Files extends object, Options, Facts>(
  task: Task<Files, Options, Facts>,
  face: TerminalFace<Options & OutputOptions, Facts & Answer & { files: Files; seconds: number }>,
): Command<Options & OutputOptions & Record<keyof Files, string>> {
  const roles = Object.keys(task.files) as (keyof Files & string)[];
  const operands = roles.filter((role) => !task.sections.some(({ file }) => file === role));
  const sections = task.sections.filter(({ heading }) => heading !== OUTPUT_HEADING).map((section): Section => {
    const file = roles.find((role) => role === section.file);
    if (!file) return section;
    const flag = { type: "text", placeholder: "FILE", help: task.files[file] } as const;
    return { ...section, options: { [file]: flag, ...section.options } };
  });
  return {
    ...face,
    summary: task.summary,
    operands: operands.map((role, at) => at === 0 ? role.toUpperCase() : `[${role.toUpperCase()}]`),
    sections: [{ heading: OUTPUT_HEADING, options: face.outputs }, ...sections],

    async run(given, flags) {
      const paths = new Map<string, string>(given.map((path, at) => [operands[at], path]));
      for (const role of roles) {
        if (role in flags) paths.set(role, flags[role]);
        delete flags[role];
      }
      const piped = roles.filter((role) => paths.get(role) === "-");
      if (piped.length > 1) {
        const [first, second] = piped.map((role) => operands.includes(role) ? role.toUpperCase() : option(role));
        throw new OptionError("conflicting-options", phrase`Only one of ${first} and ${second} can be standard input.`);
      }
      const options = { ...flags, ...face.impliedBy?.(flags) };
      using job = new Job(options, "output" in face.outputs);
      const output = job.output(options.output, [...paths.values()]);
      const files = Object.fromEntries(Array.from(paths, ([role, path]) => [role, job.input(path)])) as Files;
      const run = { ...await task.run(files, options, job), files, seconds: job.seconds };
      await output.write(inPieces(face.print && !options.json ? face.print(run, options) : run.pieces));
      job.report(() => face.summarise?.(run, options) ?? "", face.holdsNotes ? [] : run.notes);
    },
  };
}
