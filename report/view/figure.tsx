import { counted, printable } from "../../core/text/wording.ts";
import { captionOf } from "./caption.ts";
import { LevelSwitch } from "./level_switch.tsx";
import { download } from "./parts.tsx";
import type { Point } from "./picture/renderers.ts";
import { Viewport } from "./picture/viewport.ts";
import { type JSX, useLayoutEffect, useRef, useState } from "./preact.ts";
import { NO_FOCUS, nodeFocus, useView, type ViewState } from "./view_state.ts";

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

/** The picture, with its controls and its caption. */
export function Figure(): JSX.Element {
  const view = useView(), { data, picture, focus, opened, theme } = view;
  const caption = captionOf(view);
  const frame = useRef<HTMLDivElement>(null), viewport = useRef<Viewport>(null);
  const [hover, setHover] = useState<{ at: Point; item?: number }>();
  useLayoutEffect(() => {
    viewport.current = new Viewport(frame.current!, frame.current!.querySelector("canvas")!);
    return () => viewport.current!.close();
  }, []);
  useLayoutEffect(() => viewport.current!.show({ picture, ids: data.ids, focus, theme }), [picture, focus, theme]);
  useLayoutEffect(() => setHover(undefined), [picture, focus]);
  useLayoutEffect(() => {
    if (!view.inPlace) viewport.current!.fit(picture.drawing.items.length > 200 ? picture.lit(focus) : undefined);
  }, [focus]);

  const pointedAt = ({ offsetX, offsetY }: MouseEvent) => {
    const at: Point = [offsetX, offsetY];
    return { at, item: viewport.current!.itemAt(at) };
  };
  const onClick = (event: MouseEvent) => {
    const { item } = pointedAt(event);
    if (item !== undefined) view.pick(picture.isMap ? { places: [item] } : nodeFocus(view, item), true);
    else if (!opened) view.pick(NO_FOCUS, true);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](viewport.current!);
  };
  const press = (key: string) => () => KEYS[key](viewport.current!);
  const save = (type: "png" | "svg") => async () => download(`communities.${type}`, await viewport.current![type]());
  const goBack = () => {
    view.pick(NO_FOCUS);
    frame.current!.focus();
  };
  return (
    <figure class="stage">
      <LevelSwitch />
      <div class="tools">
        {opened && <button type="button" class="primary" onClick={goBack}>Back to the map</button>}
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
            {tipOf(view, hover.item)}
          </div>
        )}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

function tipOf({ data: { ids }, index, picture }: ViewState, item: number): JSX.Element {
  if (picture.isMap) {
    const { id, kind, members } = index.communities[item];
    return (
      <>
        <b>Community {id}</b> {kind}, {counted(members.length, "node")}:{" "}
        {members.slice(0, 3).map((node) => printable(ids[node], 24)).join(", ")}
      </>
    );
  }
  const shares = index.membershipsOf(item).slice(0, 6).map(({ place, share }) => {
    return `${index.communities[place].id} (${Math.round(100 * share)}%)`;
  });
  return (
    <>
      <b>{printable(ids[item])}</b> in {shares.join(", ") || "no community"}
      {index.placesOf(item).length > 6 && ", …"}
    </>
  );
}
