import { clique, range, toLines } from "./graphs.ts";

export const SMALL = toLines(clique(range(6)));

/** A job that goes on for minutes, with a body that marks it as a large one from the start. */
export const LONG = {
  path: "/v1/detect?method=community-gan&epochs=10000&passes=100",
  body: SMALL + `# ${"-".repeat(1000)}\n`.repeat(1100),
};

/** The setting of a server that lets it run. */
export const PATIENT = { COTERIE_MAX_SECONDS: "3600" };
