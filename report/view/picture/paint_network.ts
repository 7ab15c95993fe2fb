import { lengthOf } from "../../layout/geometry.ts";
import { paintArrowhead, paintHole, paintNode, paintRing } from "./glyphs.ts";
import type { Point } from "./renderers.ts";
import { colourOf, DIMMED, type Painting, project } from "./scene.ts";

/** Paints a picture of nodes, without its labels. */
export function paintNetwork(view: Painting): void {
  paintOutlines(view);
  paintEdges(view);
  paintNodes(view);
}

function paintOutlines(view: Painting): void {
  const { draw, outlines } = view;
  draw.layer("outlines");
  for (const { place, rings } of outlines) {
    const colour = colourOf(view, place);
    draw.style({ fill: colour, fillAlpha: 0.11, stroke: colour, width: 0.9, alpha: 0.6 });
    draw.area(rings.map((ring) => ring.map(([x, y]): Point => project(view, { x, y }))));
  }
}

/** Edges of one colour, and how much shows of each. */
interface Strokes {
  ink: string;
  edges: [number, number][];
  alpha: number;
}

/** The edges outside the focus, and then those in it; of each, those between communities and then those within. */
function strokesOf({ lit, picture, theme, focus, camera: { k }, items: inSight }: Painting): Strokes[] {
  const { items, discs } = picture.drawing, picked = items.indexOf(focus.node ?? -1);
  const isOfFocus = ([a, b]: number[]) => picked >= 0 ? a === picked || b === picked : !lit || (lit[a] && lit[b]);
  // An edge that only passes through the frame tells little.
  const seen = new Set(inSight),
    isStrong = (edge: number[]) => isOfFocus(edge) && (seen.has(edge[0]) || seen.has(edge[1]));
  const areaOf = (lit?: boolean[]) => {
    const [[left, top], [right, bottom]] = picture.bounds(lit);
    return (right - left) * (bottom - top);
  };
  // The more line there is for the room, the fainter it is, so that the ink shows where edges are dense.
  const alphaOf = (edges: [number, number][], area: number, ink: number) => {
    const length = edges.reduce((sum, [a, b]) => sum + lengthOf(discs[a].x - discs[b].x, discs[a].y - discs[b].y), 1);
    return Math.min(0.7, Math.max(0.03, ink * (k * area / length) ** 0.6));
  };
  const between = [...picture.edges].filter(([colour]) => colour < 0);
  const within = [...picture.edges].filter(([colour]) => colour >= 0).sort(([a], [b]) => a - b);
  return [false, true].flatMap((isOwn) =>
    [between, within].flatMap((groups) => {
      const kept = groups.map(([, edges]) => edges.filter((edge) => isStrong(edge) === isOwn));
      const weighed = groups.flatMap(([, edges]) => isOwn ? edges.filter(isOfFocus) : edges);
      const alpha = alphaOf(weighed, areaOf(isOwn ? lit : undefined), groups === within ? 0.13 : 0.1) *
        (isOwn ? 1 : lit ? 1.5 * DIMMED : 0.35);
      return kept.map((edges, at) => ({ ink: theme.palette[groups[at][0]] ?? theme.neutral, edges, alpha }));
    })
  ).filter(({ edges }) => edges.length > 0);
}

function paintEdges(view: Painting): void {
  const { draw, points, radii, picture, camera } = view, strokes = strokesOf(view);
  const width = Math.min(1, 0.5 + 0.35 * camera.k);
  draw.layer("edges");
  for (const { ink, edges, alpha } of strokes) {
    draw.style({ stroke: ink, width, alpha });
    for (const [a, b] of edges) draw.line(points[a], points[b]);
  }
  if (!picture.arcs) return;
  draw.layer("arrowheads");
  const size = Math.min(8, 2.5 + 3 * camera.k);
  for (const { ink, edges, alpha } of strokes) {
    draw.style({ fill: ink, alpha: Math.min(1, 1.8 * alpha) });
    for (const [from, to] of edges.flatMap(([a, b]) => [[a, b], [b, a]])) {
      if (picture.hasArc(from, to)) paintArrowhead(draw, points[from], points[to], radii[to], size);
    }
  }
}

function paintNodes(view: Painting): void {
  const { draw, points, radii, items, lit, ringed, picture } = view;
  const shapeOf = (item: number) => ({ centre: points[item], r: radii[item], isSquare: picture.isSquare(item) });
  draw.layer("nodes");
  for (const item of lit ? items.toSorted((a, b) => Number(lit[a]) - Number(lit[b])) : items) {
    const slices = picture.slices[item].map(({ place, share }) => ({ colour: colourOf(view, place), share }));
    paintNode(view, shapeOf(item), slices, lit?.[item] === false ? DIMMED : 1);
  }
  const unsure = items.filter((item) => picture.isUnsure(item));
  if (unsure.length > 0) draw.layer("holes");
  for (const item of unsure) paintHole(view, shapeOf(item));
  draw.layer("rings");
  for (const item of ringed) paintRing(view, shapeOf(item), ringed.length > 20);
}
