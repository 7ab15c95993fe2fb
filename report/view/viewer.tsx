import { Hierarchy } from "../hierarchy.ts";
import { drawingOfNodes } from "../layout/node_layout.ts";
import { type KeptPeriod, type ReportData, unpackLinks } from "../report_data.ts";
import { dataOfPeriod, dataOfWholeLog } from "../time/kept_timeline.ts";
import { useAddress } from "./address.ts";
import { Explorer, type ExplorerProps } from "./explorer.tsx";
import { type JSX, useLayoutEffect, useMemo } from "./preact.ts";
import { fileNameFor } from "./saving.ts";
import { FlowView } from "./time/flow_view.tsx";
import { History } from "./time/history.ts";
import { PeriodBar } from "./time/period_bar.tsx";
import { PeriodChanges } from "./time/period_changes.tsx";
import { WHOLE } from "./time/place.ts";

/** The view of a result, in the report and on the page. */
export function Viewer(props: ExplorerProps): JSX.Element {
  return props.data.timeline?.periods.length ? <OverTime {...props} /> : <Explorer {...props} />;
}

/** The flow diagram of a log, or the period that the address names. */
function OverTime(props: ExplorerProps): JSX.Element {
  const { data: whole, title, fileName, writeWithGraph } = props, { period: label } = useAddress();
  const history = useMemo(() => new History(whole.timeline!), [whole]);
  const place = history.periods.findIndex((period) => period.label === label);
  const data = useMemo(() => {
    if (place >= 0) return drawn(whole, history.periods[place]);
    return label === WHOLE ? dataOfWholeLog(whole) : undefined;
  }, [label]);
  // Each period has an explorer of its own, so the control that led to it is replaced by its like.
  const focused = document.activeElement?.id;
  useLayoutEffect(() => void (focused && document.getElementById(focused)?.focus()), [label]);
  if (!data) return <FlowView {...props} history={history} />;
  return (
    <Explorer
      {...props}
      key={label}
      data={data}
      whole={whole}
      title={headingOf(title, label!)}
      fileName={`${fileName}-${fileNameFor(label, "")}`}
      // The graph's file has nothing more on a period.
      writeWithGraph={place < 0 ? writeWithGraph : undefined}
      navigation={<PeriodBar history={history} shown={label} />}
      panels={place > 0 && <PeriodChanges history={history} period={place} />}
    />
  );
}

function drawn(whole: ReportData, period: KeptPeriod): ReportData {
  const data = dataOfPeriod(whole, period), { communities, facts: { levels } } = data;
  const drawings = period.drawings ?? [drawingOfNodes(new Hierarchy(unpackLinks(data), communities, levels))];
  return { ...data, title: headingOf(whole.title, period.label), drawings };
}

function headingOf(title: string | undefined, label: string): string {
  if (label === WHOLE) return title === undefined ? "The whole log" : `${title}: the whole log`;
  return title === undefined ? `Period ${label}` : `${title}: ${label}`;
}
