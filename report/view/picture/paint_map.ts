import { colourOf, DIMMED, type Painting, project } from "./scene.ts";

/** In a ring, a disc of a smaller radius in pixels is left blank, as thousands of coloured specks would read as noise. */
const LEAST_COLOURED = 4;
/** A disc of this radius in pixels has room for writing, and is tinted so that it can be read. */
export const LEAST_TINTED = 8;

/** Paints a map of communities, without its labels. */
export function paintMap(view: Painting): void {
  paintTies(view);
  paintRegions(view);
  paintCommunities(view);
}

/** A band's width goes with the square root of the edges and nodes that its ends share. */
function paintTies(view: Painting): void {
  const { draw, picture, theme, camera: { k } } = view;
  const { ties = [], discs, regions = discs } = picture.drawing;
  const widest = 0.22 * k * regions.reduce((most, { r }) => Math.max(most, r), 0);
  draw.layer("ties");
  for (const [a, b, weight] of ties) {
    const strength = Math.sqrt(weight / ties[0][2]);
    const width = Math.min(widest * strength, k * Math.min(regions[a].r, regions[b].r));
    draw.style({ stroke: theme.neutral, width: Math.max(width, 0.4), alpha: 0.14 + 0.3 * strength });
    draw.line(project(view, regions[a]), project(view, regions[b]));
  }
  // The bands pass under the discs.
  draw.style({ fill: theme.paper });
  for (const region of regions) draw.disc(project(view, region), k * region.r);
}

function paintRegions(view: Painting): void {
  const { draw, picture, camera: { k } } = view;
  draw.layer("regions");
  for (const region of picture.drawing.regions ?? []) {
    const colour = colourOf(view, region.holder ?? -1);
    draw.style({ fill: colour, fillAlpha: 0.6, stroke: colour, width: 1.6 });
    draw.disc(project(view, region), k * region.r + 1);
  }
}

/** A broad community among tight ones is pale, as it may hold them. */
function paintCommunities(view: Painting): void {
  const { draw, points, radii, lit, theme, picture: { index, drawing: { items, regions } } } = view;
  draw.layer("communities");
  for (const item of view.items) {
    const r = radii[item], isSpeck = regions && r < LEAST_COLOURED && !lit?.[item];
    const colour = isSpeck ? theme.paper : colourOf(view, items[item]),
      alpha = lit?.[item] === false ? 2 * DIMMED : 1;
    if (regions && !isSpeck && !index.isBroad(items[item])) {
      draw.style({ fill: theme.paper, stroke: theme.paper, width: 2 });
      draw.disc(points[item], r);
    }
    if (isSpeck || r < LEAST_TINTED) draw.style({ fill: colour, alpha: (isSpeck ? 0.8 : 1) * alpha });
    else {
      const fillAlpha = (index.isBroad(items[item]) ? 0.12 : 0.42) * alpha;
      draw.style({ fill: colour, fillAlpha, stroke: colour, width: 1.6, alpha });
    }
    draw.disc(points[item], r);
  }
}
