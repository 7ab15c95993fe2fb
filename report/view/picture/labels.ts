import { counted, printable } from "../../../core/text/wording.ts";
import { lengthOf } from "../../layout/geometry.ts";
import { LabelRoom, type Spot } from "./label_room.ts";
import { LEAST_TINTED } from "./paint_map.ts";
import { pickedPlaces } from "./picture.ts";
import { type Font, type Point, widthOf } from "./renderers.ts";
import { colourOf, isInSight, type Painting, project } from "./scene.ts";

const NAME: Font = { size: 11 }, NUMBER: Font = { size: 10.5, isBold: true }, BADGE_HEIGHT = 16;
/**
 * Square pixels of the frame for each `number` of a community, and for each `name` that may cover nodes. Where nodes have
 * `some` room, more names take what is free of it.
 */
const ROOM_FOR = { number: 14_000, name: 24_000, some: 2500 };
/** The frame is cut into squares of this `side`. Each that has a node in it has room for this share of a covering name. */
const SQUARES = { side: 60, names: 0.5 };
/** With at most this many nodes to such a square, all are named as far as their names fit. */
const UNCROWDED = 1.5;
/** The steps in pixels by which a name may move away from its node, and then gets a leader line. */
const LEADERS = [0, 9, 22, 40];
/** Below, above, beside, and then at the corners. */
const SIDES: Point[] = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.7, 0.7], [-0.7, 0.7], [0.7, -0.7], [-0.7, -0.7]];

/** The communities' numbers and the nodes' names: as many as find room, the most important first. */
export function paintLabels(view: Painting): void {
  const { draw, points, radii, picture } = view, room = new LabelRoom(view.width, view.height);
  draw.layer("numbers");
  if (picture.isMap) {
    numberRegions(view, room);
    return labelDiscs(view, room);
  }
  const items = byImportance(view);
  const squares = new Set(items.map((item) => `${points[item].map((pixel) => Math.floor(pixel / SQUARES.side))}`)).size;
  const most = Math.min(view.width * view.height / ROOM_FOR.name, SQUARES.names * squares);
  const sure = items.length <= UNCROWDED * squares ? items.length : Math.max(8, most);
  items.forEach((item, rank) => room.guard(points[item], radii[item], rank < sure ? 4 + 40 / (1 + rank) : 1));
  numberOutlines(view, room);
  draw.layer("names");
  nameNodes(view, room, items, sure);
}

/**
 * The highlighted nodes in sight. One that was picked comes first. The members of a picked community go by their
 * strength in it, and other nodes by their edges in the picture. Each has a discount for those before it in its part of
 * the picture, so that one large part does not take all the names.
 */
function byImportance(view: Painting): number[] {
  const { items, lit, focus, picture: { index, drawing, degrees } } = view, strengths = new Map<number, number>();
  for (const { members, strengths: own } of pickedPlaces(focus).map((place) => index.communities[place])) {
    members.forEach((node, at) => strengths.set(node, own[at] + (strengths.get(node) ?? 0)));
  }
  const ranks = new Map<number, number>();
  return items.filter((item) => lit?.[item] ?? true).map((item) => {
    const node = drawing.items[item];
    return { item, score: node === focus.node ? Infinity : strengths.get(node) ?? degrees[item] };
  }).sort((a, b) => b.score - a.score || degrees[b.item] - degrees[a.item]).map(({ item, score }) => {
    const part = partOf(view, item), rank = 1 + (ranks.get(part) ?? 0);
    ranks.set(part, rank);
    return { item, score: score / Math.sqrt(rank) };
  }).sort((a, b) => b.score - a.score).map(({ item }) => item);
}

/** A node's strongest community or, where some were picked, a number for which of those it is in. */
function partOf({ picture: { index, drawing }, focus }: Painting, item: number): number {
  const node = drawing.items[item], places = pickedPlaces(focus);
  return places.length === 0
    ? index.homes[node]
    : places.reduce((part, place) => 2 * part + Number(index.isIn(node, place)), 0);
}

/**
 * The first `sure` names may cover nodes, and later ones only take free room. A name that finds no room ends the naming
 * in its part, so that no node is named while a more important one beside it is not.
 */
function nameNodes(view: Painting, room: LabelRoom, items: number[], sure: number): void {
  const { draw, points, radii, ringed, focus, theme, picture: { drawing, data } } = view;
  const ended = new Set<number>();
  const isSparse = items.length <= view.width * view.height / ROOM_FOR.some;
  for (const [rank, item] of items.slice(0, isSparse ? items.length : sure).entries()) {
    const node = drawing.items[item], part = partOf(view, item);
    if (ended.has(part)) continue;
    const text = printable(data.ids[node], 26), font = { ...NAME, isBold: node === focus.node }, [x, y] = points[item];
    const width = widthOf(text, font) + 5, height = font.size + 2, r = radii[item] + (ringed.includes(item) ? 3 : 0);
    // The more important a node is, the closer its name stays.
    const stepCost = node === focus.node ? 100 : 0.2 + 0.6 / (1 + rank);
    const spots = LEADERS.slice(0, rank < sure ? undefined : 1).flatMap((leader) => {
      return SIDES.map(([dx, dy], side) => {
        const end: Point = [x + dx * (r + leader), y + dy * (r + leader)];
        const centre: Point = [end[0] + Math.sign(dx) * width / 2, end[1] + Math.sign(dy) * height / 2];
        return { centre, width, height, end, leader, cost: leader * stepCost + (side < 4 ? 0 : 0.15) };
      });
    });
    const spot = room.claim(spots, rank < sure ? Infinity : 0.5);
    if (!spot) ended.add(part);
    if (!spot) continue;
    // Among other nodes, only a line tells whose name it is.
    if (spot.leader > 0 || room.covered(spot) > 1) {
      draw.style({ stroke: theme.ink, width: 0.7, alpha: 0.8 });
      draw.line(points[item], spot.end);
      room.guard([(x + spot.end[0]) / 2, (y + spot.end[1]) / 2], spot.leader / 3, 6);
    }
    draw.style({ fill: theme.ink, stroke: theme.paper, width: 3 });
    draw.text(spot.centre, text, font);
  }
}

/** A number stands on its community's outline, where it covers least, and if it can be on the outer side. */
function numberOutlines(view: Painting, room: LabelRoom): void {
  const { width, height, outlines } = view, [middleX, middleY] = project(view, { x: 0, y: 0 });
  const rims = outlines.map(({ place, spots }) => {
    return { place, points: spots.map(([x, y]) => project(view, { x, y })).filter((point) => isInSight(view, point)) };
  }).filter(({ points }) => points.length > 0);
  for (const { place, points } of rims.slice(0, Math.max(12, width * height / ROOM_FOR.number))) {
    const outward = ([x, y]: Point) => lengthOf(x - middleX, 1.5 * (y - middleY)) - (y - middleY) / 2;
    paintBadge(view, room, place, points.sort((a, b) => outward(b) - outward(a)));
  }
}

/** The number of the community that holds a region stands on the region's rim. */
function numberRegions(view: Painting, room: LabelRoom): void {
  const { regions = [] } = view.picture.drawing, { k } = view.camera;
  for (const region of regions.filter(({ r }) => k * r > 14).sort((a, b) => b.r - a.r)) {
    const [x, y] = project(view, region);
    if (region.holder !== undefined) paintBadge(view, room, region.holder, [[x, y - k * region.r]]);
  }
}

/** In each disc of a map, as many as fit of: its number and name, its size, and its strongest members. */
function labelDiscs(view: Painting, room: LabelRoom): void {
  const { draw, points, radii, items, theme, picture: { drawing, index, data } } = view;
  const holders = new Set(drawing.regions?.map(({ holder }) => holder)), isFew = drawing.items.length <= 60;
  const shown = items.filter((item) => (isFew || radii[item] >= LEAST_TINTED) && !holders.has(drawing.items[item]));
  for (const item of shown.sort((a, b) => radii[b] - radii[a])) {
    const place = drawing.items[item],
      { id, members } = index.communities[place],
      [x, y] = points[item],
      r = radii[item];
    const details = [
      counted(members.length, "node"),
      ...members.slice(0, 3).map((node) => printable(data.ids[node], 22)),
    ];
    const lines = [{ text: titleOf(view, place), font: { ...NUMBER, size: Math.min(15, 7.5 + r / 6) } }];
    const fits = (count: number, width: number) => lengthOf(width, 13 * count) < 2 * r + 3;
    let width = widthOf(lines[0].text, lines[0].font);
    const isInside = fits(1, width) && r >= LEAST_TINTED;
    if (!isInside && !isFew && lines[0].text === `${id}`) continue;
    for (const text of isInside ? details : []) {
      const font = { size: 10.5 }, wider = Math.max(width, widthOf(text, font));
      if (!fits(lines.length + 1, wider + 4)) break;
      lines.push({ text, font });
      width = wider;
    }
    const height = 13 * lines.length, around = SIDES.slice(0, 4);
    const centres = isInside
      ? [points[item]]
      : around.map(([dx, dy]): Point => [x + dx * (r + width / 2 + 2), y + dy * (r + 7)]);
    const spot = room.claim(centres.map((centre): Spot => ({ centre, width, height })));
    if (!spot) continue;
    room.guard(points[item], r, r);
    draw.style({ fill: theme.ink, stroke: isInside ? undefined : theme.paper, width: 3 });
    lines.forEach(({ text, font }, at) =>
      draw.text([spot.centre[0], spot.centre[1] + 13 * (at + 0.5) - height / 2], text, font)
    );
  }
}

/** A community's number, and any name that the reader gave it. */
function titleOf({ picture, nameOf }: Painting, place: number): string {
  const { id } = picture.index.communities[place], name = nameOf(place);
  return name ? `${id} ${printable(name, 26)}` : `${id}`;
}

function paintBadge(view: Painting, room: LabelRoom, place: number, centres: Point[]): void {
  const { draw, theme } = view, text = titleOf(view, place), height = BADGE_HEIGHT, r = height / 2;
  const width = Math.max(height + 4, widthOf(text, NUMBER) + 9);
  const centre = room.claim(centres.map((centre, at) => ({ centre, width, height, cost: 3 * at / centres.length })))
    ?.centre;
  if (!centre) return;
  const corners = Array.from({ length: 26 }, (_, step): Point => {
    const side = step < 13 ? 1 : -1, angle = (step % 13) * Math.PI / 12;
    return [centre[0] + side * (width / 2 - r + r * Math.sin(angle)), centre[1] - side * r * Math.cos(angle)];
  });
  draw.style({ fill: theme.paper, stroke: colourOf(view, place), width: 1.5 });
  draw.polygon(corners);
  draw.style({ fill: theme.ink });
  draw.text(centre, text, NUMBER);
}
