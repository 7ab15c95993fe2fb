import { escaped } from "../../../core/writers/xml/text.ts";

export type Point = [x: number, y: number];

interface ShapeStyle {
  fill?: string;
  stroke?: string;
  /** Of the stroke. */
  width?: number;
  alpha?: number;
  /** Of the fill, where it differs. */
  fillAlpha?: number;
}

export interface Font {
  size: number;
  isBold?: boolean;
  /** Whether a text starts at its point, and is not centred on it. */
  isFlushLeft?: boolean;
}

/** What a picture is painted with, in pixels: the screen's canvas, or an SVG file. */
export interface Renderer {
  /** Starts a part of the picture, which an editor can then select by this name. */
  layer(name: string): void;
  /** Sets the style of the shapes that follow. */
  style(style: ShapeStyle): void;
  line(from: Point, to: Point): void;
  disc(centre: Point, r: number): void;
  /** The part of a disc between two turns, clockwise from the top. */
  wedge(centre: Point, r: number, from: number, to: number): void;
  polygon(corners: Point[]): void;
  /** What lies within an odd number of the rings. */
  area(rings: Point[][]): void;
  /** With the stroke as a halo. The point is halfway up the text. */
  text(point: Point, text: string, font: Font): void;
}

const FAMILY = "Helvetica, Arial, sans-serif";

let ruler: CanvasRenderingContext2D | undefined;

export function widthOf(text: string, font: Font): number {
  ruler ??= document.createElement("canvas").getContext("2d")!;
  ruler.font = cssOf(font);
  return ruler.measureText(text).width;
}

/** The corners of a rectangle, from its top left one. */
export function boxAt([x, y]: Point, width: number, height: number): Point[] {
  return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
}

export class CanvasRenderer implements Renderer {
  #style: ShapeStyle = {};

  constructor(readonly context: CanvasRenderingContext2D) {
    context.lineJoin = "round";
  }

  layer(): void {}

  style(style: ShapeStyle): void {
    const { context } = this, { fill, stroke, width = 1, alpha = 1 } = style;
    this.#style = style;
    if (fill) context.fillStyle = fill;
    if (stroke) context.strokeStyle = stroke;
    context.lineWidth = width;
    context.globalAlpha = alpha;
  }

  line(from: Point, to: Point): void {
    this.#trace((context) => {
      context.moveTo(...from);
      context.lineTo(...to);
    });
  }

  disc(centre: Point, r: number): void {
    this.#trace((context) => context.arc(...centre, r, 0, 2 * Math.PI));
  }

  wedge(centre: Point, r: number, from: number, to: number): void {
    this.#trace((context) => {
      context.moveTo(...centre);
      context.arc(...centre, r, angleOf(from), angleOf(to));
      context.closePath();
    });
  }

  polygon(corners: Point[]): void {
    this.area([corners]);
  }

  area(rings: Point[][]): void {
    this.#trace((context) => {
      for (const ring of rings) {
        context.moveTo(...ring[0]);
        for (const corner of ring) context.lineTo(...corner);
        context.closePath();
      }
    });
  }

  text([x, y]: Point, text: string, font: Font): void {
    const { context } = this;
    context.font = cssOf(font);
    context.textAlign = font.isFlushLeft ? "left" : "center";
    if (this.#style.stroke) context.strokeText(text, x, baseline(y, font));
    context.fillText(text, x, baseline(y, font));
  }

  #trace(path: (context: CanvasRenderingContext2D) => void): void {
    const { context } = this, { fill, stroke, alpha = 1, fillAlpha } = this.#style;
    context.beginPath();
    path(context);
    if (fillAlpha !== undefined) context.globalAlpha = fillAlpha;
    if (fill) context.fill("evenodd");
    if (fillAlpha !== undefined) context.globalAlpha = alpha;
    if (stroke) context.stroke();
  }
}

/** Clears a canvas, and gives it `density` pixels for each one of this size. */
export function rendererOn(
  canvas: HTMLCanvasElement,
  { width, height }: Record<"width" | "height", number>,
  density: number,
): CanvasRenderer {
  Object.assign(canvas, { width: Math.max(1, width * density), height: Math.max(1, height * density) });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.scale(density, density);
  return new CanvasRenderer(context);
}

/** It writes plain SVG 1.1 with presentation attributes, which all viewers and editors read alike. */
export class SvgRenderer implements Renderer {
  /** Each layer's runs of shapes that share a style. */
  readonly #layers: { name: string; runs: { attributes: string; shapes: string[] }[] }[] = [];
  #style: ShapeStyle = {};

  toFile(width: number, height: number, description: string): string {
    const layers = this.#layers.map(({ name, runs }) => {
      const groups = runs.map(({ attributes, shapes }) => `<g ${attributes}>${shapes.join("")}</g>\n`);
      return `<g id="${name}">\n${groups.join("")}</g>\n`;
    });
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
      `font-family="${FAMILY}" stroke-linejoin="round" fill-rule="evenodd" xml:space="preserve">\n` +
      `<desc>${asText(description)}</desc>\n${layers.join("")}</svg>\n`;
  }

  layer(name: string): void {
    this.#layers.push({ name, runs: [] });
  }

  style(style: ShapeStyle): void {
    const { fill = "none", stroke = "none", width = 1, alpha = 1, fillAlpha = alpha } = style;
    const opacity = fillAlpha < 1 ? ` fill-opacity="${fillAlpha.toFixed(3)}" stroke-opacity="${alpha.toFixed(3)}"` : "";
    const attributes = `fill="${fill}" stroke="${stroke}" stroke-width="${short(width)}"${opacity}`;
    const { runs } = this.#layers.at(-1)!;
    if (runs.at(-1)?.attributes !== attributes) runs.push({ attributes, shapes: [] });
    this.#style = style;
  }

  line(from: Point, to: Point): void {
    this.#add(`<path d="M${from.map(short)}L${to.map(short)}"/>`);
  }

  disc([x, y]: Point, r: number): void {
    this.#add(`<circle cx="${short(x)}" cy="${short(y)}" r="${short(r)}"/>`);
  }

  wedge([x, y]: Point, r: number, from: number, to: number): void {
    const rim = (turn: number) => [x + r * Math.cos(angleOf(turn)), y + r * Math.sin(angleOf(turn))].map(short);
    const arc = (turn: number) => `A${short(r)},${short(r)} 0 0 1 ${rim(turn)}`;
    this.#add(`<path d="M${short(x)},${short(y)}L${rim(from)}${arc((from + to) / 2)}${arc(to)}Z"/>`);
  }

  polygon(corners: Point[]): void {
    this.#add(`<polygon points="${pointsOf(corners)}"/>`);
  }

  area(rings: Point[][]): void {
    this.#add(`<path d="${rings.map((ring) => `M${pointsOf(ring)}Z`).join("")}"/>`);
  }

  /** The halo is a text of its own, since some editors ignore `paint-order`. */
  text([x, y]: Point, text: string, font: Font): void {
    const manner = `${font.isBold ? ' font-weight="bold"' : ""}${font.isFlushLeft ? "" : ' text-anchor="middle"'}`;
    const start = `<text x="${short(x)}" y="${short(baseline(y, font))}" font-size="${short(font.size)}"${manner}`;
    if (this.#style.stroke) this.#add(`${start} fill="none">${asText(text)}</text>`);
    this.#add(`${start} stroke="none">${asText(text)}</text>`);
  }

  #add(shape: string): void {
    this.#layers.at(-1)!.runs.at(-1)!.shapes.push(shape);
  }
}

function cssOf({ size, isBold }: Font): string {
  return `${isBold ? "bold " : ""}${size}px ${FAMILY}`;
}

function asText(text: string): string {
  return escaped(text.toWellFormed().replace(/[\ufffe\uffff]/g, "\ufffd"));
}

function pointsOf(corners: Point[]): string {
  return corners.map((corner) => corner.map(short)).join(" ");
}

function angleOf(turn: number): number {
  return 2 * Math.PI * (turn - 0.25);
}

function baseline(middle: number, { size }: Font): number {
  return middle + 0.35 * size;
}

function short(value: number): number {
  return Math.round(100 * value) / 100;
}
