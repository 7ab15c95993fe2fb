// The names that a reader gives communities. A file cannot change itself, so the browser keeps them until it is saved.
import type { ReportData } from "../report_data.ts";
import { useLayoutEffect, useMemo, useState } from "./preact.ts";

export interface Names {
  /** It is a new function whenever a name has changed. */
  nameOf(place: number): string | undefined;
  /** An empty name takes the name away. */
  rename(place: number, name: string): void;
}

/** By the communities' numbers. */
type Renamings = Record<number, string>;

export function useNames(data: ReportData): Names {
  const key = useMemo(() => keyOf(data), [data]);
  const [renamings, setRenamings] = useState(() => stored(key));
  useLayoutEffect(() => {
    const followOtherTab = (event: StorageEvent) => event.key === key && setRenamings(stored(key));
    addEventListener("storage", followOtherTab);
    return () => removeEventListener("storage", followOtherTab);
  }, [key]);
  return useMemo(() => ({
    nameOf: namer(data, renamings),
    rename(place, name) {
      const next = { ...renamings, [data.communities[place].id]: name.toWellFormed().replace(/\p{Cc}/gu, " ") };
      setRenamings(next);
      store(key, next);
    },
  }), [renamings]);
}

function namer({ communities }: ReportData, renamings: Renamings): Names["nameOf"] {
  return (place) => (renamings[communities[place].id] ?? communities[place].name)?.trim() || undefined;
}

/** The data with the names as they are now: those of a view, or else those that the browser has kept. */
export function withNames(data: ReportData, nameOf: Names["nameOf"] = namer(data, stored(keyOf(data)))): ReportData {
  const communities = data.communities.map(({ id, name: _, ...rest }, place) => {
    const name = nameOf(place);
    return { id, ...name && { name }, ...rest };
  });
  return { ...data, communities };
}

/**
 * A hash (FNV-1a) of the communities and the names that they came with. So a name never passes to another fit that is
 * written to the same file, and never hides one in a report that somebody has sent back.
 */
function keyOf({ ids, communities }: ReportData): string {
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
