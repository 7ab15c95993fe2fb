import { markLabel } from "../../../core/result/marks.ts";
import { counted, printable } from "../../../core/text/wording.ts";
import { captionOf } from "../caption.ts";
import { inNone } from "../provenance.ts";
import { paintArrowhead, paintHole, paintNode, paintRing } from "./glyphs.ts";
import { paint } from "./paint.ts";
import { pickedPlaces } from "./picture.ts";
import { boxAt, type Font, type Point, type Renderer, rendererOn, SvgRenderer, widthOf } from "./renderers.ts";
import { colourOf, type Projection, projectScene, type Scene } from "./scene.ts";

const MARGIN = 20, LINE = 17, SYMBOL = 20, LEAST_COLUMN = 270;
const TEXT: Font = { size: 11.5, isFlushLeft: true }, BOLD: Font = { ...TEXT, isBold: true };
/** The legend lists this many communities, which is as many as there are colours. */
const MOST_LISTED = 12;

/** A line of the legend. */
export interface Entry {
  symbol?(draw: Renderer, centre: Point): void;
  title?: string;
  text: string;
}

/** What a sheet is made of. */
interface Plate extends Pick<Scene, "width" | "height" | "theme"> {
  title?: string;
  /** Each list starts on a row of its own. */
  legend: Entry[][];
  caption: string;
  paint(draw: Renderer): void;
}

/** A figure to take away: a picture, with a legend and a caption below it. */
export class Sheet {
  readonly width: number;
  readonly height: number;
  readonly #legend: (Entry & { corner: Point })[] = [];
  readonly #columnWidth: number;
  readonly #lines: { text: string; font: Font; y: number }[] = [];

  constructor(readonly plate: Plate) {
    const { title, legend, caption } = plate, inner = plate.width - 2 * MARGIN;
    const columns = Math.max(1, Math.floor(inner / LEAST_COLUMN));
    this.#columnWidth = inner / columns;
    let y = plate.height + 6;
    for (const entries of legend.filter(({ length }) => length > 0)) {
      const rows = Math.ceil(entries.length / columns);
      entries.forEach((entry, at) => {
        this.#legend.push({
          ...entry,
          corner: [MARGIN + Math.floor(at / rows) * this.#columnWidth, y + at % rows * LINE],
        });
      });
      y += rows * LINE + 8;
    }
    for (const [paragraph, font] of [[printable(title ?? "", 500), BOLD], [caption, TEXT]] as const) {
      for (const text of wrapped(paragraph, font, inner)) this.#lines.push({ text, font, y: (y += LINE) - LINE / 2 });
    }
    this.width = plate.width;
    this.height = y + MARGIN / 2;
  }

  /** At three times the size. */
  png(): Promise<Blob> {
    const canvas = document.createElement("canvas");
    this.#paint(rendererOn(canvas, this, 3));
    return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
  }

  svg(): Blob {
    const draw = new SvgRenderer();
    this.#paint(draw);
    return new Blob([draw.toFile(this.width, this.height, this.plate.caption)], { type: "image/svg+xml" });
  }

  #paint(draw: Renderer): void {
    const { plate, plate: { theme } } = this;
    plate.paint(draw);
    // This covers what reaches below the picture's frame.
    draw.layer("footer");
    draw.style({ fill: theme.paper });
    draw.polygon(boxAt([0, plate.height - 1], this.width, this.height - plate.height + 1));
    draw.layer("legend");
    for (const { symbol, title = "", text, corner: [left, top] } of this.#legend) {
      const x = left + SYMBOL, y = top + LINE / 2, room = this.#columnWidth - SYMBOL - 10;
      symbol?.(draw, [left + 7, y]);
      draw.style({ fill: theme.ink });
      const head = shortened(title, BOLD, room), indent = title ? widthOf(head, BOLD) + 4 : 0;
      if (title) draw.text([x, y], head, BOLD);
      draw.text([x + indent, y], shortened(text, TEXT, room - indent), TEXT);
    }
    draw.layer("caption");
    draw.style({ fill: theme.ink });
    for (const { text, font, y } of this.#lines) draw.text([MARGIN, y], text, font);
  }
}

export function sheetOf(scene: Scene): Sheet {
  const view = projectScene(scene);
  return new Sheet({
    ...scene,
    title: scene.picture.data.title,
    legend: [communityEntries(view), symbolEntries(view)],
    caption: captionOf(scene, view.items.length),
    paint: (draw) => paint(scene, draw),
  });
}

/** Entries for the first of these communities in the order of their numbers, and one that counts any others. */
export function listCommunities<Known extends { id: number }>(all: Known[], entryOf: (one: Known) => Entry): Entry[] {
  const listed = all.slice(0, MOST_LISTED - Number(all.length > MOST_LISTED)).sort((a, b) => a.id - b.id);
  const more = counted(all.length - listed.length, "more community", "more communities");
  return [...listed.map(entryOf), ...all.length > listed.length ? [{ text: `and ${more}; colours repeat` }] : []];
}

export function swatch(fill: string): Entry["symbol"] {
  return (draw, [x, y]) => {
    draw.style({ fill });
    draw.polygon(boxAt([x - 7, y - 4], 14, 8));
  };
}

/** The communities in sight: any that were picked, and those that fill most of the picture. */
function communityEntries(view: Projection): Entry[] {
  const { picture, items, lit, focus, nameOf } = view, { drawing, index, slices, data } = picture;
  const seen = new Set(
    items.filter((item) => lit?.[item] ?? true).flatMap((item) => {
      return picture.isMap ? drawing.items[item] : slices[item].map(({ place }) => place);
    }),
  );
  const holders = lit ? [] : drawing.regions?.toSorted((a, b) => b.r - a.r).flatMap(({ holder }) => holder ?? []) ?? [];
  const inSight = holders.length > 0 ? holders : picture.places.filter((place) => seen.has(place));
  const places = [...new Set([...pickedPlaces(focus), ...inSight])];
  return listCommunities(places.map((place) => ({ place, id: index.communities[place].id })), ({ place }) => {
    const { id, members, stability, marks } = index.communities[place], name = nameOf(place);
    const strongest = name
      ? ""
      : marks?.length
      ? `, ${markLabel(marks[0])}`
      : `, such as ${members.slice(0, 3).map((node) => printable(data.ids[node], 26)).join(", ")}`;
    return {
      symbol: swatch(colourOf(view, place)),
      title: name ? `${id} ${printable(name)}:` : `${id}:`,
      text: `${counted(members.length, "node")}${
        stability === undefined ? "" : `; stability ${stability.toFixed(2)}`
      }${strongest}`,
    };
  });
}

/** The marks that the picture has. */
function symbolEntries({ picture, theme, items, ringed, focus }: Projection): Entry[] {
  if (picture.isMap) return [];
  const { slices, arcs, data: { modes } } = picture, grey = [{ colour: theme.neutral, share: 1 }];
  const pie = [{ colour: theme.neutral, share: 0.65 }, { colour: theme.ink, share: 0.35 }];
  const node = (text: string, slices: typeof grey, isSquare = false): Entry => {
    return { text, symbol: (draw, centre) => paintNode({ draw, theme }, { centre, r: 5.5, isSquare }, slices) };
  };
  const ring: Entry["symbol"] = (draw, centre) => paintRing({ draw, theme }, { centre, r: 3.5 });
  const holed: Entry["symbol"] = (draw, centre) => {
    paintNode({ draw, theme }, { centre, r: 5.5 }, grey);
    paintHole({ draw, theme }, { centre, r: 5.5 });
  };
  const arrow: Entry["symbol"] = (draw, [x, y]) => {
    draw.style({ fill: theme.neutral, stroke: theme.neutral });
    draw.line([x - 7, y], [x, y]);
    paintArrowhead(draw, [x, y], [x + 7, y], 0, 7);
  };
  return [
    ...modes?.names.map((name, side) => node(printable(name), grey, side === 1)) ?? [],
    items.some((item) => slices[item].length > 1) && node("in several communities, by strength", pie),
    items.some((item) => slices[item].length === 0) && node(inNone(picture.data), []),
    items.some((item) => picture.isUnsure(item)) && { symbol: holed, text: "confidence under 50%" },
    ringed.length > 0 && { symbol: ring, text: pickedPlaces(focus).length > 1 ? "in both communities" : "picked" },
    Boolean(arcs) && { symbol: arrow, text: "direction of an arc" },
  ].filter((entry) => entry !== false);
}

/** Broken at spaces. A word that is too long by itself is cut short. */
function wrapped(text: string, font: Font, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, font) <= width) lines[lines.length - 1] = longer;
    else lines.push(shortened(word, font, width));
  }
  return lines;
}

/** Cut short after an item of a list, or else anywhere. */
export function shortened(text: string, font: Font, width: number): string {
  let short = text;
  while (widthOf(short, font) > width && short.includes(", ")) short = short.slice(0, short.lastIndexOf(", "));
  for (let length = short.length - 1; length > 0 && widthOf(short, font) > width; length--) {
    short = printable(text, length);
  }
  return short;
}
