// @ts-types="npm:@types/d3-selection@3.0.14"
import { select, type Selection } from "npm:d3-selection@3.0.1";
// @ts-types="npm:@types/d3-zoom@3.0.9"
import { zoom, zoomIdentity, zoomTransform } from "npm:d3-zoom@3.0.1";
import { paint } from "./paint.ts";
import { CanvasRenderer, type Point, SvgRenderer } from "./renderers.ts";
import type { Scene } from "./scene.ts";

type Content = Pick<Scene, "picture" | "ids" | "focus" | "theme">;

/** Pixels around a picture that is fitted to the canvas, and how far a small one is enlarged. */
const MARGIN = 32, LARGEST_FIT = 4.4;
/** A picture that takes longer than this to paint is only shifted while it is dragged, and painted after a pause. */
const FRAME_MS = 25, PAUSE_MS = 120;

/** A canvas that shows a picture, and lets it be dragged and zoomed. */
export class Viewport {
  readonly #zoom = zoom<HTMLElement, unknown>().clickDistance(4).on("zoom", () => this.#moved());
  readonly #resizes = new ResizeObserver(() => this.#resized());
  readonly #selection: Selection<HTMLElement, unknown, null, undefined>;
  #content?: Content;
  /** The items that were last fitted to the canvas. */
  #fitted?: boolean[];
  /** The frame's width and the window's height at that time. */
  #room = "";
  /** What is on the canvas. */
  #painted?: Scene & { milliseconds: number };
  #timer?: ReturnType<typeof setTimeout>;

  /** The `frame` takes the pointer, and stays still while the canvas in it is shifted. */
  constructor(readonly frame: HTMLElement, readonly canvas: HTMLCanvasElement) {
    this.#selection = select(frame).call(this.#zoom);
    this.#resizes.observe(frame);
  }

  /** The camera stays where it is while the drawing is the same, as it is for the levels of one set of nodes. */
  show(content: Content): void {
    const isNew = content.picture.drawing !== this.#content?.picture.drawing;
    this.#content = content;
    if (isNew) this.fit();
    else this.#paintIn(0);
  }

  /** Brings all of the picture into view, or the items that are lit. */
  fit(lit?: boolean[]): void {
    const { clientWidth: width, clientHeight: height } = this.frame;
    if (!this.#content || width === 0) return;
    const framing = (lit?: boolean[]) => {
      const [[left, top], [right, bottom]] = this.#content!.picture.bounds(lit), margin = Math.min(MARGIN, width / 16);
      const k = Math.min((width - 2 * margin) / (right - left), (height - 2 * margin) / (bottom - top), LARGEST_FIT);
      return zoomIdentity.translate(width / 2, height / 2).scale(k).translate(-(left + right) / 2, -(top + bottom) / 2);
    };
    this.#room = this.#measureRoom();
    this.#zoom.scaleExtent([framing().k / 2, 12]).transform(this.#selection, framing(lit));
    this.#fitted = lit;
    this.#paintIn(0);
  }

  zoomBy(factor: number): void {
    this.#zoom.scaleBy(this.#selection, factor);
  }

  /** By pixels. */
  panBy(right: number, down: number): void {
    const { k } = zoomTransform(this.frame);
    this.#zoom.translateBy(this.#selection, right / k, down / k);
  }

  /** The node or community at a point of the frame. */
  itemAt(point: Point): number | undefined {
    const camera = zoomTransform(this.frame);
    return this.#content?.picture.itemAt(camera.invert(point), 4 / camera.k);
  }

  /** What is in view, at three times the size. */
  png(): Promise<Blob> {
    const canvas = document.createElement("canvas");
    paintOn(canvas, this.#scene(), 3);
    return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
  }

  svg(): Blob {
    const draw = new SvgRenderer(), scene = this.#scene();
    paint(scene, draw);
    return new Blob([draw.toFile(scene.width, scene.height)], { type: "image/svg+xml" });
  }

  close(): void {
    this.#resizes.disconnect();
    clearTimeout(this.#timer);
  }

  #scene(): Scene {
    const { clientWidth: width, clientHeight: height } = this.frame;
    return { ...this.#content!, width, height, camera: zoomTransform(this.frame) };
  }

  #measureRoom(): string {
    return `${this.frame.clientWidth} ${innerHeight}`;
  }

  /** A caption that gains a line, as it may on a switch of level, resizes the frame too. The camera stays then. */
  #resized(): void {
    if (this.#measureRoom() === this.#room) this.#paintIn(0);
    else this.fit(this.#fitted);
  }

  #moved(): void {
    if (!this.#painted || this.#painted.milliseconds < FRAME_MS) return this.#paintIn(0);
    const then = this.#painted.camera, now = zoomTransform(this.frame), scale = now.k / then.k;
    this.canvas.style.transform = `translate(${now.x - scale * then.x}px, ${now.y - scale * then.y}px) scale(${scale})`;
    this.#paintIn(PAUSE_MS);
  }

  #paintIn(delay: number): void {
    clearTimeout(this.#timer);
    this.frame.ariaBusy = "true";
    this.#timer = setTimeout(() => {
      const start = performance.now(), scene = this.#scene();
      // Reading a pixel waits until the canvas has really been painted.
      paintOn(this.canvas, scene, devicePixelRatio).getImageData(0, 0, 1, 1);
      this.canvas.style.transform = "";
      this.#painted = { ...scene, milliseconds: performance.now() - start };
      this.frame.ariaBusy = "false";
    }, delay);
  }
}

function paintOn(canvas: HTMLCanvasElement, scene: Scene, density: number): CanvasRenderingContext2D {
  Object.assign(canvas, { width: Math.max(1, scene.width * density), height: Math.max(1, scene.height * density) });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.scale(density, density);
  paint(scene, new CanvasRenderer(context));
  return context;
}
