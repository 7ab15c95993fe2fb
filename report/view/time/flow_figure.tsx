import { counted } from "../../../core/text/wording.ts";
import type { ReportData } from "../../report_data.ts";
import { currentAddress, useAddress, visit } from "../address.ts";
import { rendererOn } from "../picture/renderers.ts";
import type { Entry } from "../picture/sheet.ts";
import { type JSX, useLayoutEffect, useMemo, useRef, useState } from "../preact.ts";
import { download } from "../saving.ts";
import { MOST } from "./excerpt.ts";
import { type Bar, type FlowLayout, layOutFlow } from "./flow_layout.ts";
import { flowCaption, flowSheet, symbolEntries } from "./flow_sheet.ts";
import { titleOf } from "./history.ts";
import { type FlowContent, paintFlow } from "./paint_flow.ts";
import { PeriodBar } from "./period_bar.tsx";
import { follow, nearIn, openPeriod } from "./place.ts";

/** How far beside a bar a click still picks it. */
const SLACK = 5;
const SYMBOL = { width: 16, height: 16 };

interface FlowFigureProps {
  content: FlowContent;
  data: ReportData;
  fileName: string;
}

/** The flow diagram, with its controls and its caption. It scrolls where it needs more room than it has. */
export function FlowFigure({ content, data, fileName }: FlowFigureProps): JSX.Element {
  const { excerpt, excerpt: { history, first, last }, followed, nameOfNumber } = content;
  const frame = useRef<HTMLDivElement>(null), canvas = useRef<HTMLCanvasElement>(null);
  const [{ width, height }, setRoom] = useState({ width: 0, height: 0 }), [hovered, setHovered] = useState<Bar>();
  const layout = useMemo(() => layOutFlow(excerpt, { width, height }, nameOfNumber), [
    excerpt,
    width,
    height,
    nameOfNumber,
  ]);
  useLayoutEffect(() => {
    const measure = () => setRoom({ width: frame.current!.clientWidth, height: frame.current!.clientHeight });
    const resizes = new ResizeObserver(measure);
    measure();
    resizes.observe(frame.current!);
    return () => resizes.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width > 0) paintFlow(content, layout, rendererOn(canvas.current!, layout, devicePixelRatio), false);
  }, [content, layout]);
  const near = nearIn(useAddress(), history);
  const reveal = (spots: number[]) => {
    const isInSight = (x: number) => Math.abs(x - frame.current!.scrollLeft - width / 2) < (width - layout.step) / 2;
    if (spots.length > 0 && !spots.some(isInSight)) frame.current!.scrollLeft = spots[0] - width / 2;
  };
  useLayoutEffect(() => reveal([layout.columns[near - first].middle]), [near, width > 0]);
  useLayoutEffect(() => {
    reveal(layout.lanes.flat().filter(({ id }) => id === followed).map(({ left }) => left));
  }, [followed, width > 0]);

  const save = (type: "png" | "svg") => async () =>
    download(`${fileName}-flow.${type}`, await flowSheet(content, data)[type]());
  const page = (title: string, isPossible: boolean, to: number) => (
    <button
      type="button"
      aria-disabled={!isPossible}
      onClick={() => isPossible && visit({ ...currentAddress(), near: history.periods[to].label })}
    >
      {title}
    </button>
  );
  const caption = flowCaption(content);
  return (
    <figure class="stage">
      <div class="tools">
        <PeriodBar history={history} />
        {history.periods.length > MOST.periods && (
          <>
            {page("Earlier", first > 0, first)}
            {page("Later", last + 1 < history.periods.length, last + 1)}
          </>
        )}
        <button type="button" aria-label="Download PNG" class="apart" onClick={save("png")}>↓ PNG</button>
        <button type="button" aria-label="Download SVG" onClick={save("svg")}>↓ SVG</button>
      </div>
      <div ref={frame} class="frame flow" tabIndex={0} role="group" aria-label="Flow diagram" aria-busy={width === 0}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={caption}
          title={hovered && `Community ${titleOf(hovered.id, nameOfNumber)}: ${counted(hovered.size, "node")}`}
          style={{ width: `${layout.width}px`, height: `${layout.height}px`, cursor: hovered && "pointer" }}
          onPointerMove={(event) => setHovered(barAt(layout, event))}
          onClick={(event) => follow(history, barAt(layout, event)?.id)}
        />
        {layout.columns.map(({ period, middle }) => {
          const { label } = history.periods[period];
          return (
            <button
              key={label}
              type="button"
              aria-label={`Open ${label}`}
              style={{ left: `${middle}px` }}
              onClick={() => openPeriod(label)}
            >
              {label}
            </button>
          );
        })}
      </div>
      <figcaption>
        <ul class="symbols">
          {symbolEntries(content, layout).map((entry) => <Explained key={entry.text} {...entry} />)}
        </ul>
        {caption} Pick a bar to follow its community, or a period to open it.
        {layout.width > width && " Scroll sideways for more."}
      </figcaption>
    </figure>
  );
}

function Explained({ symbol, text }: Entry): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() =>
    symbol!(rendererOn(canvas.current!, SYMBOL, devicePixelRatio), [SYMBOL.width / 2, SYMBOL.height / 2])
  );
  return (
    <li>
      <canvas ref={canvas} aria-hidden="true" />
      {text}
    </li>
  );
}

function barAt({ lanes, barWidth }: FlowLayout, { offsetX: x, offsetY: y }: MouseEvent): Bar | undefined {
  return lanes.flat().find(({ left, top, height }) => {
    return x > left - SLACK && x < left + barWidth + SLACK && y > top - SLACK && y < top + height + SLACK;
  });
}
