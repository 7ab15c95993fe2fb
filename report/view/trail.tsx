import { listed, printable } from "../../core/text/wording.ts";
import type { JSX } from "./preact.ts";
import type { Target } from "./route.ts";
import { useView, type ViewState } from "./view_state.ts";

/** The way from the whole graph to what is shown, once something has been opened. */
export function Trail(): JSX.Element | null {
  const view = useView(), { stops } = view;
  return stops.length === 1 ? null : (
    <nav class="trail" aria-label="Trail">
      <ol>
        {stops.map(({ opened }, at) => (
          <li key={at}>
            {at < stops.length - 1
              ? <button type="button" class="link" onClick={() => view.returnTo(at)}>{titleOf(opened, view)}</button>
              : <b aria-current="location">{titleOf(opened, view)}</b>}
          </li>
        ))}
      </ol>
    </nav>
  );
}

function titleOf(target: Target | undefined, { data: { ids, communities }, nameOf }: ViewState): string {
  if (!target) return "Whole graph";
  if ("node" in target) return `Around ${printable(ids[target.node], 32)}`;
  if ("search" in target) return `Matches of ${printable(target.search, 32)}`;
  const label = (place: number) => printable(nameOf(place) ?? `${communities[place].id}`, 32);
  if ("inside" in target) return `Inside ${label(target.inside)}`;
  return `${target.places.length > 1 ? "Communities" : "Community"} ${listed(target.places.map(label), "and")}`;
}
