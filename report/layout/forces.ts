// @ts-types="npm:@types/d3-force@3.0.10"
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "npm:d3-force@3.0.1";
import type { Disc, Position, Tie } from "../report_data.ts";

export interface Body extends Disc {
  vx?: number;
  vy?: number;
}

export interface Spring {
  source: number;
  target: number;
  length: number;
  strength: number;
}

interface Forces {
  springs: Spring[];
  /** How hard a body pushes the others away. */
  charge(body: Body): number;
  /** The pull toward the middle. */
  gravity: number;
  /** The room between two discs. */
  gap: number;
  /** How fast bodies move at the start, up to 1. */
  heat: number;
  steps: number;
  /** One more force, which gets the heat of each step. */
  own?(heat: number): void;
}

/** A picture is this much wider than high, as screens and pages are. */
const SQUASH = 1.45;
const ANCHORING = 0.5;

/** Moves the bodies to rest. Discs pass through each other at first, and so do not get stuck. */
export function relax(bodies: Body[], { springs, charge, gravity, gap, heat, steps, own }: Forces): void {
  // A body without springs would drift far out and make the rest small, so gravity pulls it harder.
  const tied = new Set(springs.flatMap(({ source, target }) => [source, target]));
  const pull = (strength: number) => (_: unknown, body: number) => tied.has(body) ? strength : 1.6 * strength;
  const links = forceLink<Body, Spring>(springs).distance(({ length }) => length).strength(({ strength }) => strength);
  const simulation = forceSimulation(bodies).stop().alpha(heat).alphaDecay(1 - (0.02 / heat) ** (1 / steps))
    .force("springs", links)
    .force("charge", forceManyBody<Body>().strength((body) => -charge(body)).theta(1))
    .force("x", forceX().strength(pull(gravity / SQUASH))).force("y", forceY().strength(pull(gravity)))
    .force("own", own ?? null)
    .tick(Math.ceil(0.6 * steps));
  simulation.force("collision", forceCollide<Body>(({ r }) => r + gap / 2)).tick(Math.ceil(0.4 * steps));
  for (const name of ["springs", "charge", "x", "y", "own"]) simulation.force(name, null);
  simulation.tick(Math.ceil(steps / 10));
}

/** Turns the bodies about their middle, so that they spread most from left to right. */
export function turnLengthwise(bodies: Body[]): void {
  const total = (of: (body: Body) => number) => bodies.reduce((sum, body) => sum + body.r ** 2 * of(body), 0);
  const mean: typeof total = (of) => total(of) / total(() => 1);
  const x = mean(({ x }) => x), y = mean(({ y }) => y);
  for (const body of bodies) [body.x, body.y] = [body.x - x, body.y - y];
  const angle = Math.atan2(mean(({ x, y }) => 2 * x * y), mean(({ x, y }) => x * x - y * y)) / 2;
  const cos = Math.cos(angle), sin = Math.sin(angle);
  for (const body of bodies) [body.x, body.y] = [cos * body.x + sin * body.y, cos * body.y - sin * body.x];
}

/** Places discs of these radii side by side, with tied ones close together, and each near its anchor if it has one. */
export function placeDiscs(radii: number[], ties: Tie[], gap: number, anchors?: Position[]): Disc[] {
  const bodies = radii.map((r) => ({ x: 0, y: 0, r })), totals = new Float64Array(radii.length);
  for (const [a, b, weight] of ties) for (const end of [a, b]) totals[end] += weight;
  // Large and tied ones start in the middle.
  const order = [...radii.keys()].sort((a, b) => Math.sign(totals[b]) - Math.sign(totals[a]) || radii[b] - radii[a]);
  let area = 0;
  for (const [turn, index] of order.entries()) {
    const { x, y } = anchors?.[index] ?? onSpiral(turn, Math.sqrt(area));
    Object.assign(bodies[index], { x, y });
    area += (radii[index] + gap) ** 2;
  }
  const springs = ties.map(([source, target, weight]) => {
    const strength = 0.7 * weight / Math.min(totals[source], totals[target]);
    return { source, target, length: radii[source] + radii[target] + gap, strength };
  });
  const steps = Math.round(Math.min(300, Math.max(50, 40_000 / bodies.length)));
  const own = anchors && ((heat: number) => bodies.forEach((body, at) => attract(body, anchors[at], ANCHORING * heat)));
  relax(bodies, { springs, charge: ({ r }) => 0.2 * (r + gap) ** 2, gravity: 0.09, gap, heat: 1, steps, own });
  if (!anchors) turnLengthwise(bodies);
  return bodies.map(rounded);
}

export function attract(body: Body, { x, y }: Position, strength: number): void {
  body.vx! += strength * (x - body.x);
  body.vy! += strength * (y - body.y);
}

/** A point of the golden-angle spiral, which spreads points evenly. */
export function onSpiral(turn: number, distance: number): Position {
  const angle = turn * Math.PI * (3 - Math.sqrt(5));
  return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
}

export function rounded({ x, y, r }: Disc): Disc {
  const round = (value: number) => Math.round(10 * value) / 10;
  return { x: round(x), y: round(y), r: round(r) };
}
