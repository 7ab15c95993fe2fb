// The names that a reader gives communities. A file cannot change itself, so the browser keeps them until it is saved.
import type { IndexedCommunity, ReportData } from "../report_data.ts";
import { useLayoutEffect, useMemo, useState } from "./preact.ts";

export interface Names {
  /** It is a new function whenever a name has changed. */
  nameOf(place: number): string | undefined;
  /** An empty name takes the name away. */
  rename(place: number, name: string): void;
  /** The same by a community's number, which it has in every period of a log. */
  nameOfNumber(id: number): string | undefined;
  renameNumber(id: number, name: string): void;
}

/** By the communities' numbers. */
type Renamings = Record<number, string>;

/** Where `data` is a period, its names are those of the `whole` log. */
export function useNames(data: ReportData, whole: ReportData = data): Names {
  const key = useMemo(() => keyOf(whole), [whole]);
  const [renamings, setRenamings] = useState(() => stored(key));
  useLayoutEffect(() => {
    const followOtherTab = (event: StorageEvent) => event.key === key && setRenamings(stored(key));
    addEventListener("storage", followOtherTab);
    return () => removeEventListener("storage", followOtherTab);
  }, [key]);
  return useMemo(() => {
    const nameOfNumber = namer(whole, renamings);
    const renameNumber = (id: number, name: string) => {
      const next = { ...renamings, [id]: name.toWellFormed().replace(/\p{Cc}/gu, " ") };
      setRenamings(next);
      store(key, next);
    };
    return {
      nameOf: (place) => nameOfNumber(data.communities[place].id),
      rename: (place, name) => renameNumber(data.communities[place].id, name),
      nameOfNumber,
      renameNumber,
    };
  }, [renamings]);
}

function namer(data: ReportData, renamings: Renamings): Names["nameOfNumber"] {
  const given = new Map(allCommunities(data).filter(({ name }) => name).map(({ id, name }) => [id, name]));
  return (id) => (renamings[id] ?? given.get(id))?.trim() || undefined;
}

function allCommunities({ communities, timeline }: ReportData): IndexedCommunity[] {
  return communities.concat(timeline?.periods.flatMap((period) => period.communities) ?? []);
}

/** The data with the names as they are now: those of a view, or else those that the browser has kept. */
export function withNames(
  data: ReportData,
  nameOfNumber: Names["nameOfNumber"] = namer(data, stored(keyOf(data))),
): ReportData {
  const named = <Part extends Pick<ReportData, "communities">>(part: Part): Part => ({
    ...part,
    communities: part.communities.map(({ id, name: _, ...rest }) => {
      const name = nameOfNumber(id);
      return { id, ...name && { name }, ...rest };
    }),
  });
  const { timeline } = data;
  return { ...named(data), ...timeline && { timeline: { ...timeline, periods: timeline.periods.map(named) } } };
}

/**
 * A hash (FNV-1a) of the communities and the names that they came with. So a name never passes to another fit that is
 * written to the same file, and never hides one in a report that somebody has sent back.
 */
function keyOf(data: ReportData): string {
  const { ids } = data, communities = allCommunities(data);
  let hash = 0x811c9dc5;
  const add = (value: number) => hash = Math.imul(hash ^ value, 0x01000193);
  for (const { id, name = "", members } of communities) {
    const text = `${id} ${name} ${ids[members[0]]}`;
    for (let at = 0; at < text.length; at++) add(text.charCodeAt(at));
    for (const member of members) add(member);
  }
  return `coterie names ${ids.length} ${communities.length} ${hash >>> 0}`;
}

// A browser may refuse its storage. Names then last as long as the view does.

function stored(key: string): Renamings {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

function store(key: string, renamings: Renamings): void {
  try {
    localStorage.setItem(key, JSON.stringify(renamings));
  } catch { /* As above. */ }
}
