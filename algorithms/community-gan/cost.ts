import type { GraphCounts } from "../../core/graph/graph.ts";
import { pick, settleOptions } from "../../core/options/options.ts";
import type { Cost } from "../../core/options/run.ts";
import { option, phrase } from "../../core/text/message.ts";
import { COMMUNITY_GAN_OPTIONS, type CommunityGanOptions, withRules } from "./options.ts";

/** The epochs that a game takes to converge, roughly. */
const USUAL_EPOCHS = 10;
/** Drawing a sample takes as long as this many passes over it. */
const DRAWING = 2;

/** In each epoch, every node that has an edge draws samples for both players, who make passes over them. */
export function gameCost({ nodes, isolatedNodes }: GraphCounts, options: CommunityGanOptions): Cost {
  const rules = withRules(settleOptions(COMMUNITY_GAN_OPTIONS, pick(options, COMMUNITY_GAN_OPTIONS)));
  const perEpoch = (DRAWING + rules.passes) * (rules.generatorSamples + rules.discriminatorSamples);
  const amount = (nodes - isolatedNodes) * (options.epochs ?? USUAL_EPOCHS) * perEpoch;
  return { amount, unit: "samples", perSecond: 3e6, remedy: phrase`Lower ${option("epochs")}.` };
}
