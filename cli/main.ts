/**
 * The `coterie` command. Run it as `deno run -RW cli/main.ts --help`, or on Node as `npx coterie --help`.
 *
 * @module
 */
import { InputError, OptionError, spellError } from "../core/text/errors.ts";
import { listed, quoted } from "../core/text/wording.ts";
import manifest from "../deno.json" with { type: "json" };
import type { TaskName } from "../tasks/tasks.ts";
import { type Command, parseArguments } from "./command.ts";
import { commandHelp, overview } from "./help.ts";
import { AS_FLAG } from "./spelling.ts";
import { IS_DENO, lacksPermission, system } from "./system.ts";
import { ClosedPipe, print, tell } from "./terminal.ts";

/** Each task of tasks/tasks.ts with its summary for the terminal, and the commands that are no tasks. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  detect: async () => (await import("./commands/detect.ts")).DETECT,
  info: async () => (await import("./commands/info.ts")).INFO,
  evaluate: async () => (await import("./commands/evaluate.ts")).EVALUATE,
  export: async () => (await import("./commands/export.ts")).EXPORT,
  motifs: async () => (await import("./commands/motifs.ts")).MOTIFS,
  predict: async () => (await import("./commands/predict.ts")).PREDICT,
  generate: async () => (await import("./commands/generate.ts")).GENERATE,
  spark: async () => (await import("./commands/spark.ts")).SPARK,
  serve: async () => (await import("./commands/serve.ts")).SERVE,
} satisfies Record<TaskName | "generate" | "spark" | "serve", unknown>;

/** These start Deno on a cluster's machines, or use its workers. The package for Node leaves them out. */
const NEED_DENO = ["spark", "serve"];
const NAMES = Object.keys(COMMANDS).filter((name) => IS_DENO || !NEED_DENO.includes(name));

const HELP = ["help", "--help", "-h"];

async function dispatch([name, ...rest]: string[]): Promise<void> {
  if (name === "--version" || name === "-V") return await print(`coterie ${manifest.version}\n`);
  if (HELP.includes(name) && rest.length > 0) return await dispatch([rest[0], "--help"]);
  if (name === undefined || HELP.includes(name)) {
    const commands = await Array.fromAsync(NAMES, async (name) => ({ name, ...await COMMANDS[name]() }));
    if (name !== undefined) return await print(overview(commands));
    throw new OptionError("missing-option", `Name a command.\n\n${overview(commands).trimEnd()}`);
  }
  if (!NAMES.includes(name)) {
    if (NEED_DENO.includes(name)) {
      const remedy = `In a clone of Coterie's repository, run: npx deno run -A cli/main.ts ${name} …`;
      throw new OptionError("unknown-option", `${name} needs Deno, and this is Node. ${remedy}`);
    }
    const known = listed(NAMES, "or");
    throw new OptionError(
      "unknown-option",
      `There is no command ${quoted(name)}. Use ${known}, or see coterie --help.`,
    );
  }
  const command = await COMMANDS[name](), parsed = parseArguments(name, command, rest);
  if (parsed === "help") await print(commandHelp(name, command));
  else await command.run(parsed.operands, parsed.options);
}

/** Runs the command, and returns its exit status. */
async function main(args: string[]): Promise<number> {
  try {
    await dispatch(args);
    return 0;
  } catch (error) {
    // Whoever closed the pipe, as `head` does, has all that they want.
    if (error instanceof ClosedPipe) return 0;
    const { message } = error as Error;
    if (error instanceof InputError || error instanceof OptionError) tell(`coterie: ${spellError(error, AS_FLAG)}\n`);
    else if (lacksPermission(error)) tell(`coterie: ${message}. Run it as: deno run -RW …\n`);
    else tell(`coterie: internal error: ${message} Please report it, with the command and if you can the file.\n`);
    return error instanceof OptionError ? 2 : 1;
  }
}

if (import.meta.main) system.exit(await main(system.args));
