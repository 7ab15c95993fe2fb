import { Random } from "../../core/collections/random.ts";
import type { Disc, Position, Tie } from "../report_data.ts";
import { Bodies, type Cohesion } from "./forces.ts";
import { boundsOf, lengthOf } from "./geometry.ts";

/** A picture is this much wider than high, as screens and pages are. */
const SQUASH = 1.45;
/** The share of the picture that the discs and their margins are spread to fill. */
const FILLED = 0.88;
const MOST_TRIES = 12;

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
export function placeDiscs(radii: number[], placing: Placing): Disc[] {
  // How a few discs come to lie is much a matter of luck, so the best of several tries is taken.
  const count = placing.anchors ? 1 : Math.min(MOST_TRIES, Math.ceil(100 / (radii.length + 1)));
  const tries = Array.from({ length: count }, (_, start) => tryPlacing(radii, placing, start));
  const costs = tries.map((discs) => costOf(discs, placing.ties));
  return tries[Math.max(0, costs.indexOf(Math.min(...costs)))];
}

/** The width of the frame that the discs need, times the length of their ties. */
function costOf(discs: Disc[], ties: Tie[]): number {
  const [left, top, right, bottom] = boundsOf(discs);
  const lengths = ties.map(([a, b, weight]) => weight * lengthOf(discs[a].x - discs[b].x, discs[a].y - discs[b].y));
  return Math.max(right - left, SQUASH * (bottom - top)) * lengths.reduce((sum, length) => sum + length, 1);
}

function tryPlacing(radii: number[], { ties, margin, families = [], anchors }: Placing, start: number): Disc[] {
  const rooms = Float64Array.from(radii, (r) => r + margin(r));
  const r = Math.sqrt(rooms.reduce((area, room) => area + room * room, 0) / FILLED);
  const bodies = new Bodies(rooms, [{ x: 0, y: 0, r }], new Int32Array(radii.length));
  const ends = ties.flatMap(([a, b]) => [a, b]), tied = new Set(ends);
  const springs = { ends, weights: ties.map(([, , weight]) => weight), reaches: ties.map(() => Infinity) };
  const steps = Math.round(Math.min(160, Math.max(48, 30_000 / radii.length)));
  anchors?.forEach(({ x, y }, disc) => bodies.attract(disc, x, y, 0.95));
  const random = new Random(start), anywhere = () => r * (2 * random.next() - 1);
  if (start > 0) radii.forEach((_, disc) => bodies.attract(disc, anywhere(), anywhere(), 1));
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
