import { escaped } from "../../../core/writers/xml/text.ts";

export type Point = [x: number, y: number];

interface ShapeStyle {
  fill?: string;
  stroke?: string;
  /** Of the stroke. */
  width?: number;
  alpha?: number;
}

/** What a picture is painted with, in pixels: the screen's canvas, or an SVG file. */
export interface Renderer {
  /** Sets the style of the shapes that follow. */
  style(style: ShapeStyle): void;
  line(from: Point, to: Point): void;
  disc(centre: Point, r: number): void;
  /** The part of a disc between two turns, clockwise from the top. */
  wedge(centre: Point, r: number, from: number, to: number): void;
  polygon(corners: Point[]): void;
  /** Centred, with the stroke as a halo. */
  text(centre: Point, text: string, size: number, isBold?: boolean): void;
}

const FAMILY = "Helvetica, Arial, sans-serif";

export function fontOf(size: number, isBold = false): string {
  return `${isBold ? "bold " : ""}${size}px ${FAMILY}`;
}

export class CanvasRenderer implements Renderer {
  #style: ShapeStyle = {};

  constructor(readonly context: CanvasRenderingContext2D) {
    Object.assign(context, { textAlign: "center", lineJoin: "round" });
  }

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
    this.#trace((context) => {
      for (const corner of corners) context.lineTo(...corner);
      context.closePath();
    });
  }

  text([x, y]: Point, text: string, size: number, isBold?: boolean): void {
    this.context.font = fontOf(size, isBold);
    if (this.#style.stroke) this.context.strokeText(text, x, baseline(y, size));
    this.context.fillText(text, x, baseline(y, size));
  }

  #trace(path: (context: CanvasRenderingContext2D) => void): void {
    const { context } = this;
    context.beginPath();
    path(context);
    if (this.#style.fill) context.fill();
    if (this.#style.stroke) context.stroke();
  }
}

export class SvgRenderer implements Renderer {
  readonly #parts: string[] = [];
  #style: ShapeStyle = {};

  toFile(width: number, height: number): string {
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
      `font-family="${FAMILY}" text-anchor="middle" stroke-linejoin="round"><g>${this.#parts.join("")}</g></svg>\n`;
  }

  style(style: ShapeStyle): void {
    const { fill = "none", stroke = "none", width = 1, alpha = 1 } = style;
    this.#style = style;
    const opacity = alpha < 1 ? ` fill-opacity="${alpha.toFixed(3)}" stroke-opacity="${alpha.toFixed(3)}"` : "";
    this.#parts.push(`</g>\n<g fill="${fill}" stroke="${stroke}" stroke-width="${short(width)}"${opacity}>`);
  }

  line(from: Point, to: Point): void {
    this.#parts.push(`<path d="M${from.map(short)}L${to.map(short)}"/>`);
  }

  disc([x, y]: Point, r: number): void {
    this.#parts.push(`<circle cx="${short(x)}" cy="${short(y)}" r="${short(r)}"/>`);
  }

  wedge([x, y]: Point, r: number, from: number, to: number): void {
    const rim = (turn: number) => [x + r * Math.cos(angleOf(turn)), y + r * Math.sin(angleOf(turn))].map(short);
    const arc = (turn: number) => `A${short(r)},${short(r)} 0 0 1 ${rim(turn)}`;
    this.#parts.push(`<path d="M${short(x)},${short(y)}L${rim(from)}${arc((from + to) / 2)}${arc(to)}Z"/>`);
  }

  polygon(corners: Point[]): void {
    this.#parts.push(`<polygon points="${corners.map((corner) => corner.map(short)).join(" ")}"/>`);
  }

  /** The halo is a text of its own, since some editors ignore `paint-order`. */
  text([x, y]: Point, text: string, size: number, isBold?: boolean): void {
    const weight = isBold ? ' font-weight="bold"' : "";
    const start = `<text x="${short(x)}" y="${short(baseline(y, size))}" font-size="${size}"${weight}`;
    const end = `>${escaped(text.toWellFormed().replace(/[\ufffe\uffff]/g, "\ufffd"))}</text>`;
    this.#parts.push(this.#style.stroke ? `${start} fill="none"${end}` : "", `${start} stroke="none"${end}`);
  }
}

function angleOf(turn: number): number {
  return 2 * Math.PI * (turn - 0.25);
}

function baseline(middle: number, size: number): number {
  return middle + 0.35 * size;
}

function short(value: number): number {
  return Math.round(100 * value) / 100;
}
