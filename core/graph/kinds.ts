// Which of two kinds each node is of: by what the file says, by its column, or by the graph's shape.
import { indicesWhere, inRuns } from "../collections/indices.ts";
import { type Adjacency, degreeOf } from "./adjacency.ts";
import { IdTable, listIds, type Numbering } from "./id_table.ts";

/** What a file says of its kinds of node. */
export interface Kinds {
  /** What the sources and the targets are called. */
  names?: [string, string];
  /** Whether there are two kinds of node. If that is not known, the graph's shape decides. */
  twoMode?: boolean;
  /**
   * Whether the node at this place is of the second kind. After `rename` it speaks of every node in that list, and
   * edges may run either way. Otherwise it speaks only of those given to `addNode`, and each edge runs from the first
   * kind.
   */
  isSecond?(place: number): boolean;
  /** Whether the ids of two kinds get their kind's name as a prefix even if none occurs in both. */
  isPrefixed?: boolean;
}

/** Where nodes are named: at the two ends of each row, and in a list. */
interface Mentions {
  ends: Int32Array;
  nodes: Int32Array;
  /** The ids of `nodes`, if `ends` holds places in that list. Otherwise both hold codes. */
  listed?: readonly string[];
}

/** Nodes, each with its kind: 0 or 1. */
interface Sided {
  nodes: Int32Array;
  sideAt(place: number): number;
}

interface Bipartition {
  sides: Uint8Array;
  components: number;
}

/** A node's roles are bits: 1 if it is named as of the first kind, and 2 if as of the second. */
const BOTH_ROLES = 3;
/** Fewer edges than this fall into two sides by accident. */
const LEAST_EDGES = 12;
/** Each independent cycle halves the odds of an accident. Far fewer will do if all edges run from the same side. */
const LEAST_CYCLES = { oneWay: 5, anyWay: 20 } as const;
/** A grid in up to three dimensions has two sides, like a chessboard, but one kind of node. */
const GRID_DEGREE = 6;
/** Names that say which end a column is, and not what it holds. */
const NAME_OF_AN_END = /^(?:source|src|from|target|dst|dest|to|tail|head|node|vertex|id|[a-z])?[\W_\d]*(?:id)?$/i;

/** The names as given, unless they could not tell two prefixed ids apart. */
export function kindNames({ names }: Kinds): [string, string] {
  const areDistinct = names?.every((name, side) => name !== "" && !`${names[1 - side]}:`.startsWith(`${name}:`));
  return areDistinct ? [...names!] : ["left", "right"];
}

/**
 * Turns all mentions into node indices, and numbers the ids. Where the file or its columns say which kind each mention
 * is of, it also gives the nodes' sides, and an id that is of both kinds becomes two nodes.
 */
export function separateKinds(
  table: IdTable,
  mentions: Mentions,
  kinds: Kinds,
): Numbering & { sides?: Uint8Array } {
  const { ends, nodes, listed } = mentions, { twoMode, isSecond, isPrefixed } = kinds;
  const isSided = listed ? twoMode !== false && isSecond && allCross(ends, isSecond) : twoMode;
  let numbering = listed ? numberListed(table, nodes, listed) : table.number(ends, nodes),
    roles: Uint8Array | undefined;
  if (isSided) {
    const columns = listed ? [] : [byColumn(ends)];
    const lists = [...columns, byWord(nodes, kinds, rolesOf(numbering.count, columns))];
    roles = rolesOf(numbering.count, lists);
    if (isPrefixed || roles.includes(BOTH_ROLES)) {
      numbering = prefixIds(listIds(numbering), roles, kindNames(kinds), lists);
      roles = rolesOf(numbering.count, lists);
    }
  }
  if (listed) inRuns(ends.length, (first, last) => replacePlaces(first, last, ends, nodes));
  return { ...numbering, sides: roles?.map((role) => role >> 1) };
}

/**
 * Numbers keep the list's texts, which a saved result shares with its members. A name there may be a slice of a file.
 */
function numberListed(table: IdTable, nodes: Int32Array, listed: readonly string[]): Numbering {
  const numbering = table.number(nodes), { count } = numbering;
  if (table.namedCount > 0) return numbering;
  const places = new Int32Array(count);
  nodes.forEach((node, place) => places[node] = place);
  return { count, idOf: (node) => listed[places[node]] };
}

function replacePlaces(first: number, last: number, ends: Int32Array, nodes: Int32Array): void {
  for (let at = first; at < last; at++) ends[at] = nodes[ends[at]];
}

/** The sides that a graph's shape gives. Unless there are known to be two kinds, they must be no accident. */
export function findSides(graph: Adjacency, ends: Int32Array, nodes: Int32Array, kinds: Kinds): Uint8Array | undefined {
  const found = bipartition(graph);
  if (!found) return;
  const roles = rolesOf(found.sides.length, [byColumn(ends)]), isOneWay = !roles.includes(BOTH_ROLES);
  if (!kinds.twoMode && !isByDesign(graph, found, isOneWay, kinds)) return;
  if (!isOneWay) return found.sides;
  const added = rolesOf(roles.length, [byWord(nodes, kinds, roles)]);
  return roles.map((role, node) => (role || added[node]) >> 1);
}

/** Where the file has no word on them, added nodes are of the kind that their edges give them, or else the first. */
function byWord(nodes: Int32Array, { isSecond }: Kinds, rolesInEdges: Uint8Array): Sided {
  const sides = Uint8Array.from(nodes, (node, place) => isSecond ? Number(isSecond(place)) : rolesInEdges[node] >> 1);
  return { nodes, sideAt: (place) => sides[place] };
}

function byColumn(ends: Int32Array): Sided {
  return { nodes: ends, sideAt: (place) => place & 1 };
}

function allCross(ends: Int32Array, isSecond: (place: number) => boolean): boolean {
  for (let at = 0; at < ends.length; at += 2) if (isSecond(ends[at]) === isSecond(ends[at + 1])) return false;
  return true;
}

function rolesOf(nodeCount: number, lists: Sided[]): Uint8Array {
  const roles = new Uint8Array(nodeCount);
  for (const { nodes, sideAt } of lists) for (let at = 0; at < nodes.length; at++) roles[nodes[at]] |= 1 << sideAt(at);
  return roles;
}

/** Makes a node for each id in each of its roles, with the name of that kind as a prefix, and renumbers the lists. */
function prefixIds(ids: string[], roles: Uint8Array, names: string[], lists: Sided[]): Numbering {
  const table = new IdTable();
  const codes = names.map((name, side) =>
    Int32Array.from(ids, (id, node) => roles[node] >> side & 1 ? table.code(`${name}:${id}`) : 0)
  );
  for (const { nodes, sideAt } of lists) {
    for (let at = 0; at < nodes.length; at++) nodes[at] = codes[sideAt(at)][nodes[at]];
  }
  return table.number(...lists.map(({ nodes }) => nodes));
}

/**
 * The two sides between which all edges run, if there are such. Of each component the larger side is the first, as
 * people outnumber their clubs. The search ends at the first odd cycle.
 */
function bipartition({ offsets, neighbours }: Adjacency): Bipartition | undefined {
  const count = offsets.length - 1, roles = new Uint8Array(count), order = new Int32Array(count);
  let components = 0;
  for (let root = 0; root < count; root++) {
    if (roles[root]) continue;
    let size = 1, seconds = 0;
    roles[root] = 1;
    order[0] = root;
    for (let next = 0; next < size; next++) {
      const node = order[next];
      seconds += roles[node] >> 1;
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        const other = neighbours[at];
        if (roles[other] === roles[node]) return;
        if (roles[other]) continue;
        roles[other] = roles[node] ^ BOTH_ROLES;
        order[size++] = other;
      }
    }
    for (let at = 0; 2 * seconds > size && at < size; at++) roles[order[at]] ^= BOTH_ROLES;
    components++;
  }
  return { sides: roles.map((role) => role >> 1), components };
}

/** Whether it is no accident that a graph has these two sides. It `isOneWay` if no node is both source and target. */
function isByDesign(
  graph: Adjacency,
  { sides, components }: Bipartition,
  isOneWay: boolean,
  { names }: Kinds,
): boolean {
  const edges = graph.neighbours.length / 2, cycles = edges - sides.length + components;
  if (edges < LEAST_EDGES) return false;
  const degrees = Int32Array.from(sides, (_, node) => degreeOf(graph, node));
  if (!isOneWay) {
    const most = degrees.reduce((a, b) => Math.max(a, b));
    return cycles >= LEAST_CYCLES.anyWay && most > GRID_DEGREE && degrees.some((degree) => degree < most);
  }
  // A star, a path, a ring and separate pairs have at most one node at which they branch.
  const branches = indicesWhere(sides.length, (node) => degrees[node] > 2).length;
  return cycles >= LEAST_CYCLES.oneWay ||
    (branches > 1 && !!names && !names.every((name) => NAME_OF_AN_END.test(name)));
}
