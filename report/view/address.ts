// The state of the view and of the page, which the part of the browser's address after "#" mirrors.
import { useLayoutEffect, useState } from "./preact.ts";

/** Parameters by name. One that is undefined or empty is left out. */
export type Address = Readonly<Record<string, string | undefined>>;

/** Browsers refuse more than some three changes of the address a second, which typing or zooming would make. */
const PAUSE_MS = 350;

const listeners = new Set<(address: Address) => void>();
let current = inBrowser(), pause: ReturnType<typeof setTimeout> | undefined, isBehind = false;

addEventListener("popstate", ({ state: isOurs }) => {
  // Back and Forward keep the theme. An address that was typed or pasted brings its own.
  revise({ ...inBrowser(), ...isOurs && { theme: current.theme } });
});

export function currentAddress(): Address {
  return current;
}

/** Renders the component again whenever the address changes. */
export function useAddress(): Address {
  const [, show] = useState(current);
  useLayoutEffect(() => {
    listeners.add(show);
    return () => listeners.delete(show);
  }, []);
  return current;
}

/** Goes to an address from which Back returns to this one. */
export function visit(address: Address): void {
  if (fragmentOf(address) === fragmentOf(current)) return;
  if (isBehind) mirror("replaceState");
  publish(address);
  mirror("pushState");
}

/** Changes the address without adding to the history. */
export function revise(address: Address): void {
  publish(address);
  isBehind = true;
  if (pause === undefined) catchUp();
}

function catchUp(): void {
  pause = isBehind ? setTimeout(catchUp, PAUSE_MS) : undefined;
  if (isBehind) mirror("replaceState");
}

function publish(address: Address): void {
  current = address;
  for (const listener of listeners) listener(address);
}

function mirror(method: "pushState" | "replaceState"): void {
  isBehind = false;
  try {
    history[method](true, "", location.href.split("#")[0] + fragmentOf(current));
  } catch {
    // A frame may have no address of its own, or this one may be too long. The view works without.
  }
}

function inBrowser(): Address {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function fragmentOf(address: Address): string {
  const query = new URLSearchParams(Object.entries(address).filter((entry): entry is [string, string] => !!entry[1]));
  query.sort();
  return query.size === 0 ? "" : `#${query}`.replace(/%3A|%2C/g, decodeURIComponent);
}
