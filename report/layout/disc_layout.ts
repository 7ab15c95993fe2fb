import type { Disc, Position, Tie } from "../report_data.ts";
import { Bodies, type Cohesion } from "./forces.ts";

/** A picture is this much wider than high, as screens and pages are. */
const SQUASH = 1.45;
/** The share of the picture that the discs and their margins are spread to fill. */
const FILLED = 0.8;

interface Placing {
  ties: Tie[];
  /** The room to keep around a disc of this radius. */
  margin(r: number): number;
  /** Discs to keep together. */
  families?: Cohesion[];
  /** Where each disc should lie, as far as there is room. */
  anchors?: Position[];
}

/** Places discs of these radii side by side, with tied ones close together. Those with no tie come to lie outside. */
export function placeDiscs(radii: number[], { ties, margin, families = [], anchors }: Placing): Disc[] {
  const rooms = Float64Array.from(radii, (r) => r + margin(r));
  const r = Math.sqrt(rooms.reduce((area, room) => area + room * room, 0) / FILLED);
  const bodies = new Bodies(rooms, [{ x: 0, y: 0, r }], new Int32Array(radii.length));
  const ends = ties.flatMap(([a, b]) => [a, b]), tied = new Set(ends);
  const springs = { ends, weights: ties.map(([, , weight]) => weight), reaches: ties.map(() => Infinity) };
  const steps = Math.round(Math.min(300, Math.max(48, 30_000 / radii.length)));
  anchors?.forEach(({ x, y }, disc) => bodies.attract(disc, x, y, 0.95));
  // Discs pass through each other at first, and so do not get stuck.
  for (let step = 0; step < steps; step++) {
    const heat = 1 - step / steps;
    bodies.contract(springs, 0.4 * heat);
    for (const family of families) family.pull(bodies, 0.3 * heat, Infinity);
    for (const disc of tied) bodies.attract(disc, 0, 0, 0.04 * heat);
    anchors?.forEach(({ x, y }, disc) => bodies.attract(disc, x, y, 0.6 * heat));
    if (!anchors && step === steps >> 2) bodies.turnToFit(SQUASH);
    bodies.spread(step, Math.min(1, 0.04 + 1.1 * heat), SQUASH);
    if (heat < 0.6) bodies.separate();
  }
  bodies.settle(0, margin(0) / 2);
  if (!anchors) bodies.turnToFit(SQUASH);
  return bodies.discs(radii);
}
