import { LabelLayer } from "./labels.ts";
import type { Renderer } from "./renderers.ts";
import { colourOf, project, type Projection, projectScene, type Scene } from "./scene.ts";

/** How much shows of what is outside the focus. */
const DIMMED = 0.14;
/** More outlines than this would hide each other. */
const MOST_OUTLINES = 60;

/** Paints a scene, the same for the screen and for a file. */
export function paint(scene: Scene, draw: Renderer): void {
  const view = projectScene(scene, draw), { width, height, theme, picture } = scene;
  draw.style({ fill: theme.paper });
  draw.polygon([[0, 0], [width, 0], [width, height], [0, height]]);
  const layers = picture.isMap ? [paintTies, paintCommunities] : [paintOutlines, paintEdges, paintNodes];
  for (const layer of layers) layer(view);
  new LabelLayer(view).paint();
}

function paintOutlines(view: Projection): void {
  const { draw, lit, picture, focus } = view;
  const shown = picture.outlines.filter(({ place }, at) => lit ? focus.places.includes(place) : at < MOST_OUTLINES);
  for (const { place, corners, size, isAround } of shown) {
    if (size < 2) continue;
    const colour = colourOf(view, place), points = corners.map(([x, y]) => project(view, { x, y }));
    draw.style({ fill: colour, alpha: isAround && !lit ? 0.025 : 0.09 });
    draw.polygon(points);
    draw.style({ stroke: colour, alpha: isAround && !lit ? 0.3 : 0.5 });
    draw.polygon(points);
  }
}

function paintEdges(view: Projection): void {
  const { draw, points, lit, picture, theme, focus, camera } = view, { items } = picture.drawing;
  const isOfFocus = ([a, b]: number[]) =>
    !lit || (lit[a] && lit[b] && [undefined, items[a], items[b]].includes(focus.node));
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
      draw.style({ stroke, width, alpha: alpha * weight });
      for (const [a, b] of edges) draw.line(points[a], points[b]);
    }
  }
}

function paintNodes(view: Projection): void {
  const { draw, points, radii, items, lit, picture, theme, focus: { node: picked, places } } = view;
  const isInBoth = (node: number) => places.length > 1 && places.every((place) => picture.index.isIn(node, place));
  for (const item of lit ? items.toSorted((a, b) => Number(lit[a]) - Number(lit[b])) : items) {
    const centre = points[item], r = radii[item], slices = picture.slices[item], node = picture.drawing.items[item];
    const alpha = lit?.[item] === false ? DIMMED : 1;
    const rim = { stroke: r > 2.5 ? theme.paper : undefined, width: Math.min(1, r / 7), alpha };
    if (slices.length === 0) draw.style({ fill: theme.paper, stroke: theme.neutral, alpha });
    else if (slices.length === 1) draw.style({ fill: colourOf(view, slices[0].place), ...rim });
    if (slices.length < 2) draw.disc(centre, r);
    let turn = 0;
    for (const { place, share } of slices.length < 2 ? [] : [...slices, { place: -1, share: 1 }]) {
      if (turn > 0.999) break;
      draw.style({ fill: colourOf(view, place), ...rim });
      draw.wedge(centre, r, turn, Math.min(1, turn + share));
      turn += share;
    }
    if (node !== picked && !isInBoth(node)) continue;
    draw.style({ stroke: theme.ink, width: 1.5 });
    draw.disc(centre, r + 2);
  }
}

/** A band's width goes with the square root of the edges and nodes that its ends share. */
function paintTies(view: Projection): void {
  const { draw, picture, theme, camera: { k } } = view;
  const { ties = [], discs, regions = discs } = picture.drawing;
  const widest = 0.3 * k * regions.reduce((most, { r }) => Math.max(most, r), 0);
  for (const [a, b, weight] of ties) {
    const width = Math.min(widest * Math.sqrt(weight / ties[0][2]), k * Math.min(regions[a].r, regions[b].r));
    draw.style({ stroke: theme.neutral, width: Math.max(width, 0.4), alpha: regions === discs ? 0.3 : 0.16 });
    draw.line(project(view, regions[a]), project(view, regions[b]));
  }
  for (const region of regions) {
    draw.style({ fill: theme.paper, stroke: regions === discs ? undefined : theme.neutral, width: 0.5 });
    draw.disc(project(view, region), k * region.r);
  }
}

/** A broad community among tight ones is pale, as it may hold them. */
function paintCommunities(view: Projection): void {
  const { draw, points, radii, picture: { index, drawing: { items } } } = view;
  for (const [fill, own] of Map.groupBy(view.items, (item) => colourOf(view, items[item]))) {
    for (const [isPale, alike] of Map.groupBy(own, (item) => index.isBroad(items[item]))) {
      draw.style({ fill, alpha: isPale ? 0.2 : 0.95 });
      for (const item of alike) draw.disc(points[item], radii[item]);
    }
  }
}
