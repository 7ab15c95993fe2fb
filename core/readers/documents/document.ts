import { NameTable } from "../../collections/name_table.ts";
import type { PropertyValue } from "../../graph/properties.ts";
import { counted, listedBriefly, quoted } from "../../text/wording.ts";
import type { Input } from "../reader.ts";
import { EdgeTimes } from "../times.ts";
import { Cursor } from "./cursor.ts";
import { EdgeWeights } from "./edge_weights.ts";
import { NodeLabels } from "./labels.ts";
import { NodeKinds } from "./node_kinds.ts";
import { typedValue } from "./values.ts";

/** The most attributes whose default is applied. Each costs a value for every node or edge. */
export const MOST_DEFAULTS = 64;

/** A node, counted from 0, or an edge, as the complement of its row. */
export type Item = number;

/** The graph of a format that declares its nodes and edges, with their attributes. */
export class GraphDocument {
  readonly cursor: Cursor;
  readonly #table = new NameTable();
  /** Each node's id in the file. */
  readonly ids: readonly string[] = this.#table.list;
  readonly #labels: NodeLabels;
  readonly #weights: EdgeWeights;
  readonly #times?: EdgeTimes;
  readonly #kinds = new NodeKinds();
  readonly #defaults = { node: [] as [string, PropertyValue][], edge: [] as [string, PropertyValue][] };
  /** For each node, how often it was declared. */
  readonly #declarations: number[] = [];
  /** Edges often come node by node. */
  #lastSource: { id?: string; node: number } = { node: 0 };
  #hasDirected = false;
  #hasUndirected = false;

  /** `line` says where the reader is. */
  constructor(readonly input: Input, line: () => number, leastDistinctLabels = 2 / 3) {
    this.cursor = new Cursor(input.file, line);
    this.#labels = new NodeLabels(leastDistinctLabels);
    this.#weights = new EdgeWeights(input, this.cursor);
    if (input.options.time !== undefined) this.#times = new EdgeTimes(input, this.cursor.error.bind(this.cursor));
  }

  /** The node of an id, which is made if it is new. `role` is what the id is, for the message if there is none. */
  node(id: string | undefined, role = "a node's id"): Item {
    if (!id) throw this.cursor.error("bad-value", `${role} is missing. Fill it in.`);
    const node = this.#table.indexOf(id);
    if (node < this.#declarations.length) return node;
    this.input.builder.checkNodes(node + 1);
    return this.#declarations.push(0) - 1;
  }

  declare(id: string | undefined): Item {
    const node = this.node(id);
    this.#declarations[node]++;
    for (const [name, value] of this.#defaults.node) this.set(node, name, value);
    return node;
  }

  /** Adds an edge. `isDirected` is what the file says, if anything. */
  link(source: Item, target: Item, isDirected?: boolean): Item {
    const { builder } = this.input, edge = ~builder.rows;
    builder.addEdge(source, target, 1);
    this.#times?.addEdge(this.cursor.position());
    this.direct(isDirected);
    for (const [name, value] of this.#defaults.edge) this.set(edge, name, value);
    return edge;
  }

  /** Takes what the file says of the last edge's direction. */
  direct(isDirected?: boolean): void {
    if (isDirected) this.#hasDirected = true;
    if (isDirected !== false) return;
    this.#hasUndirected = true;
    this.input.builder.markMutual();
  }

  linkIds(source: string | undefined, target: string | undefined, isDirected?: boolean): Item {
    if (source !== this.#lastSource.id || !source) {
      this.#lastSource = { id: source, node: this.node(source, "an edge's source") };
    }
    return this.link(this.#lastSource.node, this.node(target, "an edge's target"), isDirected);
  }

  /** The same for a row or a record, in which a blank end makes no edge. Its other end is still a node. */
  linkUnlessBlank(source: string | undefined, target: string | undefined, isDirected?: boolean): Item | undefined {
    if (source !== "" && target !== "") return this.linkIds(source, target, isDirected);
    if (source || target) this.node(source || target);
    this.input.blankEnds.add(this.cursor.place());
  }

  /** Gives a value to the nodes that are declared from here on, or to the edges, until they set their own. */
  setDefault(kind: "node" | "edge", name: string, value: PropertyValue): void {
    if (this.#defaults[kind].length < MOST_DEFAULTS) this.#defaults[kind].push([name, value]);
  }

  /** Sets an attribute, if there is an item and a value. A weight is read from how it was `written`. */
  set(item: Item | undefined, name: string, value: PropertyValue | undefined, written = value): void {
    if (item === undefined || value === undefined) return;
    const { builder, options } = this.input;
    if (item < 0) {
      if (!this.#times?.offer(~item, name, written, this.cursor.position())) this.#weights.offer(~item, name, written!);
    } else {
      this.#kinds.offer(item, name, value);
      if (options.labels) this.#labels.offer(item, name, value);
    }
    if (!options.properties) return;
    if (item < 0) builder.edgeProperties.add(~item, name, value);
    else builder.nodeProperties.add(item, name, value);
  }

  /** Sets an attribute from a text of a declared type. Of the type "any", it is a number if it plainly is one. */
  setText(item: Item | undefined, name: string, text: string | undefined, type = "any"): void {
    if (text !== undefined) this.set(item, name, typedValue(text, type), text);
  }

  /** Settles the weights, and the nodes' names and kinds. */
  finish(): void {
    const { input: { builder, file, options }, ids } = this;
    const weighting = this.#weights.apply(), naming = this.#labels.choose(file, ids);
    if (naming && options.properties) {
      builder.nodeProperties.omit(naming.from);
      let name = "file_id";
      while (builder.nodeProperties.has(name)) name += "_";
      ids.forEach((id, node) => builder.nodeProperties.add(node, name, id));
    }
    if (builder.kinds.twoMode || this.#kinds.apply(builder)) file.decide("two-mode", "two-mode");
    builder.rename(naming?.names ?? ids);
    this.#warnOfDeclarations();
    const directed = this.#hasDirected, undirected = this.#hasUndirected;
    const direction = directed && undirected ? "partly directed" : directed ? "directed" : "undirected";
    if (directed || undirected) file.decide("direction", `written as ${direction}`);
    file.decide("nodes", naming ? `nodes named by "${naming.from}"` : "nodes named by their ids");
    if (weighting) file.decide("weights", weighting);
    this.#times?.apply(quoted(`${options.time}`));
  }

  #warnOfDeclarations(): void {
    const { file } = this.input, counts = this.#declarations;
    const unknown = this.ids.filter((_, node) => counts[node] === 0);
    const repeated = this.ids.filter((_, node) => counts[node] > 1);
    if (unknown.length > 0 && unknown.length < counts.length) {
      const problem = `Edges name ${counted(unknown.length, "node")} that the file does not declare`;
      file.warn("undeclared-nodes", `${problem}: ${listedBriefly(unknown, 3)}. Each was added.`);
    }
    if (repeated.length > 0) {
      const problem = `The file declares ${listedBriefly(repeated, 3)} more than once`;
      file.warn("repeated-nodes", `${problem}. Nodes of the same id are one node.`);
    }
  }
}
