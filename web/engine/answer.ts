import { COMMUNITY_GAN_OPTIONS } from "../../algorithms/community-gan/options.ts";
import { Detection } from "../../tasks/detection.ts";
import { joinScores, readSides, scoreSides } from "../../tasks/evaluation.ts";
import { type InputFiles, readingNotes, readInputs } from "../../tasks/inputs.ts";
import { inspect } from "../../tasks/inspection.ts";
import { type FormatName, Formatting, OUTPUT_FORMATS } from "../../tasks/output.ts";
import { asJson, type InputFile } from "../../tasks/task.ts";
import { aboutFile, LimitError } from "../../core/text/errors.ts";
import { allDeclarations, type Options } from "../../core/options/flags.ts";
import { MB } from "../../core/options/limits.ts";
import { pick, settleOptions } from "../../core/options/options.ts";
import type { RunOptions } from "../../core/options/run.ts";
import { grouped, inUnits } from "../../core/text/wording.ts";
import { inPieces } from "../../core/writers/pieces.ts";
import { filesOf } from "./parts.ts";
import type { Allowance, Answer, Job, TaskName } from "./protocol.ts";
import { readQuery } from "./query.ts";
import { ROUTES } from "./routes.ts";

/** What two cores get through in a second: CommunityGAN's samples, and the steps of a score. */
const PER_SECOND = { samples: 3e6, steps: 2e7 };

interface Request {
  files: Record<string, InputFile>;
  options: Options;
  run: RunOptions;
  allowance?: Allowance;
}

type Text = Omit<Answer, "pieces"> & { pieces: Iterable<string> };

const TASKS: Record<TaskName, (request: Request) => Promise<Text>> = { detect, info, evaluate };
const encoder = new TextEncoder();

export async function answer(job: Job, run: RunOptions): Promise<Answer> {
  const { task, query, allowance } = job, { parts, sections } = ROUTES[task], declarations = allDeclarations(sections);
  const options = readQuery(declarations, query), hooks = { signal: run.signal, limits: allowance?.limits };
  const files = await filesOf(job, { roles: Object.keys(parts), declarations, hooks });
  const text = await TASKS[task]({ files, options, run, allowance });
  return { ...text, pieces: encoded(text.pieces, allowance?.answerBytes) };
}

async function detect({ files, options, run, allowance }: Request): Promise<Text> {
  const detection = new Detection(files as unknown as InputFiles, options);
  const formatting = new Formatting(options.format as FormatName | undefined ?? "json", options);
  const inputs = await detection.read(formatting), bounds: RunOptions = {};
  if (allowance) {
    for (const name of ["threads", "maxMemory"] as const) {
      bounds[name] = Math.min(allowance[name], options[name] as number | undefined ?? Infinity);
    }
    const { nodes, isolatedNodes } = inputs.graph.counts;
    if (detection.method === "community-gan") checkSamples(nodes - isolatedNodes, options, allowance);
  }
  const result = await detection.fit(inputs, { ...run, ...bounds }).catch((error) => {
    // The server's own bound is not the client's to raise.
    if (allowance && allowance.maxMemory === bounds.maxMemory) {
      error.message = error.message.replace(/raise --max-memory(?:,| or) /, "");
    }
    throw error;
  });
  const { pieces, notes } = await aboutFile(files.graph.name, () => formatting.write(result, inputs.graph, run.signal));
  return {
    pieces,
    mediaType: OUTPUT_FORMATS[formatting.name].mediaType,
    notes: [...readingNotes(inputs), ...result.warnings.map(({ message }) => message), ...notes],
  };
}

async function info({ files, options }: Request): Promise<Text> {
  const inputs = await readInputs(files as unknown as InputFiles, options);
  return { pieces: [asJson(inspect(inputs))], mediaType: "application/json", notes: readingNotes(inputs) };
}

async function evaluate({ files: { found, truth, graph }, options, allowance }: Request): Promise<Text> {
  const sides = await readSides({ found, truth, graph }, options);
  const maxSteps = allowance && Math.ceil(PER_SECOND.steps * Math.min(allowance.seconds, 10));
  const { scores, quality, notes } = scoreSides(sides, options, maxSteps);
  return { pieces: [asJson(joinScores(scores, quality))], mediaType: "application/json", notes };
}

/** Refuses at once a game that could not end in time. */
function checkSamples(nodes: number, options: Options, { seconds }: Allowance): void {
  const rules = settleOptions(COMMUNITY_GAN_OPTIONS, pick(options, COMMUNITY_GAN_OPTIONS)) as Record<string, number>;
  const samples = nodes * rules.epochs * rules.passes * (rules.generatorSamples + rules.discriminatorSamples);
  const most = Math.ceil(PER_SECOND.samples * seconds);
  if (samples <= most) return;
  throw new LimitError(
    "too-much-work",
    `This game would go through ${grouped(samples)} samples, and ${grouped(most)} are allowed. Use fewer --epochs.`,
  );
}

/** Pieces are large, as each costs the server a turn of its own. */
function encoded(texts: Iterable<string>, most = Infinity): Answer["pieces"] {
  let bytes = 0;
  return Array.from(inPieces(texts, MB), (text) => {
    const piece = encoder.encode(text);
    if ((bytes += piece.length) <= most) return piece;
    throw new LimitError(
      "too-large",
      `The answer would be over ${inUnits(most)}. Ask for one level, or for a shorter format such as csv or cmty.`,
    );
  });
}
