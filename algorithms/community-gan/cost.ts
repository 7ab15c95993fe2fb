import type { GraphCounts } from "../../core/graph/graph.ts";
import { pick, settleOptions } from "../../core/options/options.ts";
import type { Cost } from "../../core/options/run.ts";
import { option, phrase } from "../../core/text/message.ts";
import { COMMUNITY_GAN_OPTIONS, type CommunityGanOptions } from "./options.ts";

/** In each pass of each epoch, every node that has an edge gives samples to both players. */
export function gameCost({ nodes, isolatedNodes }: GraphCounts, options: CommunityGanOptions): Cost {
  const rules = settleOptions(COMMUNITY_GAN_OPTIONS, pick(options, COMMUNITY_GAN_OPTIONS));
  const perNode = rules.epochs! * rules.passes! * (rules.generatorSamples! + rules.discriminatorSamples!);
  const remedy = phrase`Lower ${option("epochs")}.`;
  return { amount: (nodes - isolatedNodes) * perNode, unit: "samples", perSecond: 3e6, remedy };
}
