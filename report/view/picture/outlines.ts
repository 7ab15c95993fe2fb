// @ts-types="npm:@types/d3-contour@3.0.6"
import { contours } from "npm:d3-contour@4.0.3";
// @ts-types="npm:@types/d3-polygon@3.0.2"
import { polygonArea, polygonContains } from "npm:d3-polygon@3.0.2";
import { lengthOf } from "../../layout/forces.ts";
import { paddingFor } from "../../layout/node_layout.ts";
import type { Disc } from "../../report_data.ts";
import type { Point } from "./renderers.ts";

/** A node's field reaches this many margins beyond its rim. That of a stranger has a shorter reach, and is stronger. */
const REACH = { member: 5, stranger: 3.5 }, STRANGERS_WEIGHT = 3;

/** The field is sampled this finely, so that even the smallest node has a sample on it. */
const CELL = 3;

/** Where a community lies in a picture of nodes. */
export interface Outline {
  place: number;
  /** The rims of its patches and of the holes in them. That of the largest patch comes first. */
  rings: Point[][];
  /** Of the largest patch. */
  area: number;
}

/** A node `must` lie within an outline, or `may`, or is a `stranger` that must not. */
export type Role = "must" | "may" | "stranger";

/**
 * The outline of some of a picture's discs, at least one of which must be in it. As in Bubble Sets (Collins, Penn and
 * Carpendale, 2009), it is a contour of a field to which members add and from which strangers take. A node's part is so
 * large on its own disc that no others outweigh it there, so the outline is true wherever the nodes lie.
 */
export function outlineOf(place: number, discs: Disc[], roles: Role[]): Outline {
  const own = discs.filter((_, item) => roles[item] === "must");
  // A larger community gets a wider margin, which smooths its outline.
  const margin = 2 + 0.6 * paddingFor(discs.length) + Math.min(6, 0.35 * Math.sqrt(own.length));
  const border = 1.5 * REACH.member * margin;
  const [left, top, right, bottom] = boundsOf(own, border);
  const columns = Math.ceil((right - left) / CELL), rows = Math.ceil((bottom - top) / CELL);
  const field = new Float32Array(columns * rows), strangers: Disc[] = [];
  const add = ({ x, y, r }: Disc, reach: number, weight: number) => {
    const span = (r + reach) / CELL, column = (x - left) / CELL - 0.5, row = (y - top) / CELL - 0.5;
    for (let j = Math.max(0, Math.ceil(row - span)); j < rows && j <= row + span; j++) {
      for (let i = Math.max(0, Math.ceil(column - span)); i < columns && i <= column + span; i++) {
        field[j * columns + i] += weight * fieldAt((CELL * lengthOf(i - column, j - row) - r) / reach);
      }
    }
  };
  for (const [item, disc] of discs.entries()) {
    const depth = Math.min(disc.x - left, right - disc.x, disc.y - top, bottom - disc.y);
    if (roles[item] !== "stranger" && depth > REACH.member * margin) add(disc, REACH.member * margin, 1);
    if (roles[item] !== "stranger" || depth < 0) continue;
    add(disc, REACH.stranger * margin, -STRANGERS_WEIGHT);
    strangers.push(disc);
  }
  const { coordinates } = contours().size([columns, rows]).contour(field as never, fieldAt(1 / REACH.member));
  const patches = coordinates.map((rings) => {
    return rings.map((ring) => ring.map(([i, j]): Point => [left + CELL * i, top + CELL * j]));
  });
  // A patch is there for a node that must be in it, and a hole for one that must not.
  const kept = patches.filter(([rim]) => holdsAny(rim, own)).map(([rim, ...holes]) => {
    return { area: Math.abs(polygonArea(rim)), rings: [rim, ...holes.filter((hole) => holdsAny(hole, strangers))] };
  }).sort((a, b) => b.area - a.area);
  return { place, rings: kept.flatMap(({ rings }) => rings), area: kept[0]?.area ?? 0 };
}

/** The left, top, right and bottom of some discs, with a border around them. */
export function boundsOf(discs: Disc[], border = 0): [number, number, number, number] {
  const low = (axis: "x" | "y") => discs.reduce((low, disc) => Math.min(low, disc[axis] - disc.r), Infinity);
  const high = (axis: "x" | "y") => discs.reduce((high, disc) => Math.max(high, disc[axis] + disc.r), -Infinity);
  return [low("x") - border, low("y") - border, high("x") + border, high("y") + border];
}

/** At this share of its reach from a node's rim. */
function fieldAt(distance: number): number {
  return distance >= 1 ? 0 : (1 - distance) * (1 - distance) / Math.max(distance, 0.002);
}

function holdsAny(ring: Point[], discs: Disc[]): boolean {
  const [left, top, right, bottom] = boundsOf(ring.map(([x, y]) => ({ x, y, r: 0 })));
  return discs.some(({ x, y }) => x > left && x < right && y > top && y < bottom && polygonContains(ring, [x, y]));
}
