import { FORMAT_VERSION } from "../../result/result.ts";
import type { Saved, SavedVersion1 } from "./schema.ts";

/**
 * A saved result in the present format version. The one list of communities that version 1 had becomes the only level.
 * That is the fine level if the fit was asked for it, as `agm` and `community-gan` were by default.
 */
export function migrate(saved: Saved | SavedVersion1): Saved {
  if (saved.formatVersion === FORMAT_VERSION) return saved;
  const { overlappingNodes, options, communities } = saved;
  return {
    ...saved,
    formatVersion: FORMAT_VERSION,
    levels: [{ level: 1, main: true, fine: options.level === "fine", overlappingNodes }],
    communities: communities.map(({ id, ...rest }) => ({ id, level: 1, ...rest })),
  };
}
