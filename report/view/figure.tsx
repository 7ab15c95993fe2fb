import { counted, printable } from "../../core/text/wording.ts";
import { captionOf } from "./caption.ts";
import type { Focus, Picture } from "./picture/picture.ts";
import type { Point } from "./picture/renderers.ts";
import { type Camera, Viewport } from "./picture/viewport.ts";
import { type ComponentChildren, type JSX, useLayoutEffect, useMemo, useRef, useState } from "./preact.ts";
import { inNone } from "./provenance.ts";
import { download } from "./saving.ts";
import type { Theme } from "./theme.tsx";

const STEP = 80, ZOOM = 1.5;

const KEYS: Record<string, (viewport: Viewport) => void> = {
  "ArrowLeft": (viewport) => viewport.panBy(STEP, 0),
  "ArrowRight": (viewport) => viewport.panBy(-STEP, 0),
  "ArrowUp": (viewport) => viewport.panBy(0, STEP),
  "ArrowDown": (viewport) => viewport.panBy(0, -STEP),
  "+": (viewport) => viewport.zoomBy(ZOOM),
  "=": (viewport) => viewport.zoomBy(ZOOM),
  "-": (viewport) => viewport.zoomBy(1 / ZOOM),
  "0": (viewport) => viewport.fit(),
};

export interface FigureProps {
  picture: Picture;
  /** What is highlighted in it. */
  focus: Focus;
  theme: Theme;
  /** Without one, the focus is fitted to the frame. */
  camera?: Camera;
  /** Called when the reader has moved the picture, and just before `onPick`, so that a click leaves it where it is. */
  onCamera(camera: Camera): void;
  /** The node that was clicked or, in a map, the community's place. Undefined for a click on the background. */
  onPick(item?: number): void;
  /** The name that the reader gave a community, if any. The picture is painted again when this function changes. */
  nameOf(place: number): string | undefined;
  /** Of the exported files, without the ending. */
  fileName: string;
  /** Buttons that stand before the figure's own. */
  tools?: ComponentChildren;
  /** What stands above the buttons. */
  children?: ComponentChildren;
}

/** The picture, with its controls and its caption. It keeps no state but what the pointer is over. */
export function Figure(props: FigureProps): JSX.Element {
  const { picture, focus, theme, camera, nameOf } = props,
    caption = useMemo(() => captionOf(props), [picture, focus, nameOf]);
  const frame = useRef<HTMLDivElement>(null), viewport = useRef<Viewport>(null);
  const [hover, setHover] = useState<{ at: Point; item?: number }>();
  useLayoutEffect(() => {
    viewport.current = new Viewport(frame.current!, frame.current!.querySelector("canvas")!);
    return () => viewport.current!.close();
  }, []);
  useLayoutEffect(() => void (viewport.current!.onCamera = props.onCamera));
  useLayoutEffect(() => viewport.current!.show({ picture, focus, theme, nameOf }, camera), [
    picture,
    focus,
    theme,
    nameOf,
    camera,
  ]);
  useLayoutEffect(() => setHover(undefined), [picture, focus]);

  const pointedAt = ({ offsetX, offsetY }: MouseEvent) => {
    const at: Point = [offsetX, offsetY];
    return { at, item: viewport.current!.itemAt(at) };
  };
  const onClick = (event: MouseEvent) => {
    props.onCamera(viewport.current!.camera);
    props.onPick(pointedAt(event).item);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](viewport.current!);
  };
  const press = (key: string) => () => KEYS[key](viewport.current!);
  const save = (type: "png" | "svg") => async () =>
    download(`${props.fileName}.${type}`, await viewport.current!.sheet()[type]());
  return (
    <figure class="stage">
      {props.children}
      <div class="tools">
        {props.tools}
        <button type="button" aria-label="Zoom in" onClick={press("+")}>+</button>
        <button type="button" aria-label="Zoom out" onClick={press("-")}>−</button>
        <button type="button" onClick={press("0")}>Fit</button>
        <button type="button" aria-label="Download PNG" class="apart" onClick={save("png")}>↓ PNG</button>
        <button type="button" aria-label="Download SVG" onClick={save("svg")}>↓ SVG</button>
      </div>
      <div
        ref={frame}
        class={hover?.item === undefined ? "frame" : "frame pointing"}
        tabIndex={0}
        role="img"
        aria-label={`${caption} The arrow keys move it, plus and minus zoom, and 0 fits it.`}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => setHover(event.buttons ? undefined : pointedAt(event))}
        onPointerLeave={() => setHover(undefined)}
      >
        <canvas />
        {hover?.item !== undefined && (
          <div class="tip" style={{ "--x": `${hover.at[0]}px`, "--y": `${hover.at[1]}px` }}>
            {tipOf(picture, hover.item)}
          </div>
        )}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

function tipOf({ data, data: { ids }, index, isMap }: Picture, item: number): JSX.Element {
  if (isMap) {
    const { id, kind, members, stability } = index.communities[item];
    return (
      <>
        <b>Community {id}</b> {kind}, {counted(members.length, "node")}
        {stability !== undefined && `, stability ${stability.toFixed(2)}`}:{" "}
        {members.slice(0, 3).map((node) => printable(ids[node], 24)).join(", ")}
      </>
    );
  }
  const shares = index.membershipsOf(item).slice(0, 6).map(({ place, share }) => {
    return `${index.communities[place].id} (${Math.round(100 * share)}%)`;
  });
  return (
    <>
      <b>{printable(ids[item])}</b> {shares.length > 0 ? `in ${shares.join(", ")}` : inNone(data)}
      {index.placesOf(item).length > 6 && ", …"}
    </>
  );
}
