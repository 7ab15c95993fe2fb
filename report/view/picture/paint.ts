import { Labels } from "./labels.ts";
import type { Pen } from "./pens.ts";
import { type Scene, Sheet } from "./sheet.ts";

/** How much shows of what is outside the focus. */
const DIMMED = 0.14;
/** More outlines than this would hide each other. */
const MOST_OUTLINES = 60;

/** Paints a scene, the same for the screen and for a file. */
export function paint(scene: Scene, pen: Pen): void {
  const sheet = new Sheet(scene, pen), { width, height, theme, picture } = scene;
  pen.dip({ fill: theme.paper });
  pen.polygon([[0, 0], [width, 0], [width, height], [0, height]]);
  for (const layer of picture.isMap ? [paintTies, paintCommunities] : [paintOutlines, paintEdges, paintNodes]) {
    layer(sheet);
  }
  new Labels(sheet).paint();
}

function paintOutlines(sheet: Sheet): void {
  const { pen, lit, scene: { picture, focus } } = sheet;
  const shown = picture.outlines.filter(({ place }, at) => lit ? focus.places.includes(place) : at < MOST_OUTLINES);
  for (const { place, corners, size, isAround } of shown) {
    if (size < 2) continue;
    const colour = sheet.colourOf(place), points = corners.map((corner) => sheet.project(corner));
    pen.dip({ fill: colour, alpha: isAround && !lit ? 0.025 : 0.09 });
    pen.polygon(points);
    pen.dip({ stroke: colour, alpha: isAround && !lit ? 0.3 : 0.5 });
    pen.polygon(points);
  }
}

function paintEdges(sheet: Sheet): void {
  const { pen, points, lit, scene: { picture, theme, focus, camera } } = sheet, { items } = picture.drawing;
  const isOfFocus = ([a, b]: number[]) => {
    return sheet.isLit(a) && sheet.isLit(b) && (!lit || [undefined, items[a], items[b]].includes(focus.node));
  };
  // The more edges there are, the fainter each is, so that the ink shows where they are dense.
  const alphaOf = (count: number) => Math.min(0.55, Math.max(0.04, 13 * Math.sqrt(Math.max(camera.k, 0.6) / count)));
  const width = Math.min(1, 0.45 + 0.4 * camera.k), usual = alphaOf(picture.edgeCount);
  const groups = [...picture.edges].sort(([a], [b]) => a - b).map(([colour, edges]) => {
    return { colour, own: edges.filter(isOfFocus), others: lit ? edges.filter((edge) => !isOfFocus(edge)) : [] };
  });
  const strong = alphaOf(groups.reduce((count, { own }) => count + own.length, 1));
  for (const { colour, own, others } of groups) {
    const stroke = theme.palette[colour] ?? theme.neutral, weight = colour < 0 ? 0.9 : 1;
    for (const [edges, alpha] of [[others, 2 * DIMMED * usual], [own, strong]] as const) {
      pen.dip({ stroke, width, alpha: alpha * weight });
      for (const [a, b] of edges) pen.line(points[a], points[b]);
    }
  }
}

function paintNodes(sheet: Sheet): void {
  const { pen, points, radii, scene: { picture, theme, focus } } = sheet;
  const isPicked = (node: number) => {
    return node === focus.node ||
      (focus.places.length > 1 && focus.places.every((place) => picture.chart.placesOf(node).includes(place)));
  };
  for (const item of sheet.items().sort((a, b) => Number(sheet.isLit(a)) - Number(sheet.isLit(b)))) {
    const centre = points[item], r = radii[item], slices = picture.slices[item], alpha = sheet.isLit(item) ? 1 : DIMMED;
    const rim = { stroke: r > 2.5 ? theme.paper : undefined, width: Math.min(1, r / 7), alpha };
    if (slices.length === 0) pen.dip({ fill: theme.paper, stroke: theme.neutral, alpha });
    else if (slices.length === 1) pen.dip({ fill: sheet.colourOf(slices[0].place), ...rim });
    if (slices.length < 2) pen.disc(centre, r);
    let turn = 0;
    for (const { place, share } of slices.length < 2 ? [] : [...slices, { place: -1, share: 1 }]) {
      if (turn > 0.999) break;
      pen.dip({ fill: sheet.colourOf(place), ...rim });
      pen.wedge(centre, r, turn, turn = Math.min(1, turn + share));
    }
    if (!isPicked(picture.drawing.items[item])) continue;
    pen.dip({ stroke: theme.ink, width: 1.5 });
    pen.disc(centre, r + 2);
  }
}

/** A band's width goes with the square root of the edges and nodes that its ends share. */
function paintTies(sheet: Sheet): void {
  const { pen, scene: { picture, theme, camera: { k } } } = sheet;
  const { ties = [], discs, regions = discs } = picture.drawing;
  const widest = 0.3 * k * regions.reduce((most, { r }) => Math.max(most, r), 0);
  for (const [a, b, weight] of ties) {
    const width = Math.min(widest * Math.sqrt(weight / ties[0][2]), k * Math.min(regions[a].r, regions[b].r));
    pen.dip({ stroke: theme.neutral, width: Math.max(width, 0.4), alpha: regions === discs ? 0.3 : 0.16 });
    pen.line(sheet.centreOf(regions[a]), sheet.centreOf(regions[b]));
  }
  for (const region of regions) {
    pen.dip({ fill: theme.paper, stroke: regions === discs ? undefined : theme.neutral, width: 0.5 });
    pen.disc(sheet.centreOf(region), k * region.r);
  }
}

/** A broad community among tight ones is pale, as it may hold them. */
function paintCommunities(sheet: Sheet): void {
  const { pen, points, radii, scene: { picture: { chart, drawing: { items } } } } = sheet;
  for (const [fill, own] of Map.groupBy(sheet.items(), (item) => sheet.colourOf(items[item]))) {
    for (const [isBroad, alike] of Map.groupBy(own, (item) => chart.isBackdrop(items[item]))) {
      pen.dip({ fill, alpha: isBroad ? 0.2 : 0.95 });
      for (const item of alike) pen.disc(points[item], radii[item]);
    }
  }
}
