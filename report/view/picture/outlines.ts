// @ts-types="npm:@types/d3-contour@3.0.6"
import { contours } from "npm:d3-contour@4.0.3";
// @ts-types="npm:@types/d3-polygon@3.0.2"
import { polygonArea, polygonContains } from "npm:d3-polygon@3.0.2";
import { boundsOf, lengthOf } from "../../layout/geometry.ts";
import { paddingFor } from "../../layout/node_layout.ts";
import type { Disc } from "../../report_data.ts";
import type { Point } from "./renderers.ts";

/** A node's field reaches this many margins beyond its rim. That of a stranger has a shorter reach, and is stronger. */
const REACH = { member: 5, stranger: 3.5 }, STRANGERS_WEIGHT = 3;

/** An outline reaches out this many margins to a guest, and to this many of them. */
const LONGEST_ARM = 14, MOST_ARMS = 60;
const MOST_SPOTS = 48;
/** The field is sampled this finely, so that even the smallest node has a sample on it. */
const CELL = 3;

/** Where a community lies in a picture of nodes. */
export interface Outline {
  place: number;
  /** The rims of its patches and of the holes in them. That of the largest patch comes first. */
  rings: Point[][];
  /** Points of that rim at which to number it: those that are not on an arm. */
  spots: Point[];
}

/** A `host` is strongest in a community, a `guest` is a member that is stronger elsewhere, and a `stranger` is none. */
export type Role = "host" | "guest" | "stranger";

/**
 * The outline of a community among a picture's discs. It holds all hosts, no stranger, and the guests that it can reach
 * out to or, if it `isWhole`, all of them. As in Bubble Sets (Collins, Penn and Carpendale, 2009), it is a contour of a
 * field to which members add and from which strangers take. A node's part is so large on its own disc that no others
 * outweigh it there, so the outline is true wherever the nodes lie.
 */
export function outlineOf(place: number, discs: Disc[], roles: Role[], isWhole: boolean): Outline {
  const { host: hosts = [], guest: guests = [], stranger: strangers = [] } = Object.groupBy(
    discs,
    (_, item) => roles[item],
  );
  // A larger community gets a wider margin, which smooths its outline.
  const margin = 2 + 0.6 * paddingFor(discs.length) + Math.min(6, 0.35 * Math.sqrt(hosts.length));
  const arms = guests.length > MOST_ARMS ? [] : guests.map((guest) => armTo(guest, hosts, strangers, margin));
  const own = [...hosts, ...guests.filter((_, at) => isWhole || arms[at])];
  const [left, top, right, bottom] = boundsOf(own, REACH.member * margin);
  const columns = Math.ceil((right - left) / CELL), rows = Math.ceil((bottom - top) / CELL);
  const field = new Float32Array(columns * rows);
  const add = ({ x, y, r }: Disc, reach: number, weight: number) => {
    const span = (r + reach) / CELL, column = (x - left) / CELL - 0.5, row = (y - top) / CELL - 0.5;
    for (let j = Math.max(0, Math.ceil(row - span)); j < rows && j <= row + span; j++) {
      for (let i = Math.max(0, Math.ceil(column - span)); i < columns && i <= column + span; i++) {
        field[j * columns + i] += weight * fieldAt((CELL * lengthOf(i - column, j - row) - r) / reach);
      }
    }
  };
  const near = strangers.filter(({ x, y }) => x > left && x < right && y > top && y < bottom);
  for (const disc of own) add(disc, REACH.member * margin, 1);
  for (const disc of arms.flatMap((arm) => arm ?? [])) add(disc, REACH.member * margin, 0.4);
  for (const disc of near) add(disc, REACH.stranger * margin, -STRANGERS_WEIGHT);
  const { coordinates } = contours().size([columns, rows]).contour(field as never, fieldAt(1 / REACH.member));
  const patches = coordinates.map((rings) => {
    return rings.map((ring) => ring.map(([i, j]): Point => [left + CELL * i, top + CELL * j]));
  });
  // A patch is there for a node that must be in it, and a hole for one that must not.
  const kept = patches.filter(([rim]) => holdsAny(rim, own)).map(([rim, ...holes]) => {
    return { area: Math.abs(polygonArea(rim)), rings: [rim, ...holes.filter((hole) => holdsAny(hole, near))] };
  }).sort((a, b) => b.area - a.area);
  const rings = kept.flatMap(({ rings }) => rings), rim = rings[0] ?? [], step = Math.ceil(rim.length / MOST_SPOTS);
  const spots = rim.filter((_, at) => at % step === 0);
  const byHosts = spots.filter(([x, y]) =>
    hosts.some((host) => lengthOf(host.x - x, host.y - y) < host.r + 2.5 * margin)
  );
  return { place, rings, spots: byHosts.length > 0 ? byHosts : spots };
}

/** Points on the way from a guest to the nearest host. Undefined if that is far, or a stranger is in the way. */
function armTo(guest: Disc, hosts: Disc[], strangers: Disc[], margin: number): Disc[] | undefined {
  const distances = hosts.map(({ x, y }) => lengthOf(x - guest.x, y - guest.y)), length = Math.min(...distances);
  if (length > LONGEST_ARM * margin) return;
  const host = hosts[distances.indexOf(length)], steps = Math.ceil(length / margin);
  const arm = Array.from({ length: steps - 1 }, (_, step): Disc => {
    const share = (step + 1) / steps;
    return { x: guest.x + share * (host.x - guest.x), y: guest.y + share * (host.y - guest.y), r: 0 };
  });
  const isBlocked = arm.some(({ x, y }) =>
    strangers.some((other) => lengthOf(other.x - x, other.y - y) < other.r + margin)
  );
  return isBlocked ? undefined : arm;
}

/** At this share of its reach from a node's rim. */
function fieldAt(distance: number): number {
  return distance >= 1 ? 0 : (1 - distance) * (1 - distance) / Math.max(distance, 0.002);
}

function holdsAny(ring: Point[], discs: Disc[]): boolean {
  const [left, top, right, bottom] = boundsOf(ring.map(([x, y]) => ({ x, y, r: 0 })));
  return discs.some(({ x, y }) => x > left && x < right && y > top && y < bottom && polygonContains(ring, [x, y]));
}
