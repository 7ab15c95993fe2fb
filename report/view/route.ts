// Where the reader is in a result, and how an address says that: #level=2&open1=inside:5&level1=3&pick=node:Jon
import type { Level } from "../../core/result/result.ts";
import type { Hierarchy } from "../hierarchy.ts";
import type { Address } from "./address.ts";
import type { Camera } from "./picture/viewport.ts";

/** A node, one community or the overlap of two, the nodes that a search finds, or what lies inside a community. */
export type Target = { node: number } | { places: number[] } | { search: string } | { inside: number };

/** One picture on the way from the whole graph to what is shown. */
export interface Stop {
  /** Absent at the first stop, which shows the whole graph. */
  opened?: Target;
  level: Level;
  camera?: Camera;
}

export interface Route {
  /** The last one is shown. */
  stops: Stop[];
  picked?: Target;
}

/** What an address names nodes and communities by. */
interface Known {
  ids: string[];
  hierarchy: Hierarchy;
}

const OWN_PARAMETER = /^(?:pick|(?:open|level|zoom)\d*)$/;

/** Whatever the result does not have is passed over, as the address may be of another one. */
export function routeIn(address: Address, known: Known): Route {
  const { levels, leading } = known.hierarchy;
  const stopAt = (suffix: number | "", opened?: Target): Stop => ({
    opened,
    level: levels.find(({ level }) => `${level}` === address[`level${suffix}`]) ?? leading,
    camera: cameraIn(address[`zoom${suffix}`]),
  });
  const stops = [stopAt("")];
  for (let opened; (opened = targetIn(address[`open${stops.length}`], known));) {
    stops.push(stopAt(stops.length, opened));
  }
  const picked = targetIn(address.pick, known);
  if (!picked || "inside" in picked) return { stops };
  // A community is shown in its own level.
  if ("places" in picked) stops.at(-1)!.level = known.hierarchy.levelOf(picked.places[0]);
  return { stops, picked };
}

/** An address with its route replaced. */
export function withRoute(address: Address, { stops, picked }: Route, known: Known): Address {
  const own = stops.flatMap(({ opened, level, camera }, at) => [
    [`open${at || ""}`, spellTarget(opened, known)],
    [`level${at || ""}`, level === known.hierarchy.leading ? undefined : `${level.level}`],
    [`zoom${at || ""}`, camera && `${camera.zoom},${camera.x},${camera.y}`],
  ]);
  const others = Object.entries(address).filter(([name]) => !OWN_PARAMETER.test(name));
  return Object.fromEntries([...others, ...own, ["pick", spellTarget(picked, known)]]);
}

export function spellTarget(
  target: Target | undefined,
  { ids, hierarchy: { communities } }: Known,
): string | undefined {
  if (!target) return;
  if ("node" in target) return `node:${ids[target.node]}`;
  if ("search" in target) return `search:${target.search}`;
  if ("inside" in target) return `inside:${communities[target.inside].id}`;
  return `community:${target.places.map((place) => communities[place].id)}`;
}

function targetIn(text: string | undefined, { ids, hierarchy: { communities } }: Known): Target | undefined {
  const [, kind, value] = /^(node|search|inside|community):(.+)$/s.exec(text ?? "") ?? [];
  if (!kind) return;
  if (kind === "search") return { search: value };
  if (kind === "node") {
    const node = ids.indexOf(value);
    return node < 0 ? undefined : { node };
  }
  const places = value.split(",", 2).map((number) => communities.findIndex(({ id }) => `${id}` === number));
  if (places.some((place) => place < 0 || communities[place].level !== communities[places[0]].level)) return;
  return kind === "inside" ? { inside: places[0] } : { places };
}

function cameraIn(text = ""): Camera | undefined {
  const [zoom, x, y] = text.split(",").map(Number);
  return zoom > 0 && [zoom, x, y].every(Number.isFinite) ? { zoom, x, y } : undefined;
}
