import { discard, enlarged } from "../collections/buffers.ts";
import { LIMITS, type Limits, MOST_PROPERTIES } from "../options/limits.ts";
import { InputError, LimitError } from "../text/errors.ts";
import { option, phrase } from "../text/message.ts";
import { grouped } from "../text/wording.ts";
import type { TimeOptions } from "../time/options.ts";
import { type Adjacency, buildAdjacency, entryOf } from "./adjacency.ts";
import { assembleGraph } from "./assemble_graph.ts";
import { idsOnDemand } from "./deferred_ids.ts";
import type { Graph, Log } from "./graph.ts";
import { IdTable, listIds } from "./id_table.ts";
import { findSides, kindNames, type Kinds, separateKinds } from "./kinds.ts";
import type { GraphOptions } from "./options.ts";
import { PropertyList } from "./properties.ts";
import { mergeFewRepeats, mergeRepeats } from "./repeats.ts";

export type { Kinds };

/** How to take the rows. `twoMode` overrides what the reader knows. What a later step does is only noted in a log. */
interface BuildOptions extends GraphOptions, Pick<TimeOptions, "every"> {
  /** Whether the format lists an undirected edge at both its ends, which then is no repeat. */
  isMirrored?: boolean;
}

/** Collects edges in any order and makes the one `Graph` that they stand for. */
export class GraphBuilder {
  ids: IdTable = new IdTable();
  /** By the place in the list that `rename` is given, and by row. */
  readonly nodeProperties: PropertyList;
  readonly edgeProperties: PropertyList;
  /** What a reader knows of the kinds of node. */
  kinds: Kinds = {};
  /** With these, the graph keeps its rows as a log. */
  times?: Log["times"];
  readonly #file?: string;
  readonly #directed: boolean;
  readonly #limits: Limits;
  #nodes: number[] = [];
  /** The ids of `nodes`, once `ends` holds places in that list and not codes. */
  #listed?: readonly string[];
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

  /** Makes room for so many rows at once, before any is added. */
  expect(rows: number): void {
    if (2 * rows > this.#ends.length) this.#ends = new Int32Array(2 * Math.min(rows, this.#limits.edges));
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

  /**
   * For a reader whose codes were places in this list: gives the nodes these ids. Each becomes a node. No edge may
   * follow.
   */
  rename(names: readonly string[]): void {
    this.ids = new IdTable();
    this.#listed = names;
  }

  checkNodes(count: number): void {
    if (count > this.#limits.nodes) throw this.#tooLarge(`over ${grouped(this.#limits.nodes)} nodes`);
  }

  /** The builder may not be used afterwards. */
  build(options: BuildOptions = {}): Graph {
    this.#checkRows();
    const kinds = { ...this.kinds, twoMode: options.twoMode ?? this.kinds.twoMode };
    const ends = this.ends, nodes = this.#nodeCodes();
    const { count, idOf, sides: known } = separateKinds(this.ids, { ends, nodes, listed: this.#listed }, kinds);
    const ids = idsOnDemand({ count, idOf });
    this.checkNodes(count);
    const { selfLoops, repeatedArcs, ...adjacency } = this.#orRefuse(() => buildAdjacency(count, ends, this.#weights));
    const sides = known ??
      (kinds.twoMode === false || selfLoops > 0 ? undefined : findSides(adjacency, ends, nodes, kinds));
    if (options.twoMode && !sides) throw this.#notTwoMode();
    const { repeatedEdges, ...weighing } = this.#orRefuse(() =>
      this.#weigh(adjacency, selfLoops, repeatedArcs, options)
    );
    const modes = sides && { names: kindNames(kinds), sides };
    const graph = assembleGraph(
      {
        ids,
        ...adjacency,
        ...weighing,
        nodeProperties: this.nodeProperties.build(count, nodes),
        edgeProperties: this.edgeProperties.isEmpty
          ? undefined
          : this.edgeProperties.build(adjacency.neighbours.length, this.#entriesOfRows(adjacency)),
        modes,
        log: this.times && { ids: ids(), modes, times: this.times, ...this.#keptRows(options, weighing.repeats) },
      },
      { selfLoops, repeatedEdges },
    );
    [this.#ends, this.#weights].forEach(discard);
    return graph;
  }

  /** In place of `build`: the rows as they came, between places in `ids`, for a graph that is merged elsewhere. */
  listRows(): Pick<Log, "ids" | "ends" | "weights"> {
    const { ends } = this, mentions = { ends, nodes: this.#nodeCodes(), listed: this.#listed };
    const ids = listIds(separateKinds(this.ids, mentions, this.kinds));
    return { ids, ends, weights: this.#weights?.subarray(0, this.#rows) };
  }

  #nodeCodes(): Int32Array {
    const listed = this.#listed;
    return listed
      ? new Int32Array(listed.length).map((_, place) => this.ids.code(listed[place]))
      : new Int32Array(this.#nodes);
  }

  /** A copy of the rows, with the rule by which the whole graph's repeats were `merged`. */
  #keptRows(options: BuildOptions, merged: Graph["repeats"]): Omit<Log, "ids" | "times"> {
    const { repeats, project, minWeight, nearest, every } = options;
    const isMutual = this.#directed ? new Uint8Array(this.#rows) : undefined;
    for (const row of this.#mutual) isMutual![row] = 1;
    return {
      ends: this.ends.slice(),
      weights: this.#weights?.slice(0, this.#rows),
      isMutual,
      repeats: repeats ?? (merged === "summed" ? "sum" : undefined),
      shaping: { project, minWeight, nearest },
      every,
    };
  }

  /** The adjacency has each pair's heaviest row. The rows are gone through again only where that will not do. */
  #weigh(
    adjacency: Adjacency,
    selfLoops: number,
    repeatedArcs: number,
    { repeats, isMirrored }: BuildOptions,
  ): Pick<Graph, "weights" | "outWeights" | "repeats"> & { repeatedEdges: number } {
    const edges = adjacency.neighbours.length / 2, extraRows = this.#rows - selfLoops - edges;
    const repeatedEdges = this.#directed ? repeatedArcs : Math.max(0, extraRows - (isMirrored ? edges : 0));
    const rows = { ends: this.ends, weights: this.#weights, mutual: this.#directed ? this.#mutual : undefined };
    const keepsHeaviest = repeats === undefined ? repeatedArcs === 0 : repeats === "max" || extraRows === 0;
    if (keepsHeaviest && !this.#directed) return { repeatedEdges };
    if (!this.#directed && 8 * (extraRows + selfLoops) < adjacency.offsets.length) {
      return { ...mergeFewRepeats(adjacency, rows, repeats, isMirrored), repeatedEdges };
    }
    discard(adjacency.weights);
    return { ...mergeRepeats(adjacency, rows, repeats, isMirrored), repeatedEdges };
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

  #notTwoMode(): InputError {
    const problem = "this graph's nodes do not fall into two kinds with every edge between them";
    const remedy = phrase`Leave out ${option("twoMode")} and ${
      option("project")
    }, or give a table with a column for each.`;
    return new InputError("unsuitable", phrase`${problem}. ${remedy}`, { file: this.#file });
  }

  #tooLarge(size: string): LimitError {
    const problem = `a graph of ${size} cannot fit in memory. Use a part of it, or fit it on Spark.`;
    return new LimitError("too-large", problem, { file: this.#file });
  }
}
