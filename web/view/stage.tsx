import { counted, grouped, listed, printable } from "../../core/wording.ts";
import { download } from "./parts.tsx";
import type { Point } from "./picture/pens.ts";
import { Viewport } from "./picture/viewport.ts";
import { type JSX, useLayoutEffect, useRef, useState } from "./preact.ts";
import { NO_FOCUS, nodeFocus, type Tour } from "./tour.ts";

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

/** The picture, with its controls and its caption. `followsFocus` moves the camera to a new focus. */
export function Stage({ tour, followsFocus }: { tour: Tour; followsFocus: boolean }): JSX.Element {
  const { atlas, picture, focus, theme } = tour, caption = captionOf(tour);
  const frame = useRef<HTMLDivElement>(null), viewport = useRef<Viewport>(null);
  const [hover, setHover] = useState<{ at: Point; item?: number }>();
  useLayoutEffect(() => {
    viewport.current = new Viewport(frame.current!, frame.current!.querySelector("canvas")!);
    return () => viewport.current!.close();
  }, []);
  useLayoutEffect(() => viewport.current!.show({ picture, ids: atlas.ids, focus, theme }), [picture, focus, theme]);
  useLayoutEffect(() => {
    setHover(undefined);
    if (followsFocus) viewport.current!.fit(picture.drawing.items.length > 200 ? picture.lit(focus) : undefined);
  }, [focus]);

  const pointedAt = ({ offsetX, offsetY }: MouseEvent) => {
    const at: Point = [offsetX, offsetY];
    return { at, item: viewport.current!.itemAt(at) };
  };
  const onClick = (event: MouseEvent) => {
    const { item } = pointedAt(event), isOpened = picture.drawing !== atlas.drawing;
    if (item !== undefined) tour.pick(picture.isMap ? { places: [item] } : nodeFocus(tour, item), true);
    else if (!isOpened) tour.pick(NO_FOCUS, true);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](viewport.current!);
  };
  const press = (key: string) => () => KEYS[key](viewport.current!);
  return (
    <figure class="stage">
      <div class="tools">
        {picture.drawing !== atlas.drawing && (
          <button type="button" class="primary" onClick={() => (tour.pick(NO_FOCUS), frame.current!.focus())}>
            Back to the map
          </button>
        )}
        <button type="button" aria-label="Zoom in" onClick={press("+")}>+</button>
        <button type="button" aria-label="Zoom out" onClick={press("-")}>−</button>
        <button type="button" onClick={press("0")}>Fit</button>
        <button
          type="button"
          aria-label="Download PNG"
          class="apart"
          onClick={async () => download("communities.png", await viewport.current!.png())}
        >
          ↓ PNG
        </button>
        <button
          type="button"
          aria-label="Download SVG"
          onClick={() => download("communities.svg", viewport.current!.svg())}
        >
          ↓ SVG
        </button>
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
            {tipOf(tour, hover.item)}
          </div>
        )}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

function tipOf({ atlas: { ids }, chart, picture }: Tour, item: number): JSX.Element {
  if (picture.isMap) {
    const { id, kind, members } = chart.communities[item];
    return (
      <>
        <b>Community {id}</b> {kind}, {counted(members.length, "node")}:{" "}
        {members.slice(0, 3).map((node) => printable(ids[node], 24)).join(", ")}
      </>
    );
  }
  const shares = chart.membershipsOf(item).slice(0, 6).map(({ place, share }) => {
    return `${chart.communities[place].id} (${Math.round(100 * share)}%)`;
  });
  return (
    <>
      <b>{printable(ids[item])}</b> in {shares.join(", ") || "no community"}
      {chart.placesOf(item).length > 6 && ", …"}
    </>
  );
}

function captionOf({ atlas, chart: { communities }, picture, opened }: Tour): string {
  const { drawing: { items, regions }, isMap } = picture;
  if (isMap) {
    const some = items.length < communities.length ? `the ${grouped(items.length)} largest of ` : "";
    return `A map of ${some}${counted(communities.length, "community", "communities")}; pick one to open it. ` +
      "A disc's area goes with its nodes, and a broad community is pale. " +
      (regions ? "A ring or a broad community holds those that lie mostly in one part of the graph. " : "") +
      "Bands are the strongest ties.";
  }
  const size = new Set(opened.flatMap((place) => communities[place].members)).size;
  const names = `${opened.length > 1 ? "Communities" : "Community"} ${
    listed(opened.map((place) => `${communities[place].id}`), "and")
  }: `;
  const start = picture.drawing === atlas.drawing
    ? ""
    : opened.length === 0
    ? "A node in no community, and its neighbours: "
    : names;
  return `${start}${
    items.length < size
      ? `the ${grouped(items.length)} strongest of ${counted(size, "node")}`
      : counted(items.length, "node")
  }` +
    ", laid out by community. Numbered outlines surround the strong members of the larger communities. " +
    `A node grows with its edges${
      atlas.facts.overlappingNodes > 0 ? ", and one in several communities is a pie of its strengths" : ""
    }.` +
    (atlas.unassigned.length > 0 ? " A hollow one is in none." : "");
}
