// Where the reader is in time, and how an address says that: #period=2025-04&pick=community:3
import { type Address, currentAddress, visit } from "../address.ts";
import { MOST } from "./excerpt.ts";
import type { History } from "./history.ts";

/** What `period` is for the whole log as one graph. No period has this label. */
export const WHOLE = "whole";

/** The number of the community that is picked, which means the same in every period. */
export function followedIn({ pick = "" }: Address, { lives }: History): number | undefined {
  const id = Number(/^community:(\d+)$/.exec(pick)?.[1]);
  return lives.has(id) ? id : undefined;
}

/** The period that the diagram keeps in sight. */
export function nearIn({ near }: Address, { periods }: History): number {
  return Math.max(0, periods.findIndex(({ label }) => label === near));
}

/** The diagram's first period. Its pages overlap by one, so that each period is on a page with the one before it. */
export function firstIn(address: Address, history: History): number {
  const step = MOST.periods - 1, page = Math.floor((nearIn(address, history) - 1) / step);
  return Math.max(0, Math.min(page * step, history.periods.length - MOST.periods));
}

/** Shows a period, or else the diagram. What is picked or opened stays so, but each picture has its own zoom. */
export function openPeriod(period: string | undefined, changes: Address = {}): void {
  const kept = Object.entries(currentAddress()).filter(([name]) => !name.startsWith("zoom"));
  visit({ ...Object.fromEntries(kept), period, ...changes });
}

/** Picks a community in the diagram, or none, and brings a period of it into sight. */
export function follow(history: History, id?: number, period?: number): void {
  const kept = Object.entries(currentAddress()).filter(([name]) => !/^(?:open|level|zoom)/.test(name));
  const pick = id === undefined ? undefined : `community:${id}`;
  visit({
    ...Object.fromEntries(kept),
    period: undefined,
    pick,
    ...period !== undefined && { near: history.periods[period].label },
  });
}
