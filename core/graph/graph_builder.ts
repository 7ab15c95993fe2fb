import { discard, enlarged } from "../collections/buffers.ts";
import { LIMITS, type Limits, MOST_PROPERTIES } from "../options/limits.ts";
import { LimitError } from "../text/errors.ts";
import { grouped } from "../text/wording.ts";
import { type Adjacency, buildAdjacency, directEdges, entryOf } from "./adjacency.ts";
import type { Graph } from "./graph.ts";
import { IdTable } from "./id_table.ts";
import { PropertyList } from "./properties.ts";

/** What a file says of its kinds of node. */
export interface Kinds {
  /** What the sources and the targets are called. */
  names?: [string, string];
  /** Whether those are two kinds of node. If that is not known, the graph's shape decides. */
  twoMode?: boolean;
  /**
   * Whether a node is of the second kind, by its place among those that `rename` or `addNode` was given. It need only
   * be right for nodes without an edge, unless edges may run from the second kind to the first.
   */
  isSecond?(place: number): boolean;
}

/** Collects edges in any order and makes the one `Graph` that they stand for. */
export class GraphBuilder {
  ids: IdTable = new IdTable();
  /** By the place in the list that `rename` is given, and by row. */
  readonly nodeProperties: PropertyList;
  readonly edgeProperties: PropertyList;
  /** What a reader knows of the kinds of node. */
  kinds: Kinds = {};
  readonly #file?: string;
  readonly #directed: boolean;
  readonly #limits: Limits;
  #nodes: number[] = [];
  #ends: Int32Array = new Int32Array(1024);
  #weights?: Float64Array;
  #rows = 0;
  /** The rows that run both ways, if direction is kept. */
  readonly #mutual: number[] = [];

  constructor(directed = false, { name, limits }: { name?: string; limits: Limits } = { limits: LIMITS }) {
    this.nodeProperties = new PropertyList(Math.min(limits.values, MOST_PROPERTIES.values));
    this.edgeProperties = new PropertyList(this.nodeProperties.mostValues);
    this.#limits = limits;
    this.#file = name;
    this.#directed = directed;
  }

  get rows(): number {
    return this.#rows;
  }

  /** The codes of each row's source and target. */
  get ends(): Int32Array {
    return this.#ends.subarray(0, 2 * this.#rows);
  }

  /** Adds a node that may have no edge, by its code in `ids`. */
  addNode(code: number): void {
    this.checkNodes(Math.max(this.ids.namedCount, this.#nodes.length / 2));
    this.#nodes.push(code);
  }

  /** Adds an edge by its ends' codes in `ids`. Once any edge has a weight other than 1, the graph is weighted. */
  addEdge(source: number, target: number, weight: number): void {
    const row = this.#rows++;
    if (2 * row === this.#ends.length) this.#grow();
    if ((source | target) < 0) this.checkNodes(this.ids.namedCount);
    this.#ends[2 * row] = source;
    this.#ends[2 * row + 1] = target;
    if (weight !== 1) this.#weights ??= new Float64Array(this.#ends.length / 2).fill(1, 0, row);
    if (this.#weights) this.#weights[row] = weight;
  }

  /** Adds edges by pairs of codes, with their weights if they have any. */
  addEdges(ends: Int32Array, weights?: Float64Array): void {
    const first = this.#rows;
    this.#rows += ends.length / 2;
    this.checkNodes(this.ids.namedCount);
    while (2 * this.#rows > this.#ends.length) this.#grow();
    this.#ends.set(ends, 2 * first);
    if (!this.#weights && weights?.some((weight) => weight !== 1)) {
      this.#weights = new Float64Array(this.#ends.length / 2).fill(1, 0, first);
    }
    if (weights) this.#weights?.set(weights, first);
    else this.#weights?.fill(1, first, this.#rows);
  }

  /** Says of the last edge that it has no direction. */
  markMutual(): void {
    if (this.#directed) this.#mutual.push(this.#rows - 1);
  }

  /** Gives every row the weight that `weigh` makes of its number and its weight so far. */
  reweigh(weigh: (row: number, weight: number) => number): void {
    const weights = new Float64Array(this.#ends.length / 2);
    let isWeighted = false;
    for (let row = 0; row < this.#rows; row++) {
      weights[row] = weigh(row, this.#weights?.[row] ?? 1);
      isWeighted ||= weights[row] !== 1;
    }
    this.#weights = isWeighted ? weights : undefined;
  }

  /** For a reader whose codes were places in this list: gives the nodes these ids. Each becomes a node. */
  rename(names: readonly string[]): void {
    this.ids = new IdTable();
    this.#nodes = names.map((name) => this.ids.code(name));
    const codes = this.#nodes, ends = this.#ends;
    for (let at = 0; at < 2 * this.#rows; at++) ends[at] = codes[ends[at]];
  }

  checkNodes(count: number): void {
    if (count > this.#limits.nodes) throw this.#tooLarge(`over ${grouped(this.#limits.nodes)} nodes`);
  }

  /** The builder may not be used afterwards. */
  build(): Graph {
    this.#checkRows();
    const ends = this.#ends.subarray(0, 2 * this.#rows), nodes = Int32Array.from(this.#nodes);
    const ids = this.ids.rank(ends, nodes);
    this.checkNodes(ids.length);
    const { selfLoops, ...adjacency } = this.#orRefuse(() => buildAdjacency(ids.length, ends, this.#weights));
    const { offsets, neighbours, weights } = adjacency, edges = neighbours.length / 2;
    let isolatedNodes = 0, zeroEntries = 0;
    for (let node = 0; node < ids.length; node++) if (offsets[node] === offsets[node + 1]) isolatedNodes++;
    for (let at = 0; weights && at < weights.length; at++) if (weights[at] === 0) zeroEntries++;
    const arcs = this.#directed ? directEdges(adjacency, ends, this.#weights, this.#mutual) : undefined;
    const repeatedEdges = this.#rows - selfLoops - (arcs?.count ?? edges);
    const nodeProperties = this.nodeProperties.build(ids.length, nodes);
    const edgeProperties = this.edgeProperties.isEmpty
      ? undefined
      : this.edgeProperties.build(neighbours.length, this.#entriesOfRows(adjacency));
    [this.#ends, this.#weights].forEach(discard);
    return {
      ids,
      offsets,
      neighbours,
      ...(weights && { weights }),
      ...(arcs && { outWeights: arcs.weights }),
      ...(nodeProperties && { nodeProperties }),
      ...(edgeProperties && { edgeProperties }),
      counts: { nodes: ids.length, edges, isolatedNodes, selfLoops, repeatedEdges, zeroWeightEdges: zeroEntries / 2 },
    };
  }

  /** For each row, its entry in the graph. Of repeated rows only the first heaviest has one, and the others −1. */
  #entriesOfRows(adjacency: Adjacency): Int32Array {
    const entries = new Int32Array(this.#rows).fill(-1), holders = new Int32Array(adjacency.neighbours.length).fill(-1);
    const ends = this.#ends, weights = this.#weights;
    for (let row = 0; row < entries.length; row++) {
      const flip = Number(!this.#directed && ends[2 * row] > ends[2 * row + 1]);
      const entry = entryOf(adjacency, ends[2 * row + flip], ends[2 * row + 1 - flip]);
      if (entry < 0) continue;
      const holder = holders[entry];
      if (holder >= 0 && !(weights && weights[row] > weights[holder])) continue;
      if (holder >= 0) entries[holder] = -1;
      holders[entry] = row;
      entries[row] = entry;
    }
    return entries;
  }

  #grow(): void {
    this.#checkRows();
    this.#orRefuse(() => {
      // Room that is never written costs next to nothing, so it first grows fourfold, which saves copying.
      const rows = this.#ends.length * (this.#rows < 2 ** 22 ? 2 : 1);
      this.#ends = enlarged(this.#ends, 2 * rows);
      this.#weights &&= enlarged(this.#weights, rows);
    });
  }

  #checkRows(): void {
    if (this.#rows > this.#limits.edges) throw this.#tooLarge(`more than ${grouped(this.#limits.edges)} edges`);
  }

  #orRefuse<T>(allocate: () => T): T {
    try {
      return allocate();
    } catch (error) {
      throw error instanceof RangeError ? this.#tooLarge(`${grouped(this.#rows)} edges or more`) : error;
    }
  }

  #tooLarge(size: string): LimitError {
    const problem = `a graph of ${size} cannot fit in memory. Use a part of it, or fit it on Spark.`;
    return new LimitError("too-large", problem, { file: this.#file });
  }
}
