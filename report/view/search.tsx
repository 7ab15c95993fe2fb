import { counted, listedBriefly } from "../../core/text/wording.ts";
import { Extract, rowsOfNodes } from "./extract.tsx";
import { listOnOneLine, type NodeMatches } from "./finder.ts";
import { CommunityButton, NodeButton, useSome } from "./parts.tsx";
import { type JSX, useMemo } from "./preact.ts";
import { useView } from "./view_state.ts";

type Match = { node: number } | { places: number[] };

/** Finds nodes by any part of their names or from a list, and communities by number or name. */
export function Search(): JSX.Element {
  const view = useView(), { finder, nameOf, search } = view, query = search.trim();
  const found = useMemo(() => query ? finder.nodes(query) : undefined, [query]);
  const places = useMemo(() => query ? finder.communities(query, nameOf) : [], [query, nameOf]);
  const matches = useMemo(() => found ? bestFirst(found, places) : [], [found, places]);
  /** Enter picks the best match, or all of a list. */
  const onKeyDown = (event: KeyboardEvent) => {
    // Escape empties the box, and should do no more.
    if (event.key === "Escape" && search) {
      event.stopPropagation();
      view.setSearch("");
    }
    if (event.key !== "Enter" || matches.length === 0) return;
    view.pick(found!.missing && found!.nodes.length > 1 ? { search: query } : matches[0]);
  };
  const onPaste = (event: ClipboardEvent) => {
    const list = listOnOneLine(event.clipboardData!.getData("text/plain"));
    if (list === undefined) return;
    event.preventDefault();
    view.setSearch(list);
  };
  return (
    <div class="search" role="search">
      <input
        type="search"
        aria-label="Search for nodes or communities"
        placeholder="Search for a node or a community, or paste a list"
        autocomplete="off"
        spellcheck={false}
        value={search}
        onInput={({ currentTarget }) => view.setSearch(currentTarget.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <p class="quiet" role="status">{found && describeMatches(found, places)}</p>
      {matches.length > 0 && <Matches key={query} query={query} nodes={found!.nodes} matches={matches} />}
    </div>
  );
}

/** A node of just that name, then the communities, then the other nodes. */
function bestFirst({ nodes, isExact }: NodeMatches, places: number[]): Match[] {
  const all: Match[] = nodes.map((node) => ({ node })), at = Number(isExact);
  return [...all.slice(0, at), ...places.map((place) => ({ places: [place] })), ...all.slice(at)];
}

function describeMatches({ nodes, missing = [] }: NodeMatches, places: number[]): string {
  const counts = [
    nodes.length > 0 && counted(nodes.length, "node"),
    places.length > 0 && counted(places.length, "community", "communities"),
  ].filter(Boolean);
  const lacking = missing.length > 0 && places.length === 0 ? ` Not in the graph: ${listedBriefly(missing, 20)}.` : "";
  return `Found ${counts.join(" and ") || "nothing"}.${lacking}`;
}

function Matches({ query, nodes, matches }: { query: string; nodes: number[]; matches: Match[] }): JSX.Element {
  const view = useView(), [shown, more] = useSome(matches, 100);
  return (
    <>
      <div class="matches">
        <ul aria-label="Matches">
          {shown.map((match, at) =>
            "node" in match
              ? <NodeMatch key={at} node={match.node} />
              : <CommunityMatch key={at} place={match.places[0]} />
          )}
        </ul>
        {more}
      </div>
      {nodes.length > 0 && (
        <Extract
          what="the matches"
          label="search"
          nodes={nodes}
          rows={(data) => rowsOfNodes(data, nodes)}
        >
          {nodes.length > 1 && (
            <button type="button" onClick={() => view.pick({ search: query })}>Show in the picture</button>
          )}
        </Extract>
      )}
    </>
  );
}

function NodeMatch({ node }: { node: number }): JSX.Element {
  const [shown, more] = useSome([...useView().index.placesOf(node)], 24);
  return (
    <li>
      <NodeButton node={node} />
      {shown.map((place) => <CommunityButton key={place} place={place} />)}
      {more}
    </li>
  );
}

function CommunityMatch({ place }: { place: number }): JSX.Element {
  const { hierarchy } = useView(), { level, members } = hierarchy.communities[place];
  return (
    <li>
      <CommunityButton place={place} />
      <small>
        a community of {counted(members.length, "node")}
        {hierarchy.hasSeveralLevels && `, at level ${level}`}
      </small>
    </li>
  );
}
