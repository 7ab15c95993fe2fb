import { counted, grouped } from "../../core/text/wording.ts";
import { CommunityButton, NodeButton } from "./parts.tsx";
import { type JSX, useMemo, useRef, useState } from "./preact.ts";
import { nodeFocus, useView } from "./view_state.ts";

const MOST_SHOWN = 8;

/**
 * Finds nodes by any part of their names, whatever the case, the accents and what joins the words. Enter picks the
 * first.
 */
export function Search(): JSX.Element {
  const view = useView(), { ids } = view.data;
  const [typed, setTyped] = useState(""), query = typed.trim();
  const names = useRef<string[]>(null);
  const found = useMemo(() => query ? matches(ids, names.current ??= ids.map(plain), query) : [], [query]);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === "Enter" && found.length > 0) view.pick(nodeFocus(view, found[0]));
  };
  return (
    <div class="search" role="search">
      <input
        type="search"
        aria-label="Search for a node"
        placeholder="Search for a node"
        autocomplete="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <p class="quiet" role="status">
        {query && (found.length > MOST_SHOWN
          ? `The first ${MOST_SHOWN} of ${grouped(found.length)} matches`
          : counted(found.length, "match", "matches"))}
      </p>
      <ul>
        {found.slice(0, MOST_SHOWN).map((node) => (
          <li key={node}>
            <NodeButton node={node} />
            {[...view.index.placesOf(node).subarray(0, 4)].map((place) => (
              <CommunityButton
                key={place}
                place={place}
              />
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The exact name first, then names that equal the query, start with it, and hold it. */
function matches(ids: string[], names: string[], query: string): number[] {
  const wanted = plain(query), ranks: number[][] = [[], [], [], []];
  names.forEach((name, node) => {
    const at = name.indexOf(wanted);
    if (at >= 0) ranks[ids[node] === query ? 0 : name === wanted ? 1 : at === 0 ? 2 : 3].push(node);
  });
  return ranks.flat();
}

function plain(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[\s_-]+/g, " ").toLowerCase();
}
