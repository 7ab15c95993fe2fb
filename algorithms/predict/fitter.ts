import type { Graph } from "../../core/graph/graph.ts";
import { type Declarations, pick, settleOptions } from "../../core/options/options.ts";
import { type MemoryNeed, RUN_HOOKS, RUN_OPTIONS, Steps } from "../../core/options/run.ts";
import type { FoundLevel } from "../../core/result/cover.ts";
import type { Machine } from "../../core/wasm/machine.ts";
import { agmMemory, fitLevels } from "../agm/agm.ts";
import { checkMotifSize, gameMemory, playGame, settleGame } from "../community-gan/community_gan.ts";
import { METHODS } from "../methods.ts";
import { type Communities, fittedLevel } from "../shared/affiliations.ts";
import { PREDICTOR_OPTIONS, type PredictorOptions } from "./options.ts";
import type { Fitter } from "./predictor.ts";

/** Candidates, pairs and their features, which go a batch at a time. */
const BATCH_BYTES = 4 * 2 ** 20;

/** Checks the options of a job that has `own` ones too, and gives the method that they name. */
export function chooseFitter<Options extends PredictorOptions>(
  graph: Graph,
  given: Options,
  own: Declarations,
  undeclared: string[] = [],
): { options: Options; need: MemoryNeed; fitterOn(machine: Machine): Promise<Fitter> } {
  const { method } = settleOptions(PREDICTOR_OPTIONS, { method: given?.method });
  const { partition: _, ...fitting }: Declarations = { ...METHODS[method!].options, ...RUN_OPTIONS };
  const options = settleOptions({ ...PREDICTOR_OPTIONS, ...own, ...fitting }, given, [...RUN_HOOKS, ...undeclared]);
  const game = settleGame({ level: options.k === undefined ? undefined : "fine", ...pick(options, fitting) });

  const fitDefault: typeof fitLevels = (machine, part, options, steps) =>
    fitLevels(machine, part, options, steps, graph.modes?.sides);
  const [fit, { shared, perThread }] = method === "agm"
    ? [fitDefault, agmMemory(graph)]
    : [playGame, gameMemory(graph, game)];
  return {
    options,
    need: { shared: shared + BATCH_BYTES, perThread },
    async fitterOn(machine) {
      await checkMotifSize(machine, graph, game);
      return async (part) => {
        const fitted = await machine.temporarily(() => fit(machine, part, game, new Steps(0)));
        if (game.level !== undefined) return fittedLevel(fitted, game.level);
        return { ...sideBySide(fitted.levels), order: fitted.order };
      };
    },
  };
}

/** The communities of all levels as one list. A pair that no tight community holds may still share a broad one. */
function sideBySide(levels: FoundLevel[]): Communities {
  const offsets = [0], entries = levels.reduce((count, { nodes }) => count + nodes.length, 0);
  const nodes = new Int32Array(entries), strengths = new Float32Array(entries);
  for (const level of levels) {
    const first = offsets.at(-1)!;
    nodes.set(level.nodes, first);
    strengths.set(level.strengths, first);
    for (const end of level.offsets.subarray(1)) offsets.push(first + end);
  }
  return { offsets: Int32Array.from(offsets), nodes, strengths };
}
