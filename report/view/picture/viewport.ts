// @ts-types="npm:@types/d3-selection@3.0.14"
import { select, type Selection } from "npm:d3-selection@3.0.1";
// @ts-types="npm:@types/d3-zoom@3.0.9"
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "npm:d3-zoom@3.0.1";
import { paint } from "./paint.ts";
import { type Point, rendererOn } from "./renderers.ts";
import type { Content, Scene } from "./scene.ts";
import { type Sheet, sheetOf } from "./sheet.ts";

type Size = Pick<Scene, "width" | "height">;

/** What is in sight, in terms that hold for a frame of any size. */
export interface Camera {
  /** The point of the drawing that is in the middle of the frame. */
  x: number;
  y: number;
  /** 1 where all of the drawing just fits. */
  zoom: number;
}

/** Pixels around a picture that is fitted to the canvas, and how far a small one is enlarged. */
const MARGIN = 24, LARGEST_FIT = 4.4;
/** A picture that takes longer than this to paint is only shifted while it is dragged, and painted after a pause. */
const FRAME_MS = 25, PAUSE_MS = 120;

/** A canvas that shows a picture, and lets it be dragged and zoomed. */
export class Viewport {
  /** Called when the reader has moved the picture. */
  onCamera?: (camera: Camera) => void;
  readonly #zoom = zoom<HTMLElement, unknown>().clickDistance(4)
    .on("zoom", (event) => this.#moved(event))
    .on("end", ({ sourceEvent }) => sourceEvent && this.#report());
  readonly #resizes = new ResizeObserver(() => this.#aim());
  readonly #selection: Selection<HTMLElement, unknown, null, undefined>;
  #content?: Content;
  /** Absent while the focus is fitted to the frame. */
  #camera?: Camera;
  /** What is on the canvas. */
  #painted?: Scene & { milliseconds: number };
  #timer?: ReturnType<typeof setTimeout>;

  /** The `frame` takes the pointer, and stays still while the canvas in it is shifted. */
  constructor(readonly frame: HTMLElement, readonly canvas: HTMLCanvasElement) {
    this.#selection = select(frame).call(this.#zoom);
    this.#resizes.observe(frame);
  }

  /** Rounded, to fit in an address. */
  get camera(): Camera {
    const now = zoomTransform(this.frame),
      [x, y] = this.#turned(now.invert([this.#size.width / 2, this.#size.height / 2]));
    return { x: Number(x.toFixed(2)), y: Number(y.toFixed(2)), zoom: Number((now.k / this.#fitting().k).toFixed(4)) };
  }

  show(content: Content, camera?: Camera): void {
    this.#content = content;
    this.#camera = camera;
    this.#aim();
  }

  /** Brings all of the picture into view. */
  fit(): void {
    this.#zoom.transform(this.#selection, this.#fitting());
    this.#report();
  }

  zoomBy(factor: number): void {
    this.#zoom.scaleBy(this.#selection, factor);
    this.#report();
  }

  /** By pixels. */
  panBy(right: number, down: number): void {
    const { k } = zoomTransform(this.frame);
    this.#zoom.translateBy(this.#selection, right / k, down / k);
    this.#report();
  }

  /** The node or community at a point of the frame. */
  itemAt(point: Point): number | undefined {
    const camera = zoomTransform(this.frame);
    return this.#content?.picture.itemAt(this.#turned(camera.invert(point)), 4 / camera.k);
  }

  /** What is in view, with a legend and a caption. */
  sheet(): Sheet {
    return sheetOf(this.#scene());
  }

  close(): void {
    this.#resizes.disconnect();
    clearTimeout(this.#timer);
  }

  #scene(): Scene {
    return { ...this.#content!, ...this.#size, camera: zoomTransform(this.frame), isUpright: this.#isUpright };
  }

  get #size(): Size {
    return { width: this.frame.clientWidth, height: this.frame.clientHeight };
  }

  get #isUpright(): boolean {
    return this.#size.height > 1.15 * this.#size.width;
  }

  /** From the drawing's axes to the frame's, or back. */
  #turned([x, y]: Point): Point {
    return this.#isUpright ? [y, x] : [x, y];
  }

  /** What brings all of the picture into view, or the items that are lit. */
  #fitting(lit?: boolean[]): ZoomTransform {
    const { width, height } = this.#size, margin = Math.min(MARGIN, width / 16);
    const [[left, top], [right, bottom]] = this.#content!.picture.bounds(lit).map((corner) => this.#turned(corner));
    const k = Math.min((width - 2 * margin) / (right - left), (height - 2 * margin) / (bottom - top), LARGEST_FIT);
    return this.#centredOn((left + right) / 2, (top + bottom) / 2, k);
  }

  #centredOn(x: number, y: number, k: number): ZoomTransform {
    return zoomIdentity.translate(this.#size.width / 2, this.#size.height / 2).scale(k).translate(-x, -y);
  }

  #aim(): void {
    if (!this.#content || this.#size.width === 0) return;
    const { picture, focus } = this.#content, camera = this.#camera, { k } = this.#fitting();
    const aimed = camera
      ? this.#centredOn(...this.#turned([camera.x, camera.y]), k * camera.zoom)
      : this.#fitting(picture.drawing.items.length > 100 ? picture.lit(focus) : undefined);
    this.#zoom.scaleExtent([k / 2, 12]).transform(this.#selection, aimed);
  }

  #report(): void {
    this.#camera = this.camera;
    this.onCamera?.(this.#camera);
  }

  #moved({ sourceEvent }: D3ZoomEvent<HTMLElement, unknown>): void {
    if (!sourceEvent || !this.#painted || this.#painted.milliseconds < FRAME_MS) return this.#paintIn(0);
    const then = this.#painted.camera, now = zoomTransform(this.frame), scale = now.k / then.k;
    this.canvas.style.transform = `translate(${now.x - scale * then.x}px, ${now.y - scale * then.y}px) scale(${scale})`;
    this.#paintIn(PAUSE_MS);
  }

  #paintIn(delay: number): void {
    clearTimeout(this.#timer);
    this.frame.ariaBusy = "true";
    this.#timer = setTimeout(() => {
      const start = performance.now(), scene = this.#scene(), draw = rendererOn(this.canvas, scene, devicePixelRatio);
      paint(scene, draw);
      // Reading a pixel waits until the canvas has really been painted.
      draw.context.getImageData(0, 0, 1, 1);
      this.canvas.style.transform = "";
      this.#painted = { ...scene, milliseconds: performance.now() - start };
      this.frame.ariaBusy = "false";
    }, delay);
  }
}
